"""The exact optimum of P(w) = mean ℓ(w·x, y) + (λ/2)‖w‖², by Newton's method, for few features."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from repass.solvers.losses import Loss

MOST_STEPS = 200
NUDGE = 1e-5  # of a score, to take ℓ″ from ℓ′: rounding and truncation then both cost about 1e-11
SHORTEST = 2.0**-40  # of a full step


def optima(x: NDArray, y: NDArray, loss: Loss, lambdas: ArrayLike, gap: float = 1e-10) -> NDArray:
    """The weights for dense rows and a smooth loss, as (features × models).

    Each is certified to have P within `gap` of its least, or else is NaN.
    """
    strengths = np.asarray(lambdas, float)
    weights, w = np.empty((x.shape[1], len(strengths))), np.zeros(x.shape[1])
    for at in np.argsort(-strengths):  # each starts from the optimum of the next stronger penalty
        w, certified = _descend(x, y, loss, strengths[at], w, gap)
        weights[:, at] = w if certified else np.nan
    return weights


def hessian(x: NDArray, y: NDArray, loss: Loss, w: NDArray) -> NDArray:
    """Of the mean loss, with no penalty."""
    scores = x @ w
    bend = (loss.slope(scores + NUDGE, y) - loss.slope(scores - NUDGE, y)) / (2 * NUDGE)
    scaled = x * np.sqrt(bend.clip(0) / len(x))[:, None]
    return scaled.T @ scaled


def _descend(
    x: NDArray, y: NDArray, loss: Loss, strength: float, w: NDArray, gap: float
) -> tuple[NDArray, bool]:
    def gradient_at(w: NDArray) -> NDArray:
        return loss.slope(x @ w, y) @ x / len(x) + strength * w

    gradient = gradient_at(w)
    for _ in range(MOST_STEPS):
        if gradient @ gradient <= 2 * strength * gap:  # which bounds P − P*, by strong convexity
            return w, True
        step = np.linalg.solve(hessian(x, y, loss, w) + strength * np.eye(len(w)), -gradient)
        # Halve a step that overshoots. Slopes show that long after P's own digits have run out.
        share, most = 1.0, -0.5 * gradient @ step
        while (gradient := gradient_at(w + share * step)) @ step > most and share > SHORTEST:
            share /= 2
        w = w + share * step
    return w, False
