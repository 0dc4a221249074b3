"""Imports go one way."""

import re

import pytest
from tiny_workflow import ROOT

from repass.sources import with_imports

PACKAGE = ROOT / "src/repass"
LAYERS = [
    "plans", "data", "solvers", "estimators", "learning", "experiments", "analysis", "valuation",
    "advice", "claims", "settings", "report", "pipeline",
]  # fmt: skip


def packages_imported_by(files):
    source = "".join(file.read_text("utf-8") for file in files)
    return set(re.findall(r"(?:from|import) repass(?:\.| import )(\w+)", source)) & set(LAYERS)


def test_every_package_is_a_layer_and_the_loose_modules_need_none():
    assert {file.parent.name for file in PACKAGE.glob("*/__init__.py")} == set(LAYERS)
    assert not packages_imported_by(PACKAGE.glob("*.py"))


@pytest.mark.parametrize("layer", LAYERS)
def test_no_layer_imports_a_later_one(layer):
    later = LAYERS[LAYERS.index(layer) + 1 :]
    assert packages_imported_by((PACKAGE / layer).rglob("*.py")).isdisjoint(later)


def test_an_outside_solvers_sources_include_its_packages(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "theirs").mkdir()
    files = {"solver.py": "import numpy, theirs.sub", "theirs/__init__.py": "", "theirs/sub.py": ""}
    for name, source in (files | {"theirs/unused.py": ""}).items():
        (tmp_path / name).write_text(source)
    assert with_imports(tmp_path / "solver.py") == {tmp_path / name for name in files}
