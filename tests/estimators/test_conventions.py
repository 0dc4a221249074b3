"""The estimators as scikit-learn's users expect them."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_diabetes, load_iris, load_wine
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    check_estimator,
)

import repass

ESTIMATORS = [
    getattr(repass, name)(random_state=0)
    for name in repass.__all__
    if "Classifier" in name or "Regressor" in name
]
CLASSIFIERS = list(filter(is_classifier, ESTIMATORS))
AVERAGING = [
    getattr(repass, f"{name}Classifier")(average="tail", random_state=0)
    for name in ("Pegasos", "SDCA", "SAG", "SAGA", "SVRG")
]

# SGDClassifier and SGDRegressor fail these too. test_weights.py checks the same of the optimum.
AS_SGD = {
    f"check_sample_weight_equivalence_on_{form}_data": "Repeating a row changes the random order."
    for form in ("dense", "sparse")
}


def each(estimators):
    return pytest.mark.parametrize("model", estimators, ids=lambda model: type(model).__name__)


@each(
    [
        *ESTIMATORS,
        repass.SDCAClassifier(loss="logistic", tol=1e-3),
        repass.SDCAClassifier(average="tail", sampling="growing", tol=1e-3),
    ]
)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")  # on random labels
def test_scikit_learns_checks(model):
    results = check_estimator(model, expected_failed_checks=AS_SGD, on_skip=None, on_fail=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert len(results) > 40
    assert not failed
    check_dataframe_column_names_consistency(type(model).__name__, model)


@each(ESTIMATORS)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")  # at 0.01 passes
def test_pipeline_grid_search_and_pickle(model):
    X, y = (load_wine if is_classifier(model) else load_diabetes)(return_X_y=True, as_frame=True)
    passes = f"{type(model).__name__.lower()}__passes"
    search = GridSearchCV(
        make_pipeline(StandardScaler(), model), {passes: [0.01, 30.5]}, error_score="raise"
    )
    search.fit(X, y)
    assert search.best_params_ == {passes: 30.5}
    assert search.best_score_ > (0.9 if is_classifier(model) else 0.45)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(search)).predict(X), search.predict(X))


@each(ESTIMATORS)
@pytest.mark.filterwarnings("ignore:A duality gap")
def test_a_growing_sample_is_not_misled_by_sorted_rows(model):
    X = np.random.default_rng(0).normal(size=(1000, 2))
    X = X[np.argsort(X[:, 0])]
    y = X[:, 0] > 0 if is_classifier(model) else X[:, 0]
    model = clone(model).set_params(sampling="growing", passes=1)  # it meets half of the rows
    assert model.fit(X, y).score(X, y) > 0.9


@each([*CLASSIFIERS, *AVERAGING])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.filterwarnings("error")
def test_defaults_are_sensible_standardised_or_not(model, standardize):
    X, y = load_iris(return_X_y=True)
    X, X_test, y, y_test = train_test_split(X, y, stratify=y, test_size=0.4, random_state=0)
    assert clone(model).set_params(standardize=standardize).fit(X, y).score(X_test, y_test) > 0.85


@each(CLASSIFIERS)
@pytest.mark.parametrize("unit", [2.0**-40, 2.0**40])
def test_defaults_do_not_depend_on_the_unit(model, unit):
    X, y = load_iris(return_X_y=True)
    model = clone(model).set_params(fit_intercept=False, standardize=False)
    expected = model.fit(X, y).decision_function(X)
    np.testing.assert_allclose(model.fit(X * unit, y).decision_function(X * unit), expected)


@each([model for model in CLASSIFIERS if not hasattr(model, "cv")])  # whose classes share an alpha
def test_several_classes_are_one_against_the_rest(model):
    X, y = load_iris(return_X_y=True)
    names = np.array(["NA", "007", "=1+1"])[y]
    model = clone(model).set_params(loss="logistic").fit(X, names)
    assert list(model.classes_) == ["007", "=1+1", "NA"]
    alone = np.transpose(
        [clone(model).fit(X, names == name).decision_function(X) for name in model.classes_]
    )
    np.testing.assert_allclose(model.decision_function(X), alone, rtol=1e-9, atol=1e-12)
    odds = 1 / (1 + np.exp(-alone))
    np.testing.assert_allclose(model.predict_proba(X), odds / odds.sum(axis=1, keepdims=True))
    np.testing.assert_allclose(model.predict_proba(X * 1e6).sum(axis=1), 1)


@each(CLASSIFIERS)
def test_only_the_logistic_loss_gives_probabilities(model):
    assert not hasattr(model, "predict_proba")


def test_the_package_loads_only_what_is_used():
    script = """if True:
        import sys, repass
        assert set(repass.__all__) <= set(dir(repass)) and not hasattr(repass, "missing")
        assert not {"sklearn", "numba", "numpy"} & set(sys.modules)
        from repass import *
        assert SDCAClassifier().fit([[-1], [1]], [1, 2]).predict([[3]]) == 2
        print({"snakemake", "matplotlib"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
