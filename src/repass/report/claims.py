"""Each claim with all its evidence, as the article's templates read it."""

import re
from collections import Counter
from functools import cached_property

import pandas as pd

from repass.claims.robustness import UNINFORMATIVE
from repass.claims.verdicts import NOT_REPRODUCED, NOT_TESTED, REPRODUCED
from repass.plans.robustness import BASELINE
from repass.report.folder import CLAIMS, CONTROLS, ROBUSTNESS, VARIANTS
from repass.report.results import Results


class Finding:
    def __init__(self, name: str, *tables: pd.DataFrame) -> None:
        self.name = name
        self.tests, self.variants, self.control, standing = (t[t["claim"] == name] for t in tables)
        self.statement, self.verdict = self.tests.iloc[0][["statement", "overall_verdict"]]
        self.first_verdict = self.tests["claim_verdict"].iloc[0]
        self.tested = self.verdict != NOT_TESTED
        self.extended, self.first = (
            self.tests["added_later"].any(),
            not self.tests["added_later"].all(),
        )
        standings = standing.to_dict("records") or [{"robustness": ""}]
        self.standing, self.first_standing = standings[0], standings[-1]
        self.informative = self.standing["robustness"] != UNINFORMATIVE
        self.passed, self.failed = (
            self.tests[self.tests["verdict"] == verdict] for verdict in (REPRODUCED, NOT_REPRODUCED)
        )
        datasets = dict.fromkeys(self.tests["dataset"])
        self.fails_on = list(dict.fromkeys(self.failed["dataset"]))
        unsure = set(self.tests["dataset"].drop(self.passed.index))
        self.holds_on = [name for name in datasets if name not in unsure]
        self.open_on = [name for name in datasets if name not in self.holds_on + self.fails_on]

    @cached_property
    def shifts(self) -> dict[str, pd.DataFrame]:
        """The tests of each variant that shakes the verdict without overturning it.

        Either a test turns, or over half of the passes go. `before` is the baseline's verdict.
        """
        keys, found = ["dataset", "case"], {}
        baseline = self.variants[self.variants["variant"] == BASELINE]
        for name, rows in self.variants.groupby("variant", sort=False):
            tests = rows.merge(baseline[keys].assign(before=baseline["verdict"]), on=keys)
            pairs = tests[["before", "verdict"]]
            passes, fails = pairs == REPRODUCED, pairs == NOT_REPRODUCED
            turned = (passes.any(axis=1) & fails.any(axis=1)).any()
            halved = 2 * passes["verdict"].sum() < passes["before"].sum()
            if (turned or halved) and name not in self.standing["reversed_by"].split():
                found[str(name)] = tests
        return found


def findings(run: Results) -> dict[str, Finding]:
    """A study has only the claims that its data can test."""
    claims = run.read(CLAIMS)
    for solver in run.settings.wang2016.solvers:
        if (note := run.facts(solver).note) and not run.facts_with_options(solver).note:
            claims["note"] = claims["note"].str.partition(note)[0]
    nothing = pd.DataFrame(columns=["claim", "variant"])
    studies = (VARIANTS, CONTROLS, ROBUSTNESS)
    tables = [run.read(name) if run.settings.robustness.variants else nothing for name in studies]
    every = {name: Finding(name, claims, *tables) for name in claims["claim"].unique()}
    return {name: each for name, each in every.items() if each.tested or not run.is_study}


def case_in_words(run: Results, case: str) -> str:
    """So that "pegasos, iid, T = 32000" becomes "SGD, iid sampling, T = 32,000"."""
    if case.startswith("against "):  # a dataset, whose name is the user's
        return case
    words = {"iid": "iid sampling", "T = T*": "at the stopping time T*"}
    words |= {solver: run.facts(solver).label for solver in run.settings.wang2016.solvers}
    text = ", ".join(words.get(part, part) for part in case.split(", "))
    return re.sub(r"(?<== )\d{4,}", lambda digits: f"{int(digits[0]):,}", text)


def footnoted(notes: pd.Series) -> tuple[list[str], list[str]]:
    """Each row's note, and footnotes for the long sentences that several rows repeat."""
    by_row = [re.split(r"(?<=\.) ", note) for note in notes]
    counts = Counter(sentence for sentences in by_row for sentence in sentences)
    shared = [sentence for sentence, count in counts.items() if count > 2 and len(sentence) > 35]
    keyed = [sentence for sentence in shared if counts[sentence] < len(by_row)]
    marks = dict.fromkeys(shared, "") | {s: f"({key})" for key, s in enumerate(keyed, 1)}
    cells = [" ".join(marks.get(s, s) for s in sentences).strip() for sentences in by_row]
    return cells, [f"{marks[sentence]} {sentence}".strip() for sentence in shared]
