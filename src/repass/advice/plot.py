"""The advice at a glance: the error against the rows, and the forecast."""

import numpy as np
from matplotlib import pyplot, ticker
from matplotlib.figure import Figure

from repass.advice.findings import Findings
from repass.advice.words import in_units, label_of
from repass.learning.criteria import CRITERIA

BLUE, VERMILION, GREY = "#0072B2", "#D55E00", "#666666"


def draw(found: Findings) -> Figure:
    """Narrow enough that its words can be read on a phone."""
    figure, axes = pyplot.subplots(figsize=(4.6, 4), layout="constrained")
    metric, curve = found.metric, found.curve.drop_duplicates("rows", keep="last")
    measured = in_units(curve["error"], metric)
    axes.plot(curve["rows"], measured, "o-", color=BLUE, ms=4, label="Measured on the splits")

    rows, (error, low, high) = found.latest or found.rows, in_units(np.array(found.error), metric)
    bars, label = [[error - low], [high - error]], "Today, with its 95% interval"
    axes.errorbar(rows, error, bars, fmt="s", color="black", ms=5, zorder=3, label=label)
    if not found.no_forecast:
        ahead = in_units(found.ahead, metric)
        sizes, (middle, *band) = [rows, *ahead.index], np.c_[[error] * 3, ahead.T]
        label = "Forecast, with its 90% interval"
        axes.plot(sizes, middle, "o--", color=VERMILION, ms=4, label=label)
        axes.fill_between(sizes, *band, color=VERMILION, alpha=0.15, lw=0)
    if not found.beats_guessing or found.guessing < curve["high"].max():  # or it squashes the rest
        axes.axhline(in_units(found.guessing, metric), color=GREY, ls=":", label="Guessing")

    name = label_of(metric)
    axes.set(xscale="log", xlabel="Training rows", ylabel=name[0].upper() + name[1:])
    axes.set_title(found.name.removeprefix("the ").capitalize(), loc="left")
    axes.xaxis.set_major_formatter(ticker.EngFormatter(sep=""))
    axes.xaxis.set_major_locator(ticker.LogLocator(subs=(1, 3)))
    axes.minorticks_off()
    if CRITERIA[metric].share:
        axes.yaxis.set_major_formatter(ticker.PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#E6E6E6")
    figure.legend(loc="outside lower center", frameon=False)
    return figure
