"""Presets, targets, and who may write to figures/."""

import subprocess

import pytest
from tiny_workflow import BIN, FIGURES, contents, jobs_in, starting

from repass.pipeline.launch import Command
from repass.pipeline.session import publishes
from repass.settings.checks import load_settings


def test_settings_merge_from_config_to_preset_to_files_to_options(fresh):
    (fresh.folder / "a.yaml").write_text("{seed: 1, wang2016: {repeats: 3, block: 2}}")
    (fresh.folder / "b.yaml").write_text("wang2016: {repeats: 5, grids: {sdca: {lambdas: [1e-4]}}}")
    options = "--configfile a.yaml --config seed=7 --configfile b.yaml".split()  # noqa: SIM905
    fresh.call("repass", "run", "demo", "provenance", *options)
    recorded = fresh.read("provenance.csv")["provenance.csv"].decode().splitlines()
    assert set(recorded) > {
        "settings,wang2016.test_share,0.3",
        "settings,lei2018.passes,256",
        "settings,wang2016.repeats,5",
        "settings,wang2016.grids.sdca.lambdas,[0.0001]",
        "settings,seed,7",
    }
    assert "settings,wang2016.grids.pegasos.lambdas,[0.0001]" not in recorded  # a YAML alias


@pytest.mark.slow
def test_the_full_run_fetches_everything_and_publishes(fresh):
    planned = jobs_in(fresh.call("repass", "run", "--dry-run"))
    assert {"copy the results to figures/", "download gisette_scale.bz2"} < planned


def test_only_the_unmodified_full_runs_publish():
    assert publishes(load_settings("full")) and publishes(load_settings("gisette-1k"))
    assert not publishes(load_settings("quick"))
    assert not publishes(load_settings("full", {"seed": 1}))


def test_one_figure_is_made_by_its_short_name(base, fresh):
    output = fresh.call(*fresh.command("wang2016/figure5"))
    assert output.splitlines()[-1] == str(FIGURES / "wang2016/figure5.png")
    assert not starting(jobs_in(output), "sweep", "passes", "averaging")
    drawn = {name for name in contents(fresh.folder / FIGURES) if not name.endswith(".csv")}
    assert drawn == {"wang2016/figure5.pdf", "wang2016/figure5.png"}
    assert fresh.read(*drawn) == base.read(*drawn)


def test_papers_leaves_out_our_own_studies(fresh):
    planned = fresh.plan("papers")
    assert planned > {"draw lei2018", "draw wang2016", "judge"}
    assert not starting(planned, "averaging", "decompose", "draw beyond", "article")


def test_a_whole_run_goes_from_the_data_to_the_papers_and_then_to_our_studies(base):
    lines = (base.folder / "output.txt").read_text("utf-8").splitlines()
    steps = ["prepare:", "split:", "sweep:", "draw wang2016", "averaging:"]
    places = [next(at for at, line in enumerate(lines) if step in line) for step in steps]
    assert places == sorted(places)
    assert " left] " in lines[places[-1]]


@pytest.mark.slow
def test_snakemake_writes_its_own_report(finished):
    finished.run(options=["--report", "workflow.html"])
    assert "wang2016/figure2" in (finished.folder / "workflow.html").read_text("utf-8")


def test_the_graph_of_one_figure_can_be_piped(fresh):
    command = [BIN / "repass", *fresh.command("wang2016/figure5", options=["--dag"])[1:]]
    graph = subprocess.check_output(command, cwd=fresh.folder, text=True).strip()
    assert graph.startswith("digraph") and graph.endswith("}")


def test_a_profile_gives_options(fresh):
    (fresh.folder / "lab").mkdir()
    (fresh.folder / "lab/profile.yaml").write_text("cores: 1\ndry-run: true")
    arguments = "run demo prepare --profile lab --configfile tiny.yaml"
    assert jobs_in(fresh.call("repass", *arguments.split())) == {
        "prepare mine",
        "finish the step prepare",
    }
    assert not list(fresh.folder.rglob("*.npz"))


@pytest.mark.parametrize(
    ("profile", "options", "seed"),
    [
        ("config: [seed=5]", "", 5),
        ("config: [seed=5]", "--config seed=7", 7),
        ("configfile: [six.yaml]", "", 6),
        ("configfile: six.yaml", "--config seed=7", 7),
        ("configfile: six.yaml", "--configfile eight.yaml", 8),
    ],
)
def test_a_profile_gives_settings_and_the_command_line_beats_it(
    tmp_path, monkeypatch, profile, options, seed
):
    monkeypatch.chdir(tmp_path)
    for name, text in {"profile": profile, "six": "seed: 6", "eight": "seed: 8"}.items():
        (tmp_path / f"{name}.yaml").write_text(text)
    assert int(Command(["--profile", ".", *options.split()]).overlay["seed"]) == seed


def test_short_options_combine(fresh):
    assert "prepare mine" in fresh.run("prepare", options=["-np"])
    assert not list(fresh.folder.rglob("*.npz"))


def test_a_step_says_where_its_files_are(fresh):
    said = fresh.call(*fresh.command("split")).splitlines()[-1]
    assert said == f"Done. The results are in {fresh.folder}/results/demo/splits"


def test_a_path_that_names_no_job_is_refused(fresh):
    assert "has no job for" in fresh.refusal("results/demo/sweep/mine/sga/0.npz")
