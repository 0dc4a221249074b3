"""Our own study: what a pass is worth."""

from math import inf, isnan
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from repass.analysis.reuse import BEST
from repass.analysis.typical_worth import LANGUAGE_MODELS, levelling
from repass.report import layout
from repass.report.folder import LEARNERS, REUSE, Folder
from repass.report.item import TABLE, Item, Table, reused
from repass.report.layout import OUTPUT_DASHES, where
from repass.report.style import GREY, literal, panels
from repass.wording import OUTPUTS, number, repeats_of

SINGLE_PASS = "beyond/reuse_single_pass.csv"
LABEL_GAP = 1.17  # the least ratio between the heights of two labels


def _figure(folder: Folder) -> Figure:
    learners, cells = folder.read(LEARNERS), where(folder.read(REUSE), output=BEST)
    figure, (left, right) = panels(2, height=3.5)
    keys: dict[str, dict] = {}
    for (solver, output), line in learners.groupby(["solver", "output"], sort=False):
        if output != BEST:
            facts = folder.facts(solver)
            keys[literal(facts.label)] = {"color": facts.colour}
            _worth(left, line, color=facts.colour, ls=OUTPUT_DASHES[output])
    best = where(learners, output=BEST)
    for axes in (left, right):
        _worth(axes, best, color="black", lw=2)
        band = best[["passes", "low", "high"]].to_numpy(float).T
        axes.fill_between(*band, color="black", alpha=0.15, lw=0)
        _frame(axes, folder.recorded("settings")["reuse"]["passes"])
    _datasets(right, cells)
    left.set(title="(a) Each learner, over all datasets", ylabel="Worth: fresh rows needed / $N$")
    right.set_title("(b) The best learner, on each dataset")
    if learners.empty:
        layout.say_empty(left, "no dataset has enough rows")
    keys["best learner"] = {"color": "black", "lw": 2}
    keys |= {label: {"ls": OUTPUT_DASHES[output]} for output, label in OUTPUTS.items()}
    keys["at least"] = {"marker": "^", "ls": "", "mfc": "white"}
    layout.key_legend(figure, keys, 5)
    figure.supxlabel(f"Passes $K$ over $N$ rows. Medians, from {repeats_of(learners)}.")
    return figure


def _worth(axes: Axes, line: pd.DataFrame, **look: Any) -> None:
    (drawn,) = axes.plot(line["passes"], line["worth"], **look)
    bounds = line[line["censored"].astype(bool)]
    axes.plot(bounds["passes"], bounds["worth"], "^", color=drawn.get_color(), mfc="white", mew=0.7)


def _frame(axes: Axes, ticks: list[int]) -> None:
    """The axes, the diagonal and the language models' curve."""
    most = max(*ticks, 2)
    passes = np.geomspace(1, most)
    axes.plot(passes, passes, color=GREY, lw=0.6)
    axes.plot(passes, levelling(passes, LANGUAGE_MODELS), color=GREY, ls=":", lw=1.4)
    axes.text(most / 1.55, most / 1.4, "as good as fresh rows", ha="right", va="center", size=8)
    height = float(levelling(most, LANGUAGE_MODELS))
    axes.text(most * 1.05, height, "language\nmodels", va="center", size=8, linespacing=0.9)
    axes.set(xscale="log", yscale="log", xlim=(1, most * 1.04), ylim=(0.85, most * 1.2))
    for axis in (axes.xaxis, axes.yaxis):
        layout.doubling_axis(axis, ticks)


def _datasets(axes: Axes, cells: pd.DataFrame) -> None:
    """Each one's median over N, named at its end."""
    unbounded = cells.assign(most=cells["worth"].mask(cells["censored"].astype(bool), inf))
    medians = unbounded.groupby(["dataset", "passes"], as_index=False)[["worth", "most"]].median()
    medians["censored"], ends = medians["most"] > medians["worth"], {}
    for dataset, line in medians.groupby("dataset"):
        _worth(axes, line, color=GREY, lw=0.6)
        ends[dataset] = line[["passes", "worth"]].iloc[-1]
    height = 0.0
    for dataset, (passes, worth) in sorted(ends.items(), key=lambda end: end[1]["worth"]):
        height = max(worth, height * LABEL_GAP)
        leader = {"arrowstyle": "-", "lw": 0.4, "color": GREY, "shrinkA": 0, "relpos": (0, 0.5)}
        name, beside = literal(_shortened(str(dataset))), (passes * 1.25, height)
        axes.annotate(name, (passes, worth), beside, va="center", size=8, arrowprops=leader)


def _shortened(name: str) -> str:
    return name if len(name) <= 20 else f"{name[:19]}…"


def _table(folder: Folder) -> tuple[pd.DataFrame, Table]:
    learners, rows = folder.read(LEARNERS), []
    shown = sorted(set(learners["passes"]) - {1})[::-2][2::-1]
    for (solver, output), own in learners.groupby(["solver", "output"], sort=False):
        name = "Best learner" if output == BEST else f"{folder.facts(solver).label}, {output}"
        by_passes = own.set_index("passes").reindex(shown)
        worths = by_passes[["worth", "low", "high", "censored"]].to_numpy().tolist()
        fitted = own[["r", "r_low", "r_high", "r_censored"]].iloc[0]
        rows.append([name, *(_estimate(*each) for each in (*worths, fitted))])
    header = ["Learner", *(f"K = {passes}" for passes in shown), "R"]
    return learners, Table(header, rows, "l" + "r" * (len(header) - 1))


def _estimate(value: float, low: float, high: float, censored: bool) -> str:
    digits = ",.1f" if value < 9.95 else ",.0f"
    if censored or isnan(low):
        return "≥ " * bool(censored == 1) + number(value, digits)
    return f"{value:{digits}} ({low:{digits}}–{number(high, digits)})"


TITLE, TABLE_TITLE = "What a pass is worth", "What a pass is worth to each learner"
ITEMS = [
    Item("beyond/reuse", TITLE, 297, (REUSE, LEARNERS, SINGLE_PASS), reused, _figure),
    Item("beyond/table_reuse", TABLE_TITLE, 298, (LEARNERS,), reused, _table, TABLE),
]
