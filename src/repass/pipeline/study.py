"""`repass study`: settings that fit the user's files, and the workflow."""

import math
import os
import textwrap
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from repass.data.location import location
from repass.data.reading import read_dataset
from repass.errors import InputError
from repass.pipeline.launch import Command
from repass.pipeline.lock import lock
from repass.pipeline.table_options import table_options
from repass.plans.datasets import File, Source
from repass.plans.reuse import SGD
from repass.settings.checks import checked
from repass.settings.model import Settings
from repass.settings.names import rewritten
from repass.settings.overlays import DEFAULTS, Overlay, layered, preset_files
from repass.settings.reading import read_overlay
from repass.settings.study import check_request, fitted_to, study_settings
from repass.solvers.finding import built_in
from repass.summaries import read_summary
from repass.valuation.words import answer

DEFAULT_FOLDER = Path("repass-study")
WIDTH = 100  # of a printed line
MOST_NONZEROS = 10**9  # that one run of many passes may visit: some seconds' worth
OF_THE_FILES = ("target", "positive", "scale", "intercept")


def study(asked: Namespace, arguments: list[str]) -> int:
    """`asked` holds the command's own options. `arguments` go to Snakemake."""
    command, preset = Command(arguments), study_settings()
    if command.options.directory or "out" in command.entries:
        raise InputError("a study's folder is set by --out, not by --directory or `out`.")
    request = asked.budgets or [], asked.repeats, asked.metric
    check_request(*request)
    extra = command.overlay.get("extra_solvers")
    known = [*built_in(), *(extra if isinstance(extra, dict) else [])]
    for solver in asked.solvers or []:
        if solver not in known:
            raise InputError(f"--solvers: {solver!r} is not one of {', '.join(known)}.")

    name, entry = name_of(asked.files), {key: getattr(asked, key) for key in OF_THE_FILES}
    entry |= {"files": list(map(str, asked.files)), **table_options(asked)}
    dataset = read_dataset(name, Source.model_validate(entry))
    rows, nonzeros = len(dataset.labels), len(dataset.values)
    fitted = fitted_to(rows, len(set(dataset.twins.tolist())), *request)
    del dataset  # the jobs need the memory

    passes = min(preset.lei2018.passes, 2 ** max(int(math.log2(MOST_NONZEROS / nonzeros)), 0))
    own: dict[str, Any] = {"extra_datasets": {name: entry}, "lei2018": {"passes": passes}}
    own["wang2016"] = {"block": min(asked.repeats, preset.wang2016.block)}
    if asked.solvers:
        own["wang2016"]["solvers"] = list(dict.fromkeys(asked.solvers))
        own["beyond"] = {"more_solvers": []}
    own = layered(fitted, own, command.overlay, {"out": "."})
    own = rewritten(own, path=_absolute, solver=_anchored)  # since the run has another folder
    config = layered(*DEFAULTS, *preset_files("study"), own)
    settings = checked(config)  # before the folder is made

    folder = (asked.out or DEFAULT_FOLDER).absolute()
    record, page = folder / "results/study.yaml", folder / "results/figures/report.html"
    earlier = read_overlay(record) if record.exists() else own
    if not ("extra_datasets" in earlier and "figure2_budget" in earlier.get("wang2016", {})):
        raise InputError(f"the study would replace {record}, which repass did not write. Move it.")
    if not asked.out and _is_another(earlier, own):
        raise InputError(
            f"{DEFAULT_FOLDER} holds a study of other data. Give --out FOLDER to keep both, or"
            f" --out {DEFAULT_FOLDER} to replace it."
        )
    if not command.options.dryrun:
        lock(folder.resolve())
        if earlier != own or not record.exists():
            record.write_text(yaml.safe_dump(own))
    status = command.build(config, folder)
    # An option such as --summary or --until leaves an earlier study's report in place.
    made = status == 0 and not (command.options.dryrun or command.options.targets) and page.exists()
    if made and page.stat().st_mtime >= record.stat().st_mtime:
        for paragraph in _worths(page.parent / "beyond", settings):
            print(f"\n{textwrap.fill(paragraph, WIDTH)}")
        print(f"\nThe report is {page}")
    return status


def _worths(folder: Path, settings: Settings) -> Iterator[str]:
    if not settings.reuse.rows or (cells := read_summary(folder / "reuse.csv")).empty:
        return
    learners = {(SGD, "tail"): "Logistic regression by averaged SGD"}
    learners |= {(name, "own"): str(own.label) for name, own in settings.learners.items()}
    for learner, table in cells.groupby(["solver", "output"], sort=False):
        if learner in learners:
            yield f"{learners[learner]}: {answer(table, 'test loss')}"


def _absolute(source: str) -> str:
    """Links stay, since a link's name tells the compression."""
    is_path = source and not File(source=source).is_url
    return str(Path(source).expanduser().absolute()) if is_path else source


def _anchored(reference: str) -> str:
    return _absolute(reference) if ".py:" in reference else reference


def _is_another(old: Overlay, new: Overlay) -> bool:
    """Whether two studies ask about different labels or files. A moved file is still the same."""
    before, now = old.get("extra_datasets", {}), new["extra_datasets"]
    if before.keys() != now.keys():
        return True
    for name in now:
        was, entry = Source(**before[name]), Source(**now[name])
        gone = not all(location(file).exists() for file in was.files)
        same_files = gone or was.files == entry.files
        if not same_files or (was.target, was.positive) != (entry.target, entry.positive):
            return True
    return False


def name_of(files: list[Path]) -> str:
    """The files' names as text, short enough for a plot's title."""
    names = [os.fsencode(file.name).decode(errors="replace") for file in files]
    return " + ".join(names) if len(names) <= 3 else f"{names[0]} + {len(names) - 1} more"
