"""wang2016's Figures 3 and 4: what the sample's size does to the time to a target error."""

from functools import partial

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from repass.report import layout
from repass.report.folder import CURVES, DATASETS, OPTIMA, TARGETS, Folder
from repass.report.item import Item, swept
from repass.report.layout import C_LABEL, OPTIMUM, band, facets, finish, means_of, where
from repass.report.style import shades
from repass.wording import percent

TARGET_NAMES = "hardest target", "middle target", "easiest target"


def _time_to_target(solver: str, folder: Folder) -> Figure:
    curves, facts = where(folder.read(CURVES), solver=solver), folder.facts(solver)
    keys = ["dataset", "solver", "sampling"]
    smallest = curves.groupby([*keys, "c"], as_index=False).agg(smallest=("budget", "min"))
    ranges = folder.read(OPTIMA).rename(columns={"budget": "target_budget"})
    targets = folder.read(TARGETS).merge(smallest).merge(ranges[[*keys, "target_budget", "c_high"]])
    samplings = {name: f"{facts.label}, {name}" for name in curves["sampling"]}
    figure, panels = facets(targets, dataset=folder.titles("wang2016"), sampling=samplings)
    colours = shades(facts.colour, len(TARGET_NAMES))
    for axes, own, (dataset, _) in panels:
        shown = where(targets, dataset=dataset)[["budget", "target_budget"]].stack()
        if len(shown):  # a wide band may not stretch the axis
            axes.set(yscale="log", ylim=(shown.min() / 1.2, shown.max() * 1.2))
        hardest_first = list(own.groupby("target_budget"))[::-1]
        for (_, line), colour, name in zip(hardest_first, colours, TARGET_NAMES, strict=False):
            _curve(axes, line, colour, name)
        layout.c_axis(axes)
        layout.doubling_axis(axes.yaxis, curves["budget"])
    marks = {"budget at $c$ = 1": {"ls": ":"}, "clearly faster": OPTIMUM}
    return finish(figure, C_LABEL, "Least budget $T$ to reach the target", means_of(curves), marks)


def _curve(axes: Axes, line: pd.DataFrame, colour: str, name: str) -> None:
    """It has a gap where the target was not reached, or was reached at the smallest budget."""
    c, budget = line["c"], line["budget"].where(line["budget"] > line["smallest"])
    target, level = line[["target", "target_budget"]].iloc[0]
    axes.axhline(level, color=colour, ls=":", lw=0.7)
    axes.text(1.01, level, percent(target), transform=axes.get_yaxis_transform(), va="center")
    band(axes, c, budget, line["budget_stderr"], color=colour, marker=".", ms=2, label=name)
    # A c that clearly beats c = 1 at the target's own budget has reached the target sooner.
    best = line[line["best"].astype(bool) & budget.notna() & (line["c_high"] < 1)]
    axes.plot(best["c"], best["budget"], color=colour, **OPTIMUM)


def _item(number: int, solver: str, place: int) -> Item:
    title = f"Wang et al.'s Figure {number}: {solver.upper()}'s time to a target error"
    sources, draw = (TARGETS, CURVES, OPTIMA, DATASETS), partial(_time_to_target, solver)
    name, values = f"wang2016/figure{number}", {"solver": solver}
    return Item(name, title, place, sources, swept(solver), draw, caption_values=values)


ITEMS = [_item(3, "sdca", 230), _item(4, "sag", 240)]
