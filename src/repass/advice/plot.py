"""The advice at a glance: error against rows, for each count of passes, and the forecast."""

import numpy as np
import pandas as pd
from matplotlib import colormaps, pyplot, ticker
from matplotlib.figure import Figure

from repass.learning.criteria import CRITERIA

VERMILION = "#D55E00"


def draw(curve: pd.DataFrame, forecast: pd.DataFrame, shipped: tuple, metric: str) -> Figure:
    """`shipped` is the model's error, and the ends of its interval."""
    figure, axes = pyplot.subplots(figsize=(7.5, 4), layout="constrained")
    lines = curve.groupby("passes")
    colours = colormaps["viridis"](np.linspace(0.85, 0, len(lines)))
    for (passes, line), colour in zip(lines, colours, strict=True):
        label = f"{passes} passes" if passes > 1 else "1 pass"
        axes.plot(line["rows"], line["error"], "o-", color=colour, ms=3, lw=1.2, label=label)

    (error, low, high), rows = shipped, [forecast["rows"][0] // 2, *forecast["rows"]]
    ahead, *band = (error * np.r_[1, 1 - forecast[key]] for key in ("gain", "low", "high"))
    axes.plot(rows, ahead, "--", color=VERMILION, label="Forecast, with\n90% interval")
    axes.fill_between(rows, *band, color=VERMILION, alpha=0.15, lw=0)
    label = "Model to ship, with\n95% interval"
    axes.errorbar(
        rows[0], error, [[error - low], [high - error]], fmt="s", color=VERMILION, label=label
    )

    name = CRITERIA[metric].label
    axes.set(xscale="log", xlabel="Training rows", ylabel=f"Held-out {name}")
    axes.xaxis.set_major_formatter(ticker.EngFormatter(sep=""))
    axes.xaxis.set_major_locator(ticker.LogLocator(subs=(1, 3)))
    axes.minorticks_off()
    if CRITERIA[metric].share:
        axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#E6E6E6")
    figure.legend(loc="outside right upper", frameon=False)
    return figure
