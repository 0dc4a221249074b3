import math
import os
import sys
import tempfile
from functools import partial
from importlib.metadata import version
from pathlib import Path

from repass.data.location import DOWNLOADS, location, slug
from repass.pipeline.digests import COMPUTING, PRESENTING, code, plain
from repass.pipeline.planning import RunPlan, files_of
from repass.pipeline.receipts import Receipts, keep_older
from repass.pipeline.session import TARGETS, begin, publishes, refusals, settings_in
from repass.pipeline.targets import STEPS
from repass.report.catalogue import REPORT, files_for, items_for, papers_files
from repass.settings.overlays import DEFAULTS
from repass.settings.record import record
from repass.solvers.finding import home_of
from repass.sources import PACKAGE

with refusals():
    SETTINGS = settings_in(config)

OUT, FIGURES, LOGS = SETTINGS.folder, SETTINGS.figures, SETTINGS.folder / "logs"
ASKED_FOR = config.get(TARGETS, [])
PUBLISHES = publishes(SETTINGS)
CLAIMS = sorted(PACKAGE.glob("claims/*.py"))  # which are found by name, not imported
# Data comes first, so that a bad file stops the run before any long job. The variants take long
# to judge, so they come before the studies, which then keep the other cores busy.
DATA_PRIORITY, PAPERS_PRIORITY, VARIANTS_PRIORITY = 3, 2, 1


wildcard_constraints:
    variant=r"(@\w+)?",  # empty in the main run
    dataset="[^/]+",
    solver="[^/]+",
    block=r"\d+",


def constant(value):
    """A param that holds users' names. If it were no function, a {name} would be a wildcard."""
    value = plain(value)
    return lambda wildcards: value


def entry(table, key):
    """A path can fit a rule's pattern and still name no job of this run."""
    if key not in table:
        sys.exit(f"repass: this run has no job for {key}.")
    return table[key]


def in_figures(names):
    return [FIGURES / name for name in names]


def summary_code(script, *loaded):
    return code(script, *loaded, libraries=PRESENTING)


# For data.smk


def downloads_of(dataset):
    _, source = entry(PLAN.jobs.datasets, dataset)
    return [location(file) for file in source.files if file.is_url]


def papers_if_they_can_do_without(wildcards):
    """In a whole run, a file that only our own study needs is fetched last, in case that fails."""
    papers = [*SETTINGS.lei2018.datasets, *SETTINGS.wang2016.datasets]
    needed = {file for name in papers for file in downloads_of(slug(name))}
    file = DOWNLOADS / wildcards.file
    waits = not (ASKED_FOR or file in needed or file.exists())
    return in_figures(papers_files(SETTINGS)) if waits else []


def prepare_job(wildcards):
    name, source = entry(PLAN.jobs.datasets, wildcards.dataset)
    return {"name": name, "source": source.model_dump(exclude={"title", "advice"})}


def prepare_code(wildcards):
    """A user's file counts by its bytes, since its replacement may have an older date."""
    _, source = entry(PLAN.jobs.datasets, wildcards.dataset)
    own = [location(file) for file in source.files if not file.is_url]
    libraries = COMPUTING if source.target is None else (*COMPUTING, "pandas")  # it reads tables
    return code("prepare", *own, libraries=libraries)


def split_job(wildcards):
    splitting = entry(PLAN.jobs.splittings, (wildcards.paper, wildcards.dataset))
    paper, test_share, seed, size = splitting
    first = int(wildcards.block) * size
    repeats = list(range(first, first + size))
    return {"paper": paper, "test_share": test_share, "seed": seed, "repeats": repeats}


def splits_of(paper, dataset, repeats):
    """The files that hold the main run's first splits."""
    blocks = range(math.ceil(repeats / getattr(SETTINGS, paper).block))
    return expand(rules.split.output, paper=paper, dataset=dataset, block=blocks)


# For solve.smk


def output_of(job):
    return getattr(rules, job.rule).output[0].format(**job._asdict())


def series_for(rule, wildcards):
    solver, block = wildcards.get("solver", ""), int(wildcards.block)
    return entry(PLAN.jobs.series, (rule, wildcards.variant, wildcards.dataset, solver, block))


def job_of(rule, wildcards):
    series = series_for(rule, wildcards)
    repeats = series.repeats_in(int(wildcards.block))
    return {"plan": plain(series.plan), "seed": series.seed, "repeats": repeats}


def sweep_code(rule, wildcards):
    return code("sweep", Path(home_of(series_for(rule, wildcards).plan.solver).__file__))


def papers_before_variants(wildcards):
    return VARIANTS_PRIORITY if wildcards.variant else PAPERS_PRIORITY


# For reuse.smk


def reuse_code(wildcards):
    plan = series_for("reuse", wildcards).plan
    references = [own.solver for own in plan.solvers.values()]
    references += [own.estimator for own in plan.estimators.values()]
    return code("reuse", *(Path(home_of(each).__file__) for each in references))


# For draw.smk and the targets


def items_to_draw():
    """Only those asked for, if any are, so that one figure needs no more than its own data."""
    every, asked = items_for(SETTINGS), set(map(Path, ASKED_FOR))
    own = [item for item in every if asked.intersection(in_figures(item.files))]
    return own if own and asked.isdisjoint(in_figures(REPORT)) else every


def code_of(items):
    modules = {Path(sys.modules[item.module].__file__) for item in items}
    captions = {PACKAGE / "report/templates" / item.caption_file for item in items}
    return summary_code("draw", *sorted(modules), *sorted(filter(Path.exists, captions)))


def files_of_step(step):
    """The main run's, without those of its variants."""
    jobs = {job: PLAN.jobs.series[job] for job in PLAN.jobs.main}
    datasets = sorted({job.dataset for job, series in jobs.items() if series.source})
    if step == "download":
        return [file for dataset in datasets for file in downloads_of(dataset)]
    if step == "prepare":
        return expand(rules.prepare.output, dataset=datasets)
    if step == "split":
        split, pattern = [job for job in jobs if jobs[job].splitting], rules.split.output[0]
        return [pattern.format(paper=jobs[job].splitting.paper, **job._asdict()) for job in split]
    return [output_of(job) for job in jobs if job.rule == step]


def folders_asked_for():
    def folder_of(target):
        if target in STEPS:
            pattern = getattr(rules, target).output[0]
            return Path(pattern.partition("{")[0])
        return FIGURES if Path(target).is_relative_to(FIGURES) else Path(target).parent

    folders = map(folder_of, ASKED_FOR or [FIGURES])
    return ", ".join(dict.fromkeys(str(folder.absolute()) for folder in folders))
