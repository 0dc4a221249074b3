"""A run's folder of summary CSVs, which is all that the report knows."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from repass.errors import InputError
from repass.report.catalogue import DATASETS
from repass.summaries import read_summary

PROVENANCE = "provenance.csv"


def read(folder: Path, source: str) -> pd.DataFrame:
    path = folder / source
    if not path.is_file():
        raise InputError(f"{path} is missing. Run the pipeline to make it.")
    return read_summary(path)


def datasets_of(folder: Path, paper: str) -> pd.DataFrame:
    datasets = read(folder, DATASETS)
    return datasets[datasets["paper"] == paper]


def titles_of(folder: Path, paper: str) -> dict[str, str]:
    """The title of each of a paper's datasets, in the order of the settings."""
    datasets = datasets_of(folder, paper)
    return dict(zip(datasets["dataset"], datasets["title"], strict=True))


def provenance_of(folder: Path, section: str) -> dict[str, str]:
    provenance = read(folder, PROVENANCE)
    rows = provenance[provenance["section"] == section]
    return dict(zip(rows["key"], rows["value"], strict=True))


def settings_of(folder: Path) -> dict[str, Any]:
    """The run's settings, nested as in config.yaml."""
    settings: dict[str, Any] = {}
    for key, value in provenance_of(folder, "settings").items():
        *parents, last = key.split(".")
        level = settings
        for parent in parents:
            level = level.setdefault(parent, {})
        level[last] = json.loads(value)
    return settings
