"""The study of what a pass is worth, from a user's file to the article."""

import pandas as pd
import pytest
from tiny_workflow import FIGURES, TINY, settings_after, starting, write_data


@pytest.mark.slow
@pytest.mark.parametrize(("rows", "said"), [(25, "A second-order pass"), (100, "has enough rows")])
def test_it_runs_wherever_four_times_the_rows_fit(finished, rows, said):
    finished.configure(f"reuse: {{rows: [{rows}], passes: [1, 4], other_repeats: 2}}")
    jobs = finished.run()
    assert len(starting(jobs, "reuse")) == 2 and not starting(jobs, "sweep", "averaging")
    assert said in (finished.folder / FIGURES / "README.md").read_text("utf-8").replace("*", "")
    cells = pd.read_csv(finished.folder / FIGURES / "beyond/reuse.csv")
    repeats = {"constant-step SGD": 4, "sdca": 2, "sag": 2, "best": 2}
    assert dict(cells[["solver", "repeats"]].to_numpy()) == (repeats if 4 * rows <= 210 else {})


def test_a_run_on_a_users_own_files_downloads_nothing_for_it(tmp_path):
    write_data(tmp_path / "mine.txt", seed=0)
    own = TINY.replace("mine.txt", str(tmp_path / "mine.txt"))
    assert settings_after(own, "reuse: {rows: [25]}").reused_datasets == ["mine"]
    assert len(settings_after().reused_datasets) == 20
