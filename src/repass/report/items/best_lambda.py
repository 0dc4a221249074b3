"""The evidence on the λ that wang2016 calls best."""

from textwrap import fill

from matplotlib.figure import Figure

from repass.report.folder import DATASETS, Folder
from repass.report.item import Item, swept
from repass.report.layout import few_y_ticks, footer, where
from repass.report.style import GREY, band, literal, panels

SOURCE = "wang2016/best_lambda.csv"


def _draw(folder: Folder) -> Figure:
    frame, titles = folder.read(SOURCE), folder.titles("wang2016")
    claimed = folder.recorded("settings")["claims"]["W12"]
    figure, grid = panels(len(titles), 3, 1.7)
    for axes, (dataset, title) in zip(grid, titles.items(), strict=True):
        line = where(frame, dataset=dataset)
        axes.axvspan(claimed["low"], claimed["high"], color=GREY, alpha=0.12, lw=0)
        error, stderr = 100 * line["error"], 100 * line["stderr"]
        band(axes, line["lambda"], error, stderr, color="black", marker=".")
        heading = f"{title}, {line['rows'].iloc[0]:,} rows"
        axes.set(title=literal(fill(heading, 100 // min(len(titles), 3))), xscale="log")
        few_y_ticks(axes)
    figure.supylabel("Test misclassification rate (%)")
    footer(figure, "λ", frame)
    return figure


CAPTION = """Each point is the test error of the exact optimum of one sample, with the regulariser
(λ/2)‖w‖² on the model w. The shading marks where Wang et al. put the best λ. A point is missing if
its optimum was too dear to certify."""
NAME, TITLE = "wang2016/best_lambda", "The best strength of the regulariser"
ITEMS = [Item(NAME, TITLE, 295, (SOURCE, DATASETS), swept(), _draw, caption=CAPTION)]
