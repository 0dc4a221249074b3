"""After a change, only what it touches runs again, and the result is a clean run's."""

import os
import shutil

import pytest
from tiny_workflow import CURVES, FIGURES, MEASURED, ROOT, edit, starting, write_data

from repass.sources import PACKAGE, with_imports

COMPUTING = ("download", "prepare", "split", "sweep", "passes", "epochs")
SAG, SDCA = "sweep mine sag 0", "sweep mine sdca 0"
PASSES, EPOCHS = "passes mine 0", "epochs mine 0"
FIGURE1 = "lei2018/figure1.csv"
FOLLOWING = {"summarise wang2016 curves", "judge", "draw wang2016"}


def rows(project, word):
    return [row for row in project.read(CURVES)[CURVES].decode().splitlines() if word in row]


def test_dates_comments_and_docstrings_rerun_nothing(finished, source):
    for path in [*source.rglob("*.py"), *finished.tree.glob("workflow/scripts/*.py")]:
        code = path.read_text("utf-8").replace('"""', '"""Reworded. ', 1)
        path.write_text(f"# a comment\n{code}", "utf-8")
    for name in ("mine.txt", "tiny.yaml"):
        (finished.folder / name).touch()
    assert "Nothing to be done" in finished.call(*finished.command())


def test_an_edit_to_downloading_or_the_report_measures_nothing(finished, source):
    for path in [
        source / "data/download.py",
        source / "data/transfer.py",
        *source.glob("report/*.py"),
    ]:
        path.write_text(path.read_text("utf-8") + "\nEDITED = True\n", "utf-8")
    planned = finished.plan()
    assert "draw wang2016" in planned
    assert planned == starting(planned, "draw", "article", "finish")


def test_an_edit_to_one_solver_measures_only_that_solver(finished, source):
    edit(source / "solvers/sag.py", "(1.0 / seen)", "(0.5 / seen)")
    measured = starting(finished.plan(), *COMPUTING, "averaging", "tuning")
    assert measured == {SAG, "averaging mine sag 0"}


def test_an_edit_to_the_ladders_sgd_is_among_the_code_of_the_study():
    assert PACKAGE / "solvers/svrg.py" in with_imports(ROOT / "workflow/scripts/reuse.py")


@pytest.mark.slow
def test_source_edits_rerun_their_users_on_fresh_kernels(base, finished, source, tmp_path):
    picture = "wang2016/figure2.png"
    edit(source / "solvers/sag.py", "(1.0 / seen)", "(0.5 / seen)")
    finished.run(CURVES)
    sag = rows(finished, ",sag,")
    assert sag != rows(base, ",sag,")
    assert rows(finished, ",sdca,") == rows(base, ",sdca,")

    # Numba alone would not notice this, since it is not in the kernel's file.
    edit(source / "solvers/losses.py", "-y * clip(1.0 - y * a,", "-y * clip(3.0 - y * a,")
    assert starting(finished.plan(), *COMPUTING) == {SAG, SDCA, PASSES, EPOCHS}
    finished.run(picture)
    assert rows(finished, ",sag,") != sag

    clean = finished.copy(tmp_path / "clean", results=False)
    clean.variables["NUMBA_CACHE_DIR"] = str(tmp_path / "no kernels")
    clean.run(picture)
    assert finished.read(CURVES, picture) == clean.read(CURVES, picture)


@pytest.mark.slow
def test_additions_compute_only_what_is_new(base, finished, source, tmp_path):
    shutil.copy(source / "solvers/sdca.py", source / "solvers/twin.py")
    write_data(finished.folder / "other.txt", seed=1)
    finished.configure("""
        extra_datasets: {other: {files: [other.txt]}}
        wang2016: {solvers: [sdca, sag, twin], grids: {twin: {lambdas: [1e-2]}}}
    """)
    planned = starting(finished.plan(), *COMPUTING)
    assert {job for job in planned if " other" not in job} == {"sweep mine twin 0"}
    finished.run(CURVES)
    assert set(rows(base, "mine,")) < set(rows(finished, "mine,"))
    assert rows(finished, "other,twin,")

    clean = finished.copy(tmp_path / "clean", results=False)
    clean.run(CURVES)
    assert finished.read(CURVES) == clean.read(CURVES)


