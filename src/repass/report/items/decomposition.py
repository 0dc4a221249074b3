"""The error decomposition, measured."""

import pandas as pd
from matplotlib.figure import Figure

from repass.report import layout
from repass.report.folder import Folder
from repass.report.item import Item
from repass.report.layout import C_LABEL, c_axis, footer
from repass.report.style import GREY, band, literal, panels, top_legend
from repass.wording import OUTPUTS

PARTS = "beyond/decomposition.csv"
LOOKS: dict[str, dict] = {
    "regularisation": {"color": "black", "lw": 1.6},
    "optimisation": {"color": GREY, "ls": "--"},
    "estimation": {"color": GREY, "ls": ":"},
}


def _on_most_samples(folder: Folder) -> pd.DataFrame:
    """A dataset that lacks the larger samples would put a step in the mean."""
    frame = folder.read(PARTS)
    largest = frame.groupby("dataset")["c"].transform("max")
    return frame[largest == largest.max()]


def _parts(folder: Folder) -> Figure:
    frame = _on_most_samples(folder)
    cases, count = frame.groupby(["solver", "output"], sort=False), frame["dataset"].nunique()
    figure, grid = panels(max(len(cases), 1), 4, 2.1)
    for axes in grid[1:]:
        axes.sharey(grid[0])
        axes.tick_params(labelleft=False)
    for axes, ((solver, output), own) in zip(grid, cases, strict=False):
        for part, look in LOOKS.items():
            means = own.groupby("c")[part].sum(min_count=count) / count
            variances = own[f"{part}_stderr"].pow(2).groupby(own["c"]).sum()
            band(axes, means.index, 100 * means, 100 * variances**0.5 / count, label=part, **look)
        axes.set_title(literal(f"{folder.facts(solver).label}, {OUTPUTS[output]}"))
        axes.axhline(0, color="black", lw=0.6)
        c_axis(axes, 2)
    layout.few_y_ticks(grid[0])
    grid[0].set_ylabel("Part of the test error (points)")
    footer(figure, C_LABEL, frame)
    if len(cases):
        top_legend(figure)
    return figure


ITEMS = [
    Item(
        "beyond/decomposition",
        "Where the error comes from",
        350,
        (PARTS,),
        lambda settings: settings.wang2016.datasets and settings.decomposed_solvers,
        _parts,
        caption_values={"shown": _on_most_samples},
    )
]
