"""lei2018's step sizes. A schedule maps an array of t, counted from 1, to the steps η_t."""

from dataclasses import dataclass
from typing import ClassVar, TypeAlias

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Power:
    """η₁·t^(−θ), where η₁ is `step` and θ is `decay`. Square-summable for θ > ½."""

    step: float
    decay: float
    t0: ClassVar[float] = 0.0

    def __call__(self, t: NDArray[np.float64]) -> NDArray[np.float64]:
        return self.step * t**-self.decay


@dataclass(frozen=True)
class Logarithmic:
    """η₁·(t·log^β(e·t))^(−1/2). Square-summable for β > 1."""

    step: float
    beta: float
    t0: ClassVar[float] = 0.0

    def __call__(self, t: NDArray[np.float64]) -> NDArray[np.float64]:
        return self.step / np.sqrt(t * (1.0 + np.log(t)) ** self.beta)


@dataclass(frozen=True)
class StronglyConvex:
    """Theorem 8's 2/(σ·t + 2σ_F + σ·t₀), where σ = σ_F + l2."""

    l2: float
    sigma_f: float = 0.0
    t0: float = 0.0

    def __call__(self, t: NDArray[np.float64]) -> NDArray[np.float64]:
        return 2.0 / ((self.sigma_f + self.l2) * (t + self.t0) + 2.0 * self.sigma_f)


Schedule: TypeAlias = Power | Logarithmic | StronglyConvex
