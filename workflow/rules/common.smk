import sys
from importlib.metadata import version
from pathlib import Path

from repass.data.location import DOWNLOADS, location, slug
from repass.pipeline.digests import PRESENTING, code, plain
from repass.pipeline.jobs import DATA, PAPERS, series_of
from repass.pipeline.planning import files_of
from repass.pipeline.session import (
    ONLY,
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
