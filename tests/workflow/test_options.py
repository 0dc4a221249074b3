"""Profiles, where the records are kept, and commands that must leave no trace."""

import os
import shutil
from pathlib import Path

import pytest
import yaml
from repass.pipeline.engine.options import parsed
from repass.pipeline.engine.records import Records
from repass.pipeline.engine.start import Command
from repass.pipeline.guard import take_lock
from tiny_workflow import TINY, contents, jobs_in

from repass.data.location import slug
from repass.errors import InputError

DB = ["--persistence-backend", "db"]


@pytest.fixture
def here(fresh, monkeypatch):
    monkeypatch.chdir(fresh.folder)
    monkeypatch.delenv("SNAKEMAKE_PROFILE", raising=False)
    for name, text in {"a[1]": "cores: 71\nscheduler: ilp\nretries: 2", "b": "retries: 3"}.items():
        Path(name).mkdir()
        Path(name, "profile.yaml").write_text(text)
    return fresh


def options(line):
    return parsed(line.split())[1]


def test_profiles_merge_in_order_over_our_defaults(here):
    got = options("--profile slurm --profile a[1] --profile b")
    assert (got.executor, got.cores, got.scheduler, got.retries) == ("slurm", 71, "ilp", 3)
    assert got.nolock and options("--profile a[1] -c5").cores == 5


def test_all_cores_are_used_unless_the_user_says_otherwise(here, monkeypatch):
    assert 1 <= options("").cores <= os.cpu_count()
    assert options("-j 1").cores is None  # Snakemake then takes --jobs for it
    monkeypatch.setenv("SNAKEMAKE_PROFILE", "a[1]")
    assert options("").cores == 71
    assert options("--profile b").cores == options("--profile none").cores != 71


def test_a_profile_may_hold_settings_but_no_unknown_key(here):
    Path("b/profile.yaml").write_text("config: {seed: 4}\nconfigfile: [../a project/tiny.yaml]")
    overlay = Command("demo", ["--profile", "b"]).overlay
    assert (overlay["seed"], overlay["synthetic"]) == ("4", False)
    Path("b/profile.yaml").write_text("corez: 1")
    with pytest.raises(InputError, match="--corez=1, which a profile sets"):
        options("--profile b")


def study(*arguments, folder="new/study", **changes):
    return Command("study", list(arguments)).study(yaml.safe_load(TINY) | changes, Path(folder))


def test_a_refused_or_dry_study_makes_no_folder(here):
    with pytest.raises(InputError, match="seed: "):
        study(seed="x")
    with pytest.raises(InputError, match="set by --out"):
        study("--config", "out=x")
    assert study("-n") == 0
    assert not Path("new").exists()


def test_a_second_or_dry_study_leaves_the_first_as_it_is(here):
    with take_lock(Path("new/study")):
        Path("new/study/results/study.yaml").write_text("seed: 1")
        before = contents(Path("new"))
        with pytest.raises(InputError, match="another run is using new/study/results/"):
            study()
        assert contents(Path("new")) == before
        assert study("-n") == 0
    assert Path("new/study/results/study.yaml").read_text() == "seed: 1"


def test_what_only_snakemake_can_refuse_leaves_nothing_either(fresh):
    assert "No rule to produce" in fresh.refusal("../sweep/lost/sdca/0.npz")
    assert {path.name for path in fresh.folder.iterdir()} == {"mine.txt", "tiny.yaml"}


def test_a_study_runs_on_awkward_names_and_keeps_its_settings(here):
    name = "run_{a} '$HOME\" <logs>\\.svm"
    shutil.copy("mine.txt", file := name + os.fsdecode(b"\xe9"))
    Path("{s} $x.py").write_text("from repass.solvers.sdca import SDCA")
    own = {"extra_datasets": {name: {"files": [file]}}, "extra_solvers": {"मेरा": "{s} $x.py:SDCA"}}
    own["wang2016"] = yaml.safe_load(TINY)["wang2016"] | {"grids": {"मेरा": {"lambdas": [0.1]}}}
    own["wang2016"]["solvers"] = ["मेरा"]
    targets = ["provenance", f"results/sweep/{slug(name)}/मेरा/0.npz", "-c1"]
    assert study(*targets, "--config", "seed=5", folder=name + "{b}", **own) == 0
    results = Path(name + "{b}", "results")
    assert (results.parent / targets[1]).exists()
    assert "run_{a} '$HOME" in (results / "figures/provenance.csv").read_text("utf-8")
    assert yaml.safe_load((results / "study.yaml").read_bytes())["seed"] == "5"


def test_records_may_be_kept_in_a_database(here):
    assert here.run("prepare", options=DB) == {"prepare mine"}
    here.configure("extra_datasets: {mine: {scale: true}}")
    assert jobs_in(here.call(*here.command("prepare", options=[*DB, "-n"]))) == {"prepare mine"}

    with pytest.raises(InputError, match="are in a database"):
        Records(options("")).check()
    with pytest.raises(InputError, match="in the folder that made them"):
        Records(parsed(DB)[1], here.copy(here.folder.with_name("moved")).folder).check()
    Path(".snakemake/metadata.db").unlink()
    with pytest.raises(InputError, match=r"without \.snakemake/metadata\.db"):
        Records(parsed(DB)[1]).check()
    Path("results/.records").unlink()
    with pytest.raises(InputError, match="Leave out --persistence-backend db"):
        Records(parsed(DB)[1]).check()
