from repass_job import run

from pathlib import Path

from repass.data.split import splits_of
from repass.pipeline.archive import load_prepared, save


def main(data: Path, splits: Path, plan: dict, seed: int, repeats: list[int]) -> None:
    dataset = load_prepared(data)
    dataset = dataset if plan["named"] else dataset._replace(name="")
    made = splits_of(dataset, plan["paper"], plan["test_share"], seed, repeats)
    repeat, train, test = zip(*made, strict=True)
    save(splits, {"repeat": repeat, "train": train, "test": test})


run(main)
