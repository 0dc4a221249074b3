"""`repass.worth`, on learners whose worth is known and on those that users bring."""

import importlib
import re
import warnings

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator
from sklearn.datasets import make_classification
from sklearn.impute import KNNImputer
from sklearn.linear_model import LinearRegression, SGDClassifier, SGDRegressor
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from tables import customers

import repass

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(4000, 10))
Y = X.sum(axis=1) + RANDOM.normal(size=4000)
SMALL = {"rows": [64], "passes": [2, 8], "repeats": 8, "n_jobs": 1}

pytestmark = pytest.mark.filterwarnings("error")


class LeastSquares:
    """A plain class. It fits the first `eighths`·passes/8 of its rows, or all of them."""

    def __init__(self, epochs=1, eighths=8, ridge=1e-3):
        self.epochs, self.eighths, self.ridge = epochs, eighths, ridge

    def fit(self, X, y):
        used = len(y) * self.eighths * self.epochs // 8
        X, y = X[:used], y[:used]
        self.w = np.linalg.solve(X.T @ X + self.ridge * np.eye(X.shape[1]), X.T @ y)
        return self

    def predict(self, X):
        return X @ self.w


def test_a_learner_that_ignores_its_passes_is_worth_one():
    result = repass.worth(LeastSquares(), X, Y, n_jobs=1)
    assert result.table["rows"].unique().tolist() == [128, 256, 512]
    assert (result.table[["worth", "low", "high"]] == 1).all(axis=None)
    assert "64 passes over 512 rows are worth 1 times the rows" in str(result)


def test_a_learner_that_fits_an_eighth_more_with_each_pass_is_worth_its_passes_up_to_eight():
    cells = {"rows": [200, 240], "passes": [2, 3, 4, 8, 32], "n_jobs": 1}
    table = repass.worth(LeastSquares(eighths=1), X, Y, **cells).table
    assert table["worth"].tolist() == pytest.approx([1, 2, 3, 4, 8, 8] * 2)
    assert not table["censored"].any()


def test_where_the_single_pass_ends_first_the_worth_is_worded_and_drawn_as_a_bound():
    result = repass.worth(LeastSquares(eighths=1), X[:1000], Y[:1000], rows=[200], n_jobs=1)
    last = result.table.iloc[-1]
    assert (last.worth, last.high, last.censored) == (4, np.inf, True)
    assert "are worth at least 4 times the rows" in str(result)
    assert "at least" in result.plot().gca().get_legend_handles_labels()[1]
    pyplot.close("all")


