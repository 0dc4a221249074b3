"""The losses ℓ(a, y) of a score a = w·x. Each method serves kernels and NumPy arrays alike.

`value` is ℓ, `slope` is ∂ℓ/∂a, and `curvature` bounds ∂²ℓ/∂a². For SDCA, with labels ±1 and
φ(ya) = ℓ(a, y), `dual_value` is −φ*(−α), and `dual_step` is the α′ that maximises
−φ*(−α′) − α′·margin − q(α′ − α)²/2.
"""

import functools
import math
from typing import Any, NamedTuple, TypeAlias

from numba import types
from numba.extending import overload_method

from repass.solvers.compiling import INLINE, inlined
from repass.solvers.lanes import Vector, any_lane, clip, exp, log, maximum, minimum, where

Loss: TypeAlias = Any  # any class below


class SmoothedHinge(NamedTuple):
    """0 for ya ≥ 1, ½ − ya for ya ≤ 0, and (1 − ya)²/2 between."""

    curvature: float = 1.0

    def value(self, a: Vector, y: Any) -> Vector:
        shortfall = 1.0 - y * a
        s = clip(shortfall, 0.0, 1.0)
        return s * (shortfall - 0.5 * s)

    def slope(self, a: Vector, y: Any) -> Vector:
        return -y * clip(1.0 - y * a, 0.0, 1.0)

    def dual_value(self, alpha: Vector) -> Vector:
        return alpha - 0.5 * alpha * alpha

    def dual_step(self, alpha: Vector, margin: Vector, q: Vector) -> Vector:
        # The reciprocal does not wait for the margin, as a division would.
        return clip((alpha * q + 1.0 - margin) * (1.0 / (q + 1.0)), 0.0, 1.0)


class Hinge(NamedTuple):
    """max(0, 1 − ya), with subgradient 0 at the corner."""

    curvature: float = math.inf

    def value(self, a: Vector, y: Any) -> Vector:
        return maximum(1.0 - y * a, 0.0)

    def slope(self, a: Vector, y: Any) -> Vector:
        return where(y * a < 1.0, -y, 0.0)

    def dual_value(self, alpha: Vector) -> Vector:
        return alpha

    def dual_step(self, alpha: Vector, margin: Vector, q: Vector) -> Vector:
        # An empty row has q = 0 and margin 0, so it goes to α = 1, as it should.
        return clip(alpha + (1.0 - margin) / maximum(q, 1e-300), 0.0, 1.0)


class SquaredHinge(NamedTuple):
    """max(0, 1 − ya)²"""

    curvature: float = 2.0

    def value(self, a: Vector, y: Any) -> Vector:
        return maximum(1.0 - y * a, 0.0) ** 2.0

    def slope(self, a: Vector, y: Any) -> Vector:
        return -2.0 * y * maximum(1.0 - y * a, 0.0)

    def dual_value(self, alpha: Vector) -> Vector:
        return alpha - 0.25 * alpha * alpha

    def dual_step(self, alpha: Vector, margin: Vector, q: Vector) -> Vector:
        return maximum(alpha + (1.0 - 0.5 * alpha - margin) / (q + 0.5), 0.0)


class PowerHinge(NamedTuple):
    """max(0, 1 − ya)^k for 1 ≤ k ≤ 2."""

    k: float

    def value(self, a: Vector, y: Any) -> Vector:
        return maximum(1.0 - y * a, 0.0) ** self.k

    def slope(self, a: Vector, y: Any) -> Vector:
        shortfall = maximum(1.0 - y * a, 0.0)
        return where(shortfall > 0.0, -y * self.k * shortfall ** (self.k - 1.0), 0.0)


class Logistic(NamedTuple):
    """log(1 + e^(−ya))"""

    curvature: float = 0.25

    def value(self, a: Vector, y: Any) -> Vector:
        return maximum(-y * a, 0.0) + log(1.0 + exp(-abs(a)))

    def slope(self, a: Vector, y: Any) -> Vector:
        return -y * sigmoid(-y * a)

    def dual_value(self, alpha: Vector) -> Vector:
        rest = 1.0 - alpha
        return -alpha * log(maximum(alpha, 1e-300)) - rest * log(maximum(rest, 1e-300))

    def dual_step(self, alpha: Vector, margin: Vector, q: Vector) -> Vector:
        """Newton's method on f(u) = u + margin + q·(sigmoid(u) − α), with α′ = sigmoid(u).

        f is convex left of 0 and concave right of it, so Newton converges if kept on the root's
        side. It starts where the root lies once SDCA has converged.
        """
        left = margin + q * (0.5 - alpha) > 0.0
        low, high = where(left, -1e300, 0.0), where(left, 0.0, 1e300)
        u = clip(-margin, low, high)
        s = sigmoid(u)
        for _ in range(100):
            change = (u + margin + q * (s - alpha)) / (1.0 + q * s * (1.0 - s))
            moving = abs(change) > 1e-6  # the last, smaller change is applied to first order
            if not any_lane(moving):
                break
            u = where(moving, clip(u - change, low, high), u)
            s = sigmoid(u)
        return s - s * (1.0 - s) * change


class PowerDistance(NamedTuple):
    """|a − y|^k for 1 ≤ k ≤ 2."""

    k: float

    def value(self, a: Vector, y: Any) -> Vector:
        return abs(a - y) ** self.k

    def slope(self, a: Vector, y: Any) -> Vector:
        if self.k == 2.0:  # least squares should not pay for a power
            return 2.0 * (a - y)
        size = self.k * abs(a - y) ** (self.k - 1.0)
        return where(a > y, size, where(a < y, -size, 0.0))


class Huber(NamedTuple):
    """(a − y)² for |a − y| ≤ 1, and 2|a − y| − 1 beyond."""

    curvature: float = 2.0

    def value(self, a: Vector, y: Any) -> Vector:
        inner = minimum(abs(a - y), 1.0)
        return inner * (2.0 * abs(a - y) - inner)

    def slope(self, a: Vector, y: Any) -> Vector:
        return 2.0 * clip(a - y, -1.0, 1.0)


class ZeroOne(NamedTuple):
    """1 for a mistake, where only a > 0 predicts +1. It scores models, but cannot train them."""

    curvature: float = math.inf

    def value(self, a: Vector, y: Any) -> Vector:
        return where(a > 0.0, 1.0 - y, 1.0 + y) / 2.0


# The losses that settings and estimators may name.
CLASSIFYING: dict[str, Loss] = {
    "hinge": Hinge(),
    "squared_hinge": SquaredHinge(),
    "smoothed_hinge": SmoothedHinge(),
    "logistic": Logistic(),
}
REGRESSING: dict[str, Loss] = {
    "squared_error": PowerDistance(2.0),
    "absolute_error": PowerDistance(1.0),
    "huber": Huber(),
}


@inlined
def sigmoid(u: Vector) -> Vector:
    small = exp(-abs(u))
    return where(u < 0.0, small, 1.0) / (1.0 + small)


# Kernels call these methods of whichever loss they are given. Numba needs a loss to have a field.
_callable_in_kernels = functools.partial(
    overload_method, types.BaseNamedTuple, strict=False, jit_options=INLINE
)
_callable_in_kernels("value")(lambda self, a, y: self.instance_class.value)
_callable_in_kernels("slope")(lambda self, a, y: self.instance_class.slope)
_callable_in_kernels("dual_value")(lambda self, alpha: self.instance_class.dual_value)
_callable_in_kernels("dual_step")(lambda self, alpha, margin, q: self.instance_class.dual_step)
