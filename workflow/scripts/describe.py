from pathlib import Path
from typing import Any

import pandas as pd

from repass.data.dataset import Dataset, describe
from repass.data.split import mean_twin_share
from repass.pipeline.archive import load
from repass.plans.datasets import Source
from repass.summaries import write_summary


def main(data: Path, facts: Path, paper: str, source: Source, **splits: Any) -> None:
    dataset = Dataset(**load(data))
    row = {
        "paper": paper,
        "dataset": dataset.name,
        "title": source.title if source.title and paper == "lei2018" else dataset.name,
        **describe(dataset),
        "twin_share": mean_twin_share(dataset, paper, **splits),
        "scaled": source.scale,
        "intercept": source.intercept,
        "files": "; ".join(Path(file.source).name for file in source.files),
    }
    write_summary(pd.DataFrame([row]), facts)
