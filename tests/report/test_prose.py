"""Each sentence that depends on a number follows the summaries."""

import json
import re
from math import nan

import pytest
from prose import change, judge, prose, vary
from simulated_summaries import AWKWARD, settings_with, simulate

from repass.report.claims import case_in_words
from repass.report.results import Results
from repass.summaries import read_summary, write_summary

YES, NO, OPEN = "reproduced", "not reproduced", "inconclusive"


@pytest.fixture
def folder(tmp_path):
    return simulate(tmp_path, ["a", "b"], solvers=["pegasos", "svrg"])


def answers(folder):
    return prose(folder).partition("Contents")[0]


@pytest.mark.parametrize(
    ("said", "answer", "row"),
    [
        ([YES] * 3, "need not overfit", "reproduced 3 of 3 passed"),
        ([YES, OPEN, YES], "It remains open", "inconclusive 2 of 3 passed"),
        ([YES, NO, OPEN], "overfitted on b.", "mixed 1 of 3 passed, 1 failed"),
        ([NO, OPEN, NO], "overfitted on a and c.", "not reproduced 0 of 3 passed, 2 failed"),
    ],
)
def test_the_answers_follow_the_verdicts(folder, said, answer, row):
    by_dataset = dict(zip("abc", said, strict=True))
    judge(folder, L1=by_dataset, W2=by_dataset)
    top, _, rest = prose(folder).partition("Contents")
    assert answer in top
    assert f"best in {said.count(YES) or 'none'} of 3 tests" in top
    assert f"1,000 passes. {row}" in rest and f"{row}. Rise in the risk: 1" in rest


def test_the_first_screen_gives_the_ladder_and_owns_up_to_the_guesses(folder):
    top = answers(folder)
    assert "For linear models, further passes mostly buy back what a cheap pass wastes" in top
    assert "SGD needs at least 8.0 times as many rows, or 4.0 times if it averages" in top
    assert "second-order pass needs 1.1 times" in top and "from 3.0 to at least 8.0 times" in top
    assert "To match 4 passes of averaged SGD, one pass needs 2.0 times as many rows" in top
    assert "We lack the papers' own digits" in top and "we guessed 2 of" in top


def test_the_headline_is_withdrawn_where_the_numbers_do_not_bear_it_out(folder):
    change(folder / "beyond/ladder_learners.csv", worth=3)
    change(folder / "beyond/prediction_scores.csv", low=-0.1)
    top = answers(folder)
    assert "mostly buy back" not in top and "did not clearly predict" in top


def test_the_ladder_states_its_own_repeats_and_no_number_twice(folder):
    change(folder / "beyond/ladder.csv", repeats=7)
    change(folder / "beyond/ladder_learners.csv", worth=8, censored=True)
    top = answers(folder)
    assert "needs at least 8.0 times as many rows if it averages" in top and "its 7 repeats" in top


def test_the_worth_is_given_for_each_learner_and_the_misses_are_named(folder):
    text = prose(folder)
    assert "averaged SGD, 4 passes are worth 2.0 (1.8 to 2.2), and 64 are worth 3.0" in text
    assert "passes typically have 67% of the worth of 64. For a small network" in text
    assert "typically takes 4 passes to match it" in text
    assert "It misses a. To test" in text and "fell on 2 of the 2 datasets" in text
    assert "Pegasos, last iterate 4.0 (3.6–4.4) ≥ 8.0 ≥ 8.0" in text
    change(folder / "beyond/reuse_learners.csv", high=float("inf"))
    assert "4 passes are worth 2.0 (1.8 or more)" in prose(folder)


