import functools
import hashlib
import json
import os
import re
import sys
from importlib.metadata import version
from pathlib import Path

from repass.errors import InputError
from repass.report.catalogue import items_for
from repass.settings import PAPERS, is_url, validated
from repass.sources import PACKAGE, source_digest

try:
    SETTINGS = validated(config)
except InputError as error:
    sys.exit(f"repass: {error}")

LEI, WANG, SEED = SETTINGS["lei2018"], SETTINGS["wang2016"], SETTINGS["seed"]
THEOREMS = SETTINGS["theorems"] if SETTINGS["synthetic"] else {}

OUT = Path("results", SETTINGS["out"])
FIGURES, LOGS = OUT / "figures", OUT / "logs"
SCRIPTS = Path(workflow.basedir, "workflow", "scripts")
CONDA = str(Path(workflow.basedir, "envs", "conda.yaml"))

# Every rule runs the script that its `job` names. `shell` starts faster than `script` or `run`.
RUN = '"$REPASS_PYTHON" "$REPASS_JOB" {params.job:q} {log:q} --in {input:q} --out {output:q}'
uses_conda = any(way.name == "CONDA" for way in workflow.deployment_settings.deployment_method)
os.environ["REPASS_PYTHON"] = "python" if uses_conda else sys.executable
os.environ["REPASS_JOB"] = str(SCRIPTS / "job.py")
os.environ["REPASS_PATH"] = str(PACKAGE.parent)


envvars:
    "REPASS_PYTHON",
    "REPASS_JOB",
    "REPASS_PATH",


COMPUTING = ("numpy", "scipy", "numba", "llvmlite", "scikit-learn")
PRESENTING = (*COMPUTING, "pandas", "matplotlib", "jinja2")


def slug(name):
    """A user's text as a file name that no other text shares."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,40}", name):
        return name
    digest = hashlib.sha256(name.encode()).hexdigest()[:8]
    return f"{re.sub('[^a-z0-9]+', '-', name.lower())[:40].strip('-')}-{digest}".lstrip("-")


SLUGS = {paper: [slug(name) for name in SETTINGS[paper]["datasets"]] for paper in PAPERS}
NAMES = {slug(name): name for paper in PAPERS for name in SETTINGS[paper]["datasets"]}


wildcard_constraints:
    paper="|".join(PAPERS),
    dataset=r"[a-z0-9_-]+",
    solver=r"\w+",
    theorem="|".join(SETTINGS["theorems"]),
    block=r"\d+",


@functools.cache
def code(script, modules, packages):
    files = [SCRIPTS / f"{script}.py", *(PACKAGE / module for module in modules)]
    return source_digest(*files), {package: version(package) for package in packages}


def job(script, modules=(), packages=COMPUTING, **settings):
    """All that a job depends on besides its input files, as the one text that Snakemake compares.

    That is its settings, the source of its script and of all that it imports (with any `modules`
    that it loads by name), and the versions of `packages`.
    """
    depends = {"script": script, "code": code(script, tuple(modules), packages)}
    return json.dumps({**depends, "settings": settings}, sort_keys=True)


def judging(script, wildcards, **settings):
    name = NAMES[wildcards.dataset]
    return job(script, [], PRESENTING, seed=SEED, name=name, margins=SETTINGS["claims"], **settings)


def pick(section, *keys):
    return {key: section[key] for key in keys}


def omit(section, *keys):
    return {key: value for key, value in section.items() if key not in keys}


def blocks(section):
    """Only whole blocks are computed, so that more repeats never redo the earlier ones."""
    return range(-(-section["repeats"] // section["block"]))


def span(section, wildcards):
    first = int(wildcards.block) * section["block"]
    return {"first": first, "stop": first + section["block"]}
