"""Our own study: recycling against averaging."""

from collections.abc import Callable
from math import isnan

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from repass.report import layout
from repass.report.folder import ADVICE, AVERAGING, DATASETS, OPTIMA, STRATEGIES, Folder
from repass.report.item import TABLE, Item, Table, swept
from repass.report.layout import C_LABEL, c_axis, dataset_grid, footer, where
from repass.report.style import GREY, band, literal, shades, top_legend
from repass.wording import MISSING, OUTPUTS, number, repeats_of

# No solver has these hues. As elsewhere, the last iterate is light and the tail average dark.
PASS, PASS_LIGHT, RECYCLING, RECYCLING_LIGHT = "#332288", "#8FA8E0", "#B2182B", "#F0988A"
LOOKS: dict[str, dict] = {
    "one pass": {"label": "one pass, last iterate", "color": PASS_LIGHT, "marker": "o"},
    "averaged pass": {"label": "one pass, tail average", "color": PASS, "marker": "o", "lw": 2},
    "recycling": {"label": "recycling, last iterate", "color": RECYCLING_LIGHT, "marker": "s"},
    "averaged recycling": {"label": "recycling, tail average", "color": RECYCLING, "marker": "s"},
    "growing": {"label": "a growing sample", "color": "#7F8A1E", "ls": ":", "marker": "^"},
}


def _budget_axis(axes: Axes, budgets: pd.Series) -> None:
    axes.set_xscale("log")
    layout.doubling_axis(axes.xaxis, budgets)


def _against_budget(folder: Folder) -> Figure:
    frame, titles = where(folder.read(STRATEGIES), equal="evaluations"), folder.titles("wang2016")
    columns = [f"test {folder.metric} (%)", "excess over fresh samples (points)"]
    figure, grid = dataset_grid(list(titles.values()), columns, 1.7, sharey=False)
    for (errors, excess), dataset in zip(grid, titles, strict=True):
        own = where(frame, dataset=dataset)
        for strategy, look in LOOKS.items():
            if not (line := where(own, strategy=strategy)).empty:
                errors.plot(line["budget"], 100 * line["error"], ms=2.5, **look)
                radius = 100 * (line["gain_high"] - line["gain"])
                band(excess, line["budget"], -100 * line["gain"], radius, ms=2.5, **look)
        for axes in (errors, excess):
            layout.few_y_ticks(axes)
            if own.empty:
                layout.say_empty(axes, "no budget where fresh samples fit")
    if not frame.empty:
        _budget_axis(grid[0, 0], frame["budget"])
    remark = f"Means of {repeats_of(frame)}, cross-fitted. Bands: 95% intervals. Lower is better."
    figure.supxlabel(f"Budget $T$, in gradient evaluations\n{remark}", linespacing=1.8)
    top_legend(figure, 3)
    return figure


def _against_c(folder: Folder) -> Figure:
    frame, titles = folder.read(AVERAGING), folder.titles("wang2016")
    frame = frame[frame["sampling"] != "growing"].dropna(subset="error")
    shown = {dataset: folder.shown_budget(dataset) for dataset in titles}
    solvers = list(frame["solver"].unique()) or [""]
    headings = [f"{title}, T = {shown[dataset]:,}" for dataset, title in titles.items()]
    figure, grid = dataset_grid(headings, [folder.facts(solver).label for solver in solvers], 1.7)
    for row, dataset in zip(grid, titles, strict=True):
        own = where(frame, dataset=dataset, budget=shown[dataset])
        layout.few_y_ticks(row[0])
        for axes, solver in zip(row, solvers, strict=True):
            lines = where(own, solver=solver).groupby(["output", "sampling"])
            for (output, sampling), line in lines:
                look = _curve_look(folder.facts(solver).colour, output, sampling)
                spread = 100 * line["stderr"] * (sampling == "permutation")
                band(axes, line["c"], 100 * line["error"], spread, **look)
    c_axis(grid[0, 0], 2)
    figure.supylabel(literal(f"Test {folder.metric} (%)"))
    footer(figure, C_LABEL, frame)
    cases = frame.groupby(["output", "sampling"]).groups
    layout.key_legend(figure, {f"{OUTPUTS[o]}, {s}": _curve_look(GREY, o, s) for o, s in cases}, 4)
    return figure


def _curve_look(colour: str, output: str, sampling: str) -> dict:
    dark, _, light = shades(colour, 3)
    dashes, width = layout.SAMPLING_DASHES[sampling], 1.1 if sampling == "permutation" else 0.7
    return {"color": dark if output == "tail" else light, "ls": dashes, "lw": width}


def _gains(folder: Folder) -> tuple[pd.DataFrame, Table]:
    frame, advice, rows = folder.read(STRATEGIES), folder.read(ADVICE), []

    def gain(cell: pd.DataFrame, strategy: str, equal: str) -> str:
        found = where(cell, strategy=strategy, equal=equal)
        if found.empty:
            return MISSING
        estimate, low = 100 * found[["gain", "gain_low"]].iloc[0]
        return number(estimate, ".2f") + ("" if isnan(low) else f"±{estimate - low:.2f}")

    for dataset, title in folder.titles("wang2016").items():
        for index, row in enumerate(where(advice, dataset=dataset).to_dict("records")):
            cell = where(frame, dataset=dataset, budget=row["budget"])
            case = ["" if index else title, f"{row['budget']:,}"]
            fresh = number(100 * row["fresh_error"], ".2f")
            rows.append([*case, fresh, *(gain(cell, *each) for each in GAINS)])
    header = ["Dataset", "T", "Fresh", *GAINS.values()]
    numbers = frame[["dataset", "budget", "equal", "strategy", "gain", "gain_low", "gain_high"]]
    return numbers, Table(header, rows, "l" + "r" * (len(header) - 1))


GAINS = {
    ("recycling", "evaluations"): "Last",
    ("averaged recycling", "evaluations"): "Tail",
    ("recycling", "time"): "Last, timed",
    ("averaged recycling", "time"): "Tail, timed",
}


def _item(name: str, title: str, place: int, make: Callable, *sources: str) -> Item:
    return Item(f"beyond/{name}", title, place, (*sources, DATASETS), swept(), make)


ITEMS = [
    _item("strategies", "Recycling against averaging", 310, _against_budget, STRATEGIES),
    _item("table_gains", "What recycling gains", 320, _gains, STRATEGIES, ADVICE)._replace(
        suffixes=TABLE
    ),
    _item("averaging", "The last iterate and the tail average", 330, _against_c, AVERAGING, OPTIMA),
]
