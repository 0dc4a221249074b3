"""With the balanced error, samples are trained and scored as scikit-learn would."""

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.metrics import balanced_accuracy_score
from sklearn.svm import LinearSVC
from sklearn.utils.class_weight import compute_sample_weight

import repass
from repass.data.prepare import prepare
from repass.data.split import splits_of
from repass.experiments.optima import measure_optima
from repass.solvers.finding import load_solver
from repass.solvers.losses import Logistic, SmoothedHinge
from repass.solvers.metrics import METRICS
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order

rng = np.random.default_rng(0)
X = np.column_stack([rng.normal(size=(1000, 5)), np.ones(1000)])
Y = np.where(X[:, 0] + rng.normal(size=1000) > 1.7, 1.0, -1.0)
DATA = prepare(csr_matrix(X), Y, name="", scale=False, intercept=False)
BALANCED = METRICS["balanced_error"]


def test_the_sweep_and_the_optima_reach_liblinears_balanced_model():
    cells = {"metric": "balanced_error", "loss": "squared_hinge", "budgets": [40_000]}
    cells |= {"c": [0.005, 1], "grids": {"sdca": {"lambdas": [0.1]}}}
    settings = repass.load_settings("demo", {"wang2016": cells})
    sweep = repass.measure_sweep(DATA, settings.sweep("sdca"), settings.seed, [0])
    strength = sweep.lambdas.item()
    (split,) = splits_of(DATA, "wang2016", 0.3, settings.seed, [0])
    optima = measure_optima(
        DATA, {200: [strength]}, [split], 10**8, "squared_hinge", "balanced_error"
    )

    _, pool, test = split
    exact = LinearSVC(C=1 / (200 * strength), class_weight="balanced", tol=1e-10)
    exact.set_params(fit_intercept=False).fit(X[pool[:200]], Y[pool[:200]])
    expected = 1 - balanced_accuracy_score(Y[test], exact.predict(X[test]))
    np.testing.assert_allclose(
        [*sweep.error[0, :, 0, 0, 0], *optima[200, strength]], expected, 1e-6
    )


@pytest.mark.parametrize("chosen", [Y != 0, Y > 0, Y < 0])
@pytest.mark.filterwarnings("ignore:.*(y_pred contains|single label)")
def test_the_weights_and_the_score_are_scikit_learns_even_on_one_class(chosen):
    x, y, w = X[chosen], Y[chosen], rng.normal(size=(6, 3))
    rows = Rows.from_csr(csr_matrix(x), y)
    weights = BALANCED.problem(rows, SmoothedHinge())[0].y["weight"]
    np.testing.assert_array_equal(weights, compute_sample_weight("balanced", y))
    expected = [1 - balanced_accuracy_score(y, np.sign(scores)) for scores in (x @ w).T]
    np.testing.assert_allclose(BALANCED.score(rows, iter([w, w * np.nan])), expected + [np.inf] * 3)


def test_an_outside_solver_takes_weights_unchanged(request):
    decaying = load_solver(f"{request.path.parents[1]}/promises/version1/decaying.py:Decaying")
    rows, w = Rows.from_csr(csr_matrix(X), Y), np.zeros(6)
    solver = decaying(*BALANCED.problem(rows, Logistic()), Order(1000, "cyclic", 0), 0.1, 0.5)
    solver.run(1000)
    for t, (x, y, c) in enumerate(zip(X, Y, compute_sample_weight("balanced", Y), strict=True), 1):
        w -= 0.5 / (1 + 0.05 * t) * (0.1 * w - c * y * x / (1 + np.exp(y * w @ x)))
    np.testing.assert_allclose(solver.weights()[:, 0], w, rtol=1e-9)
