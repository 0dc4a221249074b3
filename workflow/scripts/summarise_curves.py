from pathlib import Path
from typing import Any

from repass.analysis.epochs import summarise_epochs
from repass.analysis.passes import summarise_passes
from repass.claims.catalogue import Claims, findings
from repass.experiments.measurements import Epochs, Passes, joined
from repass.pipeline.archive import load, save_json
from repass.summaries import write_summary

KINDS: dict[str, Any] = {"passes": (Passes, summarise_passes), "epochs": (Epochs, summarise_epochs)}


def main(
    blocks: list[Path], kind: str, name: str, repeats: int, claims: Claims, seed: int, **to: Path
) -> None:
    measurements, summarise = KINDS[kind]
    measured = joined([measurements(**load(path)) for path in blocks], repeats)
    write_summary(summarise(name, measured), to["curves"])
    save_json(to["found"], findings(claims, kind, name, measured, seed))
