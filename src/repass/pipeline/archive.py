"""Arrays on disk, between one job and the next."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from repass.data.dataset import Dataset
from repass.data.split import Split
from repass.experiments.measurements import Curve, Reused, Reuses, Spectrum, Sweep, joined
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


def save_curves(path: Path, curves: Iterable[Curve]) -> None:
    fields = [curve._asdict() for curve in curves]
    save(path, {f"{at}/{name}": own[name] for at, own in enumerate(fields) for name in own})


def curves_in(block: dict[str, Any]) -> Iterator[Curve]:
    for at in range(len(block) // len(Curve._fields)):
        yield Curve(*(block[f"{at}/{name}"] for name in Curve._fields))


def load_sweeps(blocks: list[Path], solvers: list[str], repeats: int) -> dict[str, Sweep]:
    """Each solver's blocks, which lie in a folder of its name, as one sweep."""
    return {
        solver: joined([Sweep(**load(p)) for p in blocks if p.parent.name == solver], repeats)
        for solver in solvers
    }


def save_reuse(path: Path, by_repeat: list[Reuses], spectra: dict[str, Spectrum]) -> None:
    """Each array's name is solver/output/field, or spectrum/optimum/field."""
    parts: dict = {("spectrum", name): spectrum for name, spectrum in spectra.items()}
    for learner in by_repeat[0] if by_repeat else []:
        parts[learner] = joined([runs[learner] for runs in by_repeat])
    fields = {key: part._asdict() for key, part in parts.items()}
    save(path, {"/".join([*key, name]): own[name] for key, own in fields.items() for name in own})


def load_reuse(paths: list[str]) -> tuple[Reuses, dict[str, Spectrum]]:
    parts: dict = defaultdict(dict)
    for path in paths:
        for name, array in load(path).items():
            first, second, field = name.split("/")
            parts[first, second][field] = array
    runs = {key: Reused(**own) for key, own in parts.items() if "scores" in own}
    return runs, {key[1]: Spectrum(**own) for key, own in parts.items() if key not in runs}
