"""Every claim in this folder: their margins as one section, their findings, and claims.csv."""

import importlib
import pkgutil
import re
from collections.abc import Iterator
from math import nan
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import create_model

from repass.analysis.intervals import simultaneous
from repass.claims.claim import Claim, Trial
from repass.claims.verdicts import NOT_TESTED, Row, combined_verdict
from repass.plans.kinds import Section, UpToMillion
from repass.wording import worded

COLUMNS = [
    "claim", "dataset", "case", "estimate", "low", "high", "verdict", "claim_verdict", "statement",
    "rule", "measure", "note", "added_later", "overall_verdict",
]  # fmt: skip


def _discover() -> dict[str, type[Claim]]:
    """By id, with W2 before W10."""
    kinds: dict[str, type[Claim]] = {}
    for module in pkgutil.iter_modules([str(Path(__file__).parent)], "repass.claims."):
        for kind in vars(importlib.import_module(module.name)).values():
            stated = isinstance(kind, type(Claim)) and "statement" in vars(kind)
            if stated and kinds.setdefault(kind.__name__, kind) is not kind:
                raise TypeError(f"{module.name}: another claim is called {kind.__name__} already.")
    return dict(sorted(kinds.items(), key=lambda k: re.sub(r"\d+", lambda n: n[0].zfill(9), k[0])))


KINDS = _discover()
_MARGINS: dict[str, Any] = {k.key or name: (k, ...) for name, k in KINDS.items() if k.model_fields}
Claims: Any = create_model("Claims", __base__=Section, **_MARGINS, resamples=(UpToMillion, ...))


def kind_of(name: str) -> type[Claim]:
    """A stored run may have a claim that this installation lacks."""
    return KINDS.get(name, Claim)


def each_claim(claims: Claims) -> dict[str, Claim]:
    """Every claim with its margins, by id and in order."""
    return {name: k(**dict(getattr(claims, k.key or name, {}))) for name, k in KINDS.items()}


def judged(
    claims: Claims, trials: dict[str, list[Trial]], control: bool = False, together: bool = False
) -> pd.DataFrame:
    """The table of these claims, or of their controls. `together`, a claim's intervals all hold."""

    def rows(claim: Claim, own: list[Trial]) -> list[tuple[str, Row]]:
        test = claim.test_control if control else claim.test
        return list(claim.conclude([(each.dataset, found) for each in own for found in test(each)]))

    found = {}
    for name, claim in each_claim(claims).items():
        if name in trials:
            with simultaneous(len(rows(claim, trials[name])) if together else 1):
                found[name] = rows(claim, trials[name])
    return claims_table(claims, found)


def claims_table(claims: Claims, found: dict[str, list[tuple[str, Row]]]) -> pd.DataFrame:
    """As in claims.csv, from each claim's rows with their datasets."""
    every = each_claim(claims)
    records = [each for name in found for each in _records(claims, every[name], found[name])]
    return pd.DataFrame(records, columns=COLUMNS)


def words(claims: Claims, claim: Claim, template: str) -> str:
    return worded(" ".join(template.split()), **dict(claim), claims=claims)


def _records(claims: Claims, claim: Claim, rows: list[tuple[str, Row]]) -> Iterator[tuple]:
    """`claim_verdict` is by the first rules, if the claim has any, and `overall_verdict` by all."""
    needs = words(claims, claim, f"The test needs {claim.needs}.")
    rows = rows or [("", Row("", nan, nan, nan, NOT_TESTED, needs))]
    overall = combined_verdict(row.verdict for _, row in rows)
    first = combined_verdict([row.verdict for _, row in rows if not row.later] or [overall])
    for dataset, row in sorted(rows, key=lambda each: each[1].later):
        rule = (row.later and claim.later_rule) or claim.rule
        measure = (row.later and claim.later_measure) or claim.measure
        texts = (words(claims, claim, text) for text in (claim.statement, rule, measure))
        yield type(claim).__name__, dataset, *row[:5], first, *texts, row.note, row.later, overall
