"""Running the real workflow on a tiny configuration, as a user would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import yaml
from snakemake.utils import update_config

from repass.settings.checks import load_settings

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent
FIGURES = Path("results/demo/figures")

TINY = """
synthetic: false
extra_datasets: {mine: {files: [mine.txt]}}
lei2018: {datasets: [], repeats: 2, block: 2, passes: 4}
wang2016:
  datasets: []
  repeats: 4
  block: 4
  budgets: [100, 200]
  c: [0.25, 0.5, 1]
  solvers: [sdca, sag]
  figure5: {rows: 100, repeats: 4, block: 4, points_per_epoch: 4}
claims: {resamples: 50}
robustness: {variants: []}
reuse: {rows: []}
beyond: {more_solvers: [], decomposition: {repeats: 2, work: 1e6}}
"""
CURVES, CLAIMS = "wang2016/curves.csv", "claims.csv"
MEASURED = ("lei2018/figure1.csv", CURVES, "wang2016/figure5.csv")


def write_data(path, seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=(300, 5)).round(3)
    y = np.where(x.sum(axis=1) + rng.normal(size=300) > 0, 1, -1)
    pairs = [" ".join(f"{j}:{value}" for j, value in enumerate(row, 1)) for row in x]
    path.write_text("".join(f"{label} {row}\n" for label, row in zip(y, pairs, strict=True)))


def settings_after(*overrides):
    """The default settings, with each YAML text laid over them in turn."""
    return load_settings("full", *map(yaml.safe_load, overrides))


def configure(path, changes):
    settings = yaml.safe_load(path.read_bytes())
    update_config(settings, yaml.safe_load(changes))
    path.write_text(yaml.safe_dump(settings))


def edit(path, old, new):
    assert path.read_text("utf-8").count(old) == 1
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def copy_tree(folder):
    """The product's files, with the kernels that are compiled so far."""
    for name in ("src", "workflow", "envs"):
        shutil.copytree(ROOT / name, folder / name, symlinks=True)
    shutil.copy2(ROOT / "config.yaml", folder)
    return folder


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def jobs_in(output):
    """The jobs that a run started or a dry run listed."""
    found = re.findall(r"^(?:\S+ \[\d+/[^]]+\]|Job \d+:) (.*)", output, re.MULTILINE)
    return set(map(in_short, found))


def in_short(job):
    """So "sweep: results/demo/sweep/mine/sag/0.npz" becomes "sweep mine sag 0"."""
    rule, _, file = job.partition(": results/")
    if rule == "download":
        return f"download {Path(file).name}"
    parts = Path(file).with_suffix("").parts[2:] if file else []
    rule += "@" * ("@" in file)  # a variant's
    return " ".join([rule, *parts]) if file.endswith(".npz") or rule == "summarise" else rule


def starting(jobs, *words):
    return {job for job in jobs if job.startswith(words)}


class Project:
    """A user's folder: mine.txt and tiny.yaml, and whatever runs leave there."""

    def __init__(self, folder, tree=ROOT):
        self.folder, self.tree, self.variables = folder, tree, {}
        if not folder.exists():
            folder.mkdir()
            write_data(folder / "mine.txt", seed=0)
            (folder / "tiny.yaml").write_text(TINY)

    def copy(self, folder, results=True):
        skipped = [] if results else ["results", ".snakemake"]
        shutil.copytree(self.folder, folder, ignore=shutil.ignore_patterns(*skipped))
        return Project(folder, self.tree)

    def configure(self, changes):
        configure(self.folder / "tiny.yaml", changes)

    def spawn(self, program, *arguments):
        inherited = {name: value for name, value in os.environ.items() if name != "LIBSVM_MIRROR"}
        ours = {"PYTHONPATH": str(self.tree / "src"), "no_proxy": "127.0.0.1"}
        return subprocess.Popen(
            [BIN / program, *arguments],
            cwd=self.folder,
            env=inherited | ours | self.variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
        )

    def call(self, program, *arguments, fails=False):
        process = self.spawn(program, *arguments)
        output = process.communicate()[0]
        assert (process.returncode != 0) == fails, output
        assert "Traceback" not in output, output
        return output

    def command(self, *targets, options=()):
        return "repass", "run", "demo", *targets, "-c1", *options, "--configfile", "tiny.yaml"

    def run(self, *targets, options=()):
        return jobs_in(self.call(*self.command(*targets, options=options)))

    def plan(self, *targets):
        return self.run(*targets, options=["--dry-run"])

    def refusal(self, *targets, options=()):
        return self.call(*self.command(*targets, options=options), fails=True)

    def read(self, *names):
        return {name: (self.folder / FIGURES / name).read_bytes() for name in names}
