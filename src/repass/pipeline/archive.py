"""Results on disk, between one job and the next."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from repass.experiments.measurements import Sweep, joined
from repass.files import replacing


def save(path: Path, arrays: Mapping[str, Any]) -> None:
    with replacing(path) as scratch:
        np.savez(scratch, **arrays)


def save_json(path: Path, content: Any) -> None:
    with replacing(path) as scratch:
        scratch.write_text(json.dumps(content), encoding="utf-8")


def load(path: Path) -> dict[str, Any]:
    with np.load(path) as arrays:
        return {name: arrays[name][()] for name in arrays}


def stacked(blocks: list[dict[str, Any]], repeats: int) -> dict[str, Any]:
    """A theorem's blocks as one, cut to the first `repeats`."""
    return {key: np.concatenate([block[key] for block in blocks])[:repeats] for key in blocks[0]}


def load_sweeps(blocks: list[Path], solvers: list[str], repeats: int) -> dict[str, Sweep]:
    """Each solver's blocks, which lie in a folder of its name, as one sweep."""
    return {
        solver: joined([Sweep(**load(p)) for p in blocks if p.parent.name == solver], repeats)
        for solver in solvers
    }
