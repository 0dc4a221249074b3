"""Arrays on disk, between one job and the next."""

from collections.abc import Container, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from repass.data.dataset import Dataset
from repass.data.split import Split
from repass.experiments.measurements import Sweep, joined
from repass.files import replacing


def save(path: Path, arrays: Mapping[str, Any]) -> None:
    with replacing(path) as scratch:
        np.savez(scratch, **arrays)


def load(path: str | Path) -> dict[str, Any]:
    with np.load(path) as arrays:
        return {name: arrays[name][()] for name in arrays}


def load_prepared(path: Path) -> Dataset:
    return Dataset(**load(path))


def load_splits(paths: list[Path], repeats: Container[int]) -> Iterator[Split]:
    for block in map(load, paths):
        for repeat, train, test in zip(block["repeat"], block["train"], block["test"], strict=True):
            if int(repeat) in repeats:
                yield Split(int(repeat), train, test)


def load_sweeps(blocks: list[Path], solvers: list[str], repeats: int) -> dict[str, Sweep]:
    """Each solver's blocks, which lie in a folder of its name, as one sweep."""
    return {
        solver: joined([Sweep(**load(p)) for p in blocks if p.parent.name == solver], repeats)
        for solver in solvers
    }
