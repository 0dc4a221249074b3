"""`repass study`: settings that fit the user's files, the workflow, and the advice."""

import math
import os
from argparse import Namespace
from pathlib import Path
from typing import Any

from repass.data.loading import load_dataset
from repass.errors import InputError
from repass.pipeline.engine.start import Command
from repass.plans.datasets import Source
from repass.report.advice import advice_for
from repass.report.results import Results
from repass.settings.overlays import layered
from repass.settings.study import check_request, fitted_to, study_settings
from repass.solvers.finding import built_in

WORK = 10**9  # non-zeros that one run of many passes may visit: some seconds' worth
OF_THE_FILES = ("target", "decimal", "positive", "scale", "intercept")


def study(asked: Namespace, arguments: list[str]) -> int:
    """`asked` holds the command's own options. `arguments` go to Snakemake."""
    command, preset = Command("study", arguments), study_settings()
    request = asked.budgets or [], asked.repeats, asked.metric
    check_request(*request, dashes="--")
    extra = command.overlay.get("extra_solvers")
    known = [*built_in(), *(extra if isinstance(extra, dict) else [])]
    for solver in asked.solvers or []:
        if solver not in known:
            raise InputError(f"--solvers: {solver!r} is not one of {', '.join(known)}.")

    name, entry = name_of(asked.files), {key: getattr(asked, key) for key in OF_THE_FILES}
    entry["files"] = list(map(str, asked.files))
    dataset = load_dataset(name, Source.model_validate(entry))
    rows, nonzeros = len(dataset.labels), len(dataset.values)
    del dataset  # the jobs need the memory

    passes = min(preset.lei2018.passes, 2 ** max(int(math.log2(WORK / nonzeros)), 0))
    own: dict[str, Any] = {"extra_datasets": {name: entry}, "lei2018": {"passes": passes}}
    if asked.solvers:
        own["wang2016"] = {"solvers": list(dict.fromkeys(asked.solvers))}
        own["beyond"] = {"more_solvers": []}
    figures = asked.out.absolute() / "results" / "figures"  # before Snakemake changes the folder
    status = command.study(layered(fitted_to(rows, *request, dashes="--"), own), asked.out)

    if status == 0 and command.writes and (figures / "report.html").exists():
        for advice in advice_for(Results(figures)):
            print("", *advice.lines(), sep="\n")
        print(f"\nThe report is {figures / 'report.html'}")
    return status


def name_of(files: list[Path]) -> str:
    """The files' names as text, short enough for a plot's title."""
    names = [os.fsencode(file.name).decode(errors="replace") for file in files]
    return " + ".join(names) if len(names) <= 3 else f"{names[0]} + {len(names) - 1} more"
