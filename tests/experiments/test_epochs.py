import numpy as np
import pytest
import textbook
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from repass.data.prepare import prepare
from repass.experiments.epochs import measure_epochs, measure_example, measure_orders
from repass.plans.seeds import seed_for
from repass.plans.wang2016 import Figure5, Figure6
from repass.solvers.sampling import Order


def test_the_synthetic_example_has_its_known_values():
    example = measure_example(Figure6(regularisation=0.1, epochs=2), 0)
    cyclic = list(example.samplings).index("cyclic")
    primal = (example.loss + example.norm)[cyclic, [1, 5, 10, 20]]
    known = [0.2166666667, 0.0521312808, 0.0582825750, 0.0497835599]
    np.testing.assert_allclose(primal, known, rtol=0, atol=1e-10)
    assert example.optimum == pytest.approx(1 / 24, abs=1e-14)
    np.testing.assert_allclose(example.optimal_alpha, 1 / 12, atol=1e-12)


def test_each_order_of_the_example_is_a_textbook_run_of_its_own():
    primal, dual = measure_orders(Figure6(regularisation=0.1, epochs=2, orders=3), 0)
    z = np.column_stack([np.eye(10), np.ones(10)])  # the signs change no value of P
    for repeat, measured in enumerate(primal):
        order = Order(10, "permutation", seed_for(seed_for(0, "example"), "orders", repeat))
        iterates = [textbook.sdca(z, order.between(0, t), 0.1, None) for t in range(21)]
        np.testing.assert_allclose(measured, [textbook.objective(z, w, 0.1) for w in iterates])
    assert len(set(primal[:, -1].round(9))) == 3
    assert (np.diff(dual) >= 0).all() and dual.max() < 1 / 24


def test_suboptimalities_are_measured_from_the_true_optimum():
    rng, lam = np.random.default_rng(0), 0.1
    x, y = rng.normal(size=(40, 5)), rng.choice([-1.0, 1.0], 40)
    data = prepare(csr_matrix(x), y, name="", scale=False, intercept=False)
    plan = Figure5(rows=40, lambdas=[lam], epochs=2, points_per_epoch=4)
    measured = measure_epochs(data, plan, 0, [3])
    z = (y[:, None] * x)[Order(40, "permutation", seed_for(0, "subset", "")).between(0, 40)]
    optimum = minimize(lambda w: textbook.objective(z, w, lam), np.zeros(5), tol=1e-12).fun

    for which, sampling in enumerate(["iid", "permutation"]):
        order = Order(40, sampling, seed_for(seed_for(0, "epochs", "", 3), sampling))
        iterates = [textbook.sdca(z, order.between(0, t), lam, None) for t in range(0, 81, 10)]
        expected = [textbook.objective(z, w, lam) - optimum for w in iterates]
        np.testing.assert_allclose(measured.primal[0, which, 0], expected, atol=1e-9)
        dual = measured.dual[0, which, 0]
        assert dual[0] == pytest.approx(optimum)  # D = 0 at the start
        assert (np.diff(dual) < 0).all() and dual[-1] > 0
