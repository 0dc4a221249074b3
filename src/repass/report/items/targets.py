"""wang2016's Figures 3 and 4: what the sample's size does to the time to a target error."""

import math
from functools import partial
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from repass.report import layout
from repass.report.folder import CURVES, DATASETS, OPTIMA, TARGETS, Folder
from repass.report.item import Item, swept
from repass.report.layout import C_LABEL, OPTIMUM, where
from repass.report.style import COLOURS, GREY
from repass.solvers.sag import SAG
from repass.solvers.sdca import SDCA
from repass.solvers.solver import Solver
from repass.wording import percent

NOT_RUN: dict[str, Any] = {"color": "#E8E8E8", "alpha": 0.7, "lw": 0, "zorder": 3}  # fades a line


def _time_to_target(solver: str, folder: Folder) -> Figure:
    curves, titles = folder.read(CURVES), folder.titles("wang2016")
    targets = where(_with_limits(folder.read(TARGETS), curves, folder.read(OPTIMA)), solver=solver)
    samplings = list(targets["sampling"].unique()) or [""]
    columns = [f"{folder.facts(solver).label}, {sampling}".strip(", ") for sampling in samplings]
    figure, grid = layout.dataset_grid(list(titles.values()), columns, 1.7)
    for row, dataset in zip(grid, titles, strict=True):
        own = where(targets, dataset=dataset)
        step = _budget_axis(row[0], own, sorted(curves["budget"].unique()))
        for axes, sampling in zip(row, samplings, strict=True):
            _panel(axes, where(own, sampling=sampling), step)
    layout.c_axis(grid[0, 0])
    figure.supylabel("Least budget $T$ to reach the target")
    marks = (
        "Grey: budgets that were not run.\nDotted: the budget at which $c$ = 1 has the target "
        "error. Stars: the fastest $c$, if fewer rows clearly help."
    )
    layout.footer(figure, C_LABEL, curves, marks)
    return figure


def _with_limits(targets: pd.DataFrame, curves: pd.DataFrame, optima: pd.DataFrame) -> pd.DataFrame:
    """Add the budgets that each c was run with, and the optimum's range at the target's budget."""
    keys = ["dataset", "solver", "sampling"]
    run = curves.groupby([*keys, "c"])["budget"].agg(smallest="min", largest="max").reset_index()
    ranges = optima[[*keys, "budget", "c_high"]].rename(columns={"budget": "target_budget"})
    return targets.merge(run).merge(ranges)


def _budget_axis(axes: Axes, targets: pd.DataFrame, budgets: list[int]) -> float:
    """Set a row's axis. Returns the factor that keeps apart the curves that lie in the grey."""
    if targets["budget"].isna().all():
        axes.set_yticks([])
        return 1
    reach = targets["budget"].fillna(targets["largest"])
    low, high = reach.min(), max(reach.max(), targets["target_budget"].max())
    step = max(high / low, 2) ** 0.04
    ticks = [budget for budget in budgets if low / step**2 <= budget <= high * step**2]
    ticks = ticks[:: -math.ceil(len(ticks) / 7)]
    axes.set_yscale("log")
    axes.set_yticks(ticks, [f"{tick:,}" for tick in ticks])
    axes.minorticks_off()
    axes.set_ylim(low / step ** (7 if low <= budgets[0] else 2.5), high * step**7)
    return step


def _panel(axes: Axes, targets: pd.DataFrame, step: float) -> None:
    if targets["budget"].isna().all():
        layout.say_empty(axes, "no target, for want of an error at c = 1")
        return
    by_target = targets.groupby("target_budget")
    for place, (_, line) in enumerate(by_target):
        _curve(axes, line, COLOURS[place], step ** (place + 1), step ** (len(by_target) - place))
    _not_run(axes, line, floored=bool((targets["budget"] <= targets["smallest"]).any()))
    axes.legend(
        title="Target",
        reverse=True,  # in the order of the curves
        loc="center left",
        bbox_to_anchor=(1, 0.5),
        fontsize=8,
        title_fontsize=8,
        handlelength=1.2,
        borderaxespad=0.1,
        borderpad=0.2,
    )


def _curve(axes: Axes, line: pd.DataFrame, colour: str, above: float, below: float) -> None:
    """One unbroken line. Where its value was not measured, it runs this far into the grey."""
    c, budget, stderr = line["c"], line["budget"], line["budget_stderr"]
    measured = budget > line["smallest"]
    beyond = (budget / below).fillna(line["largest"] * above)
    axes.axhline(line["target_budget"].iloc[0], color=colour, ls=":", lw=0.7, zorder=4)
    label, marker = percent(line["target"].iloc[0]), "." if len(line) == 1 else ""
    axes.plot(c, budget.where(measured, beyond), color=colour, label=label, marker=marker)
    axes.fill_between(c, budget - stderr, budget + stderr, measured, color=colour, alpha=0.2, lw=0)
    # A c that clearly beats c = 1 at the target's own budget has reached the target sooner.
    best = line[line["best"].astype(bool) & measured & (line["c_high"] < 1)]
    axes.plot(best["c"], best["budget"], color=colour, **OPTIMUM)


def _not_run(axes: Axes, line: pd.DataFrame, floored: bool) -> None:
    bottom, top = axes.get_ylim()
    c, largest = [0, *line["c"], 2], line["largest"].iloc[[0, *range(len(line)), -1]]
    axes.fill_between(c, largest.clip(upper=top), top, step="mid", **NOT_RUN)
    text: dict[str, Any] = {"transform": axes.transAxes, "ha": "right", "size": 8, "color": GREY}
    axes.text(0.99, 0.99, "not reached", va="top", **text)
    if (smallest := line["smallest"].min()) > bottom:
        axes.axhspan(bottom, smallest, **NOT_RUN)
    if floored:
        axes.text(0.99, 0.005, "reached at the smallest budget", va="bottom", **text)


def _item(number: int, solver: type[Solver], place: int) -> Item:
    title = f"Wang et al.'s Figure {number}: {solver.facts.label}'s time to a target error"
    sources, draw = (TARGETS, CURVES, OPTIMA, DATASETS), partial(_time_to_target, solver.name)
    name, values = f"wang2016/figure{number}", {"solver": solver.name}
    return Item(name, title, place, sources, swept(solver.name), draw, caption_values=values)


ITEMS = [_item(3, SDCA, 230), _item(4, SAG, 240)]
