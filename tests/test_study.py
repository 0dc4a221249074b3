"""`repass study`, from a user's files to the report."""

import bz2
import gzip
import html
import lzma
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from sklearn.datasets import dump_svmlight_file
from sklearn.pipeline import make_pipeline

import repass
from repass.pipeline import cli, study
from repass.settings.study import fitting_budgets

REPASS = Path(sys.executable).with_name("repass")
AWKWARD = "my data_50%&<b>$x$.txt"
SMALL = """
lei2018: {repeats: 2, block: 2, passes: 4}
wang2016:
  block: 20
  c: [0.25, 0.5, 0.9, 0.99, 1]
  samplings: [permutation]
  figure5: {rows: 100, block: 20, points_per_epoch: 4}
claims: {resamples: 50}
"""


def write_data(path, rows):
    """Off-centre classes, so that a lost intercept shows in the error."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(rows, 5)).round(3)
    y = (x.sum(axis=1) + rng.normal(size=rows) > 1.5).astype(int)
    dump_svmlight_file(x, y, str(path), zero_based=False)
    return x, y


@pytest.mark.slow
def test_an_estimator_with_the_best_setting_gives_the_stated_error(tmp_path):
    x, y = write_data(tmp_path / AWKWARD, 3000)
    (tmp_path / "small.yaml").write_text(SMALL)
    options = "--budgets 200 400 --repeats 20 --solvers sag --scale --intercept -c1"
    command = [REPASS, "study", AWKWARD, "--out", "my study", *options.split()]
    command += ["--configfile", "small.yaml"]
    printed = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")

    best = pd.read_csv(tmp_path / "my study/results/figures/advice.csv").to_dict("records")
    assert len(best) == 2
    for row in best:
        errors = []
        for seed in range(20):
            test, train = np.split(np.random.default_rng(seed).permutation(3000), [900])
            model = repass.SAGClassifier(
                loss="smoothed_hinge",
                alpha=row["lambda"],
                step=row["step"],
                max_samples=row["rows"],
                passes=row["budget"] / row["rows"],
                sampling=row["sampling"],
                average="tail" if row["output"] == "tail" else None,
                random_state=seed,
            )
            model = make_pipeline(repass.RangeScaler(), model).fit(x[train], y[train])
            errors.append(1 - model.score(x[test], y[test]))
        luck = row["error_high"] - row["error"] + 2 * np.std(errors) / 20**0.5  # of both means
        assert np.mean(errors) == pytest.approx(row["error"], abs=luck)

    assert re.search(r"averaged SGD: 64 passes over (128|256|512) rows are worth", printed)
    page = Path(re.search(r"The report is (.*)", printed)[1])
    assert page.is_relative_to(tmp_path / "my study")
    assert f"majority class gives {y.mean():.2%}" in page.read_text("utf-8")
    assert AWKWARD not in page.read_text("utf-8")
    assert AWKWARD in html.unescape(page.read_text("utf-8"))


@pytest.fixture
def settings_for(tmp_path, monkeypatch):
    """The settings that a command line would hand to the workflow."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("snakemake.cli.args_to_api", lambda *_: True)
    write_data(tmp_path / "data", 100)

    def settings_for(*arguments):
        monkeypatch.setattr(sys, "argv", ["repass", "study", *arguments])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        if stopped.value.code:
            raise stopped.value
        return yaml.safe_load(Path("repass-study/results/study.yaml").read_bytes())

    return settings_for


def test_compressed_files_are_pooled_even_behind_a_link(settings_for):
    names = ["a.gz", "b.bz2", "c.xz"]
    for name, module in zip(names, (gzip, bz2, lzma), strict=True):
        Path(name[0]).write_bytes(module.compress(Path("data").read_bytes()))
        Path(name).symlink_to(name[0])
    settings = settings_for(*names, "--scale")
    entry = settings["extra_datasets"]["a.gz + b.bz2 + c.xz"]
    assert repass.read_libsvm(*entry["files"])[0].shape == (300, 5)
    assert (entry["scale"], entry["intercept"]) == (True, False)
    assert settings["wang2016"]["budgets"] == [200]  # of 210 training rows
    assert settings["reuse"]["rows"] == []  # since only 70 of those are distinct


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing", "missing: "),
        ("csv", "csv, line 1: .*--target COLUMN"),
        ("three", "three: found 3 classes .*--positive LABEL"),
        ("csv --target y", "csv: there is no column 'y'"),
        ("three --positive 1", "a study needs at least 10 rows"),
        ("pipe", "pipe: this is a folder, a pipe"),
        ("data --metric auc", "--metric: 'auc' is not one of"),
        ("data --repeats 1000000000 -n", "--repeats: .* to 100,000"),
        ("data --config seed=x", "seed: "),
        ("data --budgets 71", "--budgets: .* data has 70"),
        ("data --budgets 0 40", "--budgets: .* from 1"),
        ("data --repeats 0", "--repeats: .* from 1"),
        ("data --solvers adam", "--solvers: 'adam' is not one of .*sdca"),
        ("data --out data", ".*data/results: Not a directory"),
    ],
)
def test_bad_input_is_refused_by_name(settings_for, arguments, message):
    os.mkfifo("pipe")
    Path("csv").write_text("a,b,c\n1,2,3\n")
    Path("three").write_text("1 1:1\n2 1:2\n3 1:3\n")
    with pytest.raises(SystemExit, match=f"^repass: {message}"):
        settings_for(*arguments.split())
    assert not Path("repass-study").exists()


@pytest.mark.parametrize("pool", [1, 39, 40, 399, 400, 4962, 31999, 32000, 10**7])
def test_budgets_double_up_to_most_of_the_pool(pool):
    standard = [1000, 2000, 4000, 8000, 16000, 32000]
    budgets = fitting_budgets(pool, standard)
    assert min(pool, 32000) / 2 < budgets[-1] <= pool
    assert budgets == [budgets[0] * 2**k for k in range(len(budgets))]
    assert pool < 40 or budgets[0] % 40 == 0  # every multiple of c = 0.025 is a whole sample


def test_a_dataset_is_named_after_its_files():
    assert study.name_of([Path("x/a9a"), Path("a9a.t")]) == "a9a + a9a.t"
    assert study.name_of([Path(f"part{k}") for k in range(10)]) == "part0 + 9 more"
    assert study.name_of([Path(os.fsdecode(b"caf\xe9"))]) == "caf\N{REPLACEMENT CHARACTER}"
