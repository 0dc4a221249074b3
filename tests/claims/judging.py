"""Claims judged as the pipeline judges them, under config.yaml's margins.

Measurements without noise have intervals of no width, so they can lie just beside a boundary.
"""

from analysis.simulated import CONFIG

from repass.claims import catalogue
from repass.claims.catalogue import KINDS, Claims
from repass.claims.claim import Trial

YES, NO, OPEN = "reproduced", "not reproduced", "inconclusive"


def margins(**changes):
    return Claims.model_validate(CONFIG["claims"] | {"resamples": 200} | changes)


def judged(experiment, by_dataset, seed=0, **changes):
    """The first rules' rows of claims.csv that these measurements test."""
    claims = margins(**changes)
    trials = [Trial(*each, seed, claims) for each in by_dataset.items()]
    table = catalogue.judged(claims, {n: trials for n in KINDS if KINDS[n].reads == experiment})
    return [
        row
        for row in table.query("not added_later").itertuples(index=False)
        if row.verdict != "not tested"
    ]


def verdicts(rows, claim):
    return [row.verdict for row in rows if row.claim == claim]
