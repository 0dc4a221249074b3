"""Imports point the way that data flows, and Snakemake's internals stay in one place."""

import re

import pytest
from tiny_workflow import ROOT

from repass.sources import with_imports

PACKAGE = ROOT / "src/repass"
STAGES = [
    "data",
    "solvers",
    "estimators",
    "experiments",
    "analysis",
    "claims",
    "report",
    "pipeline",
]


@pytest.mark.parametrize("stage", STAGES)
def test_no_stage_imports_a_later_one(stage):
    source = "".join(file.read_text("utf-8") for file in (PACKAGE / stage).rglob("*.py"))
    imported = set(re.findall(r"from repass\.(\w+)", source))
    assert imported and not imported & set(STAGES[STAGES.index(stage) + 1 :])


def test_only_the_engine_touches_snakemake():
    files = [*PACKAGE.rglob("*.py"), *ROOT.glob("workflow/*/*.[ps]*"), ROOT / "Snakefile"]
    internals = re.compile(r"(from|import) snakemake|workflow\.\w+_settings")
    users = {file.parent for file in files if internals.search(file.read_text("utf-8"))}
    assert users == {PACKAGE / "pipeline/engine"}


def test_an_outside_solvers_sources_include_its_packages(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "theirs").mkdir()
    files = {"solver.py": "import numpy, theirs.sub", "theirs/__init__.py": "", "theirs/sub.py": ""}
    for name, source in (files | {"theirs/unused.py": ""}).items():
        (tmp_path / name).write_text(source)
    assert with_imports(tmp_path / "solver.py") == {tmp_path / name for name in files}
