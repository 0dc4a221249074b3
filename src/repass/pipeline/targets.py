"""The names by which a part of a run can be asked for."""

import difflib
import os
from pathlib import Path

from repass.errors import InputError
from repass.pipeline.planning import RunPlan
from repass.report.catalogue import REPORT, files_for, items_for, papers_files, summaries_for
from repass.settings.names import composed


def named_targets(plan: RunPlan) -> dict[str, list[str]]:
    """The files that each name stands for."""
    settings, jobs = plan.settings, plan.jobs
    drawn = {
        **{name: [name] for name in files_for(settings)},
        **{name.removesuffix(".csv"): [name] for name in summaries_for(settings)},
        **{item.name: item.files for item in items_for(settings)},
        "papers": papers_files(settings),
        "report": list(REPORT),
    }
    downloads = {str(file) for job in jobs.prepare.rows.values() for file in job["downloads"]}
    return {
        **{name: [str(plan.figures / file) for file in files] for name, files in drawn.items()},
        **{rule: list(getattr(jobs, rule).rows) for rule in ("prepare", "split", *jobs.MEASURING)},
        "download": sorted(downloads),
    }


def files_named(plan: RunPlan, targets: list[str], presets: list[str]) -> list[str]:
    """A target is a short name or a file's path."""
    names = named_targets(plan)
    known = {file: [file] for files in names.values() for file in files} | names
    files = []
    for target in targets:
        name = composed(os.path.relpath(target))
        if name in presets:
            raise InputError(f"the preset must come first, and only one: {target}.")
        if name not in known:
            raise InputError(f"this run makes no {target!r}. {_nearest(name, [*names, *presets])}")
        files += known[name]
    return files


def _nearest(name: str, names: list[str]) -> str:
    names = [each for each in names if bool(Path(each).suffix) == bool(Path(name).suffix)]
    same_ending = [each for each in names if Path(each).name == Path(name).name]
    nearest = same_ending or difflib.get_close_matches(name, names, cutoff=0)
    return f"The nearest names are {', '.join(nearest)}."
