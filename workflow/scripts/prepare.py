from pathlib import Path

from repass.data.reading import read_dataset
from repass.pipeline.archive import save
from repass.plans.datasets import Source


def main(data: Path, name: str, source: Source) -> None:
    save(data, read_dataset(name, source)._asdict())
