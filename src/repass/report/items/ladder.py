"""Our own study: the rows that each kind of single pass needs, and their prediction."""

from math import inf
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from repass.plans.reuse import OPTIMUM, SECOND_ORDER, SGD, WHITENED_OPTIMUM
from repass.report import layout
from repass.report.folder import LADDER_DATASETS, LADDER_LEARNERS, PREDICTION_SCORES, Folder
from repass.report.item import Item, reused
from repass.report.layout import finish, panels, where
from repass.report.style import GREY, literal
from repass.report.worth import MISS, misses

RUNGS = {
    (SECOND_ORDER, "last"): ("second-order pass", {"color": "#2E9BD6", "marker": "o"}),
    (SGD, "tail"): ("averaged SGD", {"color": "black", "marker": "s"}),
    (SGD, "last"): ("SGD's last iterate", {"color": "#999999", "marker": "D"}),
}
MARKS: dict[str, dict] = {
    "at least": {"marker": ">", "ls": "", "mfc": "white"},
    "95% interval": {"lw": 0.7},
    "no upper limit": {"ls": ":"},
}
SHADE = "#F0F0F0"
APART = 0.24  # of a row: the distance between its rungs


def _ladder(folder: Folder) -> Figure:
    """A row for each dataset, in the order of averaged SGD, under one for their median."""
    medians = where(folder.read(LADDER_DATASETS), target=OPTIMUM)
    typical = where(folder.read(LADDER_LEARNERS), target=OPTIMUM)
    averaged = where(medians, solver=SGD, output="tail").sort_values("worth")
    names = list(dict.fromkeys([*averaged["dataset"], *medians["dataset"]]))
    figure, (axes,) = panels([""], height=0.8 + 0.185 * max(len(names), 4))
    if len(names) > 1:
        names.insert(0, f"median of {len(names)}")
        medians = pd.concat([medians, typical.assign(dataset=names[0])])
        axes.axhspan(-0.5, 0.5, color=SHADE, lw=0, zorder=0)
    rungs = [where(medians, solver=solver, output=output) for solver, output in RUNGS]
    ends = _ends(pd.concat(rungs)["worth"])
    for own, (_, look), offset in zip(rungs, RUNGS.values(), (-APART, 0, APART), strict=True):
        heights = [names.index(name) + offset for name in own["dataset"]]
        _estimates(axes, own, heights, ends, "x", **look)
    axes.axvline(1, color=GREY, lw=0.8, zorder=1)
    axes.hlines(np.arange(1, len(names)) - 0.5, *ends, color="#E6E6E6", lw=0.5, zorder=0)
    axes.set(xscale="log", xlim=ends, ylim=(max(len(names), 1) - 0.5, -0.5))
    layout.doubling_axis(axes.xaxis)
    axes.xaxis.set_major_formatter(lambda tick, _: f"{tick:g} $N$".removeprefix("1 "))
    axes.set_yticks(range(len(names)), map(_shortened, names))
    axes.tick_params(left=False)
    axes.grid(axis="y", visible=False)
    keys: dict[str, dict] = {}
    for (label, look), (meaning, mark) in zip(RUNGS.values(), MARKS.items(), strict=True):
        keys |= {label: look | {"ls": ""}, meaning: mark}
    label = "Rows that one pass needs, to match unlimited passes over $N$ rows"
    return finish(figure, label, keys=keys)


def _shortened(name: str) -> str:
    return literal(name if len(name) <= 20 else f"{name[:19]}…")


def _ends(worths: pd.Series) -> NDArray:
    return np.array([min([0.9, *worths]) / 1.2, max([4, *worths]) * 1.3])


def _estimates(
    axes: Axes, own: pd.DataFrame, across: ArrayLike, ends: NDArray, along: str, **look: Any
) -> None:
    """Worths and their intervals, along the x or the y axis."""
    worth, low, high = own[["worth", "low", "high"]].to_numpy(float).T
    at, bound, endless = np.array(across, float), own["censored"].to_numpy(bool), high == inf
    lines, arrow = (axes.hlines, ">") if along == "x" else (axes.vlines, "^")
    lines(at, low.clip(ends[0]), np.where(endless, worth, high), color=look["color"], lw=0.7)
    lines(at[endless], worth[endless], ends[1], color=look["color"], lw=0.7, ls=":")
    points = np.array([worth, at] if along == "x" else [at, worth])
    axes.plot(*points[:, ~bound], ls="", ms=3.4, **look)
    axes.plot(*points[:, bound], arrow, color=look["color"], ms=4.5, mfc="white", mew=0.8)


def _prediction(folder: Folder) -> Figure:
    medians = folder.read(LADDER_DATASETS).dropna(subset="predicted")
    figure, both = panels(["(a) The datasets as they are", "(b) After whitening"], height=2.8)
    ends = _ends(pd.concat([medians["worth"], medians["predicted"]])) * [1, 2]  # room for a name
    for axes, target in zip(both, (OPTIMUM, WHITENED_OPTIMUM), strict=True):
        own = where(medians, target=target)
        axes.fill_between(ends, ends / MISS, ends * MISS, color=SHADE, lw=0, zorder=0)
        axes.plot(ends, ends, lw=0.6)
        _estimates(axes, own, own["predicted"], ends, "y", **RUNGS[SGD, "tail"][1])
        for name, x, y in misses(own)[["dataset", "predicted", "worth"]].to_numpy():
            axes.annotate(_shortened(name), (x, y), (4, -2), textcoords="offset points", size=8)
        axes.set(xscale="log", yscale="log", xlim=ends, ylim=ends)
        for axis in (axes.xaxis, axes.yaxis):
            layout.doubling_axis(axis)
    measured = "Measured: rows that averaged SGD needs / $N$"
    return finish(figure, "Predicted from the Hessian", measured)


LADDER = ("beyond/ladder.csv", LADDER_DATASETS, LADDER_LEARNERS)
PREDICTION = (LADDER_DATASETS, PREDICTION_SCORES)
ITEMS = [
    Item("beyond/ladder", "What further passes buy back", 295, LADDER, reused, _ladder),
    Item("beyond/prediction", "The Hessian's prediction", 296, PREDICTION, reused, _prediction),
]
