import re
import shutil
import subprocess

import matplotlib
import numpy as np
import pytest
from matplotlib.text import Text
from prose import prose
from simulated_summaries import AWKWARD, item_named, simulate

from repass.errors import InputError
from repass.report.catalogue import items_for
from repass.report.document import redraw
from repass.report.draw import draw_item
from repass.report.results import Results
from repass.report.style import PAGE_WIDTH, journal_style
from repass.report.text import caption
from repass.solvers.metrics import METRICS
from repass.solvers.sdca import SDCA
from repass.solvers.svrg import SVRG
from repass.summaries import read_summary, write_summary


def figure_of(folder, name):
    with journal_style():
        return item_named(name).make(Results(folder))


def test_an_item_needs_only_its_sources_and_ignores_the_users_style(drawn, tmp_path):
    item = item_named("wang2016/figure2")
    (tmp_path / "wang2016").mkdir()
    for source in (*item.sources, "provenance.csv"):
        shutil.copy(drawn / source, tmp_path / source)
    with matplotlib.rc_context({"font.size": 20, "text.usetex": True, "savefig.bbox": "tight"}):
        draw_item(tmp_path, item.module, item.name)
    for file in item.files:
        content = (tmp_path / file).read_bytes()
        assert content == (drawn / file).read_bytes()
        assert b"CreationDate" not in content
        assert b"atplotlib" not in content


def test_figures_are_page_wide_and_legible_and_state_their_repeats(drawn):
    for item in items_for(Results(drawn).settings):
        if item.is_figure:
            figure = figure_of(drawn, item.name)
            assert figure.get_figwidth() == PAGE_WIDTH
            assert min(text.get_fontsize() for text in figure.findobj(Text)) >= 7
            said = figure.get_supxlabel() + caption(item, Results(drawn))
            assert re.search(r"\d+ repeats", said), item.name


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")
def test_an_awkward_name_shows_as_text_in_every_plot(drawn):
    plots = list(drawn.glob("*/figure*.pdf"))
    assert len(plots) == 7
    for path in plots:
        assert AWKWARD in subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8")


def test_a_risk_of_zero_is_on_its_axis(drawn):
    with_zero, positive = figure_of(drawn, "lei2018/figure1").axes
    assert with_zero.lines[-1].get_ydata().min() == 0
    assert (with_zero.get_yscale(), positive.get_yscale()) == ("symlog", "log")
    assert with_zero.get_ylim()[0] <= 0


def test_a_huge_error_at_small_c_does_not_flatten_the_rest(tmp_path):
    path = simulate(tmp_path, c=list(np.arange(1, 21) / 20)) / "wang2016/curves.csv"
    curves = read_summary(path)
    curves.loc[curves["c"] == 0.05, "error"] = 0.5
    write_summary(curves, path)
    low, high = figure_of(tmp_path, "wang2016/figure2").axes[0].get_ylim()
    assert 10 < low < 11
    assert 13.5 < high < 15


@pytest.mark.filterwarnings("error")
@pytest.mark.slow
def test_the_smallest_run_draws(tmp_path):
    small = {"solvers": ["sag", "mine", "007"], "samplings": ["iid"], "budgets": [1000], "c": [0.5]}
    redraw(simulate(tmp_path, ["007"], **small))
    files = {file for item in items_for(Results(tmp_path).settings) for file in item.files}
    assert {"wang2016/figure4.png", "wang2016/table3.tex"} <= files
    assert all((tmp_path / file).stat().st_size for file in files)


@pytest.mark.filterwarnings("error")
def test_a_summary_with_no_rows_draws(tmp_path):
    simulate(tmp_path, ["a"], solvers=["sdca"])
    for pattern in ("advice", "*/comparisons", "*/reuse*", "*/ladder*", "*/prediction*"):
        for path in tmp_path.glob(f"{pattern}.csv"):
            write_summary(read_summary(path).head(0), path)
    for name in ("ladder", "prediction", "reuse", "table_reuse", "table_comparisons"):
        item = item_named(f"beyond/{name}")
        draw_item(tmp_path, item.module, item.name)
    text = prose(tmp_path)
    assert "has enough rows" in text and "no case with an interval" in text


def test_a_missing_summary_is_named(tmp_path):
    with pytest.raises(InputError, match=r"provenance\.csv is missing"):
        redraw(tmp_path)
    (simulate(tmp_path) / "lei2018/figure1.csv").unlink()
    with pytest.raises(InputError, match=r"figure1\.csv is missing"):
        redraw(tmp_path)


def test_the_sweep_is_labelled_with_its_metric_and_solvers(tmp_path, monkeypatch):
    monkeypatch.setitem(METRICS, "miss", METRICS["error"]._replace(label="miss rate"))
    simulate(tmp_path, ["a"], metric="miss", solvers=["pegasos", "mine", "007"])
    figure = figure_of(tmp_path, "wang2016/figure2")
    assert figure.get_supylabel() == "Test miss rate (%)"
    assert [axes.get_title() for axes in figure.axes] == [
        f"a, T = 2,000: {label}" for label in ("SGD", r"<i>\$1_\$", "007")
    ]
    assert caption(item_named("wang2016/figure2"), Results(tmp_path)).startswith("Test miss rate")


def test_the_overview_gives_each_solver_its_own_colour(drawn):
    _, last, tail = figure_of(drawn, "beyond/overview").axes
    for axes, least in ((last, 11), (tail, 10)):
        assert [line.get_color() for line in axes.lines] == [SDCA.facts.colour, SVRG.facts.colour]
        assert min(axes.lines[0].get_ydata()) == pytest.approx(least)


def test_the_overview_shows_the_dataset_whose_risk_rises(tmp_path):
    passes = read_summary(path := simulate(tmp_path, ["a", "b", "c"]) / "lei2018/figure1.csv")
    late = (passes["dataset"] == "b") & (passes["passes"] > 100)
    write_summary(passes.assign(hinge_risk=passes["hinge_risk"] + late), path)
    assert figure_of(tmp_path, "beyond/overview").axes[0].get_title() == "(a) Many passes, b"


def test_each_panel_has_its_own_ticks_and_the_averaging_clips_no_curve(drawn):
    for axes in figure_of(drawn, "beyond/averaging").axes:
        assert axes.get_xticklabels() and axes.get_yticklabels()
        assert max(max(line.get_ydata()) for line in axes.lines) < axes.get_ylim()[1]


@pytest.mark.filterwarnings("error")
def test_a_name_in_any_script_draws_without_a_warning(tmp_path, caplog):
    item = item_named("wang2016/best_lambda")
    draw_item(simulate(tmp_path, ["数据 डेटा بيانات 🙂"]), item.module, item.name)
    assert (tmp_path / "wang2016/best_lambda.pdf").stat().st_size
    assert [record for record in caplog.records if record.levelname == "WARNING"] == []
