"""The shortcut for binary rows changes no weight."""

import numpy as np
import pytest
from scipy.sparse import random_array
from solver_problems import SOLVERS

from repass.solvers.losses import SmoothedHinge
from repass.solvers.rows import Binary, Rows, specialised
from repass.solvers.sampling import Order


def sparse_rows(features, density):
    rng = np.random.default_rng(0)
    matrix = random_array((400, features), density=density, format="csr", rng=rng)
    return Rows.from_csr(matrix, rng.choice([-1.0, 1.0], 400))


def outputs(name, rows, lambdas):
    solver = SOLVERS[name](rows, SmoothedHinge(), Order(rows.size, "iid", 0), lambdas, 0.25)
    solver.run(500)
    return [solver.weights().copy(), solver.run_with_tail(4000), solver.weights()]


@pytest.mark.parametrize("name", ["sdca", "sag"])
def test_binary_rows_equal_rows_of_ones(name):
    rows, lambdas = sparse_rows(20, 0.2), [1, 0.1, 0.01, 1e-3]
    rows.values[:-1] = 1
    assert not isinstance(specialised(rows), Binary)
    rows.values[-1] = 1
    binary = specialised(rows)
    assert isinstance(binary, Binary)
    np.testing.assert_array_equal(outputs(name, binary, lambdas), outputs(name, rows, lambdas))
