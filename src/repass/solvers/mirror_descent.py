"""Stochastic composite mirror descent, lei2018's eq. 2.2, with Ψ = ½‖w‖_p² and r = l1·‖w‖₁ + l2·Ψ.

With v = ∇Ψ(w) and q = p/(p − 1), the step is exactly
v ← soft_threshold(v − η·ℓ′·x, η·l1)/(1 + η·l2), then w_j = sign(v_j)·|v_j|^(q−1)/‖v‖_q^(q−2).
It costs O(non-zeros) when p = 2 and l1 = 0, and O(features) otherwise.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from repass.solvers.averaging import PEAK, PENDING, SCALE, SQUARE_NORM, Descent
from repass.solvers.compiling import inlined, kernel
from repass.solvers.lanes import Lanes, Vector, any_lane, clip, maximum, where
from repass.solvers.losses import Loss
from repass.solvers.rows import Rows, add, dot, look_ahead, nonzeros
from repass.solvers.sampling import Order
from repass.solvers.schedules import Schedule
from repass.solvers.simd import prefetch, zero

SMALLEST = math.ulp(0.0)


class MirrorDescent(Descent):
    def __init__(
        self,
        rows: Rows,
        loss: Loss,
        order: Order,
        schedules: Sequence[Schedule],
        *,
        p: float = 2.0,
        l1: float = 0.0,
        l2: float = 0.0,
        average: str | None = None,
    ) -> None:
        super().__init__(rows.features, order, schedules, average)
        self.rows, self.loss = rows, loss
        self.l1, self.l2 = float(l1), float(l2)
        self.q = round(float(p / (p - 1)), 11)  # so that p = 1.1 gets a whole, and fast, power
        self.v = None if p == 2 and l1 == 0 else self.zeros(rows.features)
        self.moves = 0  # the steps that have changed w
        self.quiet_at = np.full(rows.size, -1)  # `moves` when each row last had no slope

    def advance(self, order: NDArray[np.uint32], steps: Lanes, shares: Lanes) -> None:
        common = self.rows, self.loss, order, steps, shares, self.factors, self.u, self.settled
        if self.v is None:
            averaging = self.average is not None
            self.moves = _euclidean_steps(*common, self.l2, averaging, self.quiet_at, self.moves)
        else:
            _mirror_steps(*common, self.v, self.q, self.l1, self.l2)

    def peak_square_norm(self) -> NDArray[np.float64]:
        """max ‖w_k‖_p² over all the iterates so far, the last included."""
        return self.factors[PEAK, : self.models].copy()


@kernel
def _euclidean_steps(
    rows: Rows,
    loss: Loss,
    order: NDArray,
    steps: Lanes,
    shares: Lanes,
    factors: Lanes,
    u: Lanes,
    settled: Lanes,
    l2: float,
    averaging: bool,
    quiet_at: NDArray,
    moves: int,
) -> int:
    scale, pending = factors[SCALE], factors[PENDING]
    square_norm, peak = factors[SQUARE_NORM], factors[PEAK]  # of u, and of w
    floor = 1e-5 if averaging else 1e-100  # the sum's two terms cancel to about `scale` of each
    for k in range(len(order)):
        prefetch(quiet_at, look_ahead(rows, order, k))
        i = order[k]
        pending += shares[k] * scale
        if quiet_at[i] == moves:  # still no slope, as for every row once the data are separated
            continue
        along = dot(rows, i, u)
        change = loss.slope(scale * along, rows.y[i]) * (-steps[k] / scale)
        if any_lane(where(abs(change) < SMALLEST, 0.0, 1.0) > 0.0):  # true of NaN too
            owed, length = pending * change, 0.0
            for position in nonzeros(rows, i):
                j, x = rows.indices[position], rows.values[position]
                u[j] += change * x
                if averaging:
                    settled[j] -= owed * x
                length += x * x
            square_norm += change * (2.0 * along + change * length)
            moves += 1
        else:
            quiet_at[i] = moves
        if l2 > 0.0:
            moves += 1
            scale /= 1.0 + steps[k] * l2
            small = scale < floor
            if any_lane(small):  # fold the factors into the vectors; other lanes keep their bits
                folded = where(small, scale, 1.0)
                for feature in range(rows.features):
                    settled[feature] += where(small, pending * u[feature], 0.0)
                    u[feature] *= folded
                square_norm *= folded * folded
                scale, pending = where(small, 1.0, scale), where(small, 0.0, pending)
        peak = maximum(scale * scale * square_norm, peak)
    factors[SCALE], factors[PENDING] = scale, pending
    factors[SQUARE_NORM], factors[PEAK] = square_norm, peak
    return moves


@kernel
def _mirror_steps(
    rows: Rows,
    loss: Loss,
    order: NDArray,
    steps: Lanes,
    shares: Lanes,
    factors: Lanes,
    u: Lanes,
    settled: Lanes,
    v: Lanes,
    q: float,
    l1: float,
    l2: float,
) -> None:
    scale, peak = factors[SCALE], factors[PEAK]
    for k in range(len(order)):
        look_ahead(rows, order, k)
        i = order[k]
        add(rows, i, v, -steps[k] * loss.slope(scale * dot(rows, i, u), rows.y[i]))

        threshold, shrink = steps[k] * l1, 1.0 / (1.0 + steps[k] * l2)
        share, largest = shares[k] * scale, zero(v) + 1e-300
        for j in range(rows.features):
            settled[j] += share * u[j]
            v[j] = (v[j] - clip(v[j], -threshold, threshold)) * shrink
            largest = maximum(abs(v[j]), largest)

        # q is huge for p near 1, so only v/max|v| is raised to a power.
        inverse, total = 1.0 / largest, zero(v)
        for j in range(rows.features):
            ratio = abs(v[j]) * inverse
            size = _power(ratio, q - 1.0)
            u[j] = where(v[j] < 0.0, -size, size)
            total += size * ratio
        total = maximum(total, 1e-300)  # v = 0 gives w = 0
        norm = total ** (1.0 / q)
        scale = largest * (norm * norm / total)
        peak = maximum(largest * norm * (largest * norm), peak)  # ‖w‖_p = ‖v‖_q
    factors[SCALE], factors[PEAK] = scale, peak


@inlined
def _power(base: Vector, exponent: float) -> Vector:
    """A whole power takes a few SIMD products. Any other takes a library call for each lane."""
    bits = int(exponent)
    if bits != exponent:
        return base**exponent if any_lane(base > 0.0) else base
    result, bits = base, bits - 1
    while bits:
        if bits & 1:
            result = result * base
        base, bits = base * base, bits >> 1
    return result
