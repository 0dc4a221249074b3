import json
from pathlib import Path

from repass.analysis.gains import gain_ranking_claims
from repass.analysis.verdicts import Row, claims_table
from repass.summaries import write_summary


def main(inputs: list[Path], outputs: list[Path], margins: dict, parts: list[str]) -> None:
    rows: list[Row] = []
    gains: dict = {}
    for path in inputs:
        part = json.loads(path.read_bytes())
        rows += [Row(*row) for row in part["rows"]]
        gains |= part.get("gains", {})
    write_summary(claims_table(rows + gain_ranking_claims(gains, margins), margins), outputs[0])
