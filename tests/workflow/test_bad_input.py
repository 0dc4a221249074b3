"""Bad settings, arguments and data get a short message that names the cause."""

import bz2
import re

import pytest
from tiny_workflow import TINY, settings_after

from repass.errors import InputError
from repass.pipeline.launch import Command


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
        ("wang2016: {grids: {sdca: {steps: [1]}}}", "wang2016.grids.sdca.steps: sdca takes no"),
        ("lei2018: {test_share: 1e-9}", "lei2018.test_share: .* cannot split"),
        ("theorems: {theorem10: {heights: [1]}}", "theorems.theorem10: .* heights"),
        ("theorems: {geometry: {features: [2]}}", "theorems.geometry: .* features"),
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
        ("wang2016/figur2", "makes no 'wang2016/figur2'. The nearest names are wang2016/figure2,"),
        ("figure2", "The nearest names are wang2016/figure2."),
        ("results/full/figures/claims.csv", "The nearest names are claims.csv."),
        ("quik", "The nearest names are quick"),
        ("-n quick", "the preset must come first"),
        ("--configfile lost.yaml", "lost.yaml: No such file"),
        ("--configfile mine.txt", "mine.txt should hold keys and values"),
        ("--configfile open.yaml", "open.yaml cannot be read as YAML"),
        ("--config seed", "name=value"),
        ("--config lei2018.passes=3", "write 'lei2018={passes: 3}'"),
        ("--config seed=x --config out=y", "seed: .* a number"),
    ],
)
def test_a_bad_argument_is_named(fresh, monkeypatch, arguments, message):
    monkeypatch.chdir(fresh.folder)
    (fresh.folder / "open.yaml").write_text("seed: [1")
    with pytest.raises(InputError, match=message):
        Command(arguments.split()).run("demo")
    assert len(list(fresh.folder.iterdir())) == 3  # it has written nothing


def test_the_command_refuses_before_any_job(fresh):
    fresh.configure("wang2016: {repeat: 3}")
    setting = fresh.refusal()
    assert setting.endswith("wang2016.repeat: there is no such key. config.yaml lists them all.\n")
    assert len(setting.splitlines()) == 1
    assert {path.name for path in fresh.folder.iterdir()} == {"mine.txt", "tiny.yaml"}


def test_bad_files_stop_the_run_with_a_line_each(fresh):
    good = (fresh.folder / "mine.txt").read_bytes()
    files = {
        "nan.txt": (good + b"1 1:nan\n", "line 301"),
        "three.txt": (good + b"7 1:1\n", "class"),
    }
    for name, (content, _) in files.items():
        (fresh.folder / name).write_bytes(content)
        fresh.configure(f"extra_datasets: {{{name}: {{files: [{name}]}}}}")
    output = fresh.refusal("prepare", options=["--keep-going"])
    for name, (_, cause) in files.items():
        assert re.search(f"^repass: {name}.*{cause}", output, re.MULTILINE)
    assert len(output.splitlines()) < 20


@pytest.mark.parametrize("content", [b"", bz2.compress(b"1 1:1\n" * 9)[:-9]], ids=["empty", "cut"])
def test_an_unreadable_file_is_refused_with_the_settings(fresh, settings_with, content):
    (fresh.folder / "bad.bz2").write_bytes(content)
    with pytest.raises(InputError, match=r"^bad\.bz2"):
        settings_with("extra_datasets: {mine: {files: [bad.bz2]}}")


@pytest.mark.slow
def test_a_failure_names_a_log_that_exists_from_another_folder(fresh):
    (fresh.folder / "broken.py").write_text(
        "from repass.solvers.sdca import SDCA\n"
        "class Broken(SDCA):\n"
        "    def start(self): raise KeyError('oops')\n"
    )
    (fresh.folder / "broken.yaml").write_text(
        "{extra_solvers: {b: 'broken.py:Broken'}, wang2016: {grids: {b: {lambdas: [1]}}}}"
    )
    arguments = "study mine.txt --solvers b --out deep/down sweep --configfile broken.yaml"
    output = fresh.call("repass", *arguments.split(), fails=True)
    log = re.search(r"repass: KeyError\('oops'\). See (.*)", output)[1]
    assert "broken.py" in (fresh.folder / log).read_text()
