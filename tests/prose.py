"""Altering simulated summaries, and reading the article that they give."""

import pandas as pd
from markdown_it import MarkdownIt
from markupsafe import Markup
from simulated_summaries import settings_with

from repass.claims.catalogue import KINDS, claims_table
from repass.claims.robustness import robustness
from repass.claims.verdicts import Row
from repass.report.document import documents
from repass.report.results import Results
from repass.summaries import read_summary, write_summary


def prose(folder):
    """The words that a reader sees in the article and then the supplement, on one line."""
    return Markup(MarkdownIt().enable("table").render(markdown(folder))).striptags()


def markdown(folder):
    return "\n".join(documents(Results(folder)).values())


def change(path, **columns):
    write_summary(read_summary(path).assign(**columns), path)


def verdicts(said):
    """A list has a first rule's verdict, then those added later. A dict has one by dataset."""
    found = {
        claim: [(name, Row("", 1, 0, 2, each)) for name, each in own.items()]
        if isinstance(own, dict)
        else [("a", Row(str(i), 1, 0, 2, each, "", i > 0)) for i, each in enumerate(own)]
        for claim, own in said.items()
    }
    return claims_table(settings_with().claims, {name: found.get(name, []) for name in KINDS})


def judge(folder, **said):
    write_summary(verdicts(said), folder / "claims.csv")


def vary(folder, under_intercept, in_controls):
    claims = read_summary(folder / "claims.csv")
    both = [
        claims.assign(variant="baseline"),
        verdicts(under_intercept).assign(variant="intercept"),
    ]
    variants = pd.concat(both).drop(columns="note").assign(whole=False)
    controls = verdicts(in_controls).assign(control="Made up.").drop(columns="note")
    summary = robustness(claims, variants, controls)
    for name, frame in {"variants": variants, "controls": controls, "robustness": summary}.items():
        write_summary(frame, folder / f"beyond/{name}.csv")
