"""Dense updates at sparse cost.

SAG, SAGA and SVRG shrink all of w and move it along a dense vector G at every step. Keeping
w = scale·u + drift·G turns both into updates of two numbers.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from repass.solvers import lanes
from repass.solvers.compiling import inlined
from repass.solvers.lanes import Lanes, Vector, any_lane, where
from repass.solvers.rows import Rows, entry, nonzeros
from repass.solvers.simd import zero

SCALE, DRIFT = 0, 1  # the rows of a `factors` array


def initial_factors(models: int) -> Lanes:
    factors = lanes.zeros(2, models)
    factors[SCALE] = 1.0
    return factors


@np.errstate(over="ignore", invalid="ignore")  # a diverged model's are not finite
def lazy_weights(factors: Lanes, u: Lanes, g: Lanes) -> NDArray:
    return factors[SCALE] * u.array + factors[DRIFT] * g.array


@inlined
def lazy_dot(rows: Rows, i: Any, scale: Vector, u: Lanes, drift: Vector, g: Lanes) -> Vector:
    """w·x_i"""
    along_u, along_g = zero(g), zero(g)
    for k in nonzeros(rows, i):
        j, x = entry(rows, k)
        along_u += u[j] * x
        along_g += g[j] * x
    return scale * along_u + drift * along_g


@inlined
def rescued(scale: Vector, u: Lanes, features: int) -> Vector:
    """Fold a scale that nears underflow or overflow into u. Other lanes keep their bits."""
    extreme = (abs(scale) < 1e-150) | (abs(scale) > 1e150)
    if any_lane(extreme):
        folded = where(extreme, scale, 1.0)
        for j in range(features):
            u[j] *= folded
        scale = where(extreme, 1.0, scale)
    return scale
