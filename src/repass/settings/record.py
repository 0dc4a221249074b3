"""provenance.csv: a run's settings, and what the report must know of its solvers and metric."""

import json
from collections.abc import Iterator
from pathlib import Path

from repass.settings.model import Settings
from repass.solvers.finding import load_solver
from repass.solvers.metrics import METRICS

FORMAT = 4  # of a figures folder


def record(settings: Settings) -> list[tuple[str, str, str]]:
    """The rows (section, key, value as JSON). Where the files were changes no result."""
    plain = settings.model_dump(exclude={"out", "datasets", "extra_datasets", "extra_solvers"})
    learners = settings.learners.items()
    for name, own in learners:
        plain["extra_learners"][name] = own.model_dump() | {"estimator": Path(own.estimator).name}
    if not settings.synthetic:
        del plain["theorems"]
    plain["variants"] = {name: plain["variants"][name] for name in settings.robustness.variants}
    facts = {name: load_solver(settings.solvers[name]).facts for name in settings.averaged_solvers}
    solvers = {name: own._asdict() for name, own in facts.items()}
    solvers |= {name: {"label": own.label, "colour": own.colour} for name, own in learners}
    names = dict.fromkeys([*settings.lei2018.datasets, *settings.wang2016.datasets])
    sections = {
        "format": {"version": FORMAT},
        "settings": plain,
        "solvers": solvers,
        "prepared": {
            flag: [name for name in names if getattr(settings.datasets.get(name), flag, False)]
            for flag in ("unit_rows", "drop_twins")  # datasets.csv has the other flags
        },
        "metric": {"label": METRICS[settings.wang2016.metric].label},
    }
    return [(name, *pair) for name, section in sections.items() for pair in _dotted(section)]


def _dotted(section: dict, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in sorted(section.items()):
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{key}.")
        elif key != "block":  # the repeats per job change no result
            yield f"{prefix}{key}", json.dumps(value, ensure_ascii=False)
