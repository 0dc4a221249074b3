"""SDCA for one model, without the steps that provably change nothing.

A row whose margin lies where the loss is a straight line keeps its α until the margin leaves that
stretch, and the margin moves by at most ‖x‖ times the distance that w moves. So now and then w
becomes the anchor, and each row gets the distance from the anchor within which it can be skipped.
"""

import math

import numpy as np
from numpy.typing import NDArray

from repass.solvers.compiling import kernel
from repass.solvers.lanes import Lanes, any_lane, maximum, where
from repass.solvers.losses import Hinge, Loss, SmoothedHinge, SquaredHinge
from repass.solvers.rows import Rows, add, dot, look_ahead
from repass.solvers.sdca import SDCA
from repass.solvers.simd import prefetch
from repass.solvers.weighting import target_and_weight

# The margins between which a loss bends. Below them α rests at 1, and above them at 0.
BENDS: dict = {Hinge: (1.0, 1.0), SmoothedHinge: (0.0, 1.0), SquaredHinge: (-math.inf, 1.0)}
FIRST_ANCHOR = 4  # passes. An anchor costs half a pass, so later ones are ever further apart.
BLOCK = 512  # steps that are sifted at a time
DISTANCE, RADIUS = 0, 1  # the rows of `ball`: w's distance from the anchor, and a bound on it


class SkippingSDCA(SDCA):
    """All distances are squared."""

    facts = SDCA.facts

    def start(self) -> None:
        super().start()
        self.bend = BENDS.get(type(getattr(self.loss, "plain", self.loss)))
        self.anchor_scores, self.safe = self.zeros(self.rows.size), self.zeros(self.rows.size)
        self.ball, self.anchored_at = self.zeros(2), 0

    def advance(self, order: NDArray[np.uint32]) -> None:
        if self._tail and self.spent >= self._tail.start:
            self.anchored_at = 0  # these steps do not keep track of the distance
            return super().advance(order)
        if self.bend is None or self.spent < FIRST_ANCHOR * self.rows.size:
            return super().advance(order)
        state = self.square_norms, self.alpha, self.w, self.anchor_scores, self.safe
        if self.spent >= 1.4 * self.anchored_at:
            _anchor(self.rows, self.loss, *self.bend, *state)
            self.ball[:], self.anchored_at = 0.0, self.spent
        spare = np.empty((2, BLOCK), np.uint32)
        _steps(self.rows, self.loss, order, self.lambdas, *state, self.ball, *spare)


@kernel
def _anchor(
    rows: Rows,
    loss: Loss,
    low: float,
    high: float,
    square_norms: NDArray,
    alpha: Lanes,
    w: Lanes,
    anchor_scores: Lanes,
    safe: Lanes,
) -> None:
    for i in range(np.uint64(len(rows.y))):
        anchor_scores[i] = dot(rows, i, w)
        margin = target_and_weight(loss, rows.y[i])[0] * anchor_scores[i]
        slack = where(alpha[i] == 0.0, margin - high, where(alpha[i] == 1.0, low - margin, 0.0))
        safe[i] = maximum(slack - 1e-9, 0.0) ** 2 / square_norms[i]  # less a little, for rounding


@kernel
def _steps(
    rows: Rows,
    loss: Loss,
    order: NDArray,
    lambdas: Lanes,
    square_norms: NDArray,
    alpha: Lanes,
    w: Lanes,
    anchor_scores: Lanes,
    safe: Lanes,
    ball: Lanes,
    kept: NDArray,
    positions: NDArray,
) -> None:
    rate = 1.0 / (lambdas[0] * len(rows.y))
    distance, radius, start = ball[DISTANCE], ball[RADIUS], 0
    while start < len(order):
        stop, count = min(start + BLOCK, len(order)), np.uint64(0)
        for k in range(np.uint64(start), np.uint64(stop)):  # without a branch to guess wrongly
            kept[count], positions[count] = order[k], k
            count += np.uint64(not any_lane(safe[order[k]] > radius))
        due = kept[:count]
        for k in range(len(due)):
            soon, i = look_ahead(rows, due, k), due[k]
            prefetch(alpha, soon)
            prefetch(square_norms, soon)
            prefetch(anchor_scores, soon)
            y, c = target_and_weight(loss, rows.y[i])
            old, score = alpha[i], dot(rows, i, w)
            alpha[i] = new = loss.dual_step(old, y * score, c * square_norms[i] * rate)
            change = (new - old) * (c * y * rate)
            add(rows, i, w, change)
            distance += change * (2.0 * (score - anchor_scores[i]) + change * square_norms[i])
            if any_lane(distance > radius):  # the rest of the block must be sifted again
                radius, stop = 1.3 * distance, positions[k] + 1
                break
        start = stop
    ball[DISTANCE], ball[RADIUS] = distance, radius
