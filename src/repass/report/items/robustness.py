"""Every claim's verdict under each variant, and that of its control."""

from typing import Any

from matplotlib.figure import Figure

from repass.claims import verdicts
from repass.claims.robustness import RULES, UNINFORMATIVE
from repass.report.claims import CONSISTENT, standings, worded_verdict
from repass.report.folder import CLAIMS, CONTROLS, ROBUSTNESS, VARIANTS, Folder
from repass.report.item import Item
from repass.report.layout import SHADED, finish, panels, where
from repass.report.style import GREY

MARKS: dict[str, dict[str, Any]] = {
    verdicts.REPRODUCED: {"marker": "o", "color": "black", "ms": 7},
    verdicts.MIXED: {"marker": "o", "color": "black", "fillstyle": "left", "ms": 7, "mew": 0.7},
    verdicts.NOT_REPRODUCED: {"marker": "X", "color": "black", "ms": 7.5, "mew": 0},
    verdicts.INCONCLUSIVE: {"marker": "o", "color": GREY, "mfc": "white", "ms": 6, "mew": 0.7},
    CONSISTENT: {"marker": "D", "color": "#AAAAAA", "mec": GREY, "ms": 5, "mew": 0.7},
    verdicts.NOT_TESTED: {"marker": "_", "color": GREY, "ms": 5},
}
TURNED: dict[str, Any] = {"marker": "s", "color": "black", "mfc": "none", "ms": 12, "mew": 0.9}
ROW_NAMES = {"all": "", "first": ", first tests"}


def _grid(folder: Folder) -> Figure:
    variants = folder.read(VARIANTS).query("verdict != @verdicts.NOT_APPLICABLE")
    # A claim has a second row if it fares otherwise without the tests that were added later.
    rows = standings(folder).drop_duplicates(["claim", "verdict", "changed_by"])
    places = {name: x for x, name in enumerate(variants["variant"].unique(), 1)}
    control = len(places) + 1
    figure, (axes,) = panels([""], height=0.215 * len(rows) + 0.8)
    for y, row in enumerate(rows.to_dict("records")):
        own = where(variants, claim=row["claim"])
        said = dict(zip(own["variant"].map(places), own[RULES[row["rules"]]], strict=True))
        for x, verdict in ({0: row["verdict"], control: row["control"]} | said).items():
            axes.plot(x, y, **MARKS[worded_verdict(row["claim"], verdict)])
        turned = [places[name] for name in row["changed_by"].split()]
        for x in turned + [control] * (row["robustness"] == UNINFORMATIVE):
            axes.plot(x, y, **TURNED)
        axes.text(control + 0.7, y, row["robustness"], va="center")
    for x in (0, control):
        axes.axvspan(x - 0.5, x + 0.5, **SHADED)
    names = ["this run", *places, "control"]
    axes.xaxis.tick_top()
    axes.set_xticks(range(len(names)), names, rotation=40, ha="left", rotation_mode="anchor")
    axes.set_yticks(range(len(rows)), rows["claim"] + rows["rules"].map(ROW_NAMES))
    axes.set(xlim=(-0.5, control + 0.5), ylim=(len(rows) - 0.5, -0.5), frame_on=False)
    axes.tick_params(length=0, labelsize=9)
    keys = MARKS | {"changes the verdict": TURNED}
    return finish(figure, keys={label: mark | {"ls": ""} for label, mark in keys.items()})


TITLE, SOURCES = "The verdicts under each variant", (ROBUSTNESS, CLAIMS, VARIANTS, CONTROLS)
ITEMS = [Item("beyond/robustness", TITLE, 410, SOURCES, lambda own: own.robustness.variants, _grid)]
