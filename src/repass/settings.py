"""Checking a run's settings before any job starts."""

import difflib
import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from repass.data.split import pool_size
from repass.data.text import data_lines
from repass.errors import InputError
from repass.schema import Settings
from repass.sources import PACKAGE

PAPERS = ("lei2018", "wang2016")


def validated(config: dict[str, Any]) -> dict[str, Any]:
    """The settings as plain values, with the extra datasets added to both papers."""
    try:
        settings = Settings.model_validate(config).model_dump()
    except ValidationError as error:
        raise InputError("\n".join(map(_explain, error.errors()))) from None
    if faults := list(_faults(settings)):
        raise InputError("\n".join(faults))
    extra = settings.pop("extra_datasets")
    settings["datasets"] |= extra
    for section in (*(settings[paper] for paper in PAPERS), settings["claims"]["L2"]):
        section["datasets"] = list(dict.fromkeys([*section["datasets"], *extra]))
    _check_sizes(settings)
    return settings


def is_url(source: str) -> bool:
    return source.startswith(("http://", "https://"))


def known_solvers() -> list[str]:
    """Found by reading the files, since importing them would load Numba."""
    files = sorted((PACKAGE / "solvers").glob("*.py"))
    return [file.stem for file in files if b"\nSOLVER = " in file.read_bytes()]


def _takes_steps(solver: str) -> bool:
    """Whether its file reads `self.steps`, or imports a solver's file that does."""
    source = (PACKAGE / "solvers" / f"{solver}.py").read_text(encoding="utf-8")
    parents = set(re.findall(r"^from repass\.solvers\.(\w+) ", source, re.MULTILINE))
    return bool(re.search(r"\bself\.steps\b", source)) or any(
        map(_takes_steps, parents.intersection(known_solvers()))
    )


def _explain(error: Any) -> str:
    key = ".".join(str(part) for part in error["loc"] if not isinstance(part, int))
    if error["type"] == "extra_forbidden":
        return f"{key}: there is no such key. config.yaml lists them all."
    if error["type"] == "missing":
        return f"{key}: this key is missing."
    if error["type"] == "model_type":
        return f"{key}: should hold keys and values (got {error['input']!r})."
    return f"{key}: {error['msg'].removeprefix('Value error, ')} (got {error['input']!r})."


def _unknown(key: str, names: Iterable[str], known: Iterable[str]) -> Iterator[str]:
    for name in names:
        if name not in known:
            guess = "".join(
                f" Did you mean {m}?" for m in difflib.get_close_matches(name, known, 1)
            )
            yield f"{key}: {name!r} is not one of {', '.join(known)}.{guess}"


def _faults(settings: dict[str, Any]) -> Iterator[str]:
    """What is wrong between keys, each of which is right alone."""
    if not re.fullmatch(r"\w[\w. -]*|\.", settings["out"]) or settings["out"] == "downloads":
        yield f"out: {settings['out']!r} should be a plain folder name, other than downloads."
    extra, wang = settings["extra_datasets"], settings["wang2016"]
    for paper in PAPERS:
        listed = settings[paper]["datasets"]
        yield from _unknown(f"{paper}.datasets", listed, settings["datasets"] | extra)
        for name in sorted(set(listed) & set(extra) & set(settings["datasets"])):
            yield f"extra_datasets.{name}: {paper}.datasets has that name already. Choose another."
    for claim in ("L2", "W3"):
        listed = settings["claims"][claim]["datasets"]
        yield from _unknown(f"claims.{claim}.datasets", listed, settings["datasets"] | extra)
    if not (extra or any(settings[paper]["datasets"] for paper in PAPERS)):
        yield "lei2018.datasets, wang2016.datasets: name at least one dataset."
    for key in ("datasets", "extra_datasets"):
        for name, dataset in settings[key].items():
            if not dataset["files"] and not (dataset["bundled"] and key == "datasets"):
                yield f"{key}.{name}.files: give at least one path or URL."
    kernel, geometry = settings["theorems"]["theorem10"], settings["theorems"]["geometry"]
    if len(kernel["heights"]) != len(kernel["centres"]):
        yield "theorems.theorem10.heights: give one for each of the centres."
    if min(geometry["features"]) < len(geometry["optimum"]):
        yield "theorems.geometry.features: none may be less than the length of the optimum."
    yield from _unknown("wang2016.solvers", wang["solvers"], known_solvers())
    yield from _unknown("wang2016.grids", wang["grids"], known_solvers())
    for solver in wang["solvers"]:
        if solver in known_solvers() and solver not in wang["grids"]:
            yield f"wang2016.grids.{solver}: this key is missing."
    for solver, grid in wang["grids"].items():
        if solver in known_solvers() and _takes_steps(solver) != bool(grid["steps"]):
            fault = "takes no step size" if grid["steps"] else "needs at least one step size"
            yield f"wang2016.grids.{solver}.steps: {solver} {fault}."


def _check_sizes(settings: dict[str, Any]) -> None:
    wang = settings["wang2016"]
    for paper in PAPERS:
        share = settings[paper]["test_share"]
        for name in settings[paper]["datasets"]:
            rows = _rows(name, settings, enough=2 / min(share, 1 - share))
            if not 0 < pool_size(rows, share) < rows:
                raise InputError(
                    f"{paper}.test_share: {share:g} cannot split the {rows} rows of {name}."
                )
    if not wang["datasets"]:
        return
    share = wang["test_share"]
    smallest = {
        budget: min((size for c in wang["c"] if (size := round(c * budget))), default=0)
        for budget in wang["budgets"]
    }
    enough = (max(smallest.values()) + 1) / (1 - share)
    pools = {name: pool_size(_rows(name, settings, enough), share) for name in wang["datasets"]}
    for budget, size in smallest.items():
        if not 0 < size <= max(pools.values()):
            raise InputError(
                f"wang2016.budgets: no sample fits {budget}. The smallest has {size} rows, and"
                f" must have from 1 to {max(pools.values())}, the largest training pool."
            )
    for name, pool in pools.items():
        if pool < min(smallest.values()):
            raise InputError(
                f"wang2016.budgets: no sample fits in the {pool} training rows of {name}."
            )


def _rows(name: str, settings: dict[str, Any], enough: float) -> int:
    """A dataset's rows, counted no further than `enough`. A download is taken to have enough."""
    dataset, limit = settings["datasets"][name], int(enough) + 1
    sources = [file["source"] for file in dataset["files"]]
    paths = [Path(source).expanduser() for source in sources if not is_url(source)]
    for path in paths:
        if not path.is_file():
            raise InputError(f"dataset {name}: there is no file {path}.")
    if dataset["rows"] or len(paths) < len(sources):
        return dataset["rows"] or limit
    lines = itertools.chain.from_iterable(map(data_lines, paths))
    if not (rows := sum(1 for _ in itertools.islice(lines, limit))):
        raise InputError(f"{', '.join(sources)}: there are no rows.")
    return rows
