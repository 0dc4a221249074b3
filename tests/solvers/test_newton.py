"""Newton's optima and the second-order pass, against answers found in other ways."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from repass.experiments.inputs import dense_rows
from repass.solvers.losses import CLASSIFYING, REGRESSING, Logistic
from repass.solvers.newton import hessian, optima
from repass.solvers.second_order import second_order_pass
from repass.solvers.weighting import balanced, weighted

SMOOTH = {
    name: (CLASSIFYING | REGRESSING)[name]
    for name in ("logistic", "smoothed_hinge", "squared_hinge", "squared_error", "huber")
}


def problem(rows, seed=0):
    """Correlated features whose scales differ a hundredfold, with labels from a logistic model."""
    rng, scales = np.random.default_rng(seed), np.geomspace(1, 0.01, 5)
    x = (rng.normal(size=(rows, 5)) + rng.normal(size=(rows, 1))) * scales
    truth = np.array([1, -1, 0.5, -0.5, 1]) / scales
    return x, np.where(rng.random(rows) < expit(x @ truth), 1.0, -1.0)


@pytest.mark.parametrize("name", SMOOTH)
@pytest.mark.parametrize("rows", [3, 200])  # three rows are separable
@pytest.mark.parametrize("weigh", [False, True])
def test_no_other_method_finds_a_lower_objective(name, rows, weigh):
    x, y = problem(rows)
    y, loss = weighted(y, SMOOTH[name], balanced(y) if weigh else None)
    lambdas = [1e-3, 1e-8, 1.0]
    for strength, w in zip(lambdas, optima(x, y, loss, lambdas).T, strict=True):

        def objective(w, strength=strength):
            return loss.value(x @ w, y).mean() + strength / 2 * w @ w

        found = minimize(objective, np.zeros(5), method="BFGS", options={"gtol": 1e-9})
        assert objective(w) <= found.fun + 1e-10


def test_the_logistic_optimum_is_scikit_learns():
    x, y = problem(300)
    peer = LogisticRegression(C=1 / (300 * 1e-4), fit_intercept=False, solver="newton-cholesky")
    expected = peer.set_params(tol=1e-12).fit(x, y).coef_.T
    np.testing.assert_allclose(optima(x, y, Logistic(), [1e-4], gap=1e-18), expected, rtol=1e-6)


def test_an_optimum_that_is_not_certified_is_nan():
    assert np.isnan(optima(*problem(50), Logistic(), [1e-3], gap=-1)).all()


def test_the_hessian_is_the_textbooks():
    x, y = problem(50)
    p = expit(x @ np.ones(5))
    expected = (x.T * p * (1 - p)) @ x / 50
    np.testing.assert_allclose(hessian(x, y, Logistic(), np.ones(5)), expected, rtol=1e-7)


def test_a_second_order_pass_ends_far_nearer_the_optimum_than_that_is_to_the_truth():
    x, y = problem(20_000)
    peer = LogisticRegression(C=1e4, fit_intercept=False, solver="newton-cholesky", tol=1e-10)
    optimum = peer.fit(x, y).coef_[0]
    miss = second_order_pass(dense_rows(x, y), 1e4, np.array([len(y)]))[:, 0] - optimum
    # In these units, the optimum of any number of rows is about 5 from the truth: one a feature.
    assert len(y) * miss @ hessian(x, y, Logistic(), optimum) @ miss < 0.5


def test_its_steps_are_those_of_the_belief_with_a_precision_matrix():
    x, y = problem(40)
    w, precision, expected = np.zeros(5), np.eye(5) / 30, []
    for z in x * y[:, None]:
        damping = (1 + np.pi * z @ np.linalg.solve(precision, z) / 8) ** -0.5
        p = expit(-damping * w @ z)
        precision += damping * p * (1 - p) * np.outer(z, z)
        expected.append(w := w + p * np.linalg.solve(precision, z))
    found = second_order_pass(dense_rows(x, y), 30.0, np.array([1, 7, 40]))
    np.testing.assert_allclose(found.T, np.array(expected)[[0, 6, 39]], rtol=1e-9)
