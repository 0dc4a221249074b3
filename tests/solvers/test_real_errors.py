"""Test errors at T = 4000, against 300 repeats of an independent dense implementation."""

import numpy as np
import pytest
from solver_problems import SOLVERS

from repass import read_libsvm
from repass.data.split import split
from repass.solvers.losses import SmoothedHinge
from repass.solvers.mistakes import error_rates
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order

BUDGET, REPEATS, THEIR_REPEATS = 4000, 40, 300
FILES = {
    "a9a": ["a9a", "a9a.t"],
    "covtype": ["covtype.libsvm.binary.scale.bz2"],
    "w8a": ["w8a", "w8a.t"],
}
# (solver, sampling, c, λ/R): (last, tail) on each dataset. Where there is a step, η·R = 0.25.
EXPECTED = {
    ("pegasos", "permutation", 1, 1e-3): [(0.1672, 0.1572), (0.3166, 0.2855), (0.0256, 0.0256)],
    ("sdca", "permutation", 1, 1e-3): [(0.1640, 0.1561), (0.3061, 0.2830), (0.0258, 0.0263)],
    ("sdca", "permutation", 0.9, 1e-3): [(0.1574, 0.1563), (0.2821, 0.2818), (0.0258, 0.0261)],
    ("sag", "iid", 0.25, 1e-4): [(0.1646, 0.1645), (0.2927, 0.2951), (0.0294, 0.0292)],
    ("svrg", "permutation", 0.4, 1e-4): [(0.1590, 0.1592), (0.2953, 0.2982), (0.0275, 0.0277)],
    ("saga", "iid", 0.5, 1e-4): [(0.1602, 0.1588), (0.2787, 0.2795), (0.0278, 0.0280)],
    ("saga", "growing", 0.5, 1e-4): [(0.1625, 0.1585), (0.2870, 0.2799), (0.0273, 0.0278)],
}


@pytest.mark.parametrize("dataset", FILES)
def test_the_last_iterate_and_the_tail_average(mirror, dataset):
    x, labels = read_libsvm(*(mirror / file for file in FILES[dataset]))
    rows = Rows.from_csr(x, np.where(labels == labels.max(), 1, -1))
    r, errors = rows.square_norms().mean(), []
    for seed in range(REPEATS):
        (pool, test), models = split(rows.size, 0.3, seed), []
        for name, sampling, c, lam in EXPECTED:
            sample = rows.take(pool[: round(c * BUDGET)])
            order = Order(sample.size, sampling, seed)
            solver = SOLVERS[name](sample, SmoothedHinge(), order, lam * r, 0.25 / r)
            tail = solver.run_with_tail(BUDGET)
            models += [solver.directions(), tail]
        errors.append(error_rates(rows.take(test), models))

    expected = np.array([*EXPECTED.values()])[:, list(FILES).index(dataset)].ravel()
    # Their repeats spread as ours do, if both are right.
    combined = np.std(errors, axis=0, ddof=1) * np.sqrt(1 / REPEATS + 1 / THEIR_REPEATS)
    np.testing.assert_array_less(abs(np.mean(errors, axis=0) - expected) / combined, 4)
