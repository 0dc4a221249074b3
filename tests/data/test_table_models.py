"""A model learns what a table file holds, and nothing that only its order or its ids tell."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.sparse import csr_matrix
from sklearn import config_context
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from tables import customers

import repass

ROWS = 400
RNG = np.random.default_rng(1)


@pytest.fixture
def through_csv(tmp_path):
    def read(frame, target="y", **options):
        frame.to_csv(tmp_path / "t.csv", index=False, **options)
        return repass.read_table(tmp_path / "t.csv", target=target)

    return read


def model():
    return make_pipeline(repass.table_encoder(), LogisticRegression(C=100))


def accuracy(X, y):
    X, X_test, y, y_test = train_test_split(X, y, test_size=0.5, random_state=0)
    return model().fit(X, y).score(X_test, y_test)


def test_codes_stay_codes_in_a_file_where_they_look_like_numbers(through_csv):
    training = pd.DataFrame({"children": ["0", "1", "2", "3+"] * 9, "y": [*"abab"] * 9})
    later = pd.DataFrame({"children": [0, 1, 2, None], "y": [*"abab"]})
    fitted = model().fit(*through_csv(training))
    assert fitted.predict(through_csv(later)[0])[:3].tolist() == [*"aba"]


@pytest.mark.parametrize("ids", [np.arange(ROWS)[::-1], np.sort(RNG.permutation(2000)[:ROWS])])
def test_ids_do_not_give_away_the_classes_of_sorted_noise(through_csv, ids):
    y = np.arange(ROWS) < ROWS / 2
    y[[3, -3]] = y[[-3, 3]]
    frame = pd.DataFrame({"ref": ids, "noise": RNG.normal(size=ROWS), "y": y})
    with pytest.raises(ValueError, match=r"'ref'.* look like ids, yet predict"):
        accuracy(*through_csv(frame))
    named = frame.rename(columns={"ref": "id"})
    assert accuracy(*through_csv(named)) == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize(
    "spell",
    [
        "EUR {}".format,
        "{} months".format,
        lambda x: f"{x * 997:,}",
        lambda x: f"{x}" if x % 4 or x > 40 else "-",
        lambda x: " " if x == 7 else f"{x}",
        lambda x: f"{pd.Timestamp('2020') + pd.Timedelta(days=x):%d %b %Y}",
    ],
)
def test_a_column_is_used_however_it_is_spelt(through_csv, spell):
    x = RNG.integers(1, 200, ROWS).tolist()
    assert accuracy(*through_csv(pd.DataFrame({"x": map(spell, x), "y": np.less(x, 150)}))) > 0.95


def test_the_pipeline_predicts_alike_from_polars_and_with_frames_as_output():
    X = customers(ROWS)
    y = X.pop("status")
    scores = model().fit(X, y).decision_function(X)
    with config_context(transform_output="pandas"):
        for frame in (X, pl.from_pandas(X)):
            np.testing.assert_allclose(model().fit(frame, y).decision_function(frame), scores, 1e-3)


@pytest.mark.slow
@pytest.mark.skipif("REPASS_TABLES" not in os.environ, reason="needs REPASS_TABLES")
@pytest.mark.parametrize("name", ["churn", "credit", "hotel", "lending"])
@pytest.mark.parametrize("options", [{"quoting": 1}, {"sep": ";", "decimal": ","}])
def test_a_real_table_gives_the_same_features_from_csv(through_csv, name, options):
    frame = pd.read_parquet(Path(os.environ["REPASS_TABLES"], f"{name}.parquet"))
    X, _ = through_csv(frame, frame.columns[-1], **options)
    read, kept = (repass.table_encoder().fit_transform(each) for each in (X, frame.iloc[:, :-1]))
    assert abs(csr_matrix(read) - csr_matrix(kept)).max() < 1e-9
