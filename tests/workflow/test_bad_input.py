"""Bad settings, arguments and data get a short message that names the cause."""

import bz2
import re

import pytest
from repass.pipeline.engine.start import run_workflow
from tiny_workflow import TINY, jobs_in, settings_after, starting

from repass.errors import InputError


@pytest.fixture
def settings_with(fresh, monkeypatch):
    monkeypatch.chdir(fresh.folder)
    return lambda changes: settings_after(TINY, changes)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("sead: 1", "sead: there is no such key"),
        ("wang2016: {figure5: {row: 1}}", "wang2016.figure5.row: there is no such key"),
        ("wang2016: 3", "wang2016: should hold keys"),
        ("lei2018: {datasets: [a9b]}", "lei2018.datasets: 'a9b' .* Did you mean a9a"),
        ("claims: {W3: {datasets: [covtyp]}}", "claims.W3.datasets: 'covtyp'"),
        ("wang2016: {solvers: [adam]}", "wang2016.solvers: 'adam'"),
        ("wang2016: {c: [0, 0.5]}", "wang2016.c: .* greater than 0"),
        ("wang2016: {c: [1.5]}", "wang2016.c: .* less than or equal to 1"),
        ("wang2016: {c: [0.5, 0.5]}", "wang2016.c: an item is listed twice"),
        ("wang2016: {budgets: [100, 1000]}", "wang2016.budgets: no sample fits 1000"),
        ("wang2016: {budgets: [1.5e0]}", "wang2016.budgets: .* integer"),
        ("wang2016: {repeats: yes}", "wang2016.repeats: .* a number"),
        ("wang2016: {grids: {sdca: {lambdas: [0]}}}", "wang2016.grids.sdca.lambdas: .* than 0"),
        ("wang2016: {grids: {sag: {lambdas: [.nan]}}}", "wang2016.grids.sag.lambdas: "),
        ("wang2016: {grids: {sag: {steps: []}}}", "wang2016.grids.sag.steps: sag needs"),
        ("wang2016: {grids: {svrg: {steps: []}}}", "wang2016.grids.svrg.steps: svrg needs"),
        ("wang2016: {grids: {sdca: {steps: [1]}}}", "wang2016.grids.sdca.steps: sdca takes no"),
        ("wang2016: {grids: {pegasos: {steps: [1]}}}", "wang2016.grids.pegasos.steps: .* no"),
        ("lei2018: {test_share: 1e-9}", "lei2018.test_share: .* cannot split"),
        ("theorems: {theorem10: {heights: [1]}}", "theorems.theorem10.heights: "),
        ("theorems: {geometry: {features: [2]}}", "theorems.geometry.features: "),
        ("out: ../figures", "out: .* plain folder name"),
        ("extra_datasets: {mine: {files: [lost.txt]}}", "dataset mine: lost.txt: No such file"),
    ],
)
def test_a_bad_setting_is_named(settings_with, changes, message):
    with pytest.raises(InputError, match=f"^{message}"):
        settings_with(changes)


def test_exponents_are_numbers(settings_with):
    wang = settings_with("wang2016: {budgets: [1e2], grids: {sag: {lambdas: [1e-4]}}}").wang2016
    assert repr((wang.budgets, wang.grids["sag"].lambdas)) == "([100], [0.0001])"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("figures/claims.csv", "figures/claims.csv is not in results/demo/"),
        ("results/full/figures/claims.csv", "is not in results/demo/"),
        ("-n quick", "the preset must come first"),
        ("--configfile lost.yaml", "lost.yaml: No such file"),
        ("--configfile mine.txt", "mine.txt should hold keys and values"),
        ("--configfile open.yaml", "open.yaml is not YAML"),
        ("--config seed", "name=value"),
        ("--config lei2018.passes=3", "write 'lei2018={passes: 3}'"),
        ("--config seed=x --config out=y", "seed: .* a number"),
        ("--cores many", "cores"),
        ("--corez 1", "has an option --corez"),
        ("--profile lost", "there is no profile lost"),
        ("--profile none --profile slurm", "cannot be combined"),
        ("publish", "only the full and gisette-1k runs publish"),
        ("--directory new --config seed=x", "seed: "),
        ("--directory mine.txt", "cannot write to mine.txt/results"),
    ],
)
def test_a_bad_argument_is_named(fresh, monkeypatch, arguments, message):
    monkeypatch.chdir(fresh.folder)
    (fresh.folder / "open.yaml").write_text("seed: [1")
    with pytest.raises(InputError, match=message):
        run_workflow("demo", arguments.split())
    assert len(list(fresh.folder.iterdir())) == 3  # it has written nothing


def test_the_command_refuses_before_any_job(fresh):
    preset = fresh.call("repass", "run", "quik", fails=True)
    assert "repass: 'quik' is neither a preset (full, gisette-1k, quick," in preset
    fresh.configure("wang2016: {repeat: 3}")
    setting = fresh.refusal()
    assert setting.endswith("wang2016.repeat: there is no such key. config.yaml lists them all.\n")
    assert len(preset.splitlines()) == len(setting.splitlines()) == 1
    assert {path.name for path in fresh.folder.iterdir()} == {"mine.txt", "tiny.yaml"}


def test_bad_files_stop_the_run_with_a_line_each(fresh):
    good = (fresh.folder / "mine.txt").read_bytes()
    files = {
        "nan.txt": (good + b"1 1:nan\n", "line 301"),
        "wide.txt": (good + b"1 2000000000:1\n", "line 301"),
        "three.txt": (good + b"7 1:1\n", "class"),
        "page.txt": (good + b"<html>\n", "HTML"),
    }
    for name, (content, _) in files.items():
        (fresh.folder / name).write_bytes(content)
        fresh.configure(f"extra_datasets: {{{name}: {{files: [{name}]}}}}")
    output = fresh.refusal("sweep", options=["--keep-going"])
    assert jobs_in(output) == starting(jobs_in(output), "prepare")
    for name, (_, cause) in files.items():
        assert re.search(f"^repass: {name}.*{cause}", output, re.MULTILINE)
    assert len(output.splitlines()) < 20


@pytest.mark.parametrize("content", [b"", bz2.compress(b"1 1:1\n" * 9)[:-9]], ids=["empty", "cut"])
def test_an_unreadable_file_is_refused_with_the_settings(fresh, settings_with, content):
    (fresh.folder / "bad.bz2").write_bytes(content)
    with pytest.raises(InputError, match=r"^bad\.bz2"):
        settings_with("extra_datasets: {mine: {files: [bad.bz2]}}")
