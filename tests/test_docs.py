"""The README and docs/ tell the truth: their examples run, and their numbers are the CSVs'."""

import pkgutil
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from tables import customers
from tiny_workflow import BIN, ROOT, write_data

import repass
from repass.pipeline.cli import main
from repass.solvers.losses import CLASSIFYING, REGRESSING
from repass.solvers.metrics import METRICS

PAGES = {
    page.name: (page, page.read_text("utf-8"))
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
FILE_NAME = re.compile(r"# (\S+\.(?:py|yaml))\n")  # an example to be saved starts with its name


def text(page):
    return " ".join(PAGES[page][1].split())


def blocks(language):
    found = [block for _, page in PAGES.values() for block in FENCE.findall(page)]
    return [code for kind, code in found if kind == language]


def commands():
    """The arguments to `repass` of each command in a block or in a sentence."""
    lines = "".join(blocks("sh")).splitlines()
    lines += [line for page in PAGES for line in re.findall(r"`(\./run[^`]*)`", text(page))]
    found = set()
    for line in lines:
        words = [
            word for word in shlex.split(line, comments=True) if not re.match("[A-Z_]+=", word)
        ]
        if words[0] == "repass" or words[1:2] in (["study"], ["advise"], ["predict"]):
            found.add(shlex.join(words[1:]))
        elif words[0] == "./run" and words[1:2] != ["test"]:
            found.add(shlex.join(["run", *words[1:]]))
    return sorted(found)


@pytest.fixture
def reader(tmp_path, monkeypatch):
    """The folder of someone who has saved every example, and has the data that they name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])
    Path("data").mkdir()
    for name in ["a9a", "a9a.t", "data/spam.txt"]:
        write_data(Path(name), seed=0)
    for name in ["customers.csv", "data/sales.csv", "my.csv"]:
        customers(200).to_csv(name)
    for code in blocks("python") + blocks("yaml"):
        if name := FILE_NAME.match(code):
            Path(name[1]).write_text(code, "utf-8")


OWN_A9A = """
datasets: {a9a: {files: [a9a]}}
lei2018: {datasets: []}
wang2016: {datasets: [a9a], repeats: 1, budgets: [100]}
robustness: {variants: []}
"""
SCRIPTS = [code for code in blocks("python") if not FILE_NAME.match(code)]


@pytest.mark.parametrize("code", SCRIPTS, ids=range(len(SCRIPTS)))
@pytest.mark.filterwarnings("error")
def test_a_python_example_prints_what_its_comments_say(code, reader, capsys):
    if "results/quick" in code:
        Path("small.yaml").write_text(OWN_A9A)
        command = [BIN / "repass", "run", "quick", "split", "--configfile", "small.yaml"]
        subprocess.run(command, check=True)
    exec(code, {})
    promised = re.findall(r"^print\(.*\)  # (.*)", code, re.MULTILINE)
    assert promised
    assert capsys.readouterr().out.splitlines() == promised


@pytest.mark.parametrize("name", [FILE_NAME.match(code)[1] for code in blocks("yaml")])
def test_a_yaml_example_is_accepted_and_changes_the_settings(name, reader):
    assert repass.load_settings("quick", name) != repass.load_settings("quick")


def test_the_outside_solver_learns_about_as_well_as_sdca(reader):
    small = {"wang2016": {"budgets": [2000], "c": [0.5], "samplings": ["iid"]}}
    settings = repass.load_settings("demo", "adagrad.yaml", small)
    data = repass.load_dataset("synthetic-dense", settings.datasets["synthetic-dense"])
    sdca, adagrad = (
        repass.measure_sweep(data, settings.sweep(solver), settings.seed, [0]).error.min()
        for solver in settings.wang2016.solvers
    )
    assert adagrad < sdca + 0.05 < 0.2  # a tenth of the labels are flipped


def test_the_file_format_example_is_read_as_described(tmp_path):
    (tmp_path / "rows").write_text(FENCE.search(PAGES["data.md"][1])[2], "utf-8")
    X, y = repass.read_libsvm(tmp_path / "rows")
    assert X.toarray().tolist() == [[0.5, 0, 2], [0, 1e-3, 0], [0, 0, 0]]
    assert y.tolist() == [1, -1, -1]


@pytest.mark.parametrize("command", commands())
def test_a_command_has_valid_options_targets_and_settings(command, reader, monkeypatch):
    """All but the work itself, which starts at the functions that are replaced."""
    started = []

    monkeypatch.setattr("snakemake.cli.args_to_api", lambda *given: not started.append(given))
    monkeypatch.setattr("repass.report.document.redraw", started.append)
    monkeypatch.setattr("repass.pipeline.advise._write", lambda *given: started.append(given))
    monkeypatch.setattr("repass.pipeline.predict.main", lambda *given: started.append(given) or 0)
    monkeypatch.setattr(sys, "argv", ["repass", *shlex.split(command)])
    with pytest.raises(SystemExit) as stopped:
        main()
    assert (stopped.value.code, len(started)) == (0, 1)


def anchors(page):
    prose = FENCE.sub("", page.read_text("utf-8"))
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    slugs = {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
    return slugs | set(re.findall(r'<a id="(.*?)"', prose))


@pytest.mark.parametrize("name", PAGES)
def test_relative_links_and_anchors_resolve(name):
    page, content = PAGES[name]
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", FENCE.sub("", content)):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
    assert name == "README.md" or f"(docs/{name})" in text("README.md")


@pytest.mark.parametrize("name", repass.__all__)
def test_every_name_argument_and_fitted_attribute_is_described(name):
    page = text("library.md") + text("worth.md") + text("own-data.md") + text("data.md")
    page += text("tables.md")
    assert re.search(rf"[`.]{name}[`(]", page)
    if hasattr(estimator := getattr(repass, name), "predict"):
        model = estimator(random_state=0).fit([[-1], [1]] * 5, [0, 1] * 5)
        assert [key for key in vars(model) if key[0] != "_" and f"`{key}`" not in page] == []


def test_every_loss_and_metric_is_named():
    assert all(f'`"{name}"`' in text("library.md") for name in CLASSIFYING | REGRESSING)
    assert all(f"`{name}`" in text("workflow.md") for name in CLASSIFYING | METRICS)


def csv(name):
    return pd.read_csv(ROOT / "figures" / name)


def test_the_stable_columns_and_solver_names_exist():
    page = text("stability.md")
    tables = re.findall(r"\| `(\S+\.csv)` \| (.*?) \|", page)
    names = re.findall(r"`((?:compiling|rows|solver|facts|weighting)\.\w+)`", page)
    assert tables and names
    for name, columns in tables:
        assert set(columns.split(", ")) <= set(csv(name))
    assert all(callable(pkgutil.resolve_name(f"repass.solvers.{name}")) for name in names)


def test_the_readmes_findings_are_those_of_the_csvs():
    with_findings = runpy.run_path(ROOT / "docs/readme_findings.py")["with_findings"]
    _, readme = PAGES["README.md"]
    assert with_findings(readme.replace("**Many", "**Few")) == readme