@pytest.mark.slow
def test_a_new_grid_and_more_repeats_keep_the_other_blocks(base, finished, tmp_path):
    finished.configure("wang2016: {grids: {sag: {steps: [0.1, 0.3]}}}")
    planned = finished.plan()
    assert starting(planned, *COMPUTING) == {SAG}
    assert planned > FOLLOWING

    finished.configure("wang2016: {repeats: 6}")
    new = {job.replace("0", "1") for job in (SAG, SDCA)}
    split = "split wang2016 mine 1"
    assert starting(finished.run(CURVES), *COMPUTING) == {SAG, *new, split}

    clean = finished.copy(tmp_path / "clean", results=False)
    clean.configure("wang2016: {block: 6}")  # how the work is cut up changes nothing
    clean.run(CURVES)
    assert finished.read(CURVES) == clean.read(CURVES) != base.read(CURVES)


@pytest.mark.slow
def test_an_older_data_file_and_a_new_seed_rerun_what_they_feed(base, finished, tmp_path):
    splits = {f"split {paper} mine 0" for paper in ("lei2018", "wang2016")}
    random = {SAG, SDCA, PASSES, EPOCHS, *splits}
    write_data(finished.folder / "mine.txt", seed=2)
    os.utime(finished.folder / "mine.txt", (1e9, 1e9))
    assert starting(finished.run(*MEASURED), *COMPUTING) == {"prepare mine", *random}
    before = finished.read(*MEASURED)

    finished.configure("seed: 1")
    assert starting(finished.run(*MEASURED), *COMPUTING) == random
    after = finished.read(*MEASURED)
    for name in after:
        assert len({base.read(name)[name], before[name], after[name]}) == 3

    clean = finished.copy(tmp_path / "clean", results=False)
    clean.run(*MEASURED)
    assert after == clean.read(*MEASURED)


def test_current_results_need_none_of_snakemakes_records(finished):
    shutil.rmtree(finished.folder / ".snakemake")
    assert not finished.plan()


def test_a_result_without_its_receipt_is_made_again(finished):
    (receipt,) = finished.folder.glob("results/demo/.receipts/**/sweep/mine/sag/*")
    receipt.unlink()
    assert starting(finished.plan(), *COMPUTING) == {SAG}


def test_a_result_that_something_else_replaced_is_made_again(finished):
    sweeps = finished.folder / "results/demo/sweep/mine"
    shutil.copy2(sweeps / "sdca/0.npz", sweeps / "sag/0.npz")  # with an older date
    (finished.folder / FIGURES / FIGURE1).write_text("dataset\nmine\n")
    (finished.folder / "results/demo/splits/lei2018/mine/0.npz").unlink()  # to free the disk
    planned = finished.plan(CURVES, FIGURE1)
    assert starting(planned, *COMPUTING) == {SAG} and "summarise lei2018 figure1" in planned


@pytest.mark.slow
@pytest.mark.parametrize("options", ["--drop-metadata", "--persistence-backend db", "--touch"])
def test_a_seed_counts_whatever_the_records_say(base, finished, options):
    finished.run(FIGURE1, options=[*options.split(), "--config", "seed=1"])
    assert (finished.read(FIGURE1) == base.read(FIGURE1)) == (options == "--touch")
    finished.run(FIGURE1)  # the first records still describe this seed
    assert finished.read(FIGURE1) == base.read(FIGURE1)


def test_a_change_reaches_what_follows_it_whatever_the_dates(finished):
    write_data(finished.folder / "mine.txt", seed=2)
    finished.run("prepare")
    for path in finished.folder.glob("results/**/*.*"):
        os.utime(path, (4e9, 4e9))
    shutil.rmtree(finished.folder / ".snakemake")
    planned = finished.plan()
    assert EPOCHS in planned and "prepare mine" not in planned


@pytest.mark.slow
def test_a_job_does_not_finish_on_an_edit_that_is_undone(base, finished, source):
    module = source / "analysis/means.py"
    original = module.read_text("utf-8")
    undo = "import pathlib, sys\nif sys.argv[0].endswith('summarise.py'):\n"  # once a job has it
    undo += f"    pathlib.Path(__file__).write_text({original!r}, 'utf-8')\n"
    module.write_text(original.replace("mean(values)", "2 * mean(values)") + undo, "utf-8")
    assert "means.py was changed during the run" in finished.refusal(FIGURE1)
    assert module.read_text("utf-8") == original
    finished.run(FIGURE1)
    assert finished.read(FIGURE1) == base.read(FIGURE1)
