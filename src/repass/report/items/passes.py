"""lei2018's Figure 1 and its companion: test performance against passes."""

from functools import partial
from itertools import cycle
from math import floor, log10

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from repass.report.folder import DATASETS, PASSES, Folder
from repass.report.item import Item
from repass.report.layout import band, facets, finish, means_of
from repass.report.style import shades
from repass.solvers.pegasos import Pegasos

RISK, ERROR = "Test hinge risk", "Test misclassification rate (%)"
DASHES = ("-", "--", "-.", ":")
LOG_RISK = ("gisette", "gisette-1k", "mushrooms", "splice")  # as in the paper
WIDE_RANGE = 20  # any other panel gets a log axis if its values span this factor


def measured(folder: Folder, measure: str) -> pd.DataFrame:
    """The runs, with the `mean` and `stderr` of this measure and the `colour` of their θ."""
    frame = folder.read(PASSES)
    risk, error = frame[["hinge_risk", "hinge_stderr"]], 100 * frame[["error_rate", "error_stderr"]]
    frame[["mean", "stderr"]] = risk if measure == RISK else error
    thetas = sorted(set(frame["theta"]))
    colours = dict(zip(thetas, shades(Pegasos.facts.colour, len(thetas)), strict=True))
    return frame.assign(colour=frame["theta"].map(colours))


def theta_curves(axes: Axes, runs: pd.DataFrame) -> None:
    for ((theta, colour), line), dashes in zip(runs.groupby(["theta", "colour"]), cycle(DASHES)):
        look = {"color": colour, "ls": dashes, "label": f"θ = {theta:g}"}
        band(axes, line["passes"], line["mean"], line["stderr"], **look)
    axes.set_xscale("log")


def _against_passes(measure: str, folder: Folder) -> Figure:
    frame = measured(folder, measure)
    titles = {
        name: name if title.lower() == name.lower() else f"{name} ({title})"
        for name, title in folder.titles("lei2018").items()
    }
    figure, panels = facets(frame, 2 if len(titles) == 4 else 3, dataset=titles)
    for axes, own, (dataset,) in panels:
        theta_curves(axes, own)
        is_wide = own["mean"].max() > WIDE_RANGE * own["mean"].min()
        if is_wide or (measure == RISK and dataset in LOG_RISK):
            _log_axis(axes, own["mean"])
    return finish(figure, "Passes over the training set", measure, means_of(frame))


def risk_trends(folder: Folder) -> pd.DataFrame:
    """How each mean curve ends, by dataset and θ.

    `rise` is from its least value, in units of the margin for overfitting. `fall` is the share that
    it lost after a quarter of the passes, and it is `falling` if that is more than the margin.
    """
    frame, allowed = folder.read(PASSES), folder.recorded("settings")["claims"]["L1"]
    ends = frame.groupby("dataset")["t"].transform("max")
    frame["early"] = frame["hinge_risk"].where(4 * frame["t"] <= ends)
    curves = frame.groupby(["dataset", "theta"], sort=False)
    last, least = curves["hinge_risk"].last(), curves["hinge_risk"].min()
    early = curves["early"].last()
    margin = (allowed["relative"] * least).clip(lower=allowed["absolute"])
    trends = {"last": last, "rise": (last - least) / margin, "fall": 1 - last / early}
    return pd.DataFrame(trends).assign(falling=early - last > margin).reset_index()


def _log_axis(axes: Axes, values: pd.Series) -> None:
    """It turns linear below the least positive value, if any value is 0."""
    if values.min() > 0:
        axes.set(yscale="log", ylim=(values.min() / 1.3, values.max() * 1.3))
    elif values.max() > 0:
        threshold = 10.0 ** floor(log10(values[values > 0].min()))
        axes.set_yscale("symlog", linthresh=threshold, linscale=0.6)
        axes.set_ylim(-threshold / 5, values.max() * 1.3)


def _item(name: str, title: str, measure: str) -> Item:
    sources, draw = (PASSES, DATASETS), partial(_against_passes, measure)
    return Item(f"lei2018/{name}", title, 110, sources, lambda s: s.lei2018.datasets, draw)


ITEMS = [
    _item("figure1", "Lei and Tang's Figure 1: Test risk against passes", RISK),
    _item("figure1_error", "Misclassification against passes", ERROR),
]
