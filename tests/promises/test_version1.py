"""What the first release (8bc303b) offered and stored still works. version1/ holds its files."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
import yaml
from tiny_workflow import CURVES, FIGURES, Project, copy_tree

import repass
from repass.report.document import redraw
from repass.report.results import Results

STORED = Path(__file__).with_name("version1")
MEASUREMENTS = ["datasets.csv", "claims.csv", "lei2018/figure1.csv"] + [
    f"wang2016/{name}.csv" for name in ("curves", "optima", "targets", "figure5")
]


def test_its_config_still_means_the_same():
    def check(written, loaded):
        if isinstance(written, dict):
            for key, value in written.items():
                check(value, loaded[key])
        elif isinstance(written, list):
            for pair in zip(written, loaded, strict=True):
                check(*pair)
        else:
            assert type(loaded)(written) == loaded

    settings = repass.load_settings("demo", STORED / "config.yaml")
    check(yaml.safe_load((STORED / "config.yaml").read_bytes()), settings.model_dump())


@pytest.fixture
def study(tmp_path):
    shutil.unpack_archive(STORED / "study.tar.xz", tmp_path)
    return tmp_path / "repass-study/results/figures"


@pytest.mark.slow
def test_its_summaries_open_whole(study):
    for name in [*MEASUREMENTS, "advice.csv"]:
        raw, opened = pd.read_csv(study / name), Results(study).read(name)
        assert "'2024" in set(raw["dataset"]) and "2024" in set(opened["dataset"])
        numbers = raw.dropna(axis=1, how="all").select_dtypes("number")
        if "c" in numbers:  # a fraction, even where every value is 1
            numbers = numbers.astype({"c": float})
        if name == "advice.csv":  # the other columns now hold the advised setting
            numbers = numbers.filter(regex="budget|fresh_|gain|repeats")
            numbers = numbers.rename(columns=lambda key: key.replace("gain", "sweep_gain"))
        pd.testing.assert_frame_equal(opened[numbers.columns], numbers)
        assert set(opened) >= set(raw)
    redraw(study)
    assert "budget on 2024" in (study / "README.md").read_text("utf-8")
    assert (study / "wang2016/figure2.png").exists()
    assert "&#39;2024" not in (study / "report.html").read_text("utf-8")


@pytest.mark.slow
def test_a_study_in_its_folder_gives_the_same_measurements(study, tmp_path):
    before = {
        name: Results(study).read(name)[list(pd.read_csv(study / name))] for name in MEASUREMENTS
    }
    advice_columns = set(pd.read_csv(study / "advice.csv"))
    options = ["--budgets", "100", "200", "--repeats", "8", "--intercept", "-c1"]
    small = ["--configfile", STORED / "small.yaml"]
    assert "The report is" in Project(tmp_path).call("repass", "study", "2024", *options, *small)
    for name, frame in before.items():
        now = Results(study).read(name)
        now = now[~now["added_later"]].reset_index() if name == "claims.csv" else now
        pd.testing.assert_frame_equal(now[list(frame)], frame, rtol=1e-6)
    assert advice_columns <= set(pd.read_csv(study / "advice.csv"))
    assert set(pd.read_csv(study / CURVES, dtype=str)["dataset"]) == {"2024"}


@pytest.mark.slow
def test_its_recipe_for_a_solver_still_works(tmp_path):
    project = Project(tmp_path / "project", tree=copy_tree(tmp_path / "tree"))
    shutil.copy(STORED / "decaying.py", project.tree / "src/repass/solvers")
    project.configure("wang2016: {solvers: [decaying], grids: {decaying: {lambdas: [1e-4, 1e-2]}}}")
    assert "Does its grid need `steps`?" in project.refusal(CURVES)

    project.configure("wang2016: {grids: {decaying: {steps: [0.01, 0.1, 1]}}}")
    project.run(CURVES, "advice.csv")
    curves = pd.read_csv(project.folder / FIGURES / CURVES)
    assert set(curves["solver"]) == {"decaying"}
    assert curves["error"].max() < 0.3
    assert len(pd.read_csv(project.folder / FIGURES / "advice.csv")) == 2