@pytest.mark.parametrize(
    ("last", "tail", "answer", "score"),
    [
        (1, 0.1, "average the models of a run before", "lowers the error by a median of 0.10"),
        (1, 1, "usually beats one pass", "winning 4 and losing none of 4 cases. Its gains"),
        (0.1, -1, "did not usually beat", "raises the error by a median of 1.00"),
    ],
)
def test_the_comparison_with_averaging_follows_the_gains(folder, last, tail, answer, score):
    path = folder / "beyond/comparisons.csv"
    gain = read_summary(path)["recycled"].map({"last": last, "tail": tail}) / 100
    change(path, gain=gain, gain_low=gain - 0.002, gain_high=gain + 0.002)
    assert answer in answers(folder)
    assert score in prose(folder).partition("If both average")[2]


def test_too_few_repeats_give_no_winner(folder):
    change(folder / "beyond/comparisons.csv", gain_low=nan, gain_high=nan)
    text = prose(folder)
    assert "no case with an interval" in text
    assert "winning" not in text and "If time is short" not in text


def test_the_best_settings_numbers_add_up_as_printed(folder):
    assert "a 1,000 SVRG iid last 350 0.00123 0.25 13.00 11.00 2.00±0.50" in prose(folder)
    change(folder / "advice.csv", fresh_error=0.130049, error=0.110051, gain_high=nan)
    assert "13.00 11.01 1.99 " in prose(folder)


@pytest.mark.parametrize(("rise", "level"), [(0, "2"), (1, "none")])
def test_slowly_shrinking_steps_are_reported_too(folder, rise, level):
    passes = read_summary(path := folder / "lei2018/figure1.csv")
    change(path, hinge_risk=passes["hinge_risk"] + rise * (passes["t"] == passes["t"].max()))
    text = prose(folder)
    assert f"the margin on {level} of 2 datasets" in text


def test_a_risk_that_still_falls_or_is_worse_than_no_model_is_owned_up_to(folder):
    passes = read_summary(path := folder / "lei2018/figure1.csv")
    judge(folder, L1=[YES])
    change(path, hinge_risk=0.5)
    assert not re.search("still fell|still falling|w = 0", prose(folder))
    change(path, hinge_risk=(1000 / passes["t"] ** 0.5).where(passes["dataset"] == "b", 0.5))
    assert "In 2 it was still falling" in answers(folder)
    assert re.search(r"still fell by 50% on b \(θ = 0.(51|75)\) and by 50% on b", prose(folder))
    change(path, hinge_risk=13)
    assert "On b the risk ends at 13, where the model w = 0 has 1" in prose(folder)


def test_a_short_run_says_so_on_its_first_screen(tmp_path):
    full = settings_with()
    sweep = {"budgets": full.wang2016.budgets, "c": full.wang2016.c}
    variants = full.robustness.variants
    simulate(tmp_path, ["a"], swept=False, variants=variants, **sweep)
    vary(tmp_path, {}, {})
    assert "short run" not in answers(tmp_path)
    top = answers(simulate(tmp_path, ["a"], swept=False, repeats=20, **sweep))
    assert "This is a short run" in top
    assert f"20 of 500 repeats of the recycling sweep and 0 of {len(variants)} variants" in top


def test_edges_and_divergence_are_counted(folder):
    text = prose(folder)
    # Each sampling has 11 cells, of which 3 are at the greatest λ; each of SVRG's diverged twice.
    assert "b SGD 0.0% 27.3% – – 0 of 6 0 of 22" in text
    assert len(re.findall(r"SVRG [^A-Z]* 22 of 22", text)) == 2
    assert "Settings beyond our grids" not in text
    change(folder / "wang2016/curves.csv", lambda_edge="low")
    assert "Of the sweep's 24 best points, 24 chose" in prose(folder)


def test_terms_are_defined_before_the_verdicts_use_them(folder):
    before = prose(folder).partition("Table 2. The papers' claims")[0]
    for words in ("budget of T gradient evaluations", "sample of c·T rows", "of strength λ"):
        assert words in before


