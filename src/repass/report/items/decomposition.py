"""Where the error comes from: by the terms of wang2016's bound, and as we measure it."""

import pandas as pd
from matplotlib.figure import Figure

from repass.report.folder import Folder
from repass.report.item import Item, synthetic
from repass.report.layout import C_LABEL, OPTIMUM, band, c_axis, facets, finish, means_of, panels
from repass.wording import OUTPUTS

BOUND, MEASURED = "wang2016/figure1.csv", "beyond/decomposition.csv"
TERMS = {"estimation": "--", "approximation": "-.", "optimisation": ":"}
PARTS = {"estimation": "--", "regularisation": "-", "optimisation": ":"}


def _bound(folder: Folder) -> Figure:
    frame = folder.read(BOUND)
    figure, every = facets(frame, solver={name: name.upper() for name in frame["solver"]})
    for axes, line, _ in every:
        axes.plot(line["c"], line["total"], color="black", label="total")
        for term, dashes in TERMS.items():
            axes.plot(line["c"], line[term], ls=dashes, label=term)
        axes.plot("c", "total", data=line[line["best"]], color="white", label="best $c$", **OPTIMUM)
        axes.set(yscale="log", ylim=(frame["total"].min() / 50, frame["total"].max() * 1.5))
        c_axis(axes)
    return finish(figure, C_LABEL, "Bound on the excess risk")


def _on_most_samples(folder: Folder) -> pd.DataFrame:
    """A dataset that lacks the larger samples would put a step in the mean."""
    frame = folder.read(MEASURED)
    largest = frame.groupby("dataset")["c"].transform("max")
    return frame[largest == largest.max()]


def _measured(folder: Folder) -> Figure:
    frame = _on_most_samples(folder)
    cases, count = frame.groupby(["solver", "output"], sort=False), frame["dataset"].nunique()
    titles = [f"{folder.facts(solver).label}, {OUTPUTS[output]}" for (solver, output), _ in cases]
    figure, every = panels(titles, 4, sharey=True)
    for axes, (_, own) in zip(every, cases, strict=False):
        for part, dashes in PARTS.items():
            means = 100 * own.groupby("c")[part].sum(min_count=count) / count
            stderrs = 100 * own[f"{part}_stderr"].pow(2).groupby(own["c"]).sum() ** 0.5 / count
            band(axes, means.index, means, stderrs, label=part, ls=dashes)
        axes.axhline(0, color="black", lw=0.6)
        c_axis(axes)
    return finish(figure, C_LABEL, "Part of the test error (points)", means_of(frame))


TITLE = "Wang et al.'s Figure 1: The error decomposition"
ITEMS = [
    Item("wang2016/figure1", TITLE, 210, (BOUND,), synthetic, _bound),
    Item(
        "beyond/decomposition",
        "Where the error comes from",
        350,
        (MEASURED,),
        lambda settings: settings.wang2016.datasets and settings.decomposed_solvers,
        _measured,
        caption_values={"shown": _on_most_samples},
    ),
]
