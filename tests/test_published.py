"""The committed figures/ is what this code makes: all the drawing, and a sample of the numbers."""

import shutil
import subprocess
from importlib.metadata import version

import pandas as pd
import pytest
import yaml
from tiny_workflow import BIN, ROOT, contents

from repass.report.results import Results
from repass.settings.checks import load_settings
from repass.settings.record import record
from repass.summaries import read_summary

FIGURES = ROOT / "figures"
REPASS = BIN / "repass"
PRESET = "gisette-1k"  # the run that figures/ holds

# Few cells, each with all its repeats. No cell's result depends on which others are run.
CELLS = {
    "out": "cells",
    "synthetic": False,
    "lei2018": {"datasets": ["splice"], "block": 12},
    "wang2016": {
        "datasets": ["svmguide1"],
        "budgets": [1000],
        "samplings": ["permutation"],
        "block": 500,
        "figure5": {"block": 500},
    },
}
KEYS = {
    "lei2018/figure1.csv": ["dataset", "theta", "t"],
    "wang2016/curves.csv": ["dataset", "solver", "sampling", "budget", "c"],
    "wang2016/optima.csv": ["dataset", "solver", "sampling", "budget"],
    "claims.csv": ["claim", "dataset", "case"],
    "wang2016/figure5.csv": ["dataset", "sampling", "lambda", "epochs"],
}
BEYOND = CELLS | {
    "wang2016": {
        "datasets": ["svmguide1"],
        "budgets": [4000],
        "samplings": ["permutation"],
        "solvers": ["pegasos", "sdca"],
        "repeats": 100,
        "block": 100,
        "figure5": {"block": 500},
    },
    "reuse": {"without": ["splice"], "more_datasets": []},
    "robustness": {"variants": ["intercept", "error-rate"]},
}
BEYOND_KEYS = {
    "beyond/averaging.csv": ["dataset", "solver", "sampling", "output", "budget", "c"],
    "beyond/decomposition.csv": ["dataset", "solver", "output", "c"],
    "beyond/reuse.csv": ["dataset", "solver", "output", "rows", "passes"],
    "beyond/variants.csv": ["variant", "claim", "dataset", "case"],
    "beyond/controls.csv": ["claim", "dataset", "case"],
}


@pytest.mark.slow
def test_redraw_makes_the_committed_files(tmp_path):
    drawn = shutil.ignore_patterns("*.pdf", "*.png", "*.md", "*.tex", "*.html", "table*")
    shutil.copytree(FIGURES, tmp_path / "figures", ignore=drawn)
    subprocess.run([REPASS, "run", "redraw"], cwd=tmp_path, check=True)

    committed, made = contents(FIGURES), contents(tmp_path / "figures")
    assert made.keys() == committed.keys()
    differing = [name for name in made if made[name] != committed[name]]
    if version("matplotlib") != Results(FIGURES).packages["matplotlib"]:
        differing = [name for name in differing if not name.endswith((".pdf", ".png", ".html"))]
    assert differing == []


def test_the_committed_run_has_its_presets_settings():
    recorded, expected = Results(FIGURES).settings, load_settings(PRESET)
    assert record(recorded) == record(expected)


def recomputed(folder, settings, keys):
    """Each summary as made now, and as committed, by the columns that name a row."""
    (folder / "cells.yaml").write_text(yaml.safe_dump(settings))
    targets = {name: f"results/cells/figures/{name}" for name in keys}
    command = [REPASS, "run", PRESET, *targets.values(), "-c1", "--configfile", "cells.yaml"]
    subprocess.run(command, cwd=folder, check=True)
    for name, target in targets.items():
        pair = read_summary(folder / target), read_summary(FIGURES / name)
        yield name, *(frame.set_index(keys[name]) for frame in pair)


def assert_same(name, made, committed):
    # These depend on the other cells.
    made = made.drop(columns=["in_figure2", "claim_verdict", "overall_verdict"], errors="ignore")
    assert len(made) >= 4
    swept = name.endswith(("curves.csv", "optima.csv", "averaging.csv"))
    for column, values in made.items():
        scored = swept and column.endswith(("error", "stderr"))  # in float32
        limits = {"rtol": 1e-6, "atol": 1e-5 if scored else 1e-12}
        expected = committed.loc[made.index, column]
        pd.testing.assert_series_equal(values, expected, check_dtype=False, **limits)


def test_cells_recomputed_from_the_raw_data_match(mirror, tmp_path):
    for name, made, committed in recomputed(tmp_path, CELLS, KEYS):
        own = made.loc[["L1", "L2", "L3", "W9", "W11"]] if name == "claims.csv" else made
        assert_same(name, own, committed)


def test_a_part_of_each_study_beyond_the_papers_matches(mirror, tmp_path):
    for name, made, committed in recomputed(tmp_path, BEYOND, BEYOND_KEYS):
        if "claim" in made.index.names:  # those that need no other budget, solver or sampling
            made = made.query("claim in ['L1', 'L2', 'L3', 'W9', 'W11', 'W12'] and repeats > 0")
        if name == "beyond/reuse.csv":  # the best learner needs every solver
            made = made.query("output != 'best'")
        assert_same(name, made, committed)
