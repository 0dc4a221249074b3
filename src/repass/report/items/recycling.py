"""wang2016's Figures 2 and 7: what the sample's size does to the error."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import offset_copy

from repass.report import layout
from repass.report.folder import CURVES, DATASETS, OPTIMA, Folder
from repass.report.item import Item, swept
from repass.report.layout import C_LABEL, OPTIMUM, SAMPLING_COLOURS, dataset_grid, where
from repass.report.style import GREY, band, literal, top_legend

SWEEP = CURVES, OPTIMA, DATASETS
BAR: dict[str, Any] = {"lw": 2.2, "marker": "s", "markersize": 2.2, "mew": 0}  # a lone c shows too
PLAIN_SGD: dict[str, Any] = {"color": GREY, "alpha": 0.14, "lw": 0, "label": "plain SGD"}

Looks = dict[Any, dict[str, Any]]  # of a panel's curves, by their value in one column


def _one_budget(folder: Folder) -> Figure:
    curves, titles = folder.read(CURVES), folder.titles("wang2016")
    shown = {dataset: folder.shown_budget(dataset) for dataset in titles}
    curves = curves[curves["budget"] == curves["dataset"].map(shown)]
    titles |= {name: f"{titles[name]}, T = {budget:,}" for name, budget in shown.items() if budget}
    looks = {
        name: {"color": SAMPLING_COLOURS[name], "ls": "--" if name == "iid" else "-", "label": name}
        for name in curves["sampling"].unique()
    }
    return _figure(folder, curves, titles, "sampling", looks)


def _every_budget(folder: Folder, sampling: str = "") -> Figure:
    sampling = sampling or folder.recorded("settings")["wang2016"]["samplings"][0]
    curves = where(folder.read(CURVES), sampling=sampling)
    budgets = sorted(curves["budget"].unique())
    shades = colormaps["viridis"](np.linspace(0.85, 0, len(budgets)))
    labels = [f"{budget:,}" if at else f"$T$ = {budget:,}" for at, budget in enumerate(budgets)]
    looks = {
        budget: {"color": shade, "lw": 0.9, "label": label}
        for budget, shade, label in zip(budgets, shades, labels, strict=True)
    }
    return _figure(folder, curves, folder.titles("wang2016"), "budget", looks, f", {sampling}")


def _figure(
    folder: Folder, curves: pd.DataFrame, titles: dict, by: str, looks: Looks, suffix: str = ""
) -> Figure:
    """A panel for each dataset and solver, with a curve for each value of the column `by`."""
    keys = ["dataset", "solver", "sampling", "budget"]
    ends = curves.dropna(subset="error").groupby(keys, as_index=False).agg(c_end=("c", "max"))
    optima = folder.read(OPTIMA).merge(ends)
    solvers = {
        name: folder.facts_with_options(name) for name in list(curves["solver"].unique()) or [""]
    }
    columns = [facts.label and facts.label + suffix for facts in solvers.values()]
    figure, grid = dataset_grid(list(titles.values()), columns, 1.7)
    for row, dataset in zip(grid, titles, strict=True):
        own = where(curves, dataset=dataset)
        layout.error_axis(row[0], own, keys)
        for axes, (solver, facts) in zip(row, solvers.items(), strict=True):
            lines = where(own, solver=solver)
            if lines["error"].isna().all():
                layout.say_empty(axes, "no measurements")
            for value, line in lines.groupby(by):
                _curve(axes, line, looks[value])
            _best_c(axes, where(optima, dataset=dataset, solver=solver), by, looks)
            if facts.plain_sgd_from is not None:
                axes.axvspan(facts.plain_sgd_from, 1, **PLAIN_SGD)
    layout.c_axis(grid[0, 0])
    figure.supylabel(literal(f"Test {folder.metric} (%)"))
    marks = (
        "Larger errors run off the top.\nBars: the range of $c$ that cannot be told from the best. "
        "Stars: the best $c$, if it clearly beats the largest $c$."
    )
    layout.footer(figure, C_LABEL, curves, marks)
    if looks:
        top_legend(figure, 7)
    return figure


def _curve(axes: Axes, line: pd.DataFrame, look: dict[str, Any]) -> None:
    c, error = line["c"], 100 * line["error"]
    band(axes, c, error, 100 * line["stderr"], **look)
    lone = error.notna() & error.shift(1).isna() & error.shift(-1).isna()
    if lone.any():  # a line does not show a point that has no neighbour
        axes.plot(c[lone], error[lone], ".", color=look["color"], markersize=3)


def _best_c(axes: Axes, optima: pd.DataFrame, by: str, looks: Looks) -> None:
    """Give each curve a lane between the plot and its axis, so that no marks can overlap."""
    pitch = min(7, 32 / max(len(looks), 1))  # points
    star: dict[str, Any] = OPTIMUM | {"markersize": 1.05 * pitch, "mew": 0.5}
    axes.spines["bottom"].set_position(("outward", pitch * (len(looks) + 0.3)))
    for place, (value, look) in enumerate(looks.items()):
        drop = pitch * (place + 0.6)
        lane = offset_copy(axes.get_xaxis_transform(), axes.get_figure(True), 0, -drop, "points")
        style: dict[str, Any] = {"transform": lane, "clip_on": False, "in_layout": False}
        for best in optima[optima[by] == value].to_dict("records"):
            axes.plot([0, best["c_end"]], [0, 0], color="#DDDDDD", lw=0.5, **style)
            axes.plot([best["c_low"], best["c_high"]], [0, 0], color=look["color"], **style, **BAR)
            if best["c_high"] < best["c_end"]:
                axes.plot(best["c"], 0, color="white", **style, **star)


def _continued(sampling: str) -> Item:
    """Figure 7 itself shows the run's first sampling. Each further one gets a page."""
    return Item(
        f"wang2016/figure7_{sampling}",
        f"Wang et al.'s Figure 7, continued: {sampling} sampling",
        271,
        SWEEP,
        lambda settings: settings.wang2016.datasets and sampling in settings.wang2016.samplings[1:],
        partial(_every_budget, sampling=sampling),
    )


TITLE2 = "Wang et al.'s Figure 2: test error against c"
TITLE7 = "Wang et al.'s Figure 7: test error against c at every budget"
ITEMS = [
    Item("wang2016/figure2", TITLE2, 220, SWEEP, swept(), _one_budget),
    Item("wang2016/figure7", TITLE7, 270, SWEEP, swept(), _every_budget),
    *map(_continued, SAMPLING_COLOURS),
]
