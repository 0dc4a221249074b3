"""The error decomposition, measured."""

from itertools import product

from matplotlib.figure import Figure

from repass.report import layout
from repass.report.folder import DATASETS, Folder
from repass.report.item import Item
from repass.report.layout import C_LABEL, c_axis, dataset_grid, footer, where
from repass.report.style import BLUE, GREEN, VERMILION, band, literal, top_legend
from repass.wording import OUTPUTS

PARTS = "beyond/decomposition.csv"
LOOKS = {
    "optimisation": (VERMILION, "-"),
    "estimation": (BLUE, "--"),
    "regularisation": (GREEN, "-."),
}


def _parts(folder: Folder) -> Figure:
    frame, titles = folder.read(PARTS), folder.titles("wang2016")
    cases = list(product(frame["solver"].unique(), frame["output"].unique())) or [("", "last")]
    columns = [f"{folder.facts(solver).label}, {OUTPUTS[output]}" for solver, output in cases]
    figure, grid = dataset_grid(list(titles.values()), columns, 1.5)
    for row, dataset in zip(grid, titles, strict=True):
        for axes, (solver, output) in zip(row, cases, strict=True):
            line = where(frame, dataset=dataset, solver=solver, output=output)
            axes.axhline(0, color="black", lw=0.6)
            for part, (colour, dash) in LOOKS.items():
                spread = 100 * line[f"{part}_stderr"]
                band(axes, line["c"], 100 * line[part], spread, color=colour, ls=dash, label=part)
        layout.few_y_ticks(row[0])
    c_axis(grid[0, 0], 2)
    figure.supylabel(literal(f"Part of the test {folder.metric} (points)"))
    footer(figure, C_LABEL, frame)
    top_legend(figure)
    return figure


ITEMS = [
    Item(
        "beyond/decomposition",
        "The error decomposition, measured",
        350,
        (PARTS, DATASETS),
        lambda settings: settings.wang2016.datasets and settings.decomposed_solvers,
        _parts,
    )
]
