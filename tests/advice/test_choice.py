"""The model to ship: the linear one, boosted trees, or the user's own."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from tables import customers

RNG = np.random.default_rng(0)
X = RNG.normal(size=(6000, 4))
CURVED = 2 * np.sin(2 * X[:, 0]) + abs(X[:, 1]) + X[:, 2] + 0.5 * RNG.normal(size=6000)


def test_trees_are_shipped_where_they_are_better_and_their_forecast_holds(advise):
    advice = advise(X[:400], CURVED[:400])
    today, later = (
        np.mean((advice.estimator().fit(X[:n], CURVED[:n]).predict(X[2000:]) - CURVED[2000:]) ** 2)
        for n in (400, 1600)
    )
    assert "Ship the boosted trees" in str(advice) and "passes" not in str(advice)
    assert advice.error_low < today < advice.error_high < 0.8
    assert 0 < advice.forecast.low[1] < 1 - later / today < advice.forecast.high[1]
    assert f"from {advice.error**0.5:.3f} to" in str(advice)


@pytest.mark.parametrize("options", [{"estimator": "linear"}, {"budgets": [100]}])
def test_the_linear_model_can_be_asked_for(advise, options):
    assert "trees" not in str(advise(X[:400], CURVED[:400], **options))


def test_trees_do_without_a_column_of_words(advise):
    notes = [" ".join(RNG.choice(["red", "tall", "old", "new", "wet"], 6)) for _ in range(300)]
    table = pd.DataFrame(X[:300]).assign(notes=notes)
    assert "'notes': left out: the trees" in str(advise(table, CURVED[:300]))


def test_a_users_pipeline_is_measured_as_it_is(advise):
    own, y = make_pipeline(StandardScaler(), KNeighborsClassifier(70)), CURVED > 0
    advice = advise(X[:300], y[:300], estimator=own)
    true = 1 - advice.estimator().fit(X[:300], y[:300]).score(X[300:], y[300:])
    assert advice.error_low < true < advice.error_high and repr(advice.estimator()) == repr(own)
    assert list(advice.curve.rows) == [120, 240]  # 60 rows have too few neighbours
    assert not hasattr(own[-1], "classes_")


def test_a_bare_model_that_refuses_the_raw_table_gets_the_encoder(advise):
    table = customers(600)
    rows = table.drop(columns="status"), table["status"]
    advice = advise(*rows, estimator=LogisticRegression(), metric="roc_auc")
    assert advice.error < 0.15 and advice.estimator().fit(*rows).score(*rows) > 0.9


def test_a_regressor_makes_few_whole_numbers_a_quantity(advise):
    advice = advise(X[:200], X[:200, 0].round().astype(int), estimator=Ridge())
    assert advice.error == pytest.approx(1 / 12, rel=0.2)  # the variance of rounding


def test_a_wild_cell_is_named_for_a_users_model_too(advise):
    table = pd.DataFrame({"dose": np.where(np.arange(200) == 7, 9999, X[:200, 0])})
    assert "X[7, 'dose'] = 9999" in str(advise(table, X[:200, 0], estimator=Ridge()))


def test_trees_take_an_array_with_an_empty_column(advise):
    advice = advise(np.c_[X[:300], np.full(300, np.nan)], CURVED[:300])
    assert "Ship the boosted trees" in str(advice)


def test_trees_are_fitted_to_numbers_that_came_as_objects(advise):
    y = pd.Series(1 * (X[:200, 0] * X[:200, 1] > 0), dtype=object)
    assert list(advise(X[:200], y).estimator().fit(X[:200], y).classes_) == [0, 1]


def test_a_model_with_no_curve_gets_no_forecast(advise):
    advice = advise(X[:300], X[:300, 0] > 0, estimator=KNeighborsClassifier(150))
    assert "fails on half as many" in str(advice) and "Four times" not in str(advice)
