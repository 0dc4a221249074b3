import csv

import numpy as np
import pandas as pd
import pytest

from repass.summaries import read_summary, write_summary

NAMES = ["NA", "007", "=1+1", "-x", "@a", "'quoted", "1e5", "True", "nan", 'a,"b"\nc', "θ <b>$x$"]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_survives_the_round_trip(tmp_path, name):
    write_summary(pd.DataFrame({"dataset": [name], "note": [name]}), tmp_path / "a.csv")
    assert read_summary(tmp_path / "a.csv").to_numpy().tolist() == [[name, name]]


def test_a_spreadsheet_sees_text_as_text_and_numbers_as_numbers(tmp_path):
    frame = pd.DataFrame({"dataset": ["=1+1", "007", "a9a"], "gain": [-1.5, np.nan, 1 / 3]})
    write_summary(frame, tmp_path / "a.csv")
    rows = list(csv.reader((tmp_path / "a.csv").read_text().splitlines()))
    assert rows[1:] == [["'=1+1", "-1.5"], ["'007", ""], ["a9a", "0.33333333"]]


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
