"""What the docs say that an outside solver may do with lanes gives NumPy's answers."""

import math

import numpy as np

from repass.solvers import lanes
from repass.solvers.compiling import inlined, kernel


@inlined
def formulas(a, b):
    return (
        -a * 2 + a / b - b**1.5,
        np.sqrt(b) + np.exp(a) + np.log(b),
        abs(a) + np.abs(a) + np.copysign(b, a),
        np.maximum(a, 0.0) + np.minimum(a, b),
        np.where((a >= 0) & (a != 3) | ~(b > 1), a, 7.0),
        np.where((a == b) | (a < -1) | (b <= 0.3), 1.0, b),
    )


@kernel
def _evaluate(a, b, out):
    out[0], out[1], out[2], out[3], out[4], out[5] = formulas(a[0], b[0])
    if np.any(a[0] > 2):
        out[6] = math.sqrt(b[0]) + math.exp(a[0]) + math.log(b[0]) + max(a[0], 0) + min(a[0], b[0])


def test_lanes_compute_as_numpy_does():
    a, b, out = np.array([-2, 0, 0.5, 3]), np.array([0.25, 2, 0.5, 9]), lanes.zeros(7, 4)
    _evaluate(lanes.from_array(a), lanes.from_array(b), out)
    expected = formulas(a, b)
    np.testing.assert_allclose(out.array, [*expected, expected[1] + expected[3]], rtol=1e-14)
