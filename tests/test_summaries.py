import numpy as np
import pandas as pd
import pytest

from repass.summaries import read_summary, write_summary

NAMES = [
    "NA",
    "007",
    "=1+1",
    "-x",
    "@a",
    "'quoted",
    "1e5",
    "True",
    "nan",
    'a,"b"\nc',
    "θ <b>$x$",
    " a ",
    "a\rb",
]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_is_read_back_unaltered_and_is_no_formula(tmp_path, name):
    frame = pd.DataFrame({"dataset": [name], "solver": [name], "note": [name]})
    write_summary(frame, tmp_path / "a.csv")
    by_pandas = pd.read_csv(tmp_path / "a.csv", dtype=str, keep_default_na=False)
    assert read_summary(tmp_path / "a.csv").to_numpy().tolist() == [[name] * 3]
    assert by_pandas.to_numpy().tolist() == [["'" * (name[0] in "=-@") + name] * 3]


def test_types_and_gaps_survive_and_a_second_write_changes_nothing(tmp_path):
    frame = pd.DataFrame(
        {"step_edge": "", "step": np.nan, "best": [True, False], "budget": [10**9 + 1, 2]}
    )
    write_summary(frame, tmp_path / "a.csv")
    back = read_summary(tmp_path / "a.csv")
    pd.testing.assert_frame_equal(back, frame)
    write_summary(back, tmp_path / "b.csv")
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()


def test_numbers_keep_eight_digits_after_joining_an_empty_frame(tmp_path):
    empty = pd.DataFrame([], columns=["dataset", "error"])
    frame = pd.concat([empty, pd.DataFrame({"dataset": ["a"], "error": [1 / 3]})])
    write_summary(frame, tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == "dataset,error\na,0.33333333\n"
    write_summary(empty, tmp_path / "a.csv")
    assert list(read_summary(tmp_path / "a.csv")) == ["dataset", "error"]
