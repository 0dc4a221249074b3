"""wang2016's Figures 2 and 7: what the sample's size does to the error."""

from functools import partial
from itertools import product
from textwrap import fill
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import offset_copy

from repass.report import layout
from repass.report.folder import CURVES, DATASETS, OPTIMA, Folder
from repass.report.item import Item, swept
from repass.report.layout import C_LABEL, OPTIMUM, SAMPLING_DASHES, dataset_grid, where
from repass.report.style import GREY, band, literal, panels, shades, top_legend

SWEEP = CURVES, OPTIMA, DATASETS
KEYS = ["dataset", "solver", "sampling", "budget"]
RUN_OFF = "Larger errors run off the top."
STARS = "Stars: the best $c$, if it clearly beats the largest $c$."
BAR: dict[str, Any] = {"lw": 2.2, "marker": "s", "markersize": 2.2, "mew": 0}  # a lone c shows too
PLAIN_SGD: dict[str, Any] = {"color": GREY, "alpha": 0.14, "lw": 0}

Looks = dict[str, dict[str, Any]]  # of a panel's curves, by sampling


def _one_budget(folder: Folder) -> Figure:
    """A panel for each dataset and solver, with a curve for each sampling."""
    curves, titles = folder.read(CURVES), folder.titles("wang2016")
    shown = {dataset: folder.shown_budget(dataset) for dataset in titles}
    curves = curves[curves["budget"] == curves["dataset"].map(shown)]
    titles |= {name: f"{titles[name]}, T = {budget:,}" for name, budget in shown.items() if budget}
    optima, samplings = _optima(folder, curves), list(curves["sampling"].unique())
    solvers = {
        name: folder.facts_with_options(name) for name in list(curves["solver"].unique()) or [""]
    }
    figure, grid = dataset_grid([*titles.values()], [own.label for own in solvers.values()], 1.7)
    for row, dataset in zip(grid, titles, strict=True):
        layout.error_axis(row[0], where(curves, dataset=dataset), KEYS)
        for axes, (solver, facts) in zip(row, solvers.items(), strict=True):
            lines = where(curves, dataset=dataset, solver=solver)
            looks = _by_sampling(samplings, facts.colour)
            if lines["error"].isna().all():
                layout.say_empty(axes, "no measurements")
            for sampling, line in lines.groupby("sampling"):
                _curve(axes, line, looks[sampling])
            _best_c(axes, where(optima, dataset=dataset, solver=solver), looks)
            if facts.plain_sgd_from is not None:
                axes.axvspan(facts.plain_sgd_from, 1, **PLAIN_SGD)
    layout.c_axis(grid[0, 0])
    figure.supylabel(literal(f"Test {folder.metric} (%)"))
    bars = "Bars: the range of $c$ that cannot be told from the best."
    layout.footer(figure, C_LABEL, curves, f"{RUN_OFF}\n{bars} {STARS}")
    layout.key_legend(figure, _by_sampling(samplings, GREY))
    return figure


def _by_sampling(samplings: list[str], colour: str) -> Looks:
    pairs = zip(samplings, shades(colour, 2 * len(samplings) + 1)[:0:-2], strict=True)
    return {name: {"color": shade, "ls": SAMPLING_DASHES[name]} for name, shade in pairs}


def _every_budget(folder: Folder, sampling: str = "") -> Figure:
    """A panel for each budget and dataset, with a curve for each solver."""
    paper, titles = folder.recorded("settings")["wang2016"], folder.titles("wang2016")
    curves = where(folder.read(CURVES), sampling=sampling or paper["samplings"][0])
    optima, cases = _optima(folder, curves), list(product(paper["budgets"], titles))
    columns = min(len(titles), 5) if len(titles) > 2 else len(titles) + 2
    figure, grid = panels(len(cases), columns, 1.4)
    for axes, (budget, dataset) in zip(grid, cases, strict=True):
        own = where(curves, dataset=dataset, budget=budget)
        title = f"{titles[dataset]}, T\xa0=\xa0{budget:,}"
        axes.set_title(literal(fill(title, layout.TITLE_WIDTH // columns)), size=8)
        layout.error_axis(axes, own, KEYS)
        layout.few_y_ticks(axes, 4)
        layout.c_axis(axes, 2)
        for solver, line in own.groupby("solver", sort=False):
            facts = folder.facts(solver)
            _curve(
                axes, line, {"color": facts.colour, "lw": 0.9, "label": literal(f" {facts.label}")}
            )
            best = where(optima, dataset=dataset, budget=budget, solver=solver)
            best = best[best["c_high"] < best["c_end"]]
            axes.plot(best["c"], 100 * best["error"], color=facts.colour, **OPTIMUM)
    figure.supylabel(literal(f"Test {folder.metric} (%), {sampling or paper['samplings'][0]}"))
    layout.footer(figure, C_LABEL, curves, f"{RUN_OFF}\n{STARS}")
    if len(curves):
        top_legend(figure)
    return figure


def _optima(folder: Folder, curves: pd.DataFrame) -> pd.DataFrame:
    """Those of these curves, with the c at which each curve ends."""
    ends = curves.dropna(subset="error").groupby(KEYS, as_index=False).agg(c_end=("c", "max"))
    return folder.read(OPTIMA).merge(ends)


def _curve(axes: Axes, line: pd.DataFrame, look: dict[str, Any]) -> None:
    c, error = line["c"], 100 * line["error"]
    band(axes, c, error, 100 * line["stderr"], **look)
    lone = error.notna() & error.shift(1).isna() & error.shift(-1).isna()
    if lone.any():  # a line does not show a point that has no neighbour
        axes.plot(c[lone], error[lone], ".", color=look["color"], markersize=3)


def _best_c(axes: Axes, optima: pd.DataFrame, looks: Looks) -> None:
    """Give each curve a lane between the plot and its axis, so that no marks can overlap."""
    pitch = 7  # points
    star: dict[str, Any] = OPTIMUM | {"markersize": 1.05 * pitch, "mew": 0.5}
    axes.spines["bottom"].set_position(("outward", pitch * (len(looks) + 0.3)))
    for place, (sampling, look) in enumerate(looks.items()):
        drop = pitch * (place + 0.6)
        lane = offset_copy(axes.get_xaxis_transform(), axes.get_figure(True), 0, -drop, "points")
        style: dict[str, Any] = {"transform": lane, "clip_on": False, "in_layout": False}
        for best in where(optima, sampling=sampling).to_dict("records"):
            axes.plot([0, best["c_end"]], [0, 0], color="#DDDDDD", lw=0.5, **style)
            axes.plot([best["c_low"], best["c_high"]], [0, 0], color=look["color"], **style, **BAR)
            if best["c_high"] < best["c_end"]:
                axes.plot(best["c"], 0, color="white", **style, **star)


def _continued(sampling: str) -> Item:
    """Figure 7 itself shows the run's first sampling. Each further one gets a page."""
    return Item(
        f"wang2016/figure7_{sampling}",
        f"Wang et al.'s Figure 7, continued: the same with {sampling}",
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
    *map(_continued, SAMPLING_DASHES),
]
