"""A figures folder of format 3 opens whole. version3/ holds the summaries of a398b99's."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
from prose import prose

from repass.pipeline.ownership import by_provenance
from repass.report.results import Results
from repass.summaries import read_summary

STORED = Path(__file__).with_name("version3")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("figures")
    shutil.unpack_archive(STORED / "summaries.tar.xz", folder)
    return folder


def test_every_number_is_still_there(folder):
    run = Results(folder)
    names = [str(path.relative_to(folder)) for path in folder.rglob("*.csv")]
    assert len(names) == 28
    for name in names:
        numbers = read_summary(folder / name).select_dtypes("number")
        if name == "advice.csv":
            numbers = numbers.rename(columns=lambda key: key.replace("gain", "sweep_gain"))
        if len(numbers.columns):
            pd.testing.assert_frame_equal(run.read(name)[numbers.columns], numbers)


def test_its_gains_become_the_difference_of_its_errors(folder):
    best = Results(folder).read("advice.csv")
    assert list(best["gain"]) == list(best["fresh_error"] - best["error"])
    assert best["gain_low"].isna().equals(best["helps"])


def test_its_report_is_written_from_its_own_summaries(folder):
    text = prose(folder)
    assert "24.03 23.97 0.06" in text and "Wang et al.'s Table 5" in text


def test_its_worths_are_said_to_be_by_error_and_no_ladder_is_claimed(folder):
    text = prose(folder)
    assert "4 passes of the best of the solvers, one pass needs 2.0 times as many rows" in text
    assert "by test error on 8 datasets, with 95% intervals that cover only the luck" in text
    assert "second-order" not in text and "Hessian" not in text


def test_only_the_files_that_it_had_are_ours(folder):
    assert by_provenance(folder) == set((STORED / "files.txt").read_text().split())
