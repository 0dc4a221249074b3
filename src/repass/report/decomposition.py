"""wang2016's Figure 1: the terms of the error bound against c."""

import pandas as pd
from matplotlib.figure import Figure

from repass.report.layout import C_LABEL, OPTIMUM, c_axis
from repass.report.style import BLUE, GREEN, VERMILION, panels, top_legend
from repass.report.wording import solver_name

TERMS = {
    "estimation": (BLUE, "--"),
    "approximation": (GREEN, "-."),
    "optimisation": (VERMILION, ":"),
}


def decomposition(frame: pd.DataFrame) -> Figure:
    by_solver = frame.groupby("solver", sort=False)
    figure, grid = panels(len(by_solver), height=2.3)
    for axes, (solver, line) in zip(grid, by_solver, strict=True):
        axes.plot(line["c"], line["total"], color="black", label="total")
        for term, (colour, dash) in TERMS.items():
            axes.plot(line["c"], line[term], color=colour, ls=dash, label=f"{term} error")
        best = line[line["best"]]
        axes.plot(best["c"], best["total"], color="white", label="optimal $c$", **OPTIMUM)
        axes.set(title=solver_name(solver), xlabel=C_LABEL, yscale="log")
        axes.set_ylim(frame["total"].min() / 50, frame["total"].max() * 1.5)
        c_axis(axes)
    grid[0].set_ylabel("Bound on the excess risk")
    top_legend(figure)
    return figure
