import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from analysis.simulated import CONFIG
from claims.judging import NO, YES, margins
from pydantic import ValidationError

import repass
from repass.claims.catalogue import KINDS, Claims, claims_table, judged
from repass.claims.verdicts import Row

NEW_CLAIM = """
from repass.claims.claim import Claim
from repass.claims.verdicts import judge

class NAME(Claim):
    limit: float
    statement, rule, measure, needs = "It is small.", "Under {limit:%}.", "Size", "an example"
    reads = "example"

    def test(self, trial):
        yield judge("", [trial.measured] * 3, below=self.limit)
"""
JUDGE = f"""
from repass.claims.catalogue import KINDS, Claims, Trial, judged
claims = Claims.model_validate({CONFIG["claims"]} | dict(L10=dict(limit=0.25)))
table = judged(claims, dict.fromkeys(KINDS, []) | dict(L10=[Trial("", 0.2, 0, claims)]))
print(*table.claim[6:9], *table.loc[7, ["verdict", "rule"]])
"""


def test_the_table_lists_every_claim_in_order_with_the_configured_margins():
    rows = [(name, Row("", 1, 1, 1, said)) for name, said in [("b", YES), ("a", NO)]]
    found = {name: [] for name in KINDS} | {"W10": rows}
    table = claims_table(margins(W1={"relative": 0.07}), found).set_index("claim")
    order = [f"L{n}" for n in range(1, 8)] + [f"W{n}" for n in range(1, 13)]
    assert table.index.unique().tolist() == order
    assert table.loc["W10", "dataset"].tolist() == ["b", "a"]
    assert set(table.loc["W10", "claim_verdict"]) == {"mixed"}
    assert table.loc["W1", "verdict"] == table.loc["W1", "claim_verdict"] == "not tested"
    assert "under 7%" in table.loc["W1", "rule"]
    assert "Pegasos" in table.loc["W1", "note"]


def test_the_margins_are_just_the_keys_of_the_config():
    assert Claims.model_validate(CONFIG["claims"]).model_dump() == CONFIG["claims"]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"W2": {}}, "extra_forbidden"),
        ({"L4": {"slope": 1}}, "extra_forbidden"),
        ({"W11": {"share": 0.1, "rule": "mine"}}, "extra_forbidden"),
        ({"W5": {"low": 0.9}}, "missing"),
        ({"W11": {"share": 1}}, "less_than"),
    ],
)
def test_a_bad_margin_is_refused(change, fault):
    with pytest.raises(ValidationError, match=fault):
        margins(**change)


def test_a_datasets_name_is_not_read_as_a_template():
    table = judged(margins(L2={"relative": 0.1, "datasets": ["{ratio}  x"]}), {"L3": []})
    assert table.set_index("claim").loc["L3", "rule"].startswith("On {ratio}  x, θ")


@pytest.mark.parametrize(
    ("name", "expected"),
    [("L10", "L7 L10 W1 reproduced Under 25%."), ("W5", "another claim is called W5")],
)
def test_a_new_claim_is_one_file_and_its_margin(tmp_path, name, expected):
    skipped = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(repass.__file__).parent, tmp_path / "repass", ignore=skipped)
    (tmp_path / "repass/claims/mine.py").write_text(NEW_CLAIM.replace("NAME", name))
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", JUDGE], env=environment, capture_output=True)
    assert expected in (done.stdout + done.stderr).decode()
