"""Our own study: the rows that each kind of single pass needs, and their prediction."""

from math import inf
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from repass.plans.reuse import OPTIMUM, SECOND_ORDER, SGD, WHITENED_OPTIMUM
from repass.report import layout
from repass.report.folder import LADDER_DATASETS, LADDER_LEARNERS, PREDICTION_SCORES, Folder
from repass.report.item import Item, reused
from repass.report.layout import where
from repass.report.style import GREY, literal, panels
from repass.report.worth import MISS, misses

RUNGS = {
    (SECOND_ORDER, "last"): ("second-order pass", {"color": "#2E9BD6", "marker": "o"}),
    (SGD, "tail"): ("averaged SGD", {"color": "black", "marker": "s"}),
    (SGD, "last"): ("SGD's last iterate", {"color": "#999999", "marker": "D"}),
}
APART = 0.24  # of a row: the distance between its rungs
NOTHING = "no dataset has enough rows and few enough features"


def _ladder(folder: Folder) -> Figure:
    medians, every = (
        where(folder.read(name), target=OPTIMUM) for name in (LADDER_DATASETS, LADDER_LEARNERS)
    )
    ranked = medians.assign(key=medians["worth"].where(_of(medians, SGD, "tail")))
    names = list(ranked.groupby("dataset")["key"].max().sort_values().index)
    figure, (axes,) = panels(1, height=0.9 + 0.185 * max(len(names), 4))
    heights = {name: at for at, name in enumerate(names)}
    if len(names) > 1:
        heights[f"median of {len(names)}"] = -1.4
        medians = pd.concat([medians, every.assign(dataset=list(heights)[-1])])
        axes.axhspan(-2.1, -0.7, color="#F0F0F0", lw=0, zorder=0)
    drawn = medians[np.any([_of(medians, *rung) for rung in RUNGS], axis=0)]
    ticks = _ticks(drawn["worth"])
    for at, (rung, (_, look)) in enumerate(RUNGS.items()):
        own = medians[_of(medians, *rung)]
        y = own["dataset"].map(heights).to_numpy(float) + APART * (at - 1)
        _estimates(axes, own, y, (ticks[0] / 2, ticks[-1] * 2), look)
    axes.axvline(1, color=GREY, lw=0.8, zorder=1)
    axes.set(xscale="log", xlim=(0.7, ticks[-1] * 1.2))
    axes.set_ylim(len(names) - 0.4, -2.1 if len(names) > 1 else -0.6)
    axes.set_xticks(ticks, [f"{tick:g} $N$".removeprefix("1 ") for tick in ticks])
    axes.set_yticks([*heights.values()], [literal(layout.shortened(str(n))) for n in heights])
    axes.tick_params(which="both", left=False)
    axes.minorticks_off()
    axes.grid(axis="y", visible=False)
    axes.hlines(np.arange(1, len(names)) - 0.5, *axes.get_xlim(), color="#E6E6E6", lw=0.5)
    axes.set_xlabel("Rows that one pass needs, to match unlimited passes over $N$ rows")
    if not names:
        layout.say_empty(axes, NOTHING)
    keys = {label: look | {"ls": ""} for label, look in RUNGS.values()}
    keys["at least"] = {"marker": ">", "ls": "", "mfc": "white"}
    layout.key_legend(figure, keys | {"95% interval": {"lw": 0.7}, "no upper limit": {"ls": ":"}})
    return figure


def _of(frame: pd.DataFrame, solver: str, output: str) -> pd.Series:
    return (frame["solver"] == solver) & (frame["output"] == output)


def _ticks(worths: pd.Series) -> list[float]:
    return [2.0**power for power in range(int(np.ceil(np.log2(max([4, *worths])))) + 1)]


def _estimates(axes: Axes, own: pd.DataFrame, y: np.ndarray, ends: tuple, look: dict) -> None:
    worth, low, high = own[["worth", "low", "high"]].to_numpy(float).T
    bound, endless = own["censored"].to_numpy(bool), high == inf
    line: dict[str, Any] = {"color": look["color"], "lw": 0.7}
    axes.hlines(y, low.clip(ends[0]), np.where(endless, worth, high), **line)
    axes.hlines(y[endless], worth[endless], ends[1], ls=":", **line)
    axes.plot(worth[~bound], y[~bound], ls="", ms=3.4, **look)
    axes.plot(worth[bound], y[bound], ">", ms=4.5, color=look["color"], mfc="white", mew=0.8)


def _prediction(folder: Folder) -> Figure:
    medians = folder.read(LADDER_DATASETS).dropna(subset="predicted")
    figure, both = panels(2, height=3.1)
    ticks = _ticks(medians[["worth", "predicted"]].max(axis=1))
    titles = {OPTIMUM: "(a) The datasets as they are", WHITENED_OPTIMUM: "(b) After whitening"}
    for axes, (target, title) in zip(both, titles.items(), strict=True):
        own, ends = where(medians, target=target), np.array([0.8, ticks[-1] * 1.3])
        axes.fill_between(ends, ends / MISS, ends * MISS, color="#F0F0F0", lw=0, zorder=0)
        axes.plot(ends, ends, lw=0.6)
        x, y, low, high = own[["predicted", "worth", "low", "high"]].to_numpy(float).T
        bound, endless = own["censored"].to_numpy(bool), high == inf
        axes.vlines(x, low.clip(ends[0]), np.where(endless, y, high), color=GREY, lw=0.6)
        axes.vlines(x[endless], y[endless], ends[1], color=GREY, lw=0.6, ls=":")
        axes.plot(x[~bound], y[~bound], "s", color="black", ms=3.4)
        axes.plot(x[bound], y[bound], "^", color="black", mfc="white", mew=0.8, ms=4.5)
        for name, *point in misses(own)[["dataset", "predicted", "worth"]].to_numpy():
            label = literal(layout.shortened(name))
            axes.annotate(label, tuple(point), (4, -2), textcoords="offset points", size=8)
        axes.set(title=title, xscale="log", yscale="log", xlim=ends, ylim=ends)
        axes.set_xlabel("Predicted from the Hessian")
        for axis in (axes.xaxis, axes.yaxis):
            layout.doubling_axis(axis, ticks)
        if own.empty:
            layout.say_empty(axes, NOTHING)
    both[0].set_ylabel("Measured: rows that averaged SGD needs / $N$")
    return figure


LADDER = ("beyond/ladder.csv", LADDER_DATASETS, LADDER_LEARNERS)
ITEMS = [
    Item("beyond/ladder", "What further passes buy back", 295, LADDER, reused, _ladder),
    Item(
        "beyond/prediction",
        "The Hessian's prediction",
        296,
        (LADDER_DATASETS, PREDICTION_SCORES),
        reused,
        _prediction,
    ),
]
