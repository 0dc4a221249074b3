"""The evidence on the λ that wang2016 calls best."""

from matplotlib.figure import Figure

from repass.report.folder import DATASETS, Folder
from repass.report.item import Item, swept
from repass.report.layout import SHADED, band, facets, finish, means_of

SOURCE = "wang2016/best_lambda.csv"


def _draw(folder: Folder) -> Figure:
    frame, claimed = folder.read(SOURCE), folder.recorded("settings")["claims"]["W12"]
    rows = frame.groupby("dataset")["rows"].first()
    titles = {
        name: f"{own}, {rows[name]:,} rows" for name, own in folder.titles("wang2016").items()
    }
    figure, panels = facets(frame, 3, dataset=titles)
    for axes, line, _ in panels:
        axes.axvspan(claimed["low"], claimed["high"], **SHADED)
        band(axes, line["lambda"], 100 * line["error"], 100 * line["stderr"], marker=".")
        axes.set_xscale("log")
    return finish(figure, "λ", "Test misclassification rate (%)", means_of(frame))


CAPTION = """Each point is the test error of the exact optimum of one sample, with the regulariser
(λ/2)‖w‖² on the model w. The shading marks where Wang et al. put the best λ. A point is missing if
its optimum was too dear to certify."""
NAME, TITLE = "wang2016/best_lambda", "The best strength of the regulariser"
ITEMS = [Item(NAME, TITLE, 295, (SOURCE, DATASETS), swept(), _draw, caption=CAPTION)]
