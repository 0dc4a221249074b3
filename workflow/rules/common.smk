import sys
from importlib.metadata import version
from pathlib import Path

from repass.data.location import DOWNLOADS, location, slug
from repass.pipeline.digests import PRESENTING, code, plain
from repass.pipeline.jobs import DATA_PRIORITY, PAPERS_PRIORITY, STUDIES_PRIORITY, series_of
from repass.pipeline.planning import files_of
from repass.pipeline.session import (
    ONLY_DRAW,
    begin,
    cancel_timers_at_exit,
    plan_for,
    publishes,
    refusals,
)
from repass.report.catalogue import REPORT, files_for, items_for, papers_files
from repass.settings.record import record
from repass.solvers.finding import home_of
from repass.sources import PACKAGE

cancel_timers_at_exit()
with refusals():
    PLAN = plan_for(config)

SETTINGS, JOBS = PLAN.settings, PLAN.jobs
OUT, FIGURES, LOGS = PLAN.out, PLAN.figures, PLAN.out / "logs"
PUBLISHES = publishes(SETTINGS)
CLAIMS = sorted(PACKAGE.glob("claims/*.py"))  # which are found by name, not imported


wildcard_constraints:
    dataset="[^/]+",
    solver="[^/]+",
    block=r"\d+",


def constant(value):
    """A param that holds users' names. If it were no function, a {name} would be a wildcard."""
    value = plain(value)
    return lambda wildcards: value


def in_figures(names):
    return [FIGURES / name for name in names]


def summary_code(script, *loaded):
    return code(script, *loaded, libraries=PRESENTING)


def url_and_checksums(wildcards):
    return URLS[wildcards.file]


def theorem_evidence(wildcards):
    """Theorem 3's figure also shows its control."""
    control = PLAN.controls.get("L4", []) if wildcards.theorem == "theorem3" else []
    return PLAN.evidence(wildcards.theorem) + control


def theorem_files(wildcards):
    return files_of(theorem_evidence(wildcards))


def theorem_readings(wildcards):
    return plain(theorem_evidence(wildcards))


def averaged_blocks(wildcards):
    return [file for own in AVERAGED[wildcards.dataset].files.values() for file in own]


def decomposed_splits(wildcards):
    """Those of the averaging sweep, whose errors the decomposition starts from."""
    series = {slug(each.dataset): each for each in series_of(SETTINGS, "averaging")}
    return JOBS.splits(series[wildcards.dataset], range(DECOMPOSITION["repeats"]))


def decomposed_blocks(wildcards):
    files = AVERAGED[wildcards.dataset].files
    return [file for solver in DECOMPOSITION["solvers"] for file in files[solver]]


def parts_of(wildcards):
    name = Path(wildcards.summary).name
    return [PARTS / dataset / f"{name}.csv" for dataset in AVERAGED]


def summaries_of(items):
    return in_figures(sorted({"provenance.csv"}.union(*(item.sources for item in items))))


def code_of(items):
    modules = {Path(sys.modules[item.module].__file__) for item in items}
    captions = {PACKAGE / "report/templates" / item.caption_file for item in items}
    return summary_code("draw", *sorted(modules), *sorted(filter(Path.exists, captions)))
