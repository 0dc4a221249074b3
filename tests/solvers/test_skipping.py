"""Skipping settled rows changes no bit of SDCA's iterates."""

import numpy as np
import pytest
from scipy.sparse import csr_matrix

from repass.solvers.losses import CLASSIFYING
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order
from repass.solvers.sdca import SDCA
from repass.solvers.skipping import RADIUS, SkippingSDCA
from repass.solvers.weighting import weighted


@pytest.mark.parametrize("name", ["hinge", "smoothed_hinge", "squared_hinge"])
@pytest.mark.parametrize("unequal", [False, True])
@pytest.mark.parametrize(("sampling", "lam"), [("permutation", 1e-4), ("iid", 1e-2)])
def test_the_iterates_are_plain_sdcas(name, unequal, sampling, lam):
    rng = np.random.default_rng(0)
    x = rng.normal(size=(500, 8)) * (rng.random((500, 8)) < 0.5)  # some rows are empty
    labels = np.sign(x.sum(axis=1) + rng.normal(0, 0.3, 500))
    y, loss = weighted(labels, CLASSIFYING[name], rng.exponential(size=500) if unequal else None)
    problem = Rows.from_csr(csr_matrix(x), labels)._replace(y=y), loss, Order(500, sampling, 0), lam
    plain, skipping = SDCA(*problem), SkippingSDCA(*problem)
    for budget in range(1300, 50_000, 1300):
        plain.run(budget)
        skipping.run(budget)
        np.testing.assert_array_equal(skipping.alpha.array, plain.alpha.array)
    assert (skipping.safe.array > skipping.ball[RADIUS]).mean() > 0.1  # so some rows are skipped
    for budget in (120_000, 400_000):
        np.testing.assert_array_equal(skipping.run_with_tail(budget), plain.run_with_tail(budget))
