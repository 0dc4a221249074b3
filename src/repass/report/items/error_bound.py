"""wang2016's Figure 1: the terms of the error bound against c."""

from matplotlib.figure import Figure

from repass.report.folder import Folder
from repass.report.item import Item, synthetic
from repass.report.layout import C_LABEL, OPTIMUM, c_axis
from repass.report.style import panels, top_legend

TITLE, SOURCE = "Wang et al.'s Figure 1: the error decomposition", "wang2016/figure1.csv"
TERMS = {"estimation": "--", "approximation": "-.", "optimisation": ":"}


def _draw(folder: Folder) -> Figure:
    frame = folder.read(SOURCE)
    by_solver = frame.groupby("solver", sort=False)
    figure, grid = panels(len(by_solver), height=2.3)
    for axes, (solver, line) in zip(grid, by_solver, strict=True):
        axes.plot(line["c"], line["total"], color="black", label="total")
        for term, dash in TERMS.items():
            axes.plot(line["c"], line[term], ls=dash, label=f"{term} error")
        best = line[line["best"]]
        axes.plot(best["c"], best["total"], color="white", label="optimal $c$", **OPTIMUM)
        axes.set(title=solver.upper(), xlabel=C_LABEL, yscale="log")
        axes.set_ylim(frame["total"].min() / 50, frame["total"].max() * 1.5)
        c_axis(axes)
    grid[0].set_ylabel("Bound on the excess risk")
    top_legend(figure)
    return figure


ITEMS = [Item("wang2016/figure1", TITLE, 210, (SOURCE,), synthetic, _draw)]
