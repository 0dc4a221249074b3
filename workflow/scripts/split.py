from pathlib import Path

from repass.data.split import splits_of
from repass.pipeline.archive import load_prepared, save


def main(
    data: Path, splits: Path, paper: str, test_share: float, seed: int, repeats: list[int]
) -> None:
    made = splits_of(load_prepared(data), paper, test_share, seed, repeats)
    repeat, train, test = zip(*made, strict=True)
    save(splits, {"repeat": repeat, "train": train, "test": test})
