"""What the marks of wang2016's figures say about the summaries."""

import numpy as np
import pytest
from prose import markdown
from simulated_summaries import item_named, settings_with, simulate

from repass.analysis.means import summarise_example, with_means
from repass.experiments.epochs import measure_example, measure_orders
from repass.plans.wang2016 import Figure6
from repass.report.catalogue import items_for
from repass.report.results import Results
from repass.report.style import journal_style
from repass.report.text import caption
from repass.solvers.sdca import SDCA
from repass.solvers.svrg import SVRG
from repass.summaries import read_summary, write_summary

pytestmark = pytest.mark.filterwarnings("error")


def figure_of(folder, number):
    with journal_style():
        figure = item_named(f"wang2016/figure{number}").make(Results(folder))
        figure.draw_without_rendering()
    return figure


def marked(axes, marker):
    return [line for line in axes.lines if line.get_marker() == marker and len(line.get_xdata())]


def places(axes, marker):
    return [list(line.get_xdata()) for line in marked(axes, marker)]


def change(folder, name, where, **values):
    frame = read_summary(path := folder / f"wang2016/{name}.csv")
    frame.loc[frame.eval(where), list(values)] = list(values.values())
    write_summary(frame, path)


@pytest.fixture
def folder(tmp_path):
    """Every best c is 0.5, in a range of 0.25 to 0.75. At T = 4000, c = 1 does not fit."""
    return simulate(tmp_path, ["a"], solvers=["sdca", "svrg"])


def test_figure2_stars_only_an_optimum_that_beats_fresh_samples(folder):
    change(folder, "optima", "sampling == 'permutation'", c_high=1)
    axes = figure_of(folder, 2).axes[0]
    expected = [[0.25, 0.5, 0.75, 1], [11.625, 11, 11.625, 13.5]]
    np.testing.assert_allclose(axes.lines[0].get_xydata().T, expected)
    assert places(axes, "s") == [[0.25, 0.75], [0.25, 1]]
    assert places(axes, "*") == [[0.5]]


def test_figure7_compares_a_curve_that_stops_early_with_its_own_end(folder):
    panels = figure_of(folder, 7).axes
    assert [places(axes, "*") for axes in panels] == [[[0.5], [0.5]], [[0.5], [0.5]], []]
    assert [line.get_color() for line in marked(panels[0], "*")] == [
        solver.facts.colour for solver in (SDCA, SVRG)
    ]


def test_only_a_solver_that_declares_it_is_shaded_as_plain_sgd(folder):
    sdca, svrg = figure_of(folder, 2).axes
    assert not sdca.patches
    assert [(shade.get_x(), shade.get_width()) for shade in svrg.patches] == [(0.5, 0.5)]
    assert "SVRG is plain SGD" in caption(item_named("wang2016/figure2"), Results(folder))


def test_other_options_do_not_inherit_a_solvers_shading_or_note(tmp_path):
    options = {"svrg": {"free_snapshots": True}}
    simulate(tmp_path, ["a"], solvers=["svrg"], options=options)
    claims = read_summary(tmp_path / "claims.csv")
    write_summary(claims.assign(note=f"Kept. {SVRG.facts.note}"), tmp_path / "claims.csv")
    assert not figure_of(tmp_path, 2).axes[0].patches
    text = markdown(tmp_path)
    assert "Kept." in text
    assert "plain SGD" not in text and "is constant-step SGD" not in text


def test_figure7_has_a_page_for_each_sampling(tmp_path):
    samplings = ["cyclic", "permutation"]
    items = items_for(settings_with(wang2016={"samplings": samplings}))
    pages = [item.name for item in items if "figure7" in item.name]
    assert pages == ["wang2016/figure7", "wang2016/figure7_permutation"]
    simulate(tmp_path, ["a"], solvers=["sdca"], samplings=samplings)
    change(tmp_path, "curves", "sampling == 'permutation'", error=0.25)
    first, second = (figure_of(tmp_path, page).axes[0] for page in (7, "7_permutation"))
    assert [axes.figure.get_supylabel().split()[-1] for axes in (first, second)] == samplings
    assert max(first.lines[0].get_ydata()) < 25 == min(second.lines[0].get_ydata())


def test_a_time_outside_the_budgets_leaves_a_gap(folder):
    change(folder, "targets", "target_budget == 1000 and c > 0.25", budget=1000)
    figure = figure_of(folder, 3)
    hard, easy = (line.get_ydata() for line in marked(figure.axes[0], "."))
    np.testing.assert_equal(np.array([hard, easy]), [[np.nan, 1500, 1625, 2000], [np.nan] * 4])
    assert [line.get_xydata().tolist() for line in marked(figure.axes[0], "*")] == [[[0.5, 1500]]]
    assert len(figure.legends) == 1 and not any(axes.get_legend() for axes in figure.axes)


def test_a_fastest_c_has_no_star_where_fewer_rows_do_not_help(folder):
    change(folder, "optima", "sampling == 'iid' and budget == 2000", c_high=1)
    assert [places(axes, "*") for axes in figure_of(folder, 3).axes] == [[], [[0.5]]]


def test_figure6_adds_the_mean_if_the_folder_has_it(folder):
    plan = Figure6(regularisation=0.1, epochs=2, orders=3)
    steps, duals = summarise_example(measure_example(plan, 0))
    means = with_means(steps, *measure_orders(plan, 0))
    write_summary(duals, folder / "wang2016/figure6_duals.csv")
    for frame, columns in (
        (steps.assign(repeats=np.nan), ["primal"]),
        (means, ["primal", "mean_primal"]),
    ):
        write_summary(frame, folder / "wang2016/figure6.csv")
        permutation, cyclic = figure_of(folder, 6).axes[:2]
        assert (len(permutation.lines), len(cyclic.lines)) == (3 * len(columns), 3)
        for line, column in zip(permutation.lines, columns, strict=False):
            np.testing.assert_allclose(line.get_ydata(), frame[column][:21])
        words = caption(item_named("wang2016/figure6"), Results(folder))
        assert ("means of 3 runs" in words) == (frame is means)
