"""A variant is judged as a run with its settings would be, and repeats none of the run's work."""

import pandas as pd
import pytest
from tiny_workflow import CLAIMS, FIGURES, starting

VARIANTS = "beyond/variants.csv"
GRID = "wang2016: {grids: {sag: {steps: [0.1, 0.3]}}}"


@pytest.mark.slow
def test_a_users_variant_reruns_only_what_it_changes(finished):
    finished.configure(f"{{variants: {{mine: {{{GRID}}}}}, robustness: {{variants: [mine]}}}}")
    measured = starting(finished.run(VARIANTS), "prepare", "sweep", "averaging", "epochs", "tuning")
    (own,) = (job for job in measured if " mine" in job)  # the others are the controls'
    assert own == "sweep@ mine sag 0"
    variants = pd.read_csv(finished.folder / FIGURES / VARIANTS).set_index("variant")
    assert set(variants["claim"]) == {"W2", "W8"}

    columns = ["case", "estimate", "low", "high", "verdict", "claim_verdict"]
    for name, change in [("baseline", "{}"), ("mine", GRID)]:
        finished.configure(change)
        finished.run(CLAIMS)
        claims = pd.read_csv(finished.folder / FIGURES / CLAIMS)
        expected, own = (f.query("claim == 'W2'")[columns] for f in (claims, variants.loc[name]))
        assert len(own) == 4
        assert set(expected.to_csv(index=False).split("\n")) == set(
            own.to_csv(index=False).split("\n")
        )
    assert variants.groupby("variant")["estimate"].sum().nunique() == 2
