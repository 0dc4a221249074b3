"""Each claim with all its evidence, as the article's templates read it."""

import re
from collections import Counter, defaultdict
from functools import partial

import pandas as pd

from repass.claims.catalogue import kind_of
from repass.claims.robustness import UNINFORMATIVE, before_and_after, robustness
from repass.claims.verdicts import NOT_REPRODUCED, NOT_TESTED, REPRODUCED
from repass.report.folder import CLAIMS, CONTROLS, VARIANTS, Folder

CONSISTENT = "consistent with the theorem"
OUR_NAMES = {"Pegasos": "SGD", "lei2018's": "Lei and Tang's", "wang2016's": "Wang et al.'s"}


def worded_verdict(claim: str, verdict: str) -> str:
    """A theorem with unknown constants can be neither reproduced nor refuted."""
    return CONSISTENT if verdict == REPRODUCED and not kind_of(claim).empirical else verdict


def in_our_names(folder: Folder, text: str) -> str:
    """The claims are worded with the papers' own names for things."""
    datasets = "" if folder.is_study else " on a9a, ijcnn1, phishing and splice"
    for theirs, ours in {**OUR_NAMES, " on ADULT, IJCNN, PHISHING and SPLICE": datasets}.items():
        text = text.replace(theirs, ours)
    return text


def standings(folder: Folder) -> pd.DataFrame:
    """robustness.csv by today's rules, whichever release wrote the folder."""
    return robustness(*map(folder.read, (CLAIMS, VARIANTS, CONTROLS)))


class JudgedClaim:
    def __init__(self, name: str, *tables: pd.DataFrame) -> None:
        self.name, self.kind = name, kind_of(name)
        self.tests, self.variants, self.control, standing = (t[t["claim"] == name] for t in tables)
        self.statement, self.verdict = self.tests.iloc[0][["statement", "overall_verdict"]]
        self.first_verdict = self.tests["claim_verdict"].iloc[0]
        self.worded = partial(worded_verdict, name)
        self.tested = self.verdict != NOT_TESTED
        by_rules = standing.to_dict("records") or [{"robustness": "", "control": ""}]
        self.standing, self.first_standing = by_rules[0], by_rules[-1]
        self.informative = self.standing["robustness"] != UNINFORMATIVE
        self.passed = self.tests[self.tests["verdict"] == REPRODUCED]
        self.failed = self.tests[self.tests["verdict"] == NOT_REPRODUCED]

    @property
    def changes(self) -> dict[tuple[str, str], list[str]]:
        """The variants that change the verdict, by what it is before and after."""
        found = defaultdict(list)
        for name, (before, after) in before_and_after(self.verdict, self.variants).items():
            if before != after:
                found[self.worded(before), self.worded(after)].append(name)
        return found


def judged_claims(run: Folder) -> dict[str, JudgedClaim]:
    """A study has only the claims that its data can test."""
    claims, settings = run.read(CLAIMS), run.recorded("settings")
    for solver in settings["wang2016"]["solvers"]:
        if (note := run.facts(solver).note) and not run.facts_with_options(solver).note:
            claims["note"] = claims["note"].str.partition(note)[0]
    tables = [pd.DataFrame(columns=["claim", "variant", "overall_verdict", "whole"])] * 3
    if settings["robustness"]["variants"]:
        tables = [run.read(VARIANTS), run.read(CONTROLS), standings(run)]
    every = {name: JudgedClaim(name, claims, *tables) for name in claims["claim"].unique()}
    return {name: each for name, each in every.items() if each.tested or not run.is_study}


def case_in_words(run: Folder, case: str) -> str:
    """So that "pegasos, iid, T = 32000" becomes "SGD, iid sampling, T = 32,000"."""
    if case.startswith("against "):  # a dataset, whose name is the user's
        return case
    words = {"iid": "iid sampling", "T = T*": "at the stopping time T*"} | run.labels(run.solvers)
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
