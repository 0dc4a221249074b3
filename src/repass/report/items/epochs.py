"""wang2016's Figures 5 and 6: what SDCA does inside an epoch."""

from itertools import product
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from repass.report.folder import DATASETS, Folder
from repass.report.item import Item, swept, synthetic
from repass.report.layout import dataset_grid, footer
from repass.report.style import GREY, band, panels, shades, top_legend
from repass.solvers.sdca import SDCA
from repass.wording import counted

EPOCHS = "wang2016/figure5.csv"
EXAMPLE = "wang2016/figure6.csv", "wang2016/figure6_duals.csv"
DARK, BLUE, LIGHT = shades(SDCA.facts.colour, 3)
QUANTITIES: dict[str, dict[str, Any]] = {
    "primal": {"label": "primal suboptimality", "color": DARK, "zorder": 3},
    "dual": {"label": "dual suboptimality", "color": LIGHT, "ls": "--"},
    "gap": {"label": "duality gap", "color": GREY, "ls": ":", "zorder": 4},
}
FAINT: dict[str, Any] = {"lw": 0.6, "alpha": 0.4, "zorder": 2, "label": None}


def _inside_epochs(folder: Folder) -> Figure:
    frame, titles = folder.read(EPOCHS), folder.titles("wang2016")
    cases = list(product(frame["lambda"].unique(), frame["sampling"].unique()))
    columns = [f"λ = {strength:g}, {sampling}" for strength, sampling in cases]
    figure, grid = dataset_grid(list(titles.values()), columns, 1.7)
    lines = frame.groupby(["dataset", "lambda", "sampling"])
    for row, dataset in zip(grid, titles, strict=True):
        for axes, case in zip(row, cases, strict=True):
            line = lines.get_group((dataset, *case))
            for quantity, look in QUANTITIES.items():
                mean = line[quantity].where(line[quantity] > 0)
                band(axes, line["epochs"], mean, line[f"{quantity}_stderr"], **look)
            _epoch_axes(axes)
    figure.supylabel("Suboptimality")
    footer(figure, "Epochs", frame)
    top_legend(figure)
    return figure


def _example(folder: Folder) -> Figure:
    frame, duals = map(folder.read, EXAMPLE)
    figure, (first, second, parts, variables) = panels(4, 2, 2.3)
    second.sharey(first)
    for axes, letter, sampling in ((first, "a", "permutation"), (second, "b", "cyclic")):
        line = frame[frame["sampling"] == sampling]
        _convergence(axes, line)
        title = f"({letter}) Convergence, {sampling}"
        axes.set(title=title, xlabel="Epochs", ylabel="Suboptimality")
        axes.legend(loc="lower left", fontsize=8)
    _parts(parts, frame[frame["sampling"] == "cyclic"])
    _dual_variables(variables, duals)
    return figure


def _convergence(axes: Axes, line: pd.DataFrame) -> None:
    epochs, orders = line["epochs"], int(line["repeats"].fillna(0).max())  # cyclic has no means
    for quantity, look in QUANTITIES.items():
        one_run = line[quantity].where(line[quantity] > 0)
        if orders:
            axes.plot(epochs, one_run, **look | FAINT)
            band(axes, epochs, line[f"mean_{quantity}"], line[f"mean_{quantity}_stderr"], **look)
        else:
            axes.plot(epochs, one_run, **look)
    if orders:
        key = f"Bold: mean of {counted(orders, 'run')}\nFaint: one run"
        axes.text(0.98, 0.96, key, transform=axes.transAxes, ha="right", va="top", size=8)
    _epoch_axes(axes)


def _epoch_axes(axes: Axes) -> None:
    axes.set_yscale("log", nonpositive="mask")
    axes.yaxis.set_major_locator(LogLocator(numticks=6))
    axes.yaxis.set_minor_locator(NullLocator())
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.margins(x=0)


def _parts(axes: Axes, cyclic: pd.DataFrame) -> None:
    epochs = cyclic["epochs"]
    axes.plot(epochs, cyclic["objective"], color=DARK, label="primal $P$")
    axes.plot(epochs, cyclic["norm"], color=BLUE, ls="--", label=r"norm part $\lambda\|w\|^2/2$")
    axes.plot(epochs, cyclic["loss"], color=LIGHT, ls="-.", label="loss part")
    axes.plot(epochs, cyclic["optimum"], color=GREY, ls=":", label="optimum $P^{\\!*}$")
    axes.set(title="(c) The primal's two parts, cyclic", xlabel="Epochs", ylabel="Value")
    axes.set_ylim(0, 2.6 * cyclic["optimum"].max())  # the first steps would hide the late rise
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
    axes.margins(x=0)
    axes.legend(loc="upper right", fontsize=8)


def _dual_variables(axes: Axes, duals: pd.DataFrame) -> None:
    by_epoch = duals.groupby("epoch")
    colours = shades(BLUE, len(by_epoch))
    for (epoch, line), colour in zip(by_epoch, colours, strict=True):
        axes.plot(line["row"], line["alpha"], "o-", color=colour, ms=2.5, label=f"epoch {epoch}")
    axes.plot(line["row"], line["optimum"], color=GREY, ls=":", label="optimum")
    axes.set(
        title="(d) Dual variables after each epoch, cyclic",
        xlabel="Row $i$, in the order of the updates",
        ylabel=r"$\alpha_i$",
        xticks=line["row"],
    )
    axes.legend(loc="upper right", fontsize=8, ncols=2)


TITLE5 = "Wang et al.'s Figure 5: SDCA inside an epoch"
TITLE6 = "Wang et al.'s Figure 6: the synthetic example"
ITEMS = [
    Item("wang2016/figure5", TITLE5, 250, (EPOCHS, DATASETS), swept(), _inside_epochs),
    Item("wang2016/figure6", TITLE6, 260, EXAMPLE, synthetic, _example),
]
