from pathlib import Path

from repass.data.download import download
from repass.plans.datasets import File

OPTIONAL = (
    "Only the study of what a pass is worth needs it, and a whole run makes the papers' results"
    " first. To go on without the study's extra datasets, add --config 'reuse={more_datasets: []}'."
)


def main(saved: Path, file: File, advice: str, optional: bool) -> None:
    download(file.source, saved, OPTIONAL if optional else advice, **file.checksums)
