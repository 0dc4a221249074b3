"""The three answers hold on rows that the advice never saw."""

import pickle
import re

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from sklearn import metrics
from sklearn.linear_model import RidgeCV
from tables import customers

SCORES = {
    "error": lambda model, X, y: 1 - model.score(X, y),
    "balanced_error": lambda model, X, y: 1 - metrics.balanced_accuracy_score(y, model.predict(X)),
    "log_loss": lambda model, X, y: metrics.log_loss(y, model.predict_proba(X)),
    "roc_auc": lambda model, X, y: 1 - metrics.roc_auc_score(y, model.decision_function(X)),
    "squared_error": lambda model, X, y: metrics.mean_squared_error(y, model.predict(X)),
    "absolute_error": lambda model, X, y: metrics.mean_absolute_error(y, model.predict(X)),
}
TASKS = [*zip(SCORES, [4, 3, 3, 2, 0, 0], strict=True)]
TABLE = customers(1000)
X, Y = TABLE.drop(columns="status"), TABLE["status"]


@pytest.fixture(scope="module")
def plain(advise):
    return advise(X, Y, metric="balanced_error")


@pytest.mark.parametrize(("metric", "classes"), TASKS)
def test_the_stated_error_is_that_of_the_model_on_new_rows(advise, linear, metric, classes):
    rows, new = linear(1000, classes=classes), linear(20_000, classes=classes, seed=1)
    advice = advise(*rows, metric=metric, estimator="linear")
    true = SCORES[metric](advice.estimator().fit(*rows), *new)
    assert 0.7 * true < advice.error_low < true < advice.error_high < 1.3 * true


@pytest.mark.parametrize(("metric", "classes"), TASKS)
def test_a_test_set_gives_the_error_and_changes_no_choice(advise, linear, metric, classes):
    rows, test = linear(200, classes=classes), linear(300, classes=classes, seed=1)
    options = {"metric": metric, "estimator": "linear"}
    alone, tested = advise(*rows, **options), advise(*rows, **options, test=test)
    assert tested.error == pytest.approx(SCORES[metric](alone.estimator().fit(*rows), *test))
    assert tested.curve.equals(alone.curve) and "the 300 test rows" in str(tested)


@pytest.mark.slow
def test_the_intervals_cover_as_often_as_they_say(advise, linear):
    new, errors, gains = linear(20_000, 20, seed=1000), [], []
    for seed in range(30):
        rows, more = linear(200, 20, seed=seed), linear(600, 20, seed=seed + 100)
        both = [np.concatenate(pair) for pair in zip(rows, more, strict=True)]
        advice = advise(*rows, estimator="linear")
        error = SCORES["error"](advice.estimator().fit(*rows), *new)
        gain = (
            1
            - SCORES["error"](advise(*both, estimator="linear").estimator().fit(*both), *new)
            / error
        )
        errors.append(advice.error_low < error < advice.error_high)
        gains.append(advice.forecast.low[1] < gain < advice.forecast.high[1])
    assert np.mean(errors) >= 0.85 and np.mean(gains) >= 0.8


def test_the_forecast_follows_the_theory_of_least_squares(advise, linear):
    """With d features and n rows, the error is the noise times about 1 + d / (n - d)."""
    few, many = (
        advise(*linear(rows, 60, classes=0), estimator="linear").forecast for rows in (300, 5000)
    )
    assert list(few.rows) == [600, 1200, 3000]
    theory = 1 - (1 + 60 / (few.rows - 60)) / (1 + 60 / 240)
    assert np.allclose(few.gain, theory, rtol=0.35) and many.gain.max() < 0.04
    assert (few.low < theory).all() and (theory < few.high).all()


def test_noise_is_not_mistaken_for_signal(advise):
    rng = np.random.default_rng(0)
    advice = advise(rng.normal(size=(200, 100)), rng.permutation(200) % 2)
    assert advice.error_low < 0.5 < advice.error_high
    assert advice.warnings[0].startswith("Nothing beats guessing")


def test_collinear_columns_cost_no_accuracy(advise):
    rng = np.random.default_rng(0)
    causes = rng.normal(size=(1000, 8))
    X, y = causes * 0.4 ** np.arange(8) @ rng.normal(size=(8, 40)), causes.sum(axis=1)
    y += rng.normal(size=1000)
    ours, exact = advise(X[:500], y[:500]).estimator(), RidgeCV(np.logspace(-6, 2, 9))
    ours, exact = (model.fit(X[:500], y[:500]).score(X[500:], y[500:]) for model in (ours, exact))
    assert ours > exact - 0.02 > 0.8


def test_the_passes_that_are_printed_are_those_shipped(advise, linear):
    advice = advise(*linear(500, 100, classes=0), estimator="linear")
    (printed,) = re.findall(r"(\d+) passes", str(advice))
    assert int(printed) == advice.estimator()[-1].passes == advice.curve.passes.max()
    assert list(advice.curve.rows.unique()) == [25, 50, 100, 200, 400]


def test_the_answers_come_first_and_the_printed_code_makes_the_model(plain):
    ship, labels, _, _, code, columns = str(plain).split("\n\n")
    assert f"error on new rows is {plain.error:.1%}" in ship and "'id': left out" in columns
    later = plain.error * (1 - plain.forecast.gain[1])
    assert f"from {plain.error:.1%} to about {later:.1%}" in labels.split("\n")[1]
    exec(code.removeprefix("The code"), scope := {})
    stored = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(plain)).estimator().fit(X, Y)))
    assert np.array_equal(scope["model"].fit(X, Y).predict_proba(X), stored.predict_proba(X))
    assert stored[-1].max_samples is None and set(stored.predict(X)) == {"left", "stayed"}


def test_only_the_seed_changes_the_numbers(advise, linear):
    first = advise(*linear(200)).curve
    pd.testing.assert_frame_equal(advise(*linear(200), n_jobs=2).curve, first)
    assert not advise(*linear(200), random_state=1).curve.equals(first)


def test_a_leak_is_named_and_a_perfect_score_still_has_an_interval(advise):
    advice = advise(TABLE[:150].rename(columns={"status": "<i>"}), Y[:150])
    assert "'<i>' alone" in advice.warnings[0] and "'left' has only" in advice.warnings[1]
    assert advice.error == 0 and advice.error_high == pytest.approx(1 - 0.025 ** (1 / 150), rel=0.1)
    assert "No tested row was wrong" in str(advice)
    assert "&lt;i&gt;" in advice._repr_html_() and "<i>" not in advice._repr_html_()


def test_the_plot_has_the_shipped_models_curve_and_the_forecast(plain):
    figure = plain.plot()
    lines = {line.get_label(): line.get_xydata() for line in figure.axes[0].lines}
    pyplot.close(figure)
    shipped = plain.curve[plain.curve.passes == plain.estimator()[-1].passes]
    assert np.array_equal(lines["Measured on the splits"], shipped[["rows", "error"]])
    ahead = next(points for label, points in lines.items() if label.startswith("Forecast"))
    assert ahead[-1] == pytest.approx([10_000, plain.error * (1 - plain.forecast.gain[2])])
