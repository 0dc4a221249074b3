"""wang2016's Figures 2 and 7: what the sample's size does to the error."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import offset_copy

from repass.report.folder import CURVES, DATASETS, OPTIMA, Folder
from repass.report.item import Item, swept
from repass.report.layout import C_LABEL, OPTIMUM, SHADED, band, c_axis, facets, finish, means_of
from repass.report.style import GREY, literal, shades

SWEEP = CURVES, OPTIMA, DATASETS
KEYS = ["dataset", "solver", "sampling", "budget"]
DASHES = {"iid": "--", "permutation": "-", "cyclic": "-.", "growing": ":"}
RUN_OFF = "Larger errors run off the top."
STAR = {"best $c$, if it clearly helps": OPTIMUM | {"color": "white"}}
BAR: dict[str, Any] = {"lw": 2.2, "marker": "s", "markersize": 2.2, "mew": 0}  # a lone c shows too


def _one_budget(folder: Folder) -> Figure:
    """A panel for each dataset and solver, with a curve for each sampling."""
    curves, titles = at_shown_budgets(folder, CURVES)
    paper = folder.recorded("settings")["wang2016"]
    figure, panels = facets(curves, dataset=titles, solver=folder.labels(paper["solvers"]))
    for axes, own, (dataset, solver) in panels:
        facts = folder.facts_with_options(solver)
        looks = _by_sampling(paper["samplings"], facts.colour)
        for sampling, line in own.groupby("sampling"):
            error_curve(axes, line, **looks[sampling])
        error_axis(axes, curves[curves["dataset"] == dataset], KEYS)
        _best_c(axes, _optima(folder, own), looks)
        if facts.plain_sgd_from is not None:
            axes.axvspan(facts.plain_sgd_from, 1, **SHADED)
    keys = _by_sampling(paper["samplings"], GREY) | STAR | {"range of the best $c$": BAR}
    return finish(figure, C_LABEL, error_label(folder), f"{means_of(curves)} {RUN_OFF}", keys)


def _every_budget(folder: Folder, sampling: str = "") -> Figure:
    """A panel for each budget and dataset, with a curve for each solver."""
    paper, titles = folder.recorded("settings")["wang2016"], folder.titles("wang2016")
    sampling = sampling or paper["samplings"][0]
    curves = folder.read(CURVES).query("sampling == @sampling")
    budgets = {budget: f"T = {budget:,}" for budget in paper["budgets"]}
    columns = min(len(titles), 5) if len(titles) > 2 else len(titles) + 2
    figure, panels = facets(curves, columns, budget=budgets, dataset=titles)
    for axes, own, _ in panels:
        solver_curves(axes, folder, own)
        error_axis(axes, own, KEYS)
        for best in _optima(folder, own).query("clear").to_dict("records"):
            colour = folder.facts(best["solver"]).colour
            axes.plot(best["c"], 100 * best["error"], color=colour, **OPTIMUM)
    y_label = f"{error_label(folder)}, {sampling}"
    return finish(figure, C_LABEL, y_label, f"{means_of(curves)} {RUN_OFF}", STAR)


def at_shown_budgets(folder: Folder, source: str) -> tuple[pd.DataFrame, dict[str, str]]:
    """The cells at each dataset's budget in Figure 2, and the titles that state it."""
    cells, titles = folder.read(source), folder.titles("wang2016")
    shown = {dataset: folder.shown_budget(dataset) for dataset in titles}
    titles |= {name: f"{titles[name]}, T = {budget:,}" for name, budget in shown.items() if budget}
    return cells[cells["budget"] == cells["dataset"].map(shown)], titles


def error_label(folder: Folder) -> str:
    return literal(f"Test {folder.metric} (%)")


def error_curve(axes: Axes, line: pd.DataFrame, **look: Any) -> None:
    c, error = line["c"], 100 * line["error"]
    band(axes, c, error, 100 * line["stderr"], **look)
    lone = error.notna() & error.shift(1).isna() & error.shift(-1).isna()
    if lone.any():  # a line does not show a point that has no neighbour
        axes.plot(c[lone], error[lone], ".", color=look["color"], markersize=3)


def solver_curves(axes: Axes, folder: Folder, cells: pd.DataFrame) -> None:
    for solver, line in cells.groupby("solver", sort=False):
        facts = folder.facts(solver)
        label = literal(f" {facts.label}")  # one that starts with _ would be hidden
        error_curve(axes, line, color=facts.colour, lw=0.9, label=label)


def error_axis(axes: Axes, curves: pd.DataFrame, keys: list[str]) -> None:
    """Show every optimum and the bulk of each curve. Tiny samples would flatten the rest."""
    c_axis(axes)
    if errors := curves.dropna(subset="error").groupby(keys)["error"]:
        low, bulk = errors.min().min(), np.maximum(errors.quantile(0.7), errors.last())
        # One poor solver may not stretch the axis far beyond what the typical curve needs.
        high = max(min(bulk.max(), low + 3 * (bulk.median() - low)), errors.min().max())
        span = high - low or 0.01
        axes.set_ylim(100 * (low - 0.1 * span), 100 * (high + 0.15 * span))


def _by_sampling(samplings: list[str], colour: str) -> dict[str, dict]:
    pairs = zip(samplings, shades(colour, 2 * len(samplings) + 1)[:0:-2], strict=True)
    return {name: {"color": shade, "ls": DASHES[name]} for name, shade in pairs}


def _optima(folder: Folder, curves: pd.DataFrame) -> pd.DataFrame:
    """Those of these curves. One is `clear` if it can be told from its curve's right end."""
    ends = curves.dropna(subset="error").groupby(KEYS, as_index=False).agg(c_end=("c", "max"))
    return folder.read(OPTIMA).merge(ends).eval("clear = c_high < c_end")


def _best_c(axes: Axes, optima: pd.DataFrame, looks: dict[str, dict]) -> None:
    """Give each sampling a lane between the plot and its axis, so that no marks can overlap."""
    pitch = 7  # points
    axes.spines["bottom"].set_position(("outward", pitch * (len(looks) + 0.3)))
    for best in optima.to_dict("records"):
        drop = pitch * (list(looks).index(best["sampling"]) + 0.6)
        lane = offset_copy(axes.get_xaxis_transform(), axes.get_figure(True), 0, -drop, "points")
        style: dict[str, Any] = {"transform": lane, "clip_on": False, "in_layout": False}
        colour = looks[best["sampling"]]["color"]
        axes.plot([best["c_low"], best["c_high"]], [0, 0], color=colour, **style, **BAR)
        if best["clear"]:
            axes.plot(best["c"], 0, color="white", **style, **OPTIMUM)


def _continued(sampling: str) -> Item:
    """Figure 7 itself shows the run's first sampling. Each further one gets a page."""
    return Item(
        f"wang2016/figure7_{sampling}",
        f"Wang et al.'s Figure 7, continued: The same with {sampling}",
        271,
        SWEEP,
        lambda settings: settings.wang2016.datasets and sampling in settings.wang2016.samplings[1:],
        partial(_every_budget, sampling=sampling),
    )


TITLE2 = "Wang et al.'s Figure 2: Test error against c"
TITLE7 = "Wang et al.'s Figure 7: Test error against c at every budget"
ITEMS = [
    Item("wang2016/figure2", TITLE2, 220, SWEEP, swept(), _one_budget),
    Item("wang2016/figure7", TITLE7, 270, SWEEP, swept(), _every_budget),
    *map(_continued, DASHES),
]
