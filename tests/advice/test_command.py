"""`repass advise`."""

import re
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import dump_svmlight_file
from tables import customers

from repass.pipeline import cli

TABLE = customers(300).assign(shop=np.arange(300) % 30).rename(columns={"age": "<i>"})


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gc.freeze", lambda: None)
    TABLE.to_csv("<b>.csv", index=False)

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["repass", "advise", *arguments])
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        if stopped.value.code:
            raise stopped.value
        return capsys.readouterr()

    return command


def test_it_is_the_same_call_and_writes_a_report(command, advise):
    Path("<b>-advice").mkdir()
    printed, progress = command("<b>.csv", "--target", "status", "--groups", "shop")
    X, y = TABLE.drop(columns=["status", "shop"]), TABLE["status"]
    advice = advise(X, y, groups=TABLE["shop"], repeats=None)
    assert printed.startswith(str(advice)) and "Measuring" in progress
    for name in "curve", "forecast":
        pd.testing.assert_frame_equal(
            pd.read_csv(f"<b>-advice-2/{name}.csv"), getattr(advice, name)
        )
    page = Path("<b>-advice-2/report.html").read_text("utf-8")
    assert "&lt;i&gt;" in page and "<i>" not in page and "<b>" not in page and "image/png" in page
    code = re.findall(r"(?m)^(?:import|from|model|X, y).*", printed)
    exec("\n".join(code), scope := {})
    assert np.allclose(
        scope["model"].predict_proba(X), advice.estimator().fit(X, y).predict_proba(X)
    )


def test_a_libsvm_test_file_is_held_out(command, linear):
    X, y = linear(1200)
    dump_svmlight_file(X[:1100], y[:1100], "train")
    dump_svmlight_file(X[1100:, :5], 1 - y[1100:], "test")
    printed = command("train", "--test", "test").out
    assert "from 1,100 rows" in printed
    assert float(re.search(r"on the 100 test rows is ([\d.]+)%", printed)[1]) > 60


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.csv --target y", "missing.csv: "),
        ("<b>.csv", ".*--target COLUMN"),
        ("<b>.csv --target y", ".*there is no column 'y'"),
        ("<b>.csv --target status --time day", "--time: .* has no column 'day'"),
        ("<b>.csv --target status --cores 2", "advise does not take '--cores'"),
        ("<b>.csv --target status --out .", "report.html exists, and is never replaced"),
    ],
)
def test_bad_input_is_refused_by_name_and_nothing_is_written(command, arguments, message):
    Path("report.html").write_text("mine")
    with pytest.raises(SystemExit, match=f"^repass: {message}"):
        command(*arguments.split())
    assert sorted(map(str, Path().iterdir())) == ["<b>.csv", "report.html"]
    assert Path("report.html").read_text() == "mine"
