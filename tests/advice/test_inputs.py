"""Every kind of X and y is taken, and bad ones are refused before any measurement."""

import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.sparse import csc_matrix
from sklearn import config_context
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC
from tables import customers

import repass

TABLE = customers(300)
X, Y = TABLE.drop(columns="status"), TABLE["status"]
NUMBERS = np.random.default_rng(0).normal(size=(300, 2))


def test_polars_and_pandas_output_change_nothing(advise):
    expected = advise(X, Y).curve
    assert advise(pl.from_pandas(X), pl.from_pandas(Y)).curve.equals(expected)
    with config_context(transform_output="pandas"):
        advice = advise(X, Y)
        assert advice.estimator().fit(X, Y).score(X, Y) > 0.9
    pd.testing.assert_frame_equal(advice.curve, expected, atol=0.004)


@pytest.mark.parametrize("kind", [np.asarray, csc_matrix, pd.DataFrame])
def test_the_columns_units_do_not_matter(advise, linear, kind):
    X, y = linear(600)
    advise = partial(advise, estimator="linear")
    wild = kind(X * 10.0 ** np.arange(-8, 8, 2) + [0, 0, 0, 0, 1e6, 0, 0, 0])
    assert advise(wild, y).error == pytest.approx(advise(X, y).error, abs=0.015)


def test_text_does_as_well_as_a_linear_svm(advise):
    rng = np.random.default_rng(0)
    odds = rng.lognormal(0, 0.6, (3, 2000)) / np.arange(5, 2005)
    y = rng.integers(3, size=3000)
    words = [rng.choice(2000, 20, p=odds[label] / odds[label].sum()) for label in y]
    texts = [" ".join(f"w{word}" for word in text) for text in words]
    matrix = TfidfVectorizer().fit_transform(texts)
    peer = LinearSVC().fit(matrix[:600], y[:600]).score(matrix[600:], y[600:])
    for X in texts, matrix:
        model = advise(X[:600], y[:600]).estimator().fit(X[:600], y[:600])
        assert model.score(X[600:], y[600:]) > peer - 0.01


@pytest.mark.parametrize(
    ("y", "task", "taken"),
    [
        (np.arange(300) % 5, None, "Classification into 5 classes"),
        (np.arange(300) % 5, "regression", "Regression"),
        (np.arange(300) % 60, None, "Regression"),
        (np.arange(300) % 4 / 2, None, "Regression"),
        (np.arange(300) % 4 / 2, "classification", "Classification into 4 classes"),
    ],
)
def test_the_labels_decide_the_task_unless_it_is_named(advise, y, task, taken):
    advice = advise(NUMBERS, y, task=task, estimator=None if task else "linear")
    assert taken in str(advice)
    assert advice.estimator().fit(NUMBERS, y).predict(NUMBERS).shape == y.shape


def test_rows_with_no_label_take_no_part(advise):
    groups = np.arange(300) // 2
    advice = advise(X, Y.mask(Y.index < 20), groups=groups)
    assert advice.curve.equals(advise(X[20:], Y[20:], groups=groups[20:]).curve)
    assert advice.warnings[-1].startswith("Rows with no label (20)")


def test_the_smallest_table_and_one_with_nothing_to_learn_get_advice(advise):
    assert 0.2 < advise(NUMBERS[:10], [0] * 7 + [1] * 3).error_high <= 1
    assert advise(np.zeros((30, 2)), np.arange(30) % 3 == 0).error == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"y": ["a"] * 300}, "only one class"),
        ({"y": [f"name {k}" for k in range(300)]}, "most rows are in classes too rare"),
        ({"y": [1, *Y[1:]]}, "mixes text with numbers"),
        ({"y": Y[:5]}, "y has 5 values, but X has 300 rows"),
        ({"X": X[:9], "y": Y[:9]}, "needs 10 labelled rows"),
        ({"X": np.ones((3003, 1)), "y": [str(k // 3) for k in range(3003)]}, "limit of 1,000"),
        ({"X": np.ones((60_000, 1)), "y": (np.arange(60_000) % 900).astype(str)}, "limit of 50,"),
        ({"X": NUMBERS + np.inf}, "infinity"),
        ({"X": X[["age", "age"]]}, "more than one column is called 'age'"),
        ({"task": "regression"}, "needs finite numbers, and y has 'stayed'"),
        ({"task": "ranking"}, "task must be one of .*, not 'ranking'"),
        ({"metric": "auc"}, "metric: 'auc' is not one of error, balanced_error"),
        ({"groups": "plan"}, "groups must have a value for each row"),
        ({"groups": X["member"]}, "5 folds need as many groups, and there are 2"),
        ({"time": X["age"]}, r"time: row \d+ has none"),
        ({"time": np.ones(300)}, "time: too few rows or groups"),
        ({"test": X}, "test must be a pair"),
        ({"test": (X, ["new"] * 300)}, "no training row has the label 'new'"),
        ({"test": (X[["age"]], Y)}, "no column 'yearly income'"),
        ({"X": NUMBERS, "test": (NUMBERS[:, :1], Y)}, "test: its X has shape"),
        ({"budgets": [0.5]}, "budgets must be a whole number"),
        ({"estimator": "forest"}, "estimator: should be an instance"),
        ({"estimator": LinearSVC}, "estimator: should be an instance"),
        ({"estimator": LinearSVC(), "budgets": [9]}, "budgets count the linear model's"),
        ({"X": NUMBERS, "kinds": {0: "drop"}}, "only the columns of a frame"),
        ({"estimator": LinearSVC(), "metric": "log_loss"}, "needs `predict_proba`"),
        ({"repeats": 10**9}, "repeats .* must be <= 1000"),
        ({"random_state": "a"}, "random_state must be a whole number"),
    ],
)
def test_bad_input_is_refused_before_the_long_work(change, message, monkeypatch):
    monkeypatch.delattr("repass.advice.api.compare")
    with pytest.raises(ValueError, match=message):
        repass.advise(**{"X": X, "y": Y} | change)


@pytest.mark.slow
def test_advice_loads_no_snakemake():
    code = (
        "import sys, repass; assert not {'numpy', 'pandas', 'pyarrow'} & set(sys.modules);"
        "repass.advise; assert not {'snakemake', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
