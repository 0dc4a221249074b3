"""What the figures share: their panels, their lines and axes, and the words around them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import ceil
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, MaxNLocator
from numpy.typing import ArrayLike

from repass.report.style import GREY, PAGE_WIDTH, literal
from repass.wording import counted

LINE_WIDTH = 112  # the characters that fit across a figure
KEY_WIDTH = 8  # those that a legend's sample of a line takes
DOUBLINGS = [2**power for power in range(12)]
C_LABEL = "$c$ = sample size / budget"
OPTIMUM: dict = {"marker": "*", "markersize": 8, "mec": "black", "mew": 0.4, "ls": "", "zorder": 5}
SHADED: dict = {"color": GREY, "alpha": 0.12, "lw": 0}


def where(frame: pd.DataFrame, **values: object) -> pd.DataFrame:
    return frame[np.all([frame[column] == value for column, value in values.items()], axis=0)]


def panels(
    titles: Sequence[str], columns: int = 3, height: float = 0, sharey: bool = False
) -> tuple[Figure, list[Axes]]:
    """A page-wide figure, row by row. `height` is a row's in inches, by default to fill a page.

    Each panel has its own title and ticks, since a phone shows only a few panels at a time.
    """
    titles = titles or [""]
    columns = min(columns, len(titles))
    rows, width = ceil(len(titles) / columns), LINE_WIDTH // columns
    height = height or np.clip(8.6 / rows, 1.4, 2.1)
    figure = Figure(figsize=(PAGE_WIDTH, rows * height + 0.8), layout="constrained")
    grid, too_long = figure.add_gridspec(rows, columns), max(map(len, titles)) > width
    for index, title in enumerate(titles):
        left = figure.axes[-1] if sharey and index % columns else None
        lines = title.replace(": ", ":\n" if too_long else ": ").split("\n")
        axes = figure.add_subplot(grid[index], sharey=left)
        axes.set_title(literal("\n".join(fill(line, width) for line in lines)))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    return figure, figure.axes


def facets(
    frame: pd.DataFrame, columns: int = 0, /, **titles: dict
) -> tuple[Figure, list[tuple[Axes, pd.DataFrame, tuple]]]:
    """A panel for each case, with its part of the frame. `titles` names each key's values.

    Without `columns`, the last key runs along rows of panels that share their y axis.
    """
    cases = list(product(*titles.values()))
    names = [": ".join(parts) for parts in product(*(own.values() for own in titles.values()))]
    across = columns or len(list(titles.values())[-1]) or 1
    figure, every = panels(names, across, sharey=not columns)
    parts = [where(frame, **dict(zip(titles, case, strict=True))) for case in cases]
    return figure, list(zip(every, parts, cases, strict=False))


def band(axes: Axes, x: ArrayLike, mean: ArrayLike, radius: ArrayLike, **line: Any) -> None:
    """A line, shaded on each side."""
    mean, radius = np.asarray(mean, dtype=float), np.asarray(radius, dtype=float)
    (drawn,) = axes.plot(x, mean, **line)
    axes.fill_between(x, mean - radius, mean + radius, color=drawn.get_color(), alpha=0.2, lw=0)


def repeats_of(frame: pd.DataFrame) -> str:
    return counted(int(frame["repeats"].max()) if len(frame) else 0, "repeat")


def means_of(frame: pd.DataFrame) -> str:
    return f"Lines: means of {repeats_of(frame)}. Bands: ± one standard error."


def finish(
    figure: Figure, x: str = "", y: str = "", note: str = "", keys: Mapping[str, dict] = {}
) -> Figure:
    """Label all the panels at once. The legend has their labelled lines, and then the `keys`."""
    figure.supxlabel(f"{x}\n{note}".strip(), linespacing=1.8)
    figure.supylabel(y)
    entries: dict[Any, Any] = {}
    for axes in figure.axes:
        if not axes.get_legend():
            entries |= {line.get_label(): line for line in axes.get_legend_handles_labels()[0]}
        if not np.isfinite(axes.dataLim.height):
            axes.text(0.5, 0.5, "no measurements", transform=axes.transAxes, ha="center")
    entries |= {label: Line2D([], [], **{"color": GREY, **look}) for label, look in keys.items()}
    if rows := ceil(sum(len(label) + KEY_WIDTH for label in entries) / LINE_WIDTH):
        columns = ceil(len(entries) / rows)
        figure.legend(entries.values(), list(entries), loc="outside upper center", ncols=columns)
    return figure


def c_axis(axes: Axes) -> None:
    axes.set_xlim(0, 1.05)  # room for a star at c = 1
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[2.5, 5, 10]))
    axes.xaxis.set_major_formatter("{x:g}")


def doubling_axis(axis: Axis, ticks: Iterable[float] = DOUBLINGS) -> None:
    """For a log axis: ticks at these values alone, with thousands as k."""
    axis.set_major_locator(FixedLocator(sorted(set(ticks))))
    axis.set_major_formatter(lambda tick, _: f"{tick / 1000:g}k" if tick >= 1000 else f"{tick:g}")
