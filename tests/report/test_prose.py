"""Each sentence that depends on a number follows the summaries."""

import re
from math import nan

import pytest
from prose import change, judge, prose
from simulated_summaries import AWKWARD, simulate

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
    ("said", "passes", "recycling", "outcome"),
    [
        (
            [YES] * 3,
            "did not overfit",
            "sample helped",
            "reproduced: it passes all 3 of its tests.",
        ),
        (
            [YES, OPEN, YES],
            "It remains open",
            "usually helped",
            "inconclusive: it passes 2 of its 3 tests and fails none. It holds on a and c; it "
            "stays undecided on b.",
        ),
        (
            [YES, NO, OPEN],
            "overfitted on b.",
            "sometimes helped",
            "mixed: it passes 1 of its 3 tests and fails 1. It holds on a; it fails a test on b;",
        ),
        ([NO] * 3, "on a, b and c.", "no gain", "not reproduced: it fails all 3 of its tests."),
    ],
)
def test_the_answers_follow_the_verdicts(folder, said, passes, recycling, outcome):
    by_dataset = dict(zip("abc", said, strict=True))
    judge(folder, L1=by_dataset, W2=by_dataset)
    top, _, rest = prose(folder).partition("Contents")
    assert passes in top and recycling in top
    assert f"best in {said.count(YES)} of 3 tests, on 3 datasets" in top
    assert f"Claim L1 is {outcome}" in rest and f"Claim W2 is {outcome}" in rest
    assert "Claim W4 was not tested" in rest


@pytest.mark.parametrize(
    ("gains", "answer", "score"),
    [
        (
            [-3, -1],
            "A single pass usually did better",
            "wins in none of 4 cases and loses in 4, by up to 3.",
        ),
        (
            [2, 1],
            "Recycling usually did better",
            "wins in 4 of 4 cases, by up to 2.00 percentage points, and",
        ),
        ([0.1, -0.1], "never measurably beat", "neither wins nor loses in any of 4 cases."),
        (
            [1, -2],
            "Neither",
            "wins in 2 of 4 cases, by up to 1.00 percentage points, and loses in 2, by",
        ),
    ],
)
def test_the_comparison_with_averaging_follows_the_gains(folder, gains, answer, score):
    path = folder / "beyond/strategies.csv"
    gain = read_summary(path)["dataset"].map(dict(zip("ab", gains, strict=True))) / 100
    change(path, gain=gain, gain_low=gain - 0.002, gain_high=gain + 0.002)
    top = answers(folder)
    assert answer in top
    assert f"as published {score}" in top


def test_equal_time_is_compared_apart(folder):
    text = prose(folder)
    assert (
        "evaluations, recycling with the tail average wins in 4 of 4 cases, by up to 0.40" in text
    )
    assert "time, recycling with the tail average neither wins nor loses" in text


def test_too_few_repeats_give_no_winner(folder):
    for name in ("beyond/strategies.csv", "advice.csv"):
        change(folder / name, gain_low=nan, gain_high=nan)
    text = prose(folder)
    assert "too few repeats for an interval" in text
    assert "wins in" not in text


def test_the_rows_saved_are_counted(folder):
    text = prose(folder)
    assert "takes 25% to 100% of their rows" in text
    assert "than that pass in 2 of 4 cases, and the median case needs 69%" in text
    assert "miss the 1%" not in text
    change(folder / "advice.csv", needed_excess=0.002)
    assert "4 of the choices miss the 1%" in prose(folder)


def test_edges_and_divergence_are_counted(folder):
    text = prose(folder)
    # Each sampling has 11 cells, of which 3 are at the greatest λ; each of SVRG's diverged twice.
    assert "b SGD 0.0% 27.3% – – 0 of 6" in text
    assert "b SVRG 44 22 of 22 0" in text
    assert "Settings beyond our grids" not in text
    change(folder / "wang2016/curves.csv", lambda_edge="low")
    assert "Of the sweep's 24 best points, 24 chose" in prose(folder)


def test_terms_are_defined_before_the_verdicts_use_them(folder):
    before = prose(folder).partition("Of 19 claims")[2].partition("Of 19 claims")[0]
    for words in ("budget of T gradient evaluations", "sample of c·T rows", "The gain is", "λ is"):
        assert words in before


def test_each_thing_has_one_name(tmp_path):
    path = simulate(tmp_path, ["a9a"]) / "datasets.csv"
    datasets = read_summary(path)
    change(path, title=datasets["title"].mask(datasets["paper"] == "lei2018", "ADULT"))
    text = prose(tmp_path).partition("Appendix: our choices These")[0]
    assert re.findall(r"\S+ \S+ (?i:ADULT|pegasos)\b", text) == [
        "steps of Pegasos",
        "a9a is ADULT",
        "N. Srebro. Pegasos",
    ]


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
    assert "lowered their test balanced error rate" in text
    assert "The error is the balanced error rate" in text
    assert "misclassification rate" not in text.partition("Appendix: our choices These")[0]


def test_the_small_gisette_file_is_owned_up_to(folder, tmp_path_factory):
    text = prose(simulate(tmp_path_factory.mktemp("small"), ["gisette-1k"]))
    assert "This run uses 1,000 of its 7,000 rows." in text
    assert "gisette" not in prose(folder)


def test_a_paper_without_datasets_has_no_sections(tmp_path):
    text = prose(simulate(tmp_path, ["a"], swept=False))
    assert "Do many passes overfit?" in text
    assert not re.search("Does recycling|against averaging|what to run|of the tuning", text)


def test_an_outside_solvers_words_stay_text(tmp_path):
    simulate(tmp_path, ["a"], solvers=["mine", "007"])
    change(tmp_path / "advice.csv", solver="mine")
    text = prose(tmp_path)
    assert "For the least error: <i>$1_$ (iid," in text
    assert "It <i>drifts</i>." in text
    assert "007 is a solver that was added" in text


def test_the_choices_follow_the_runs_datasets(tmp_path):
    path = simulate(tmp_path, [AWKWARD, "{seed}"]) / "datasets.csv"
    before = read_summary(path)
    preparation = before["preparation"].str.replace('"intercept": false', '"intercept": true')
    change(path, intercept=True, scaled=before["dataset"] == AWKWARD, preparation=preparation)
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
    lead, _, rest = prose(tmp_path).partition("Contents")
    assert lead.startswith(
        f"How to spend a training budget on {' '.join(name.split())} What to run"
    )
    for budget in lead.split("With T = ")[1:]:
        assert "SVRG (iid, last iterate)" in budget and "over fresh samples" in budget
        assert "model = make_pipeline(repass.SVRGClassifier(" in budget
    assert lead.count("With T = ") == 2
    assert "Of 2 claims, 1 is reproduced and 1 is not reproduced." in rest
    assert not re.search(
        "not tested|Theorem|could not check|covtype", rest.partition("Settings")[0]
    )
