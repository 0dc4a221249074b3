"""Default fits on columns as they come."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_wine, make_circles
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.svm import LinearSVC

import repass
from repass import (
    KernelSGDClassifier,
    MirrorDescentClassifier,
    MirrorDescentRegressor,
    PegasosClassifier,
    SAGAClassifier,
    SDCAClassifier,
    SDCAClassifierCV,
)
from repass.estimators.inputs import rows_from_matrix
from repass.estimators.standardising import ColumnSums

rng = np.random.default_rng(0)
DENSE = rng.normal(size=(200, 2))
FLAGS = rng.random((200, 3)) < [0.1, 0.5, 0.9]
X = np.column_stack([DENSE, FLAGS, rng.normal(size=200) * (rng.random(200) < 0.3), np.ones(200)])
SIGNAL = X @ [3, -2, 2, 1, -2, 2, 0] + rng.normal(0, 0.3, 200)
WEIGHTS = rng.integers(0, 4, 200)
DEFAULTS = [
    getattr(repass, name)(random_state=0)
    for name in repass.__all__
    if "Classifier" in name or "Regressor" in name
]
pytestmark = pytest.mark.filterwarnings("error")


def each(*models):
    return pytest.mark.parametrize("model", models, ids=str)


def target(model):
    return SIGNAL > 0 if is_classifier(model) else SIGNAL


def scores(model, X):
    return getattr(model, "decision_function", model.predict)(X)


def in_other_units(seed):
    rng = np.random.default_rng(seed)
    return (X + rng.choice([0, 1, -300], 7)) * rng.choice([-1, 1], 7) * 10 ** rng.uniform(-9, 9, 7)


@each(*DEFAULTS)
@settings(max_examples=8)
@given(st.integers(0, 999), st.sampled_from([np.array, sparse.csr_array]), st.booleans())
def test_a_columns_unit_and_origin_change_no_prediction(model, seed, form, weighted):
    y, weights, moved = target(model), WEIGHTS if weighted else None, form(in_other_units(seed))
    expected = scores(clone(model).fit(X, y, weights), X)
    np.testing.assert_allclose(
        scores(clone(model).fit(moved, y, weights), moved), expected, 0, 1e-4
    )


@each(PegasosClassifier(), MirrorDescentClassifier(), MirrorDescentRegressor())
@pytest.mark.parametrize("size", [5, 50])
def test_batches_are_standardised_too(model, size):
    def streamed(X):
        fitted, classes = clone(model).set_params(random_state=0), [[0, 1]] * is_classifier(model)
        for batch in 3 * np.split(np.arange(200), 200 // size):
            fitted.partial_fit(X[batch], target(model)[batch], *classes)
        assert fitted.score(X, target(model)) > 0.9
        return scores(fitted, X)

    np.testing.assert_allclose(streamed(in_other_units(0)), streamed(X), atol=1e-6)


def test_dense_columns_are_fitted_as_behind_a_standard_scaler():
    raw, y = DENSE * [1e3, 1e-2] + 7, SIGNAL > 0
    scaled = StandardScaler().fit(raw, sample_weight=WEIGHTS).transform(raw)
    model = SDCAClassifier(alpha=0.1, standardize=True, random_state=0).fit(raw, y, WEIGHTS)
    plain = SDCAClassifier(alpha=0.1, random_state=0).fit(scaled, y, WEIGHTS)
    np.testing.assert_allclose(raw @ model.coef_[0] + model.intercept_, scores(plain, scaled))


@each(
    SDCAClassifier(alpha=0.1),
    SDCAClassifierCV(alphas=[1, 0.1]),
    SAGAClassifier(step=0.01),
    MirrorDescentRegressor(l1=0.1),
    MirrorDescentClassifier(l2=0.1),
    KernelSGDClassifier(gamma=0.1),
)
def test_an_argument_with_units_keeps_the_columns_as_given(model):
    auto, given, overruled = (
        scores(clone(model).set_params(standardize=way, random_state=0).fit(X, target(model)), X)
        for way in ("auto", False, True)
    )
    assert (auto == given).all() and not np.allclose(auto, overruled)


def test_sparse_flags_stay_as_they_are():
    flags = (sparse.random_array((200, 5000), density=0.01, format="csr", rng=0) > 0) * 1.0
    rows = rows_from_matrix(flags)
    scaled = ColumnSums(rows, np.ones(200), centring=True).scaling().apply(rows, 0.0)
    assert np.array_equal(scaled.indices, flags.indices) and (scaled.values == 1).all()


@pytest.mark.parametrize("form", [sparse.csr_array, sparse.csr_array.toarray])
def test_sparse_rows_of_unit_length_stay_as_they_are(form):
    words = form(normalize(sparse.random_array((200, 300), density=0.02, format="csr", rng=0)))
    auto, given = (
        SDCAClassifier(standardize=way, random_state=0).fit(words, SIGNAL > 0).coef_
        for way in ("auto", False)
    )
    np.testing.assert_array_equal(auto, given)


@each(*filter(is_classifier, DEFAULTS))
def test_raw_wine_is_learnt(model):
    X, X_test, y, y_test = train_test_split(*load_wine(return_X_y=True), random_state=0)
    assert clone(model).fit(X, y).score(X_test, y_test) > 0.97


@pytest.mark.parametrize(
    ("model", "least"), [(MirrorDescentRegressor(), 0.95), (SAGAClassifier(), 0.98)], ids=str
)
def test_one_long_row_does_not_stall_the_rest(model, least):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2000, 1)) + rng.normal(0, 0.2, (2000, 2))
    signal = X[:, 0] - X[:, 1]
    X = np.column_stack([X, rng.normal(0, 1e-3, (2000, 3))])
    X[0, 2:] = 1
    y = signal > 0 if is_classifier(model) else signal + 5
    assert clone(model).set_params(random_state=0).fit(X, y).score(X, y) > least


@pytest.mark.parametrize("loss", ["squared_error", "absolute_error", "huber"])
@pytest.mark.parametrize(("unit", "offset"), [(1e-90, 0), (1e-4, 30), (1e80, 1.7e9)])
def test_targets_may_have_any_unit_and_offset(loss, unit, offset):
    y = (SIGNAL + offset) * unit
    assert MirrorDescentRegressor(loss=loss, random_state=0).fit(X, y).score(X, y) > 0.98


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
def test_the_gaussian_kernel_ignores_a_shift_of_columns_as_given(form):
    X, y = make_circles(200, noise=0.05, factor=0.5, random_state=0)
    model = KernelSGDClassifier(loss="logistic", gamma=2, random_state=0)
    expected, moved = model.fit(X, y).decision_function(X), form(X + np.array([1.7e9, 0]))
    np.testing.assert_allclose(model.fit(moved, y).decision_function(moved), expected, atol=1e-4)


@pytest.mark.slow
@pytest.mark.skipif("REPASS_TABLES" not in os.environ, reason="needs REPASS_TABLES")
@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("magic", SDCAClassifier()),
        ("spambase", SAGAClassifier()),
        ("cut", SAGAClassifier()),
        *((name, MirrorDescentRegressor()) for name in ("computers", "ames", "hotel", "diamonds")),
    ],
    ids=str,
)
def test_real_tables_score_as_a_standardised_peer_does(name, model):
    table = pd.read_parquet(Path(os.environ["REPASS_TABLES"], f"{name}.parquet"))
    X = table.drop(columns="target").select_dtypes("number").dropna()[:8000]
    X, X_test, y, y_test = train_test_split(X, table["target"][X.index], random_state=0)
    peer = make_pipeline(StandardScaler(), LinearSVC() if is_classifier(model) else Ridge())
    model = clone(model).set_params(random_state=0)
    assert model.fit(X, y).score(X_test, y_test) > peer.fit(X, y).score(X_test, y_test) - 0.02
