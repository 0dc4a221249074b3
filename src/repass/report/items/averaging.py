"""Our own study: recycling against averaging."""

from collections.abc import Callable
from itertools import cycle
from math import isnan

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from repass.report import layout, style
from repass.report.folder import ADVICE, AVERAGING, DATASETS, OPTIMA, STRATEGIES, Folder
from repass.report.item import TABLE, Item, Table, swept
from repass.report.layout import C_LABEL, c_axis, dataset_grid, footer, where
from repass.report.style import BLUE, GREEN, GREY, VERMILION, band, literal, panels, top_legend
from repass.wording import MISSING, OUTPUTS, number, repeats_of

LOOKS: dict[str, dict] = {
    "one pass": {"label": "one pass, last iterate", "color": GREY, "ls": ":", "marker": "."},
    "averaged pass": {"label": "one pass, tail average", "color": BLUE, "marker": "o"},
    "recycling": {
        "label": "recycling, last iterate",
        "color": VERMILION,
        "ls": "--",
        "marker": "s",
    },
    "averaged recycling": {"label": "recycling, tail average", "color": GREEN, "marker": "^"},
    "growing": {"color": style.PURPLE, "ls": "-.", "marker": "d"},
}


def _budget_axis(axes: Axes, budgets: pd.Series) -> None:
    ticks = sorted(set(budgets))
    axes.set_xscale("log")
    axes.set_xticks(ticks, [f"{t / 1000:g}k" if t >= 1000 else f"{t:g}" for t in ticks])
    axes.xaxis.set_minor_locator(NullLocator())


def _against_budget(folder: Folder) -> Figure:
    frame, titles = where(folder.read(STRATEGIES), equal="evaluations"), folder.titles("wang2016")
    columns = [f"Test {folder.metric} (%)", "Excess over fresh samples (points)"]
    figure, grid = dataset_grid(list(titles.values()), columns, 1.45, sharey=False)
    for (errors, excess), dataset in zip(grid, titles, strict=True):
        own = where(frame, dataset=dataset)
        for strategy, look in LOOKS.items():
            if not (line := where(own, strategy=strategy)).empty:
                if strategy == "growing":
                    labels = [folder.facts(solver).label for solver in line["solver"].unique()]
                    look = look | {"label": literal(f"{' or '.join(labels)} on a growing sample")}
                errors.plot(line["budget"], 100 * line["error"], ms=2.5, **look)
                radius = 100 * (line["gain_high"] - line["gain"])
                band(excess, line["budget"], -100 * line["gain"], radius, ms=2.5, **look)
        excess.axhline(0, color="black", lw=0.6)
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
    figure, grid = dataset_grid(headings, [folder.facts(solver).label for solver in solvers], 1.5)
    for row, dataset in zip(grid, titles, strict=True):
        own = where(frame, dataset=dataset, budget=shown[dataset])
        layout.error_axis(row[0], own, ["solver", "sampling", "output"])
        for axes, solver in zip(row, solvers, strict=True):
            lines = where(own, solver=solver).groupby(["output", "sampling"])
            for (output, sampling), line in lines:
                faint = sampling != "permutation"
                look = {
                    "color": BLUE if output == "tail" else VERMILION,
                    "lw": 0.6 if faint else 1.2,
                }
                look |= {"ls": ":" if faint else "-", "label": f"{OUTPUTS[output]}, {sampling}"}
                band(
                    axes, line["c"], 100 * line["error"], 100 * line["stderr"] * (not faint), **look
                )
    c_axis(grid[0, 0], 2)
    figure.supylabel(literal(f"Test {folder.metric} (%)"))
    footer(figure, C_LABEL, frame, "Larger errors run off the top.")
    top_legend(figure, 4)
    return figure


def _rows_needed(folder: Folder) -> Figure:
    advice, (figure, grid) = folder.read(ADVICE), panels(2, height=2.4)
    baselines = {
        "budget": "Against a pass over $T$ rows",
        "fresh_rows_needed": "Against the shortest pass that is as good",
    }
    for axes, (baseline, heading) in zip(grid, baselines.items(), strict=True):
        titles = folder.titles("wang2016").items()
        for (dataset, title), colour, marker in zip(titles, cycle(style.COLOURS), cycle("os^dv")):
            line, label = where(advice, dataset=dataset), literal(f" {title}")  # "_a" would hide
            share = 100 * line["rows_needed"] / line[baseline]
            axes.plot(line["budget"], share, color=colour, marker=marker, ms=3.5, label=label)
        axes.axhline(100, color="black", lw=0.6)
        axes.set(title=heading, ylabel="Rows needed, in % of that pass")
        axes.set_ylim(bottom=0)
        if not advice.empty:
            _budget_axis(axes, advice["budget"])
    grid[0].sharey(grid[1])
    figure.supxlabel(f"Budget $T$, in gradient evaluations. From {repeats_of(advice)}.")
    top_legend(figure)
    return figure


def _gains(folder: Folder) -> tuple[pd.DataFrame, Table]:
    frame, advice, rows = folder.read(STRATEGIES), folder.read(ADVICE), []

    def gain(cell: pd.DataFrame, strategy: str, equal: str) -> str:
        found = where(cell, strategy=strategy, equal=equal)
        if found.empty:
            return MISSING
        estimate, low = 100 * found[["gain", "gain_low"]].iloc[0]
        return number(estimate, ".2f") + ("" if isnan(low) else f" ± {estimate - low:.2f}")

    for dataset, title in folder.titles("wang2016").items():
        for index, row in enumerate(where(advice, dataset=dataset).to_dict("records")):
            cell = where(frame, dataset=dataset, budget=row["budget"])
            gains = [gain(cell, *case) for case in GAINS]
            fresh = number(100 * row["fresh_error"], ".2f")
            rows.append(
                [
                    "" if index else title,
                    f"{row['budget']:,}",
                    fresh,
                    *gains,
                    f"{row['rows_needed']:,} ({row['fresh_rows_needed']:,})",
                ]
            )
    header = ["Dataset", "T", "Fresh (%)", *GAINS.values(), "Rows needed"]
    return frame[
        ["dataset", "budget", "equal", "strategy", "gain", "gain_low", "gain_high"]
    ], Table(header, rows, "l" + "r" * (len(header) - 1))


GAINS = {
    ("recycling", "evaluations"): "Last",
    ("averaged recycling", "evaluations"): "Tail",
    ("recycling", "time"): "Last, equal time",
    ("averaged recycling", "time"): "Tail, equal time",
}


def _item(name: str, title: str, place: int, make: Callable, *sources: str) -> Item:
    return Item(f"beyond/{name}", title, place, (*sources, DATASETS), swept(), make)


ITEMS = [
    _item("strategies", "Recycling against averaging", 310, _against_budget, STRATEGIES),
    _item("table_gains", "What recycling gains", 320, _gains, STRATEGIES, ADVICE)._replace(
        suffixes=TABLE
    ),
    _item("averaging", "The last iterate and the tail average", 330, _against_c, AVERAGING, OPTIMA),
    _item("rows_needed", "The rows needed for the same error", 340, _rows_needed, ADVICE),
]
