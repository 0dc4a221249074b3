"""The estimators train what their arguments say, and reach known optima."""

import numpy as np
import pytest
import textbook
from scipy.special import expit
from sklearn.datasets import make_classification, make_regression
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import ElasticNet

import repass
from repass import (
    KernelSGDClassifier,
    MirrorDescentClassifier,
    MirrorDescentRegressor,
    SAGAClassifier,
    SAGClassifier,
    SDCAClassifier,
    SVRGClassifier,
)

X, Y = make_classification(80, 6, random_state=0)
Z = (2 * Y - 1)[:, None] * X
LOSSES = {
    "hinge": lambda margin: np.maximum(1 - margin, 0),
    "squared_hinge": lambda margin: np.maximum(1 - margin, 0) ** 2,
    "smoothed_hinge": textbook.smoothed_hinge,
    "logistic": lambda margin: np.logaddexp(0, -margin),
}
A9A_OPTIMA = {"hinge": 11433.807697, "squared_hinge": 13742.397304, "logistic": 10529.562585}


@pytest.fixture(scope="module")
def a9a(mirror):
    X, y = repass.read_libsvm(mirror / "a9a", mirror / "a9a.t")
    return X[:32561], y[:32561], X[32561:], y[32561:]


@pytest.mark.parametrize(
    ("estimator", "loss", "passes"),
    [
        (SDCAClassifier, "hinge", 4000.1),
        (SDCAClassifier, "squared_hinge", 300.1),
        (SDCAClassifier, "logistic", 30.1),
        (SAGClassifier, "squared_hinge", 150),
        (SAGClassifier, "logistic", 50),
        (SAGAClassifier, "squared_hinge", 150),
        (SAGAClassifier, "logistic", 50),
        (SVRGClassifier, "squared_hinge", 150),
        (SVRGClassifier, "logistic", 50),
    ],
)
def test_published_optima_of_a9a(a9a, estimator, loss, passes):
    X, y, X_test, y_test = a9a
    model = estimator(loss=loss, alpha=1 / len(y), passes=passes, fit_intercept=False)
    w = model.set_params(random_state=0).fit(X, y).coef_[0]
    assert LOSSES[loss](y * (X @ w)).sum() + w @ w / 2 == pytest.approx(A9A_OPTIMA[loss], rel=1e-6)
    if loss == "hinge":  # a few rows lie within the remaining error of the boundary
        assert (model.predict(X_test) == y_test).sum() == pytest.approx(13835, abs=3)


@pytest.mark.parametrize("name", ["Pegasos", "SDCA", "SAG", "SAGA", "SVRG"])
@pytest.mark.parametrize("average", [None, "tail"])
@pytest.mark.parametrize("intercept", [False, True])
def test_arguments_mean_what_they_do_in_the_sweep(name, intercept, average):
    budget, step = 433, {"step": 0.003} if name in ("SAG", "SAGA", "SVRG") else {}
    model = (
        getattr(repass, f"{name}Classifier")(
            alpha=0.2, passes=budget / len(X), sampling="cyclic", fit_intercept=intercept, **step
        )
        .set_params(average=average)
        .fit(X, Y)
    )
    z = np.column_stack([Z, intercept * (2 * Y - 1)])
    order = np.arange(budget) % len(X)
    expected = getattr(textbook, name.lower())(z, order, 0.2, 0.003, average or "last")
    np.testing.assert_allclose(np.append(model.coef_, model.intercept_), expected, rtol=1e-9)


@pytest.mark.parametrize(
    "estimator", [SDCAClassifier, SAGClassifier, SAGAClassifier, SVRGClassifier]
)
@pytest.mark.parametrize("labels", [[1, 2], [0, 1], ["no", "yes"]])
def test_logistic_optimum_and_probabilities(estimator, labels):
    model = estimator(loss="logistic", alpha=1, passes=500, fit_intercept=False, random_state=0)
    model.fit([[-1], [1]], labels)
    assert model.coef_.item() == pytest.approx(0.4010581375, abs=1e-10)
    np.testing.assert_allclose(model.predict_proba([[1]]), expit([[-0.4010581375, 0.4010581375]]))
    assert list(model.predict([[0], [1]])) == labels


def test_an_empty_row_leaves_no_gap():
    model = SDCAClassifier(loss="hinge", alpha=1, fit_intercept=False).fit([[1], [0]], [1, -1])
    assert (model.coef_.item(), model.duality_gap_) == (0.5, 0)


@pytest.mark.parametrize("loss", LOSSES)
def test_the_duality_gap_bounds_the_error_and_stops_the_fit(loss):
    def fit(**arguments):
        model = SDCAClassifier(loss=loss, alpha=0.1, fit_intercept=False, random_state=0)
        w = model.set_params(**arguments).fit(X, Y).coef_[0]
        return model, LOSSES[loss](Z @ w).mean() + 0.05 * w @ w

    (early, objective), (late, optimum) = fit(passes=1e9 + 0.5, tol=1e-4), fit(passes=5000)
    assert late.passes_ == 5000
    assert late.duality_gap_ < 1e-12 < objective - optimum <= early.duality_gap_ <= 1e-4
    assert early.passes_ % 1 == 0.5
    np.testing.assert_array_equal(fit(passes=early.passes_)[0].coef_, early.coef_)
    with pytest.warns(ConvergenceWarning, match="duality gap is .* above tol"):
        fit(passes=early.passes_ - 1, tol=1e-4)


