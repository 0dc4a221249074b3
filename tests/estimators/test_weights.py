"""Weights against LIBLINEAR's optimum, and training on a sample of the rows."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import make_classification, make_regression
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.svm import LinearSVC
from sklearn.utils.class_weight import compute_sample_weight

import repass
from repass import SDCAClassifier

X, Y = make_classification(80, 6, weights=[0.8], flip_y=0.1, random_state=0)
COUNTS = np.random.default_rng(0).integers(0, 4, 80)
REGULARISED = ["Pegasos", "SDCA", "SAG", "SAGA", "SVRG"]


def named(name, **arguments):
    return getattr(repass, f"{name}Classifier")(random_state=0, **arguments)


def whole(model):
    return np.append(model.coef_, model.intercept_)


@pytest.mark.parametrize(
    ("model", "tolerance"),
    [
        (named("SDCA", loss="hinge", alpha=0.1), 1e-5),
        (named("SDCA", loss="squared_hinge", alpha=0.1), 1e-5),
        (named("SDCA", loss="logistic", alpha=0.1), 1e-5),
        (named("SAG", loss="logistic", alpha=0.1), 1e-5),
        (named("SAGA", loss="logistic", alpha=0.1), 1e-5),
        (named("SVRG", loss="logistic", alpha=0.1), 1e-5),
        (named("Pegasos", loss="logistic", alpha=0.1), 2e-3),
        (named("MirrorDescent", loss="logistic", l2=0.1, schedule="strongly_convex"), 2e-3),
    ],
    ids=str,
)
@pytest.mark.parametrize(
    ("class_weight", "sample_weight"), [("balanced", None), (None, COUNTS), ({1: 3}, COUNTS / 7)]
)
def test_the_optimum_is_liblinears(model, tolerance, class_weight, sample_weight):
    total = compute_sample_weight(class_weight, Y) * (1 if sample_weight is None else sample_weight)
    shared = {"C": 1 / (0.1 * total.sum()), "class_weight": class_weight, "max_iter": 10**6}
    if model.loss == "logistic":
        exact = LogisticRegression(solver="liblinear", tol=1e-10, **shared)
    else:
        exact = LinearSVC(loss=model.loss, tol=1e-10, random_state=0, **shared)
    model = clone(model).set_params(class_weight=class_weight, passes=3000)
    found, expected = (whole(each.fit(X, Y, sample_weight)) for each in (model, exact))
    np.testing.assert_allclose(found, expected, atol=tolerance)


@pytest.mark.parametrize("class_weight", [None, "balanced", {2: 5}])
def test_a_whole_weight_is_a_repeated_row(class_weight):
    y = Y + (X[:, 0] > 0)
    model = named("SDCA", alpha=0.1, passes=1000, class_weight=class_weight)
    repeated = whole(model.fit(X.repeat(COUNTS, axis=0), y.repeat(COUNTS)))
    np.testing.assert_allclose(whole(model.fit(X, y, COUNTS)), repeated, atol=1e-9)


def test_the_regressor_approaches_weighted_least_squares():
    X, y = make_regression(80, 3, noise=30, random_state=0)
    model = repass.MirrorDescentRegressor(passes=2000, random_state=0).fit(X, y, COUNTS)
    np.testing.assert_allclose(whole(model), whole(LinearRegression().fit(X, y, COUNTS)), atol=0.1)


def test_the_linear_kernel_weighs_as_the_primal_form_does():
    dual, primal = named("KernelSGD", kernel="linear"), named("MirrorDescent", passes=10)
    scores = [model.fit(X, Y, COUNTS).decision_function(X) for model in (dual, primal)]
    np.testing.assert_allclose(*scores, rtol=1e-9)


@pytest.mark.parametrize("name", [*REGULARISED, "MirrorDescent", "KernelSGD"])
@pytest.mark.parametrize("unit", [1e-300, 1, 1e307])
def test_equal_weights_of_any_size_change_nothing_and_zeros_remove_rows(name, unit):
    model, kept = named(name, loss="logistic", passes=4.5), COUNTS > 0
    expected = model.fit(X[kept], Y[kept]).decision_function(X)
    np.testing.assert_allclose(model.fit(X, Y, unit * kept).decision_function(X), expected, 1e-12)
    assert model.n_iter_ == 5


@pytest.mark.parametrize(
    ("arguments", "sample_weight", "cause"),
    [
        ({"class_weight": "auto"}, None, "unless a dict, must be one of None, 'balanced'"),
        ({"class_weight": {0: -1}}, None, r"class_weight\[0\] == -1"),
        ({"class_weight": {"1": 2}}, None, r"classes, \[0, 1\], are not in class_weight"),
        ({"class_weight": {0: 0}}, 1 - Y, "weight is zero"),
        ({}, COUNTS - 1, "Negative values .* sample_weight"),
        ({}, COUNTS[1:], "y has 80 rows"),
        ({}, COUNTS * np.nan, "sample_weight contains NaN"),
        ({"max_samples": 0.5}, None, "max_samples must be a whole number"),
        ({"max_samples": 0}, None, "max_samples == 0"),
    ],
)
def test_bad_weights_and_sizes_are_refused(arguments, sample_weight, cause):
    with pytest.raises(ValueError, match=cause):
        SDCAClassifier(**arguments).fit(X, Y, sample_weight)


@pytest.mark.parametrize("name", REGULARISED)
def test_max_samples_trains_on_that_many_random_rows(name):
    own = np.eye(80)  # a row's own feature shows whether it was trained on
    model = named(name, loss="logistic", max_samples=30, fit_intercept=False)
    used = model.fit(own, Y).coef_[0] != 0
    assert used.sum() == 30
    assert (used != (model.set_params(random_state=1).fit(own, Y).coef_[0] != 0)).any()
    everything = model.set_params(max_samples=None).fit(X, Y).coef_
    np.testing.assert_array_equal(model.set_params(max_samples=81).fit(X, Y).coef_, everything)


@pytest.mark.parametrize("name", REGULARISED)
@pytest.mark.parametrize("standardize", [False, True])
def test_class_weights_move_the_intercept_of_large_columns(name, standardize):
    noise = np.random.default_rng(0).normal(0, 300, (80, 2))
    model = named(name, class_weight={1: 1000}, standardize=standardize)
    assert model.fit(noise, Y).predict(noise).mean() > 0.9


def test_a_sample_is_balanced_by_its_own_classes():
    # With so strong a penalty, a row's own weight in w is proportional to its weight in the loss.
    model = named("SDCA", alpha=1e9, max_samples=30, class_weight="balanced", fit_intercept=False)
    w = model.fit(np.eye(80), Y).coef_[0]
    expected = compute_sample_weight("balanced", Y[w != 0])
    np.testing.assert_allclose(abs(w[w != 0]) * 30e9, expected, rtol=1e-6)


@pytest.mark.parametrize("name", REGULARISED)
def test_a_sample_of_one_class_still_fits(name):
    model = named(name, loss="logistic", max_samples=1, class_weight="balanced").fit(X * 0, Y)
    assert list(model.classes_) == [0, 1] and len(set(model.predict(X))) == 1
