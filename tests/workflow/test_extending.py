"""A solver, a loss or a metric takes one file, and Python gets the pipeline's own numbers."""

import re
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from tiny_workflow import CURVES, FIGURES, ROOT, edit, starting

import repass
from repass.errors import InputError

SOLVER = """
from repass.solvers.compiling import kernel
from repass.solvers.facts import Facts
from repass.solvers.rows import add, dot
from repass.solvers.solver import Solver

from {helper} import damped


class Plain(Solver):
    facts = Facts("Plain <SGD>", tunes=("lambdas", "steps"), losses="smooth")

    def start(self):
        self.w = self.zeros(self.rows.features)

    def advance(self, order):
        _steps(self.rows, self.loss, order, self.steps, self.w)

    def weights(self):
        return self.w[:, : self.models].copy()


@kernel
def _steps(rows, loss, order, steps, w):
    for i in order:
        add(rows, i, w, -damped(steps[0]) * loss.slope(dot(rows, i, w), rows.y[i]))
"""
HELPER = "from repass.solvers.compiling import inlined\n@inlined\ndef damped(s): return 0.5 * s\n"
GRID = "wang2016: {solvers: [sdca, sag, plain], grids: {plain: {lambdas: [1], steps: [0.1]}}}"


def errors(project, solver):
    return pd.read_csv(project.folder / FIGURES / CURVES).query("solver == @solver")["error"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reference", "home", "helper"),
    [("my code/sweep.py:Plain", "my code", "job"), ("ours.sweep:Plain", "lib/ours", ".job")],
)
def test_an_outside_solver_reruns_its_own_jobs_alone(finished, reference, home, helper):
    home = finished.folder / home
    home.mkdir(parents=True)
    (home / "sweep.py").write_text(SOLVER.format(helper=helper))
    (home / "job.py").write_text(HELPER)
    finished.variables["PYTHONPATH"] = str(finished.folder / "lib")
    finished.configure(f'extra_solvers: {{plain: "{reference}"}}\n{GRID}')
    assert starting(finished.run(CURVES), "sweep", "prepare") == {"sweep mine plain 0"}
    assert errors(finished, "plain").max() < 0.3

    edit(home / "job.py", "0.5 * s", "-0.5 * s")
    planned = finished.plan()
    assert not starting(planned, "passes", "epochs", "prepare", "summarise lei2018")
    assert starting(finished.run(CURVES), "sweep") == {"sweep mine plain 0"}
    assert errors(finished, "plain").min() > 0.5


@pytest.mark.slow
def test_a_study_from_a_wheel_takes_an_outside_solver(fresh, tmp_path):
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
    ]
    subprocess.run([*pip, "--quiet", "--target", tmp_path / "site-packages", ROOT], check=True)
    fresh.variables["PYTHONPATH"] = str(tmp_path / "site-packages")
    (fresh.folder / "mine.py").write_text(SOLVER.format(helper="helper"))
    (fresh.folder / "helper.py").write_text(HELPER)
    (fresh.folder / "more.yaml").write_text(
        "extra_solvers: {plain: 'mine.py:Plain'}\n"
        "wang2016: {grids: {plain: {lambdas: [1], steps: [0.1]}}}"
    )
    shutil.copy(ROOT / "tests/promises/version1/small.yaml", fresh.folder)
    options = "--solvers plain --repeats 8 --budgets 200 -c1 --configfile small.yaml more.yaml"
    printed = fresh.call("repass", "study", "mine.txt", *options.split())
    workflow = fresh.call("python", "-c", "from repass.sources import ROOT; print(ROOT)")
    assert str(tmp_path / "site-packages") in workflow
    assert re.search(r"sweep/mine[^/]*/plain", printed)
    page = (fresh.folder / "repass-study/results/figures/report.html").read_text("utf-8")
    assert "Plain &lt;SGD&gt;" in page


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"extra_solvers": {"a": "mine.py"}}, "extra_solvers.a: should be file.py:Class"),
        ({"extra_solvers": {"a": "lost.py:A"}}, "lost.py cannot be loaded: FileNotFound"),
        ({"extra_solvers": {"a": "no.such:A"}}, "no.such cannot be loaded: ModuleNotFound"),
        ({"extra_solvers": {"a": "json:loads"}}, "json:loads: there is no subclass of Solver"),
        ({"extra_solvers": {"a": "repass.solvers.solver:Solver"}}, "does not define advance"),
        ({"extra_solvers": {"sag": "repass.solvers.sdca:SDCA"}}, "extra_solvers.sag: the name"),
        ({"wang2016": {"loss": "hinge"}}, "wang2016.loss: sag needs a smooth loss"),
        ({"wang2016": {"metric": "auc"}}, "wang2016.metric: 'auc' is not one of .*error"),
    ],
)
def test_a_bad_extension_is_refused_up_front(changes, message):
    with pytest.raises(InputError, match=message):
        repass.load_settings("demo", changes)


@pytest.mark.slow
def test_a_loss_and_a_metric_take_one_file_each(base, finished, source):
    with (source / "solvers/losses.py").open("a") as losses:
        losses.write("""
class Backwards(NamedTuple):
    curvature: float = 1.0
    def slope(self, a, y): return a + y
CLASSIFYING["backwards"] = Backwards()
""")
    with (source / "solvers/metrics.py").open("a") as metrics:
        metrics.write("""
METRICS["hits"] = Metric("share of hits", lambda *given: abs(1 - METRICS["error"].score(*given)))
""")
    finished.configure("wang2016: {solvers: [sag], grids: {sag: {lambdas: [1], steps: [0.1]}}}")
    finished.configure("wang2016: {loss: backwards}")
    finished.run(CURVES)
    backwards = errors(finished, "sag")
    assert backwards.min() > 0.6
    finished.configure("wang2016: {metric: hits}")
    finished.run(CURVES, "provenance.csv")
    np.testing.assert_allclose(errors(finished, "sag"), 1 - backwards, atol=1e-6)
    assert b"share of hits" in finished.read("provenance.csv")["provenance.csv"]


def test_python_gets_the_pipelines_numbers(base, monkeypatch):
    monkeypatch.chdir(base.folder)
    settings = repass.load_settings("demo", "tiny.yaml")
    data = repass.load_dataset("mine", settings.datasets["mine"])
    sweep = repass.measure_sweep(data, settings.sweep("sag"), settings.seed, repeats=[2])
    stored = np.load("results/demo/sweep/mine/sag/0.npz")["error"]
    assert np.array_equal(sweep.error[0], stored[2]) and not np.array_equal(stored[1], stored[2])