def test_the_duality_gap_is_that_of_the_tail_average():
    """One pass in order, where each α follows from the iterate before it."""
    model = SDCAClassifier(alpha=0.1, passes=1, sampling="cyclic", fit_intercept=False)
    tail = model.set_params(average="tail").fit(X, Y).coef_[0]
    path = np.array([textbook.sdca(Z, range(t), 0.1, None) for t in range(len(Z) + 1)])
    alpha = (np.diff(path, axis=0) * Z).sum(axis=1) / (Z * Z).sum(axis=1) * 0.1 * len(Z)
    dual = np.mean(alpha - alpha**2 / 2) - 0.05 * path[-1] @ path[-1]
    assert model.duality_gap_ == pytest.approx(textbook.objective(Z, tail, 0.1) - dual, rel=1e-9)


@pytest.mark.parametrize("loss", LOSSES)
def test_a_tail_average_stops_at_the_first_halved_budget_within_tol(loss):
    def fit(**arguments):
        model = SDCAClassifier(loss=loss, alpha=0.1, average="tail", random_state=0)
        return model.set_params(**arguments).fit(X, Y)

    early = fit(passes=3 * 2**30, tol=1e-4)
    assert early.passes_ in [3 * 2**k for k in range(10)]
    assert early.duality_gap_ <= 1e-4 < fit(passes=early.passes_ / 2).duality_gap_
    np.testing.assert_array_equal(fit(passes=early.passes_).coef_, early.coef_)


def test_the_papers_advice_is_the_default():
    assert 0 < SDCAClassifier().fit(X, Y).passes_ % 1 < 0.2
    assert SAGClassifier().sampling == "iid"


@pytest.mark.parametrize("l2", [0, 0.5])
def test_the_regressor_approaches_the_lasso_and_the_elastic_net(l2):
    X, y = make_regression(100, 10, n_informative=3, noise=5, random_state=0)
    model = MirrorDescentRegressor(l1=4, l2=l2, passes=2000, fit_intercept=False, random_state=0)
    # scikit-learn halves the squared error.
    exact = ElasticNet((4 + l2) / 2, l1_ratio=4 / (4 + l2), fit_intercept=False, tol=1e-12)
    np.testing.assert_allclose(model.fit(X, y).coef_, exact.fit(X, y).coef_, atol=0.05)


@pytest.mark.parametrize(
    ("arguments", "eta"),
    [
        ({"step": 0.02, "decay": 0.3}, lambda t: 0.02 * t**-0.3),
        (
            {"step": 0.02, "schedule": "logarithmic", "beta": 1.5},
            lambda t: 0.02 * (t * np.log(np.e * t) ** 1.5) ** -0.5,
        ),
        ({"schedule": "strongly_convex", "sigma_f": 2, "t0": 30}, lambda t: 2 / (3 * t + 4 + 90)),
        ({"schedule": "strongly_convex", "step": 0.02}, lambda t: 2 / (t + 99)),
    ],
)
def test_mirror_descent_follows_its_arguments(arguments, eta):
    model = MirrorDescentClassifier(
        exponent=1.5, p=1.5, l1=0.01, l2=1, average=None, passes=2, sampling="cyclic", **arguments
    ).fit(X, Y)
    w = v = np.zeros(7)
    for t, z in enumerate([*np.column_stack([Z, 2 * Y - 1])] * 2, 1):
        v = v + eta(t) * 1.5 * max(1 - w @ z, 0) ** 0.5 * z
        v = np.sign(v) * np.maximum(abs(v) - eta(t) * 0.01, 0) / (1 + eta(t))
        w = np.sign(v) * v**2 / np.linalg.norm(v, 3)
    np.testing.assert_allclose(np.append(model.coef_, model.intercept_), w, rtol=1e-9)
    assert model.step_ == pytest.approx(eta(1))


@pytest.mark.parametrize("p", [1.0001, 1.01, 1.3])
@pytest.mark.filterwarnings("error")
def test_the_default_step_suits_p_near_one(p):
    assert MirrorDescentClassifier(p=p, random_state=0).fit(X, Y).score(X, Y) > 0.8


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("average", [None, "step", "linear", "suffix"])
def test_the_linear_kernel_is_the_primal_form(intercept, average):
    shared = {"passes": 5.5, "fit_intercept": intercept, "average": average, "random_state": 0}
    dual = KernelSGDClassifier(kernel="linear", **shared).fit(X, Y)
    primal = MirrorDescentClassifier(**shared).fit(X, Y)
    np.testing.assert_allclose(dual.decision_function(-X), primal.decision_function(-X), rtol=1e-9)


@pytest.mark.parametrize("kernel", ["gaussian", "polynomial"])
def test_a_kernel_learns_what_no_line_can(kernel):
    X = np.random.default_rng(0).normal(size=(400, 2))
    y = X[:, 0] * X[:, 1] > 0
    model = KernelSGDClassifier(kernel=kernel, random_state=0).fit(X[:300], y[:300])
    assert model.score(X[300:], y[300:]) > 0.9