def test_each_thing_has_one_name(tmp_path):
    path = simulate(tmp_path, ["a9a"]) / "datasets.csv"
    datasets = read_summary(path)
    change(path, title=datasets["title"].mask(datasets["paper"] == "lei2018", "ADULT"))
    text = prose(tmp_path).partition("Provenance repass")[0]
    assert re.findall(r"\S+ \S+ (?i:ADULT)\b", text) == ["a9a is ADULT"]
    assert "pegasos" not in text and "lei2018's" not in text


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("pegasos, iid, T = 32000", "SGD, iid sampling, T = 32,000"),
        ("svrg, permutation, target of T = 2000", "SVRG, permutation, target of T = 2,000"),
        ("permutation, dual, λ = 0.00001", "permutation, dual, λ = 0.00001"),
        ("against a, iid, n = 1000", "against a, iid, n = 1000"),
    ],
)
def test_a_case_is_put_in_words(folder, case, words):
    assert case_in_words(Results(folder), case) == words


def test_the_sweeps_metric_is_named(tmp_path):
    text = prose(simulate(tmp_path, ["a"], metric="balanced_error"))
    assert "points of test balanced error rate" in text
    assert "The error is the balanced error rate" in text
    assert "misclassification rate" not in text.partition("Our choices These")[0]


def test_the_small_gisette_file_is_owned_up_to(folder, tmp_path_factory):
    text = prose(simulate(tmp_path_factory.mktemp("small"), ["gisette-1k"]))
    assert "This run uses 1,000 of its 7,000 rows." in text
    assert "gisette" not in prose(folder).partition("Provenance repass")[0]


def test_a_paper_without_datasets_has_no_sections(tmp_path):
    text = prose(simulate(tmp_path, ["a"], swept=False))
    assert "Do many passes overfit?" in text
    assert not re.search("Does recycling|pass is worth|best setting for|of the tuning", text)


def test_an_outside_solvers_words_stay_text(tmp_path):
    simulate(tmp_path, ["a"], solvers=["mine", "007"])
    change(tmp_path / "advice.csv", solver="mine")
    text = prose(tmp_path)
    assert "1,000 <i>$1_$ iid last" in text
    assert "It <i>drifts</i>." in text
    assert "The solvers are <i>$1_$, 007 and SAGA" in text


def test_the_choices_follow_the_runs_datasets(tmp_path):
    path = simulate(tmp_path, [AWKWARD, "{seed}"]) / "datasets.csv"
    before = read_summary(path)
    change(path, intercept=True, scaled=before["dataset"] == AWKWARD)
    text = prose(tmp_path)
    assert f"Models have an intercept on {AWKWARD} and {{seed}}." in text
    assert f"The columns of {AWKWARD} are scaled" in text
    assert "no intercept" not in text
    assert "Fixed in data.split.twin_share" in text


@pytest.mark.parametrize("name", [AWKWARD, "- 1. [a](b) ![c] `d` *e*", "``` \n\n<i>"])
def test_a_study_leads_with_the_advice_and_leaves_out_the_rest(tmp_path, name):
    provenance = read_summary(path := simulate(tmp_path, [name]) / "provenance.csv")
    provenance.loc[provenance["key"] == "claims.L2.datasets", "value"] = "[]"
    write_summary(provenance, path)
    prepared = {"columns": [[name, "left out"]], "giveaways": ["<b>"], "unlabelled": 3}
    change(tmp_path / "datasets.csv", preparation=json.dumps(prepared), files="a; a.t")
    lead, _, rest = prose(tmp_path).partition("Contents")
    name = " ".join(name.split())
    assert lead.startswith(f"How to spend a training budget on {name} ")
    assert "SVRG reaches a test misclassification rate of 11.00% on 700 rows." in lead
    for fact in ("class gives 40.00%", "<b> alone tells", "3 rows had no", "a; a.t were pooled"):
        assert fact in lead
    assert f"{name} left out" in lead
    assert "Of 2 empirical claims, 1 is reproduced and 1 is not reproduced." in rest
    assert not re.search(
        "not tested|Theorem|could not check|covtype", rest.partition("Settings")[0]
    )
