"""Arrays on disk, between one job and the next."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from repass.data.dataset import Dataset
from repass.data.split import Split
from repass.experiments.measurements import KINDS, joined
from repass.files import replacing


def save(path: Path, measured: Any) -> None:
    """A named tuple's arrays. Those of several, by key, get names such as sag/last/scores."""
    parts = measured if isinstance(measured, dict) else {(): measured}
    fields = {key: part._asdict() for key, part in parts.items()}
    arrays = {"/".join([*key, name]): own[name] for key, own in fields.items() for name in own}
    with replacing(path) as scratch:
        np.savez(scratch, **arrays)


def load(path: str | Path) -> dict[str, Any]:
    with np.load(path) as arrays:
        return {name: arrays[name][()] for name in arrays}


def load_prepared(path: Path) -> Dataset:
    return Dataset(**load(path))


def load_splits(paths: Any, repeats: Container[int]) -> Iterator[Split]:
    for block in map(load, np.atleast_1d(paths)):
        for repeat, train, test in zip(block["repeat"], block["train"], block["test"], strict=True):
            if int(repeat) in repeats:
                yield Split(int(repeat), train, test)


def load_measured(blocks: Iterable[str | Path], repeats: int | None = None) -> Any:
    """The measurement in these files, or each of their parts by its key, with its first repeats."""
    by_key = defaultdict(list)
    for block in map(load, blocks):
        parts: dict[tuple, dict] = defaultdict(dict)
        for name, array in block.items():
            *key, field = name.split("/")
            parts[tuple(key)][field] = array
        for part, fields in parts.items():
            (kind,) = (kind for kind in KINDS if fields.keys() <= set(kind._fields))
            by_key[part].append(kind(**fields))
    whole = {key: joined(own, repeats) for key, own in by_key.items()}
    return whole.get((), whole)
