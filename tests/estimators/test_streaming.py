"""Batches train the model that the same rows would in one go."""

import pickle

import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_iris

from repass import MirrorDescentClassifier, MirrorDescentRegressor, PegasosClassifier

X, Y = load_iris(return_X_y=True)
MIXED = np.random.default_rng(0).permutation(150)
X, Y = X[MIXED] - X.mean(axis=0), Y[MIXED]
CLASSES = [0, 1, 2]
each = pytest.mark.parametrize(
    "model",
    [
        PegasosClassifier(alpha=0.1, loss="logistic"),
        PegasosClassifier(alpha=0.1, fit_intercept=False),
        MirrorDescentClassifier(step=0.3, l2=0.1),
        MirrorDescentClassifier(step=0.3, p=1.5, l1=0.01, average="linear"),
        MirrorDescentRegressor(step=0.03, average="step"),
    ],
    ids=str,
)


def whole(model):
    return np.append(model.coef_, model.intercept_)


@each
@pytest.mark.filterwarnings("error")
def test_batches_add_up_to_a_fit_even_through_a_pickle(model):
    model = clone(model).set_params(sampling="cyclic")
    expected = whole(clone(model).set_params(passes=2).fit(X, Y))
    classes = [CLASSES] * is_classifier(model)
    for batch in 2 * np.split(np.arange(150), [1, 8, 64, 100]):
        model = pickle.loads(pickle.dumps(model.partial_fit(X[batch], Y[batch], *classes)))
    np.testing.assert_allclose(whole(model), expected, rtol=1e-9)
    assert (model.t_, model.n_iter_) == (300, 1)
    model.set_params(passes=1).fit(X, Y).partial_fit(X, Y)  # a fit starts afresh, and can go on
    np.testing.assert_allclose(whole(model), expected, rtol=1e-9)


def test_a_batch_meets_each_of_its_rows_once():
    model = PegasosClassifier(alpha=1e9, fit_intercept=False, random_state=0)
    for batch in np.split(np.arange(20), [7]):
        model.partial_fit(np.eye(20)[batch], batch % 2, [0, 1])
    np.testing.assert_allclose(abs(model.coef_), 1 / 20e9)


def test_weights_count_across_batches_of_one_row():
    model = MirrorDescentRegressor(step=0.5, fit_intercept=False)
    for y, weight in 300 * [(0, 10), (4, 30), (99, 0)]:
        model.partial_fit([[1]], [y], [weight])
    assert model.coef_.item() == pytest.approx(3, abs=0.1)


@pytest.mark.parametrize(
    ("arguments", "calls", "cause"),
    [
        ({}, [None], "classes must be passed"),
        ({}, [[0, 1]], r"y has \[2\], but the classes are \[0, 1\]"),
        ({}, [CLASSES, [0, 1, 2, 3]], "classes must stay"),
        ({"class_weight": "balanced"}, [CLASSES], "give class_weight a dict"),
    ],
)
def test_a_stream_that_cannot_work_is_refused(arguments, calls, cause):
    model = PegasosClassifier(**arguments)
    with pytest.raises(ValueError, match=cause):
        for classes in calls:
            model.partial_fit(X, Y, classes)


@pytest.mark.parametrize("change", [{"p": 1.5}, {"average": None}, {"fit_intercept": False}])
def test_a_stream_cannot_change_its_arguments(change):
    model = MirrorDescentRegressor().partial_fit(X, Y)
    with pytest.raises(ValueError, match=f"{next(iter(change))} changed"):
        model.set_params(**change).partial_fit(X, Y)


def test_a_tail_average_needs_its_whole_budget():
    assert not hasattr(PegasosClassifier(average="tail"), "partial_fit")
