"""Grids of panels and their axes, shared by the figures that have a panel for each dataset."""

from collections.abc import Iterable, Sequence
from itertools import product
from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import (
    LogLocator,
    MaxNLocator,
    NullFormatter,
    NullLocator,
    StrMethodFormatter,
)
from numpy.typing import NDArray

from repass.report.style import GREY, PAGE_WIDTH, literal
from repass.wording import repeats_of

TITLE_WIDTH = 115  # the characters of small type that fit across a figure
C_LABEL = "$c$ = sample size / budget"
SAMPLING_DASHES = {"iid": "--", "permutation": "-", "cyclic": "-.", "growing": ":"}
OUTPUT_DASHES = {"last": "--", "tail": "-"}
OPTIMUM: dict = {"marker": "*", "markersize": 8, "mec": "black", "mew": 0.4, "ls": "", "zorder": 5}


def dataset_grid(
    titles: Sequence[str], columns: Sequence[str], height: float, sharey: bool = True
) -> tuple[Figure, NDArray]:
    """A row of panels for each dataset, and named columns.

    Each panel has its own title and ticks, since a phone shows only a few panels at a time.
    """
    rows = len(titles)
    height = 2.1 if rows == 1 else max(1.4, min(height, 8.6 / rows))  # one page, while legible
    figure = Figure(figsize=(PAGE_WIDTH, rows * height + 0.9), layout="constrained")
    grid = figure.subplots(
        rows, len(columns), sharex=True, sharey="row" if sharey else "none", squeeze=False
    )
    names, width = list(product(titles, columns)), TITLE_WIDTH // len(columns)
    one_line = all(len(": ".join(pair)) <= width for pair in names)
    for axes, pair in zip(grid.flat, names, strict=True):
        title = (": " if one_line else "\n").join(fill(name, width) for name in pair)
        axes.set_title(literal(title), size=8, linespacing=1.1)
        axes.tick_params(labelleft=True, labelbottom=True, labelsize=7)
    return figure, grid


def c_axis(axes: Axes, divisions: int = 4) -> None:
    ticks = np.linspace(0, 1, divisions + 1)
    axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    axes.set_xlim(0, 1 + 0.16 / divisions)  # room for a star at c = 1


def few_y_ticks(axes: Axes, most: int = 5) -> None:
    axes.yaxis.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10]))


def decimal_log_ticks(axes: Axes) -> None:
    """1, 2, 5, 10, …, for a log y axis too short to be read by its powers of ten."""
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    axes.yaxis.set_minor_locator(LogLocator(subs=range(1, 10)))
    axes.yaxis.set_minor_formatter(NullFormatter())


def doubling_axis(axis: Axis, ticks: Iterable[float]) -> None:
    """For a log axis: ticks at these values alone, with thousands as k."""
    ticks = sorted(set(ticks))
    axis.set_ticks(ticks, [f"{t / 1000:g}k" if t >= 1000 else f"{t:g}" for t in ticks])
    axis.set_minor_locator(NullLocator())


def key_legend(figure: Figure, looks: dict[str, dict], columns: int = 6) -> None:
    """One legend above the panels, for looks that they combine."""
    grey: dict = {"color": GREY}
    handles = [Line2D([], [], **grey | look) for look in looks.values()]
    figure.legend(handles, looks, loc="outside upper center", ncols=columns)


def shortened(name: str) -> str:
    return name if len(name) <= 20 else f"{name[:19]}…"


def say_empty(axes: Axes, why: str) -> None:
    axes.text(0.5, 0.5, why, transform=axes.transAxes, ha="center", va="center", color=GREY, size=8)


def footer(figure: Figure, x_label: str, frame: pd.DataFrame, remark: str = "") -> None:
    """Label the x axes, and say what the lines and bands are."""
    lines = f"Lines: means of {repeats_of(frame)}. Bands: ± one standard error. {remark}".strip()
    figure.supxlabel(f"{x_label}\n{lines}", linespacing=1.8)


def where(frame: pd.DataFrame, **values: object) -> pd.DataFrame:
    return frame[np.all([frame[column] == value for column, value in values.items()], axis=0)]


def error_axis(axes: Axes, curves: pd.DataFrame, keys: list[str]) -> None:
    """Show every optimum and the bulk of each curve. Tiny samples would flatten the rest."""
    curves = curves.dropna(subset="error")
    if curves.empty:
        return
    curves = curves.assign(error=100 * curves["error"])
    errors = curves.groupby(keys)["error"]
    low = errors.min().min()
    bulk = np.maximum(errors.quantile(0.7), errors.last())
    # One poor solver may not stretch the axis far beyond what the typical curve needs.
    high = max(min(bulk.max(), low + 3 * (bulk.median() - low)), errors.min().max())
    span = high - low or 1
    axes.set_ylim(low - 0.1 * span, high + 0.15 * span)
    few_y_ticks(axes)
