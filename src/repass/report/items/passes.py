"""lei2018's Figure 1 and its companion: test performance against passes."""

from functools import partial
from itertools import cycle
from math import floor, log10
from textwrap import fill
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullLocator

from repass.report.folder import DATASETS, PASSES, Folder
from repass.report.item import Item
from repass.report.layout import decimal_log_ticks, footer
from repass.report.style import DASHES, band, literal, panels, shades, top_legend
from repass.solvers.pegasos import Pegasos

ERROR_LABEL = "Test misclassification rate (%)"
LOG_RISK = ("gisette", "gisette-1k", "mushrooms", "splice")  # as in the paper
WIDE_RANGE = 20  # any other panel gets a log axis if its values span this factor


def _against_passes(
    mean: str, stderr: str, factor: int, label: str, logarithmic: tuple[str, ...], folder: Folder
) -> Figure:
    frame, titles = folder.read(PASSES), folder.titles("lei2018")
    frame = frame.assign(mean=factor * frame[mean], stderr=factor * frame[stderr])
    count = len(titles)
    columns = 2 if count == 4 else min(count, 3)
    figure, grid = panels(count, columns, 2.9 if count == 1 else 2.1)
    for axes, (dataset, title) in zip(grid, titles.items(), strict=True):
        own = frame[frame["dataset"] == dataset]
        for theta, look in theta_looks(own).items():
            line = own[own["theta"] == theta]
            band(axes, line["passes"], line["mean"], line["stderr"], **look)
        title = dataset if title.lower() == dataset.lower() else f"{dataset} ({title})"
        axes.set_title(literal(fill(title, 100 // columns)))
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(LogLocator(numticks=9))
        axes.xaxis.set_minor_locator(NullLocator())
        if dataset in logarithmic or own["mean"].max() > WIDE_RANGE * own["mean"].min():
            log_axis_with_zero(axes, own["mean"])
    figure.supylabel(label)
    footer(figure, "Passes over the training set", frame)
    top_legend(figure)
    return figure


def risk_trends(folder: Folder) -> pd.DataFrame:
    """How each mean curve ends, by dataset and θ.

    `rise` is from its least value, in units of the margin for overfitting. `fall` is the share that
    it lost after a quarter of the passes, and it is `falling` if that is more than the margin.
    """
    frame, allowed = folder.read(PASSES), folder.recorded("settings")["claims"]["L1"]
    ends = frame.groupby("dataset")["t"].transform("max")
    frame["early"] = frame["hinge_risk"].where(4 * frame["t"] <= ends)
    curves = frame.groupby(["dataset", "theta"], sort=False)
    last, least = curves["hinge_risk"].last(), curves["hinge_risk"].min()
    early = curves["early"].last()
    margin = (allowed["relative"] * least).clip(lower=allowed["absolute"])
    trends = {"last": last, "rise": (last - least) / margin, "fall": 1 - last / early}
    return pd.DataFrame(trends).assign(falling=early - last > margin).reset_index()


def theta_looks(frame: pd.DataFrame) -> dict[float, dict[str, str]]:
    thetas = sorted(set(frame["theta"]))
    looks = zip(thetas, shades(Pegasos.facts.colour, len(thetas)), cycle(DASHES))
    return {t: {"color": c, "ls": dash, "label": rf"$\theta$ = {t:g}"} for t, c, dash in looks}


def log_axis_with_zero(axes: Axes, values: pd.Series) -> None:
    """A log axis, which turns linear below the least positive value if any value is 0."""
    positive = values[values > 0]
    if positive.empty:
        return
    if values.min() > 0:
        axes.set_yscale("log")
        axes.set_ylim(positive.min() / 1.3, positive.max() * 1.3)
        if positive.max() < 100 * positive.min():
            decimal_log_ticks(axes)
    else:
        threshold = 10.0 ** floor(log10(positive.min()))
        axes.set_yscale("symlog", linthresh=threshold, linscale=0.6)
        axes.set_ylim(-threshold / 5, positive.max() * 1.3)


def _item(name: str, title: str, place: int, *shown: Any) -> Item:
    sources, draw = (PASSES, DATASETS), partial(_against_passes, *shown)
    return Item(f"lei2018/{name}", title, place, sources, lambda s: s.lei2018.datasets, draw)


TITLE, COMPANION = (
    "Lei and Tang's Figure 1: test risk against passes",
    "Misclassification against passes",
)
ITEMS = [
    _item("figure1", TITLE, 110, "hinge_risk", "hinge_stderr", 1, "Test hinge risk", LOG_RISK),
    _item("figure1_error", COMPANION, 115, "error_rate", "error_stderr", 100, ERROR_LABEL, ()),
]
