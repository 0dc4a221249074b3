"""Writes the README's findings from the CSVs in figures/. Run it after publishing a new run."""

import re
import textwrap
from pathlib import Path

import pandas as pd

from repass.report.folder import Folder
from repass.report.items.passes import risk_trends
from repass.report.worth import ladder_in, worth_in
from repass.wording import rough

ROOT = Path(__file__).parents[1]


def csv(name: str) -> pd.DataFrame:
    return pd.read_csv(ROOT / f"figures/{name}.csv")


def times(row: pd.Series) -> str:
    return f"{'at least ' * bool(row['censored'])}{row['worth']:.1f}"


def spread(row: pd.Series) -> str:
    greatest = f"{'at least ' * bool(row['greatest_censored'])}{rough(row['greatest'])}"
    return f"{rough(row['least'])} to {greatest}"


def worth() -> tuple[str, str]:
    folder = Folder(ROOT / "figures")
    ladder, passes = ladder_in(folder), worth_in(folder)
    assert ladder and passes
    few, averaged, most_rows = passes.linear.few, ladder.averaged, passes.cells["rows"].max()
    return (
        "**For linear models, further passes mostly buy back what a cheap pass wastes.** To match"
        f" unlimited passes over a sample, one pass of SGD needs {times(ladder.last)} times as many"
        f" rows, or {times(averaged)} times if it averages its models. A second-order pass needs"
        f" {times(ladder.second_order)} times. These are medians by test loss, on"
        f" {averaged['datasets']} datasets with samples of up to {most_rows:,} rows.",
        "**The Hessian's spectrum predicts which datasets gain most.** Averaged SGD needs"
        f" {spread(averaged)} times the rows, and the prediction's rank correlation is"
        f" {ladder.scores['rank']['estimate']:.2f}. To match just {few['passes']} passes of"
        f" averaged SGD, one pass needs {times(few)} times the rows ({spread(few)} by dataset).",
    )


def recycling() -> str:
    cases = csv("beyond/comparisons").query("equal == 'evaluations' and recycled == single")
    cases = cases[cases["solvers"] == max(cases["solvers"], key=len)]
    last, tail = (cases[cases["single"] == output] for output in ("last", "tail"))
    return (
        '**On a fixed budget, reusing a smaller sample ("recycling") gains little once you average'
        " the iterates.** If neither side averages, it beats a single pass of the same solvers in"
        f" {sum(last['gain_low'] > 0)} of {len(last)} cases, with a median gain of"
        f" {100 * last['gain'].median():.2f} points of test error. If both do, it wins"
        f" {sum(tail['gain_low'] > 0)} and gains {100 * tail['gain'].median():.2f}."
    )


def overfitting() -> str:
    tests = csv("claims").query("claim == 'L1'")["verdict"]
    trends = risk_trends(Folder(ROOT / "figures")).query("theta > 0.5")
    poor = trends.query("last > 1")["dataset"].unique()
    return (
        f"**Many passes need not overfit.** In {sum(tests == 'reproduced')} of {len(tests)} tests"
        " with quickly shrinking steps, the test risk after"
        f" {csv('lei2018/figure1')['passes'].max():,.0f} passes is still near its least. But in"
        f" {trends['falling'].sum()} it has not levelled off, and on"
        f" {' and '.join(poor) or 'no dataset'} it is worse than a model of zeros."
    )


def verdicts() -> str:
    standing = csv("beyond/robustness").query("rules == 'all'")
    empirical = standing[standing["robustness"] != "cannot fail"]
    tally = ", ".join(f"{n} {word}" for word, n in empirical["verdict"].value_counts().items())
    controls = csv("beyond/controls")
    passed = controls["verdict"] == "reproduced"
    return (
        f"**The papers' {len(empirical)} empirical claims have"
        f" [these verdicts](figures/README.md#verdicts):** {tally}. For"
        f" {sum(empirical['robustness'] == 'depends')} claims, the verdict"
        " [depends on our choices](figures/README.md#robustness). The measurements are consistent"
        " with four theorems. We also tested each claim on a control, where it is known to be"
        f" false. There {passed.sum()} of the {len(passed)} tests pass, and"
        f" {passed.groupby(controls['claim']).all().sum() or 'no'} control passes all its tests."
    )


def with_findings(readme: str) -> str:
    wrapper = textwrap.TextWrapper(100, "- ", "  ", break_long_words=False, break_on_hyphens=False)
    findings = *worth(), recycling(), overfitting(), verdicts()
    bullets = "\n".join(map(wrapper.fill, findings))
    return re.sub(r"(?s)(?<=<!-- findings -->\n).*(?=<!-- end -->)", bullets + "\n", readme)


if __name__ == "__main__":
    page = ROOT / "README.md"
    page.write_text(with_findings(page.read_text("utf-8")), "utf-8")
