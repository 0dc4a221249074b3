import json
import os
import sys
from importlib.metadata import version
from pathlib import Path

from repass.data.location import DOWNLOADS, location, slug
from repass.settings.record import record
from repass.plans.wang2016 import Cells
from repass.settings.model import PAPERS
from repass.report.catalogue import items_for
from repass.pipeline.jobs import PRESENTING, blocks, job, named, preparing, repeats_in
from repass.pipeline.planning import Plan, files_of
from repass.solvers.finding import home_of
from repass.sources import PACKAGE, ROOT

SETTINGS = session.settings
LEI, WANG, SEED = SETTINGS.lei2018, SETTINGS.wang2016, SETTINGS.seed
SECTIONS = {paper: getattr(SETTINGS, paper) for paper in PAPERS}
THEOREMS = dict(SETTINGS.theorems) if SETTINGS.synthetic else {}
AVERAGED, DECOMPOSED = SETTINGS.averaged_repeats, SETTINGS.decomposed_solvers
SLUGS = {paper: list(map(slug, SECTIONS[paper].datasets)) for paper in PAPERS}
NAMES = {slug(name): name for paper in PAPERS for name in SECTIONS[paper].datasets}

OUT = Path("results", SETTINGS.out)
FIGURES, PARTS, LOGS = OUT / "figures", OUT / "parts", OUT / "logs"
PLAN = Plan(SETTINGS, OUT)  # of the variants and controls

os.environ["REPASS_PYTHON"] = "python" if session.uses_conda else sys.executable
os.environ["REPASS_JOB"] = str(PACKAGE / "pipeline" / "job.py")


envvars:
    "REPASS_PYTHON",
    "REPASS_JOB",


def one_of(names):
    return "|".join(names) or "none"


wildcard_constraints:
    paper="|".join(PAPERS),
    dataset=one_of(NAMES),
    solver=one_of(WANG.grids),
    theorem=one_of(THEOREMS),
    block=r"\d+",


def source(wildcards):
    return SETTINGS.datasets[NAMES[wildcards.dataset]]


def measuring(script, section, wildcards, loads=(), **settings):
    settings = {"plan": section, "repeats": repeats_in(section, wildcards.block), **settings}
    return job(script, loads, seed=SEED, **settings)


def proving(wildcards):
    name = wildcards.theorem
    experiment = [PACKAGE / f"experiments/{name}.py"]
    return measuring("theorem", THEOREMS[name], wildcards, experiment, name=name)


def sweeping(plan, section, wildcards):
    return measuring("sweep", section, wildcards, [Path(home_of(plan.solver).__file__)], plan=plan)


def averaged_blocks(solvers):
    every = {"solver": solvers, "block": blocks(AVERAGED)}
    return expand(rules.averaging.output, allow_missing=True, **every)


def judging(script, claims=SETTINGS.claims, **settings):
    return job(script, CLAIMS, PRESENTING, claims=claims, seed=SEED, **settings)


def curves_of(kind, section, wildcards):
    name = NAMES[wildcards.dataset]
    return judging("summarise_curves", kind=kind, name=name, repeats=section.repeats)


def sources(*items):
    return sorted({FIGURES / name for item in items for name in ("provenance.csv", *item.sources)})


def drawing(*items):
    modules = {item.name: item.module for item in items}
    files = sorted({Path(sys.modules[module].__file__) for module in modules.values()})
    worded = {item.words for item in items if not (item.is_figure or item.caption)}
    files += [PACKAGE / "report/templates" / name for name in sorted(worded)]
    return job("draw", files, PRESENTING, folder=str(FIGURES), modules=modules)


def data_of(series):
    return {"data": PLAN.prepared(*series.data)} if series.data else {}


def judging_variant(wildcards):
    name = wildcards.variant
    own = PLAN.settings[name]
    told = {"variant": name, "simultaneous": own.robustness.simultaneous, "seed": own.seed}
    evidence = PLAN.variants[name]
    return job("judge_apart", CLAIMS, PRESENTING, claims=own.claims, evidence=evidence, **told)


def downloads_of(source):
    return [location(file) for file in source.files if file.is_url]


def shown_control(wildcards):
    """Theorem 3's figure shows its control."""
    return PLAN.controls.get("L4", []) if wildcards.theorem == "theorem3" else []
