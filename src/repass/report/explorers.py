"""The curves that the page's reader can choose among. templates/page/explorers.js shows them.

A curve has a value for each choice, and the reader takes `one` or `many` of a choice's values.
"""

from math import nan
from typing import Any

import pandas as pd
from scipy.special import stdtrit

from repass.analysis.intervals import MIN_REPEATS, TAIL
from repass.report.folder import AVERAGING, CURVES
from repass.report.items.passes import ERROR, RISK, measured
from repass.report.results import Results
from repass.wording import OUTPUTS

DASHES = {"iid": "5 3", "permutation": "none", "cyclic": "7 2 1 2", "growing": "1 3"}
WIDTHS = {"last": 1.2, "tail": 3}


def explorers(run: Results) -> dict[str, Any]:
    makers = {"passes": (_passes, "lei2018"), "sweep": (_sweep, "wang2016")}
    return {name: make(run) for name, (make, paper) in makers.items() if run.titles(paper)}


def _sweep(run: Results) -> dict[str, Any]:
    """A cell that is in both sweeps comes from the paper's, which has more repeats."""
    keys, curves = ["dataset", "budget", "solver", "sampling", "output"], []
    both = [run.read(CURVES).assign(output="last")]
    if run.has("beyond/averaging"):
        both.append(run.read(AVERAGING))
    cells = pd.concat(both).drop_duplicates([*keys, "c"]).dropna(subset="error")
    cells[["error", "stderr"]] *= 100
    for (dataset, budget, solver, sampling, output), line in cells.groupby(keys, sort=False):
        facts = run.facts(solver)
        choices = [dataset, f"{budget:,}", facts.label, sampling, OUTPUTS[output]]
        dashes, width = DASHES[sampling], WIDTHS[output]
        look = {"stroke": facts.colour, "stroke-dasharray": dashes, "stroke-width": width}
        points = _points(line, "c", "error", "stderr", "lambda", "step")
        curves.append({"choices": choices, "y": f"Test {run.metric} (%)", "look": look, **points})
    sweep = run.settings.wang2016
    initial = {
        "Budget T": [f"{sweep.budgets[len(sweep.budgets) // 2]:,}"],
        "Solver": list(run.labels(sweep.solvers).values())[:2],
        "Sampling": sweep.samplings[-1:],
    }
    titles = {"one": ["Dataset", "Budget T"], "many": ["Solver", "Sampling", "Output"]}
    return {**titles, "initial": initial, "x": "c", "tuned": ["Tuned λ", "Step"], "curves": curves}


def _passes(run: Results) -> dict[str, Any]:
    curves, keys = [], ["dataset", "theta", "colour"]
    for measure in (RISK, ERROR):
        for (dataset, theta, colour), line in measured(run, measure).groupby(keys, sort=False):
            choices, look = [dataset, measure, f"θ = {theta:g}"], {"stroke": colour}
            points = _points(line, "passes", "mean", "stderr")
            curves.append({"choices": choices, "y": measure, "look": look, **points})
    titles = {"one": ["Dataset", "Measure"], "many": ["Steps"]}
    return {**titles, "initial": {}, "x": "Passes", "log": True, "tuned": [], "curves": curves}


def _points(line: pd.DataFrame, *columns: str) -> dict[str, Any]:
    """The columns start with x, the mean and its standard error, which becomes a 95% radius."""
    repeats, points = int(line["repeats"].max()), line[list(columns)].to_numpy(float, copy=True)
    points[:, 2] *= stdtrit(repeats - 1, 1 - TAIL) if repeats >= MIN_REPEATS else nan
    return {"repeats": repeats, "points": [[float(f"{x:.6g}") for x in row] for row in points]}
