from pathlib import Path

from repass.data.loading import load_dataset
from repass.pipeline.archive import save
from repass.plans.datasets import Source


def main(data: Path, name: str, source: Source, **_files: object) -> None:
    save(data, load_dataset(name, source)._asdict())
