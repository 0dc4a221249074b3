"""Our own study: recycling against averaging."""

from math import isnan
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from repass.analysis.strategies import PAIRINGS
from repass.report import layout
from repass.report.folder import ADVICE, AVERAGING, COMPARISONS, OPTIMA, STRATEGIES, Folder
from repass.report.item import TABLE, Item, Table, swept
from repass.report.items.recycling import DASHES, at_shown_budgets, error_curve, error_label
from repass.report.layout import C_LABEL, band, facets, finish, means_of, repeats_of, where
from repass.report.style import GREY, shades
from repass.wording import MISSING, OUTPUTS, number

# No solver has these hues. As elsewhere, the last iterate is light and the tail average dark.
PASS, PASS_LIGHT, RECYCLING, RECYCLING_LIGHT = "#332288", "#8FA8E0", "#B2182B", "#F0988A"
LOOKS: dict[str, dict] = {
    "one pass": {"label": "one pass, last iterate", "color": PASS_LIGHT, "marker": "o"},
    "averaged pass": {"label": "one pass, tail average", "color": PASS, "marker": "o", "lw": 2},
    "recycling": {"label": "recycling, last iterate", "color": RECYCLING_LIGHT, "marker": "s"},
    "averaged recycling": {"label": "recycling, tail average", "color": RECYCLING, "marker": "s"},
    "growing": {"label": "a growing sample", "color": "#7F8A1E", "ls": ":", "marker": "^"},
}
GAINS = {
    ("recycling", "evaluations"): "Last",
    ("averaged recycling", "evaluations"): "Tail",
    ("recycling", "time"): "Last, timed",
    ("averaged recycling", "time"): "Tail, timed",
}


def _against_budget(folder: Folder) -> Figure:
    frame = where(folder.read(STRATEGIES), equal="evaluations")
    errors = frame.assign(measure="error", mean=frame["error"], radius=0)
    radius = frame["gain_high"] - frame["gain"]
    excess = frame.assign(measure="excess", mean=-frame["gain"], radius=radius)
    measures = {
        "error": f"test {folder.metric} (%)",
        "excess": "excess over fresh samples (points)",
    }
    both = pd.concat([errors, excess])
    figure, panels = facets(both, 2, dataset=folder.titles("wang2016"), measure=measures)
    for axes, own, _ in panels:
        for strategy, line in own.groupby("strategy", sort=False):
            look = LOOKS[strategy] | {"ms": 2.5}
            band(axes, line["budget"], 100 * line["mean"], 100 * line["radius"], **look)
        axes.set_xscale("log")
        layout.doubling_axis(axes.xaxis, frame["budget"])
    note = f"Means of {repeats_of(frame)}, cross-fitted. Bands: 95% intervals. Lower is better."
    return finish(figure, "Budget $T$, in gradient evaluations", note=note)


def _against_c(folder: Folder) -> Figure:
    cells, titles = at_shown_budgets(folder, AVERAGING)
    cells, keys = cells[cells["sampling"] != "growing"], {}
    figure, panels = facets(cells, dataset=titles, solver=folder.labels(cells["solver"].unique()))
    for axes, own, (_, solver) in panels:
        for (output, sampling), line in own.groupby(["output", "sampling"]):
            error_curve(axes, line, **_look(folder.facts(solver).colour, output, sampling))
            keys[f"{OUTPUTS[output]}, {sampling}"] = _look(GREY, output, sampling)
        layout.c_axis(axes)
    return finish(figure, C_LABEL, error_label(folder), means_of(cells), keys)


def _look(colour: str, output: str, sampling: str) -> dict:
    dark, _, light = shades(colour, 3)
    width = 1.1 if sampling == "permutation" else 0.7
    return {"color": dark if output == "tail" else light, "ls": DASHES[sampling], "lw": width}


def _gains(folder: Folder) -> tuple[pd.DataFrame, Table]:
    frame, titles, rows = folder.read(STRATEGIES), folder.titles("wang2016"), []
    for dataset, budgets in folder.read(ADVICE).groupby("dataset", sort=False):
        for index, (budget, fresh) in enumerate(budgets.set_index("budget")["fresh_error"].items()):
            own = where(frame, dataset=dataset, budget=budget)
            gains = [_gain(where(own, strategy=strategy, equal=equal)) for strategy, equal in GAINS]
            title = "" if index else titles[dataset]
            rows.append([title, f"{budget:,}", number(100 * fresh, ".2f"), *gains])
    numbers = frame[["dataset", "budget", "equal", "strategy", "gain", "gain_low", "gain_high"]]
    return numbers, Table(["Dataset", "T", "Fresh", *GAINS.values()], rows, "lrrrrrr")


def _gain(found: pd.DataFrame) -> str:
    if found.empty:
        return MISSING
    estimate, low = 100 * found[["gain", "gain_low"]].iloc[0]
    return number(estimate, ".2f") + ("" if isnan(low) else f"±{estimate - low:.2f}")


def _comparisons(folder: Folder) -> tuple[pd.DataFrame, Table]:
    frame, keys = folder.read(COMPARISONS), ["equal", "solvers", "recycled", "single"]
    counts = frame.assign(wins=frame["gain_low"] > 0, losses=frame["gain_high"] < 0)
    counts["gain"] = counts["gain"].astype(float)
    tallies = counts.groupby(keys, sort=False, as_index=False).agg(
        cases=("gain", "size"),
        wins=("wins", "sum"),
        losses=("losses", "sum"),
        with_intervals=("gain_low", "count"),
        median_gain=("gain", "median"),
    )
    widest = max(tallies["solvers"], key=len, default="")
    rows = []
    for (equal, solvers), own in tallies.groupby(["equal", "solvers"], sort=False):
        if equal == "evaluations" or solvers == widest:
            label = _group(folder, solvers.split(), solvers == widest)
            scores = [_score(where(own, recycled=one, single=other)) for one, other in PAIRINGS]
            label += ", equal time" * (equal == "time")
            rows.append([label, str(own["cases"].max()), *scores])
    pairs = [" vs ".join(pair).capitalize() for pair in PAIRINGS]
    return tallies, Table(["Solvers on both sides", "Cases", *pairs], rows, "lrrrr")


def _group(folder: Folder, solvers: list[str], every: bool) -> str:
    if len(solvers) == 1:
        return folder.facts(solvers[0]).label
    return f"Best of {'all' if every else 'the first'} {len(solvers)}"


def _score(tally: pd.DataFrame) -> str:
    if tally.empty:
        return MISSING
    row = tally.iloc[0]
    score = f"{row['wins']}–{row['losses']} " if row["with_intervals"] else ""
    return f"{score}({number(100 * row['median_gain'], '.2f')})"


def _item(name: str, title: str, sources: tuple[str, ...], *making: Any) -> Item:
    return Item(f"beyond/{name}", title, 310, (*sources, "datasets.csv"), swept(), *making)


COMPARED = "Recycling against a single pass, like for like"
ITEMS = [
    _item("table_comparisons", COMPARED, (COMPARISONS,), _comparisons, TABLE),
    _item("strategies", "Recycling against averaging", (STRATEGIES,), _against_budget),
    _item("table_gains", "What recycling gains", (STRATEGIES, ADVICE), _gains, TABLE),
    _item("averaging", "The last iterate and the tail average", (AVERAGING, OPTIMA), _against_c),
]
