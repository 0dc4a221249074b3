"""The advised models reach scikit-learn's optima, whatever the columns' conditioning."""

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.utils.estimator_checks import check_estimator

from repass.advice.models import LogisticSAGA, RidgeSAGA


def awkward(X):
    """Four collinear columns far from 0, and four sparse ones."""
    return np.c_[X[:, :1] + 0.05 * X[:, :4] + 7, X[:, 4:] * (X[:, 4:] > 1)]


def alpha(X, penalty, intercept=True):
    return penalty * (np.square(X - intercept * X.mean(axis=0) * (np.arange(8) < 4)).sum(1).mean())


@pytest.mark.parametrize(("classes", "balanced"), [(2, False), (2, True), (4, False)])
def test_the_classifier_reaches_the_optimum(linear, classes, balanced):
    X, y = linear(400, classes=classes)
    X, y = awkward(X), np.array([*"dcba"])[np.where(np.arange(400) < 150, 0, y)]
    ours = LogisticSAGA(penalty=0.01, passes=256, balanced=balanced).fit(csr_matrix(X), y)
    weights = "balanced" if balanced else None
    exact = LogisticRegression(C=1 / alpha(X, 0.01), solver="newton-cholesky", class_weight=weights)
    np.testing.assert_allclose(ours.predict_proba(X), exact.fit(X, y).predict_proba(X), atol=1e-3)
    assert np.mean(ours.predict(X) == exact.predict(X)) > 0.99


@pytest.mark.parametrize("intercept", [True, False])
def test_the_regressor_reaches_the_optimum(linear, intercept):
    X, y = linear(400, classes=0)
    X, y = awkward(X), 1000 * y + 5000
    ours = RidgeSAGA(penalty=0.001, passes=64, fit_intercept=intercept).fit(X, y)
    exact = Ridge(alpha(X, 0.001, intercept), fit_intercept=intercept).fit(X, y)
    np.testing.assert_allclose(ours.predict(X), exact.predict(X), atol=1)


def test_a_sample_is_all_that_the_labels_are_taken_from(linear):
    X, y = linear(200, classes=0)
    model = RidgeSAGA(max_samples=20, passes=1)
    before = model.fit(X, y).coef_
    moved = [not np.array_equal(model.fit(X, y + row).coef_, before) for row in np.eye(200)]
    assert sum(moved) == 20


@pytest.mark.parametrize("change", [{"passes": 3}, {"step": 0}, {"penalty": -1}])
def test_a_bad_setting_is_refused(linear, change):
    with pytest.raises(ValueError, match="needs penalty ≥ 0, step > 0 and passes a power of two"):
        LogisticSAGA(**change).fit(*linear(20))


def test_a_sample_of_no_rows_is_refused(linear):
    with pytest.raises(ValueError, match="needs max_samples of at least 1"):
        LogisticSAGA(max_samples=0).fit(*linear(20))


@pytest.mark.slow
@pytest.mark.parametrize("model", [LogisticSAGA(), RidgeSAGA()], ids=repr)
def test_scikit_learns_conventions(model):
    allowed = {"check_classifiers_regression_target": 'task="classification" takes any labels'}
    check_estimator(model, expected_failed_checks=allowed, on_skip=None)
