"""A run or a study removes or replaces only what repass wrote, whatever the names."""

import os
import shutil

import pandas as pd
import pytest
from tables import customers
from tiny_workflow import FIGURES, contents


def test_a_run_keeps_users_files_and_removes_the_figures_of_a_dropped_solver(base, finished):
    own = {"notes.csv": b"a", "wang2016/figure99.png": b"b", "beyond/draft.tex": b"c"}
    for name, content in own.items():
        (finished.folder / FIGURES / name).write_bytes(content)
    finished.configure("wang2016: {solvers: [sdca]}")
    assert finished.run("provenance") == {"provenance"}
    assert finished.read(*own) == own
    gone = contents(base.folder / FIGURES).keys() - contents(finished.folder / FIGURES).keys()
    stems = {name.removeprefix("wang2016/").partition(".")[0] for name in gone}
    assert stems == {"figure4", "table3", "table_sag_permutation"}


def test_a_file_in_the_way_stops_the_run_even_if_an_earlier_run_could_have_made_it(fresh):
    fresh.run("provenance")
    (fresh.folder / FIGURES / "README.md").write_text("mine")
    assert "README.md, which repass did not write" in fresh.refusal()
    assert fresh.read("README.md") == {"README.md": b"mine"}


def test_a_study_keeps_a_users_file_with_the_name_of_its_settings(fresh):
    (fresh.folder / "results").mkdir()
    (fresh.folder / "results/study.yaml").write_text("seed: 1")
    assert "did not write" in fresh.call("repass", "study", "mine.txt", "--out", ".", fails=True)
    assert (fresh.folder / "results/study.yaml").read_text() == "seed: 1"


@pytest.mark.slow
def test_a_study_keeps_its_input_and_writes_no_formula(fresh):
    figures = fresh.folder / "results/figures"
    (figures / "beyond").mkdir(parents=True)
    customers(200).to_csv(figures / "=1+1.csv", index=False)
    (figures / "beyond/draft.tex").write_text("mine")
    before = contents(figures)
    options = "--target status --out . --repeats 4 --solvers sdca --configfile small.yaml"
    (fresh.folder / "small.yaml").write_text("lei2018: {repeats: 2, block: 2, passes: 4}")
    printed = fresh.call("repass", "study", "results/figures/=1+1.csv", *options.split())
    assert "The report is" in printed
    assert before.items() < contents(figures).items()
    for file in set(figures.rglob("*.csv")) - {figures / "=1+1.csv"}:
        cells = pd.read_csv(file, header=None, dtype=str).stack().dropna()
        assert not cells.str.startswith("=").any(), file


@pytest.mark.slow
def test_a_study_takes_awkward_names_and_does_not_replace_another(fresh):
    name = "run_{a} '$HOME\" <logs>\\.svm" + os.fsdecode(b"\xe9")
    shutil.copy(fresh.folder / "mine.txt", fresh.folder / name)
    fresh.call("repass", "study", name, "--repeats", "2", "datasets", "provenance")
    first = contents(fresh.folder / "repass-study/results")
    assert b"run_{a} '$HOME" in first["figures/datasets.csv"]
    assert "Give --out" in fresh.call("repass", "study", "mine.txt", fails=True)
    assert contents(fresh.folder / "repass-study/results") == first
