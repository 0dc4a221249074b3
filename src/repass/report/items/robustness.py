"""Every claim's verdict under each variant, and that of its control."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from repass.claims.robustness import RULES, UNINFORMATIVE
from repass.claims.verdicts import (
    INCONCLUSIVE,
    MIXED,
    NOT_APPLICABLE,
    NOT_REPRODUCED,
    NOT_TESTED,
    REPRODUCED,
)
from repass.report.claims import CONSISTENT, standings, worded_verdict
from repass.report.folder import CLAIMS, CONTROLS, ROBUSTNESS, VARIANTS, Folder
from repass.report.item import Item
from repass.report.style import GREY, PAGE_WIDTH

MARKS: dict[str, dict[str, Any]] = {
    REPRODUCED: {"marker": "o", "color": "black", "ms": 7},
    MIXED: {"marker": "o", "color": "black", "fillstyle": "left", "ms": 7, "mew": 0.7},
    NOT_REPRODUCED: {"marker": "X", "color": "black", "ms": 7.5, "mew": 0},
    INCONCLUSIVE: {"marker": "o", "color": GREY, "mfc": "white", "ms": 6, "mew": 0.7},
    CONSISTENT: {"marker": "D", "color": "#AAAAAA", "mec": GREY, "ms": 5, "mew": 0.7},
    NOT_TESTED: {"marker": "_", "color": GREY, "ms": 5},
}
TURNED: dict[str, Any] = {"marker": "s", "color": "black", "mfc": "none", "ms": 12, "mew": 0.9}
ROW_NAMES = {"all": "", "first": ", first tests"}
GAP = 1.5  # between the variants and the columns on either side


def _grid(folder: Folder) -> Figure:
    variants = folder.read(VARIANTS)
    # A claim has a second row if it fares otherwise without the tests that were added later.
    rows = standings(folder).drop_duplicates(["claim", "verdict", "changed_by"])
    names = list(variants["variant"].unique())
    places = {name: GAP + index for index, name in enumerate(names)}
    control = 2 * GAP + len(names) - 1
    figure = Figure(figsize=(PAGE_WIDTH, 0.215 * len(rows) + 1.6), layout="constrained")
    axes = figure.subplots()
    for y, row in enumerate(rows.to_dict("records")):
        own = variants[variants["claim"] == row["claim"]]
        said = dict(zip(own["variant"].map(places), own[RULES[row["rules"]]], strict=True))
        for x, verdict in ({0: row["verdict"], control: row["control"]} | said).items():
            axes.plot(x, y, **MARKS[worded_verdict(row["claim"], verdict)])
        turned = [places[name] for name in row["changed_by"].split()]
        for x in turned + [control] * (row["robustness"] == UNINFORMATIVE):
            axes.plot(x, y, **TURNED)
        if y % 2:
            axes.axhspan(y - 0.5, y + 0.5, color=GREY, alpha=0.07, lw=0)
    for x in (GAP / 2, control - GAP / 2):
        axes.axvline(x, color=GREY, lw=0.6)

    unused = set(variants.loc[variants["verdict"] == NOT_APPLICABLE, "variant"])
    labels = [
        "this run",
        *(f"{name} (n/a)" if name in unused else name for name in names),
        "control",
    ]
    axes.set_xticks([0, *places.values(), control], labels)
    axes.xaxis.tick_top()
    for label in axes.get_xticklabels():
        label.set(rotation=40, ha="left", rotation_mode="anchor", size=9)
    axes.set_yticks(range(len(rows)), rows["claim"] + rows["rules"].map(ROW_NAMES))
    right = axes.secondary_yaxis("right")
    right.set_yticks(range(len(rows)), rows["robustness"])
    for each in (axes, right):
        each.tick_params(length=0, labelsize=9)
        each.spines[:].set_visible(False)
    axes.set(xlim=(-0.7, control + 0.7), ylim=(len(rows) - 0.5, -0.5))
    axes.grid(False)
    keys = MARKS | {"changes the verdict": TURNED}
    handles = [Line2D([], [], ls="", **mark) for mark in keys.values()]
    figure.legend(handles, keys, loc="outside lower center", ncols=4, handletextpad=0.1)
    return figure


ITEMS = [
    Item(
        "beyond/robustness",
        "The verdicts under each variant",
        410,
        (ROBUSTNESS, CLAIMS, VARIANTS, CONTROLS),
        lambda settings: settings.robustness.variants,
        _grid,
    )
]
