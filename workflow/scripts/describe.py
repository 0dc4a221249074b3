import os
from pathlib import Path

import numpy as np
import pandas as pd

from repass.data.dataset import describe
from repass.data.split import twin_share
from repass.pipeline.archive import load_prepared, load_splits
from repass.plans.datasets import Source
from repass.summaries import write_summary


def main(summary: Path, datasets: list[dict]) -> None:
    write_summary(pd.DataFrame([row(**each) for each in datasets]), summary)


def row(paper: str, source: dict, data: Path, splits: list[Path], repeats: int) -> dict:
    dataset, entry = load_prepared(data), Source(**source)
    files = "; ".join(Path(file.source).name for file in entry.files)
    own = load_splits(splits, range(repeats))
    return {
        "paper": paper,
        "dataset": dataset.name,
        "title": entry.title if entry.title and paper == "lei2018" else dataset.name,
        **describe(dataset),
        "twin_share": np.mean([twin_share(dataset.twins, each.train, each.test) for each in own]),
        "scaled": entry.scale,
        "intercept": entry.intercept,
        "files": os.fsencode(files).decode(errors="replace"),  # a name need not be in UTF-8
    }
