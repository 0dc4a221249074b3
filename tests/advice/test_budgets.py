"""`budgets=`, `.table` and `.estimator(budget)`."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split

from repass.analysis.best_settings import COLUMNS


@pytest.fixture(scope="module")
def advice(advise, linear):
    return advise(*linear(3000, 30), budgets=[400, 1500, 10_000], scale=True, intercept=True)


@pytest.mark.parametrize(("at", "prefix"), [(0, ""), (1, "needed_"), (2, "")])
def test_a_budgets_model_keeps_to_it_and_has_the_stated_results(advice, linear, at, prefix):
    row, (X, y), scores = advice.table.iloc[at], linear(5000, 30, seed=100), []
    model = advice.estimator(row.budget, fewest_rows=bool(prefix))
    assert model[-1].max_samples == row["rows_needed" if prefix else "rows"]
    assert model[-1].max_samples * model[-1].passes <= row.budget
    for seed in range(5):
        guess = model.fit(*linear(3000, 30, seed=seed + 1)).predict(X)
        precision, recall = metrics.precision_score(y, guess), metrics.recall_score(y, guess)
        auc = metrics.roc_auc_score(y, model.decision_function(X))
        scores.append([np.mean(guess != y), precision, recall, auc])
    stated = row[[prefix + key for key in ("error", "precision", "recall", "auc")]]
    np.testing.assert_allclose(list(stated), np.mean(scores, axis=0), atol=0.03)


def test_a_budget_may_exceed_the_rows(advice):
    assert advice.table.passes[2] > 1 and "With a budget of 10,000" in str(advice)
    with pytest.raises(ValueError, match=r"no advice for 3\. Name it"):
        advice.estimator(3)


def test_the_table_has_the_columns_of_advice_csv(advice):
    assert set(COLUMNS) - set(advice.table) == {"sweep_gain", "sweep_gain_low", "sweep_gain_high"}


def test_the_example_of_version_2_gives_what_it_did(advise):
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    advice = advise(X_train, y_train, budgets=[100, 250], repeats=None)
    assert list(advice.table["rows"]) == [100, 250]
    assert advice.estimator(250).fit(X_train, y_train).score(X_test, y_test) > 0.85
