"""The worth against the passes. A bound is an open triangle, and an endless interval is dotted."""

import numpy as np
import pandas as pd
from matplotlib import pyplot, ticker
from matplotlib.axes import Axes
from matplotlib.figure import Figure

GREY = "#777777"
BEYOND = 1.6  # how far an endless interval is drawn past its worth, as a factor
SIDESTEP = 1.04  # so that no interval hides another


def draw(line: pd.DataFrame, label: str, axes: Axes | None) -> Figure | None:
    axes = axes or pyplot.subplots(figsize=(5.5, 4), layout="constrained")[1]
    if not axes.lines:
        _frame(axes)
    passes, worth, low, high = line[["passes", "worth", "low", "high"]].to_numpy(float).T
    passes = passes * SIDESTEP ** (len(axes.collections) // 2)  # each earlier result drew two
    label = label.replace("$", r"\$") + " (not determined)" * bool(np.isnan(worth[1:]).all())
    exact = ~(line["censored"] | line["at_most"]).to_numpy()
    (drawn,) = axes.plot(passes, worth, "o-", ms=4, markevery=exact.tolist(), label=label)
    colour = drawn.get_color()
    for limit, factor in ((low, 1 / BEYOND), (high, BEYOND)):
        endless = np.isin(limit, (0, np.inf))
        ends, dashes = np.where(endless, worth * factor, limit), np.where(endless, ":", "-")
        axes.vlines(passes, worth, ends, colour, dashes.tolist(), lw=1)
    for column, marker, name in (("censored", "^", "at least"), ("at_most", "v", "at most")):
        if (bound := line[column].to_numpy()).any():
            axes.plot(passes[bound], worth[bound], marker, color=colour, mfc="white")
            if name not in axes.get_legend_handles_labels()[1]:
                axes.plot([], [], marker, color=GREY, mfc="white", label=name)
    axes.update_datalim([(passes.max(), 2), (1, 1)])  # even if nothing is determined
    axes.autoscale_view()
    axes.legend(frameon=False, loc="best")
    return axes.get_figure(root=True)


def _frame(axes: Axes) -> None:
    axes.set_xscale("log", base=2)
    axes.set_yscale("log", base=2)
    axes.axline((1, 1), (2, 2), color=GREY, lw=0.8, ls="--", label="as good as fresh rows")
    axes.set(xlabel="Passes over N rows", ylabel="Worth: rows that one pass needs, over N")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(ticker.FormatStrFormatter("%g"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#E6E6E6")
