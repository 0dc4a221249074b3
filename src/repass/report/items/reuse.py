"""Our own study: what a number of passes is worth to each learner."""

from math import inf, isnan

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from repass.analysis.reuse import BEST
from repass.plans.reuse import SGD
from repass.report import layout
from repass.report.folder import LEARNERS, REUSE, SINGLE_PASS, Folder
from repass.report.item import TABLE, Item, Table, reused
from repass.report.layout import finish, panels
from repass.report.style import GREY, literal
from repass.wording import OUTPUTS, number

PAPERS_SOLVERS = ("pegasos", "sdca", "sag", "svrg", "saga")
OUTPUT_DASHES = {"last": "--", "tail": "-"}
AT_LEAST: dict = {"marker": "^", "ls": "", "mfc": "white", "mew": 0.7}


def _figure(folder: Folder) -> Figure:
    """The papers' solvers have a panel for each output, so that no panel has many lines."""
    learners = folder.read(LEARNERS).query("output != @BEST")
    theirs = learners["solver"].isin(PAPERS_SOLVERS)
    groups = {"SGD and other learners": learners[~theirs]}
    for output, label in OUTPUTS.items():
        groups[f"The papers' solvers: {label}"] = learners[theirs & (learners["output"] == output)]
    groups = {title: own for title, own in groups.items() if len(own)}
    figure, every = panels(list(groups), height=2.3)
    passes, keys = folder.recorded("settings")["reuse"]["passes"], {}
    for axes, own in zip(every, groups.values(), strict=False):
        for (solver, output), line in own.groupby(["solver", "output"], sort=False):
            colour = "black" if solver == SGD else folder.facts(solver).colour
            keys[literal(_label(folder, solver))] = {"color": colour}
            axes.plot(line["passes"], line["worth"], OUTPUT_DASHES.get(output, "-"), color=colour)
            bounds = line[line["censored"].astype(bool)]
            axes.plot(bounds["passes"], bounds["worth"], color=colour, **AT_LEAST)
        _frame(axes, passes, max([*passes, *learners["worth"]]))
    keys |= {label: {"ls": OUTPUT_DASHES[output]} for output, label in OUTPUTS.items()}
    keys["at least"] = AT_LEAST
    return finish(figure, "Passes over $N$ rows", "Rows that one pass needs / $N$", keys=keys)


def _label(folder: Folder, solver: str) -> str:
    """The papers call Pegasos SGD, but here another has that name."""
    return "Pegasos" if solver == "pegasos" else folder.facts(solver).label


def _frame(axes: Axes, passes: list[int], highest: float) -> None:
    most = max(passes)
    axes.plot([1, most], [1, most], color=GREY, lw=0.6)
    axes.text(most / 1.6, most / 1.3, "as good as fresh rows", ha="right", va="center", size=8)
    axes.set(xscale="log", yscale="log", xlim=(1, most * 1.1))
    axes.set_ylim(min(0.85, axes.dataLim.y0), highest * 1.2)
    layout.doubling_axis(axes.xaxis, passes)
    layout.doubling_axis(axes.yaxis)


def _table(folder: Folder) -> tuple[pd.DataFrame, Table]:
    learners, rows = folder.read(LEARNERS), []
    shown = sorted(set(learners["passes"]) - {1})
    shown = [passes for passes in shown if passes in (4, 16, shown[-1])]
    for (solver, output), own in learners.groupby(["solver", "output"], sort=False):
        name = _label(folder, solver) + f", {OUTPUTS.get(output)}" * (output in OUTPUTS)
        worths = own.set_index("passes").reindex(shown)[["worth", "low", "high", "censored"]]
        cells = (_estimate(*each) for each in worths.to_numpy().tolist())
        rows.append(["the best of the solvers" if output == BEST else name, *cells])
    header = ["Learner", *(f"{passes} passes" for passes in shown)]
    return learners, Table(header, rows, "l" + "r" * len(shown))


def _estimate(value: float, low: float, high: float, censored: bool) -> str:
    digits = ",.1f" if value < 9.95 else ",.0f"
    if censored or isnan(low):
        return "≥ " * bool(censored == 1) + number(value, digits)
    limits = f"{low:{digits}} or more" if high == inf else f"{low:{digits}}–{high:{digits}}"
    return f"{value:{digits}} ({limits})"


TITLE, TABLE_TITLE = "What a number of passes is worth", "What passes are worth to each learner"
ITEMS = [
    Item("beyond/reuse", TITLE, 297, (REUSE, LEARNERS, SINGLE_PASS), reused, _figure),
    Item("beyond/table_reuse", TABLE_TITLE, 298, (LEARNERS, REUSE), reused, _table, TABLE),
]
