import json
from types import SimpleNamespace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from simulated_summaries import AWKWARD, simulate
from sklearn.base import clone

from repass.advice.sweep.recipe import passes_for
from repass.report.advice import advice_for
from repass.report.results import Results
from repass.summaries import read_summary, write_summary


def arguments(advised, estimator):
    scope = {"repass": SimpleNamespace(**{estimator: dict}), "make_pipeline": lambda last: last}
    return eval(advised.code.removeprefix("model = "), scope)


def printed(folder):
    return "\n".join(line for advice in advice_for(Results(folder)) for line in advice.lines())


def change(path, **columns):
    write_summary(read_summary(path).assign(**columns), path)


@given(st.integers(1, 10**9), st.floats(1e-6, 1))
def test_the_printed_passes_give_back_the_budget(budget, c):
    rows = max(1, round(c * budget))
    assert round(float(repr(passes_for(budget, rows))) * rows) == budget


def test_recycling_is_advised_where_it_helps(drawn):
    advised = advice_for(Results(drawn))[0].recommendations[-2]
    assert advised[:5] == (
        2000,
        "the least error",
        "SVRG (iid, last iterate) on 700 rows, λ = 0.00123, η = 0.25.",
        "Error 11.00% (95% interval 10.00% to 12.00%).",
        "Recycling gains 2.00 points (95% interval 1.50 to 2.50) over fresh samples.",
    )
    assert arguments(advised, "SVRGClassifier") == {
        "loss": "smoothed_hinge",
        "alpha": 0.00123456,
        "step": 0.25,
        "max_samples": 700,
        "passes": 2.857,
        "sampling": "iid",
        "fit_intercept": False,
    }


def test_it_says_where_recycling_does_not_help(drawn):
    _, advised = advice_for(Results(drawn))[1].recommendations
    assert "does not help" in advised.comparison and "saves no rows" in advised.comparison


def test_a_missed_promise_is_owned_and_no_interval_is_empty(tmp_path):
    assert "missed" not in printed(simulate(tmp_path, ["a"]))
    nothing = {"gain": 0, "gain_low": 0, "gain_high": 1e-5, "helps": False}
    change(tmp_path / "advice.csv", needed_excess=0.002, **nothing)
    assert "missed the 1%" in printed(tmp_path) and "0.00 to 0.00" not in printed(tmp_path)


def test_the_fewest_rows_get_a_recommendation_of_their_own(drawn):
    advised = advice_for(Results(drawn))[0].recommendations[-1]
    assert advised[1:5] == (
        "the fewest rows",
        "SAGA (growing, tail average) on 500 rows, λ = 0.02, η = 0.5.",
        "Error 12.50%.",
        "Fresh samples have 12.40%. One pass needs about 1,800 rows to come within 1% of fresh "
        "samples.",
    )
    call = arguments(advised, "SAGAClassifier")
    assert (call["passes"], call["sampling"], call["average"]) == (4, "growing", "tail")


def test_the_advice_says_how_the_data_was_treated(tmp_path):
    plain = printed(simulate(tmp_path, [AWKWARD]))
    for words in (AWKWARD, "40.00%", "12.5%", "no intercept", "--intercept"):
        assert words in plain
    assert "steps" not in plain
    prepared = json.loads(read_summary(tmp_path / "datasets.csv")["preparation"][0])
    prepared |= {"steps": {"RangeScaler": {"keep_zeros": False}}, "intercept": True}
    change(tmp_path / "datasets.csv", preparation=json.dumps(prepared))
    treated = printed(tmp_path)
    assert "def steps(): return [repass.RangeScaler(keep_zeros=False)]" in treated
    assert "make_pipeline(*steps(), " in treated and "fit_intercept=True" in treated
    assert "no intercept" not in treated


def test_the_advice_says_when_files_were_pooled(tmp_path):
    assert "pooled" not in printed(simulate(tmp_path, ["a"]))
    change(tmp_path / "datasets.csv", files="a9a; a9a.t")
    assert "a9a; a9a.t were pooled, so none was held out as a test set" in printed(tmp_path)


def test_the_printed_code_takes_the_columns_as_the_sweep_did(drawn):
    advice = advice_for(Results(drawn))[0]
    X = np.random.default_rng(0).normal(size=(100, 2)) * [1, 0.01]
    exec(f"{advice.setup}\n{advice.recommendations[-1].code}", scope := {})
    advised = scope["model"][-1].set_params(random_state=0)
    raw = clone(advised).set_params(standardize=False)
    assert np.array_equal(*(model.fit(X, X[:, 1] > 0).coef_ for model in (advised, raw)))


def test_too_few_repeats_or_an_unknown_solver_still_give_advice(tmp_path):
    path = simulate(tmp_path, ["a"]) / "advice.csv"
    change(path, gain_low=None, gain_high=None, helps=False, solver="new")
    advised = advice_for(Results(tmp_path))[0].recommendations[0]
    assert "new (iid, last iterate)" in advised.setting
    assert "too few" in advised.comparison and not advised.code
    write_summary(read_summary(path)[:0], path)
    assert "Warning: No advice" in printed(tmp_path)


def test_the_call_has_the_runs_loss(tmp_path):
    (advice,) = advice_for(Results(simulate(tmp_path, ["a"], loss="logistic")))
    assert arguments(advice.recommendations[0], "SVRGClassifier")["loss"] == "logistic"


def test_a_schedule_that_no_estimator_has_gets_no_code(tmp_path):
    folder = simulate(tmp_path, ["a"], options={"svrg": {"warm_up": False}})
    assert not advice_for(Results(folder))[0].recommendations[0].code
