"""Writes the README's findings from the CSVs in figures/. Run it after publishing a new run."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

ROOT = Path(__file__).parents[1]


def findings() -> Iterator[str]:
    claims, passes, advice, strategies, standing = (
        pd.read_csv(ROOT / f"figures/{name}.csv")
        for name in (
            "claims",
            "lei2018/figure1",
            "advice",
            "beyond/strategies",
            "beyond/robustness",
        )
    )
    tests = claims.groupby("claim")["verdict"]

    def passing(claim: str) -> str:
        own = tests.get_group(claim)
        return f"{own.eq('reproduced').sum()} of {len(own)} tests"

    yield (
        f"**Many passes need not overfit.** With quickly shrinking steps, the test risk stays level"
        f" through {passes['passes'].max():,.0f} passes in {passing('L1')}."
    )
    yield (
        '**On a fixed budget, reusing a smaller sample ("recycling") usually helps SDCA, SAG and'
        f" SVRG.** They gain in {passing('W2')}. SGD gains nothing in {passing('W1')}."
    )
    both = strategies.query("equal == 'evaluations' and strategy == 'averaged recycling'")
    yield (
        "**Averaging the iterates takes most of that gain.** Once both sides may average, recycling"
        f" beats a single pass in {sum(both['gain_low'] > 0)} of {len(both)} cases, by at most"
        f" {100 * both['gain'].max():.2f} points of test error."
    )
    shares = advice["rows_needed"] / advice["fresh_rows_needed"]
    by_dataset = shares.groupby(advice["dataset"]).median()
    saving = advice[shares < 1]
    yield (
        "**Recycling can save rows, at the cost of more computation.** To come within 1% of a full"
        f" pass's error, it needs {by_dataset.min():.0%} to {by_dataset.max():.0%} of the rows of"
        " the shortest pass that does, as medians by dataset. On new splits,"
        f" {sum(saving['needed_excess'] > 0.01 * saving['needed_fresh_error'])} of the"
        f" {len(saving)} settings that save rows miss that 1%."
    )
    verdicts = claims.groupby("claim")["overall_verdict"].first().value_counts()
    controls = standing.query("rules == 'all'")["control"].value_counts()
    tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items())
    yield (
        f"**The papers' {verdicts.sum()} claims have"
        f" [these verdicts](figures/README.md#verdicts):**"
        f" {tally}. Each has a control, where it is known to be false. Of those,"
        f" {controls.get('reproduced', 0)} pass, but only"
        f" {controls['not reproduced']} fail outright."
    )


def with_findings(readme: str) -> str:
    wrapper = textwrap.TextWrapper(100, "- ", "  ", break_long_words=False, break_on_hyphens=False)
    bullets = "\n".join(map(wrapper.fill, findings()))
    return re.sub(r"(?s)(?<=<!-- findings -->\n).*(?=<!-- end -->)", bullets + "\n", readme)


if __name__ == "__main__":
    page = ROOT / "README.md"
    page.write_text(with_findings(page.read_text("utf-8")), "utf-8")
