"""A figures folder of format version 2 (8a3e47e) opens, and gains no file."""

import pytest
from prose import change, judge, prose, vary
from simulated_summaries import simulate

from repass.pipeline.ownership import by_provenance
from repass.report.document import redraw
from repass.summaries import read_summary, write_summary

NO, OPEN = "not reproduced", "inconclusive"


@pytest.fixture
def folder(tmp_path):
    simulate(tmp_path, ["a"], variants=["intercept"], solvers=["sdca"], samplings=["iid"])
    judge(tmp_path, W7={"a": NO, "b": OPEN})
    vary(tmp_path, {"W7": ["reproduced"]}, {"W7": [NO]})
    change(tmp_path / "claims.csv", claim_verdict=OPEN, overall_verdict=OPEN)
    for pattern in (
        "*/reuse*",
        "*/ladder*",
        "*/prediction*",
        "*/comparisons.csv",
        "*/best_lambda.csv",
    ):
        for path in tmp_path.glob(pattern):
            path.unlink()
    variants = tmp_path / "beyond/variants.csv"
    write_summary(read_summary(variants).drop(columns="whole"), variants)
    provenance = read_summary(tmp_path / "provenance.csv")
    provenance.loc[provenance["section"] == "format", "value"] = "2"
    write_summary(
        provenance[~provenance["key"].str.startswith("reuse")], tmp_path / "provenance.csv"
    )
    return tmp_path


def test_its_claims_are_judged_by_todays_rule(folder):
    text = prose(folder)
    assert "not reproduced 0 of 2 passed, 1 failed" in text
    assert "W7 goes from not reproduced to reproduced with an intercept." in text
    assert "had only Wang et al.'s solvers" in text


@pytest.mark.slow
def test_a_users_file_with_one_of_todays_names_stays_theirs(folder):
    (folder / "supplement.md").write_text("mine")
    redraw(folder)
    assert (folder / "supplement.md").read_text() == "mine"
    assert "Every test" in (folder / "report.html").read_text("utf-8")
    files = {str(path.relative_to(folder)) for path in folder.rglob("*.*")}
    assert files - by_provenance(folder) <= {"supplement.md", "beyond/decomposition.csv"}
    assert "supplement.md" not in by_provenance(folder)