class Forgetful(LeastSquares):
    def fit(self, X, y):
        return super().fit(X[: len(y) // self.epochs], y[: len(y) // self.epochs])


def test_passes_that_do_harm_are_worth_less_than_one():
    result = repass.worth(Forgetful(), X, Y, rows=[128, 512], passes=[2, 16], n_jobs=1)
    table = result.table.query("rows == 512")
    assert table["worth"].tolist() == pytest.approx([1, 1 / 2, 1 / 8])
    assert table["at_most"].tolist() == [False, False, True]
    assert "at most 0.12 times" in str(result) and "2 passes do better" in str(result)


@pytest.mark.filterwarnings("ignore:.*guessing")
def test_labels_that_are_noise_give_no_number():
    labels = np.random.default_rng(1).integers(2, size=len(X))
    result = repass.worth(SGDClassifier(), X, labels, **SMALL)
    assert "not determined" in str(result) and not re.search(r"\d", str(result))
    assert result.table.query("passes > 1")["worth"].isna().all()


def test_a_model_that_blows_up_without_overflow_is_named():
    with pytest.warns(UserWarning, match="SGDRegressor does no better than guessing"):
        repass.worth(SGDRegressor(), 100 * X, Y, **SMALL)


class Thresholded(LeastSquares):
    def fit(self, X, y):
        return super().fit(X, 2.0 * (y > 0) - 1)

    def predict(self, X):
        return X @ self.w > 0


def test_a_plain_class_may_predict_flags_for_0_and_1_but_no_label_that_y_lacks():
    table = repass.worth(Thresholded(eighths=2), X, 1 * (Y > 0), **SMALL).table
    assert table["error"].iloc[-1] < 0.25
    with pytest.raises(ValueError, match="predicts False, which is no label of y"):
        repass.worth(Thresholded(), X, np.sign(Y), **SMALL)


class Diverging(LeastSquares):
    def predict(self, X):
        return X @ self.w * (np.nan if self.ridge == 0 else 1)


def test_a_setting_that_diverges_loses_and_both_sides_are_tuned():
    tuned = repass.worth(
        Diverging(eighths=2), X, Y, {"ridge": [1e4, 0, 1]}, **SMALL | {"rows": [256]}
    )
    given = repass.worth(Diverging(eighths=2, ridge=1), X, Y, **SMALL | {"rows": [256]})
    pd.testing.assert_frame_equal(tuned.table, given.table.assign(ridge=1))
    pd.testing.assert_frame_equal(tuned.single_pass, given.single_pass.assign(ridge=1))
    assert "diverged" in str(tuned) and "diverged" not in str(given)
    with pytest.raises(ValueError, match="diverged at every setting"):
        repass.worth(Diverging(ridge=0), X, Y, **SMALL)


class Counting(SGDRegressor):
    made = None

    def fit(self, X, y):
        self.made.add((self.max_iter, super().fit(X, y).n_iter_))
        return self


def test_scikit_learn_makes_every_pass_though_it_would_stop_early(monkeypatch):
    monkeypatch.setattr(Counting, "made", set())
    model = make_pipeline(StandardScaler(), Counting())
    repass.worth(model, X, Y, **SMALL | {"passes": [500], "repeats": 2})
    assert Counting.made == {(1, 1), (500, 500)}


THREE = make_classification(600, 8, n_informative=6, n_classes=3, class_sep=2, random_state=0)
BROUGHT = {
    "SGDClassifier": (SGDClassifier(learning_rate="constant", eta0=0.003), X, Y > 0, "error"),
    "SGDRegressor": (SGDRegressor(), csr_array(X), Y.round().clip(-2, 2), "squared_error"),
    "MLPClassifier": (MLPClassifier(8, learning_rate_init=0.05), *THREE, "log_loss"),
    "ours": (repass.MirrorDescentClassifier(loss="logistic"), X, (Y > 0).astype(str), "log_loss"),
}


@pytest.mark.parametrize("name", BROUGHT)
def test_passes_help_the_estimators_that_users_bring(name):
    estimator, rows, labels, metric = BROUGHT[name]
    result = repass.worth(estimator, rows, labels, **SMALL)
    assert result.metric == metric and result.table["low"].iloc[-1] > 1
    assert not hasattr(estimator, "n_iter_")


def test_a_pipeline_takes_a_raw_frame_and_its_earlier_steps_are_shared_at_no_cost():
    table = customers(500)
    frame, labels = table.iloc[:, :-1], table.iloc[:, -1]
    model = make_pipeline(repass.table_encoder(), SGDClassifier("log_loss", alpha=0.1))
    cells = SMALL | {"repeats": 2, "passes": [16]}
    shared = repass.worth(model, frame, labels, **cells)
    whole = repass.worth(model, frame, labels, {"memory": [None]}, **cells)
    pd.testing.assert_frame_equal(shared.table, whole.table.drop(columns="memory"))
    assert "too few repeats for an interval" in str(shared)


def test_groups_stay_on_one_side():
    class Strict(LeastSquares):
        def fit(self, X, y):
            self.met = set(X[:, 0])
            return super().fit(X, y)

        def predict(self, X):
            assert self.met.isdisjoint(X[:, 0])
            return super().predict(X)

    grouped = np.c_[X[:, 0].round(2), X[:, 1:]]
    repass.worth(Strict(), grouped, Y, groups=grouped[:, 0], **SMALL)
    with pytest.raises(AssertionError):
        repass.worth(Strict(), grouped, Y, **SMALL)


def test_a_warning_of_every_fit_is_given_once():
    class Noisy(LeastSquares):
        def fit(self, X, y):
            warnings.warn("mind", stacklevel=1)
            return super().fit(X, y)

    with pytest.warns(UserWarning, match="mind") as raised:
        repass.worth(Noisy(), X, Y, **SMALL)
    assert len(raised) == 1


EDITED = """
from sklearn.linear_model import SGDRegressor

class Own(SGDRegressor):
    def predict(self, X):
        return super().predict(X) + {}
"""


@pytest.mark.slow
def test_more_processes_give_the_same_numbers_also_after_an_edit(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    for shift in ("0", "1.0"):
        (tmp_path / "edited.py").write_text(EDITED.format(shift))
        own = importlib.reload(importlib.import_module("edited")).Own()
        one, two = (repass.worth(own, X, Y, **SMALL | {"n_jobs": n}) for n in (1, 2))
        pd.testing.assert_frame_equal(one.table, two.table, check_exact=True)


class Untouched(BaseEstimator):
    def __init__(self, passes=1, step=1):
        self.passes, self.step = passes, step

    def fit(self, X, y):
        raise AssertionError("the work began")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"X": X[:100], "y": Y[:100]}, "too few rows.* 80 to train on"),
        ({"rows": [1000]}, "too few rows.* 4,000 or more"),
        ({"estimator": LinearRegression()}, "LinearRegression has no parameter for its passes"),
        ({"estimator": make_pipeline(KNNImputer(), LinearRegression())}, "LinearRegression has no"),
        ({"estimator": Untouched}, "should be an instance"),
        (
            {"passes_param": "rounds"},
            "passes_param: Untouched has no 'rounds'. It has passes, step",
        ),
        ({"grid": {"alpha": [1]}}, "grid: Untouched has no 'alpha'"),
        ({"estimator": make_pipeline(Untouched()), "grid": {"step": [1]}}, "has untouched__step.$"),
        ({"grid": {"passes": [1]}}, "cannot be tuned"),
        ({"grid": {"step": 0.1}}, "needs to be a list"),
        ({"grid": [{"step": [1]}]}, "grid: should be a dict"),
        ({"passes": [1]}, "above 1"),
        ({"passes": [1.5]}, "passes must be a whole number"),
        ({"repeats": 1}, "repeats == 1, must be >= 2"),
        ({"y": Y > 0, "metric": "log_loss"}, "needs `predict_proba`"),
        ({"estimator": SGDRegressor(), "grid": {"alpha": [1, -1]}}, "'alpha' parameter"),
    ],
)
def test_bad_input_is_refused_before_the_work(changes, message):
    with pytest.raises(ValueError, match=message):
        repass.worth(**{"estimator": Untouched(), "X": X, "y": Y} | changes)


def test_rows_that_take_no_part_are_named():
    with pytest.warns(UserWarning, match=r"Rows with no label \(3\)"):
        repass.worth(LeastSquares(), X, np.r_[[np.nan] * 3, Y[3:]], **SMALL)
