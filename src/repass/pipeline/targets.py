"""The names by which a part of a run can be asked for."""

import difflib
import os
from pathlib import Path

from repass.data.location import DOWNLOADS
from repass.errors import InputError
from repass.pipeline.jobs import MEASURING
from repass.report.catalogue import REPORT, files_for, items_for, papers_files, summaries_for
from repass.settings.model import Settings
from repass.settings.names import composed
from repass.settings.overlays import PRESETS

STEPS = ("download", "prepare", "split", *MEASURING)


def resolved(settings: Settings, targets: list[str]) -> list[str]:
    """Each target as a step, or as the paths of its files."""
    in_figures = {
        **{name: [name] for name in files_for(settings)},
        **{name.removesuffix(".csv"): [name] for name in summaries_for(settings)},
        **{item.name: item.files for item in items_for(settings)},
        "papers": papers_files(settings),
        "report": list(REPORT),
    }
    names = {name: [str(settings.figures / f) for f in own] for name, own in in_figures.items()}
    names |= {step: [step] for step in STEPS}
    known = {file: [file] for files in names.values() for file in files} | names
    found = []
    for target in targets:
        path = Path(name := composed(os.path.relpath(target)))
        if name in PRESETS:
            raise InputError(f"the preset must come first, and only one: {target}.")
        if path.parent == DOWNLOADS or path.suffix == ".npz":  # the rules know which there are
            found.append(name)
        elif name in known:
            found += known[name]
        else:
            raise InputError(f"this run makes no {target!r}. {_nearest(name, [*names, *PRESETS])}")
    return found


def _nearest(name: str, names: list[str]) -> str:
    names = [each for each in names if bool(Path(each).suffix) == bool(Path(name).suffix)]
    same_ending = [each for each in names if Path(each).name == Path(name).name]
    nearest = same_ending or difflib.get_close_matches(name, names, cutoff=0)
    return f"The nearest names are {', '.join(nearest)}."
