"""SDCAClassifierCV against scikit-learn's own searches."""

import numpy as np
import pytest
from sklearn.datasets import load_iris, make_classification
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import GridSearchCV, GroupKFold, ShuffleSplit, StratifiedKFold

from repass import SDCAClassifier, SDCAClassifierCV

X, Y = make_classification(150, 8, weights=[0.7], flip_y=0.1, random_state=0)
COUNTS = np.random.default_rng(0).integers(0, 4, 150)
ALPHAS = np.geomspace(10, 0.01, 20)  # two sets of lanes
EXACT = {"loss": "logistic", "alphas": ALPHAS, "tol": 1e-13, "random_state": 0}


@pytest.mark.parametrize("weights", [None, COUNTS])
def test_each_score_and_the_refit_are_liblinears(weights):
    model = SDCAClassifierCV(**EXACT).fit(X, Y, weights)
    c = np.ones(150) if weights is None else weights

    def exact(alpha, rows):
        peer = LogisticRegression(C=1 / (alpha * c[rows].sum()), solver="liblinear", tol=1e-10)
        return peer.fit(X[rows], Y[rows], c[rows])

    expected = [
        [exact(alpha, a).score(X[b], Y[b], c[b]) for alpha in ALPHAS]
        for a, b in StratifiedKFold(5).split(X, Y)
    ]
    np.testing.assert_allclose(model.scores_, expected)
    assert model.alpha_ == ALPHAS[np.mean(expected, axis=0).argmax()]
    np.testing.assert_allclose(model.coef_, exact(model.alpha_, slice(None)).coef_, atol=1e-5)


@pytest.mark.parametrize("scoring", [None, "neg_log_loss"])
@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.filterwarnings("error")
def test_several_classes_are_tuned_as_a_grid_search_would(scoring, intercept):
    X, y = load_iris(return_X_y=True, as_frame=True)
    X, y = X - X.mean(), np.array(["NA", "007", "=1+1"])[y]
    search = {"cv": ShuffleSplit(2, test_size=0.4, random_state=0), "scoring": scoring}
    model = SDCAClassifierCV(**EXACT, **search, fit_intercept=intercept).fit(X, y)
    one = SDCAClassifier(loss="logistic", tol=1e-14, fit_intercept=intercept, random_state=0)
    grid = GridSearchCV(one, {"alpha": ALPHAS}, **search).fit(X, y)
    np.testing.assert_allclose(model.scores_.mean(0), grid.cv_results_["mean_test_score"], 1e-5)
    np.testing.assert_allclose(model.predict_proba(X), grid.predict_proba(X), atol=1e-5)


@pytest.mark.filterwarnings("ignore:The duality gap")
def test_a_scorer_is_not_given_the_weights_of_the_classes():
    search, y = {"cv": 3, "scoring": "f1"}, (Y > 0) & (np.arange(len(Y)) % 3 == 0)
    own = {"loss": "logistic", "class_weight": {True: 5}, "random_state": 0}
    model = SDCAClassifierCV(**EXACT | own, **search, n_jobs=2).fit(X, y)
    grid = GridSearchCV(SDCAClassifier(**own, tol=1e-14), {"alpha": ALPHAS}, **search).fit(X, y)
    np.testing.assert_allclose(model.scores_.mean(0), grid.cv_results_["mean_test_score"])


@pytest.mark.parametrize("cv", [3, GroupKFold(3)])
def test_folds_keep_groups_apart(cv):
    groups = np.arange(150) % 30
    own, y = np.eye(30)[groups], groups % 2  # only its group tells a row's class
    model = SDCAClassifierCV(cv=3, random_state=0)
    assert model.fit(own, y).scores_.max() == 1
    assert model.set_params(cv=cv).fit(own, y, groups=groups).scores_.mean() < 0.6


def test_balanced_weights_select_by_balanced_accuracy():
    rows = np.arange(150)
    model = SDCAClassifierCV(**EXACT, cv=[(rows, rows)], class_weight="balanced").fit(X, Y)
    assert model.scores_.max() == pytest.approx(balanced_accuracy_score(Y, model.predict(X)))


def test_the_default_grid_follows_the_data_and_an_open_gap_warns():
    with pytest.warns(ConvergenceWarning, match="duality gap is .* above tol"):
        model = SDCAClassifierCV(passes=1, fit_intercept=False, standardize=False).fit(X, Y)
    np.testing.assert_allclose(model.alphas_[[0, 15]] * 150**2 / np.square(X).sum(), [100, 0.1])
    assert model.n_iter_ == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *(({"alphas": bad}, "number of alphas") for bad in (0, 0.1, [], "many", None, 10**9)),
        ({"alphas": [1, 0]}, "each of alphas == 0"),
        ({"tol": None}, "tol must be"),
        ({"cv": []}, "No alpha has a score"),
        ({"cv": [(np.arange(0), np.arange(9))]}, "no training row"),
        ({"scoring": "best"}, "scoring"),
    ],
)
def test_nonsense_is_refused(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        SDCAClassifierCV(**arguments).fit(X, Y)
