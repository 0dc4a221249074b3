"""`repass advise`."""

import html
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright
from sklearn.datasets import dump_svmlight_file
from tables import customers
from tiny_workflow import BIN

from repass.pipeline import cli

TABLE = customers(300).assign(shop=np.arange(300) % 30).rename(columns={"age": "<i>"})


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gc.freeze", lambda: None)
    TABLE.to_csv("<b>.csv", index=False)

    def command(*arguments, name="advise"):
        monkeypatch.setattr(sys, "argv", ["repass", name, *arguments])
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
    assert printed.startswith(str(advice).partition("The code")[0]) and "Measuring" in progress
    for name in "curve", "forecast":
        pd.testing.assert_frame_equal(
            pd.read_csv(f"<b>-advice-2/{name}.csv"), getattr(advice, name), check_dtype=False
        )
    page = Path("<b>-advice-2/report.html").read_text("utf-8")
    assert "&lt;i&gt;" in page and "<i>" not in page and "<b>" not in page and "image/png" in page


@pytest.mark.parametrize("options", ["--groups SHOP", "--time shop --kind member=categories"])
def test_the_reports_code_runs_as_shown_and_makes_the_saved_model(command, options, monkeypatch):
    TABLE.assign(status=TABLE["status"].mask(TABLE.index < 3)).to_csv("gaps.csv", index=False)
    command("gaps.csv", "--target", "status", "--out", "out", *options.split())
    (code,) = re.findall(r"(?s)<pre.*?>(.*)</pre>", Path("out/report.html").read_text("utf-8"))
    monkeypatch.chdir("out")
    exec(html.unescape(code), scope := {})
    saved = pickle.loads(Path("model.pickle").read_bytes())
    assert np.array_equal(scope["model"].predict_proba(TABLE), saved.predict_proba(TABLE))


def test_predict_scores_a_file_with_no_target_and_keeps_its_ids(command):
    command("<b>.csv", "--target", "status", "--out", "out", "--estimator", "linear")
    new = customers(50, seed=1).rename(columns={"age": "<i>"}).assign(shop=1)
    new.drop(columns="status").iloc[:, ::-1].to_csv("new.csv", index=False)
    assert "new-predictions.csv" in command("out", "new.csv", name="predict").out
    found = pd.read_csv("new-predictions.csv")
    model = pickle.loads(Path("out/model.pickle").read_bytes())
    assert found["id"].equals(new["id"]) and list(found["prediction"]) == list(model.predict(new))
    assert np.allclose(found["probability of left"], model.predict_proba(new)[:, 0])
    with pytest.raises(SystemExit, match=r"new\.csv exists, and is never replaced"):
        command("out", "new.csv", "--out", "new.csv", name="predict")
    new.drop(columns="plan").to_csv("new.csv", index=False)
    with pytest.raises(SystemExit, match="no column 'plan'"):
        command("out", "new.csv", name="predict")


@pytest.mark.parametrize("zero_based", [False, True])
def test_predict_numbers_a_libsvm_files_columns_as_in_training(command, linear, zero_based):
    X, y = linear(200, classes=0)
    dump_svmlight_file(X, y, "train", zero_based=zero_based)
    X[:, [0, -1]] = 0
    dump_svmlight_file(X, y, "new", zero_based=zero_based)
    command("train", "--out", "out")
    command("out", "new", name="predict")
    model = pickle.loads(Path("out/model.pickle").read_bytes())
    assert np.allclose(pd.read_csv("new-predictions.csv")["prediction"], model.predict(X))


@pytest.mark.slow
def test_a_file_that_cannot_be_written_is_named_and_another_try_works(command):
    arguments = ["<b>.csv", "--target", "status", "--out", "out", "--estimator", "linear"]
    command(*arguments[:3])  # so that nothing is left to compile or cache
    limited = ["sh", "-c", 'ulimit -f 20; exec "$@"', "sh", BIN / "repass", "advise", *arguments]
    failed = subprocess.run(limited, capture_output=True, text=True)
    assert "out/report.html: File too large" in failed.stderr and not [*Path("out").iterdir()]
    command(*arguments)
    assert Path("out/report.html").exists()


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
        ("<b>.csv --target status --time day", "there is no column 'day'"),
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


@pytest.mark.slow
def test_the_report_fits_a_phone(command, find_browser):
    command("<b>.csv", "--target", "status", "--out", "out", "--estimator", "linear")
    path = find_browser("chromium", "google-chrome", "chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 390, "height": 800}, offline=True)
        page.goto(Path("out/report.html").absolute().as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert page.evaluate("document.images[0].naturalWidth") > 0
        assert "Will more labels pay?" in page.locator("h2").all_inner_texts()
        assert Axe().run(page).violations_count == 0
