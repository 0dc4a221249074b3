"""The curves that the page's reader can choose among. templates/page/explorers.js shows them."""

import json
from typing import Any

import pandas as pd

from repass.analysis.intervals import CrossFitted
from repass.report.folder import AVERAGING, CURVES, PASSES
from repass.report.items.passes import theta_looks
from repass.report.results import Results
from repass.wording import OUTPUTS


def explorers(run: Results) -> dict[str, Any]:
    """By name: the curves, and the label and colour of each value that needs one."""
    makers = {"passes": (_passes, "lei2018"), "sweep": (_sweep, "wang2016")}
    return {name: make(run) for name, (make, paper) in makers.items() if run.titles(paper)}


def _sweep(run: Results) -> dict[str, Any]:
    """A cell that is in both sweeps comes from the paper's, which has more repeats."""
    keys = ["dataset", "budget", "solver", "sampling", "output"]
    both = [run.read(CURVES).assign(output="last")]
    if run.has("beyond/averaging"):
        both.append(run.read(AVERAGING))
    cells = pd.concat(both, ignore_index=True).drop_duplicates([*keys, "c"]).dropna(subset="error")
    cells[["error", "stderr"]] *= 100
    facts = {solver: run.facts(solver) for solver in cells["solver"].unique()}
    return {
        "curves": _curves(cells, keys, ["c", "error", "stderr", "lambda", "step"]),
        "labels": {"solver": {name: own.label for name, own in facts.items()}, "output": OUTPUTS},
        "colours": {name: own.colour for name, own in facts.items()},
        "metric": run.metric,
    }


def _passes(run: Results) -> dict[str, Any]:
    frame = run.read(PASSES)
    risk = frame.assign(measure="risk", mean=frame["hinge_risk"], stderr=frame["hinge_stderr"])
    error = frame.assign(mean=100 * frame["error_rate"], stderr=100 * frame["error_stderr"])
    cells = pd.concat([risk, error.assign(measure="error")], ignore_index=True)
    return {
        "curves": _curves(cells, ["dataset", "measure", "theta"], ["passes", "mean", "stderr"]),
        "colours": {str(theta): look["color"] for theta, look in theta_looks(frame).items()},
    }


def _curves(cells: pd.DataFrame, keys: list[str], columns: list[str]) -> list[dict[str, Any]]:
    """`columns` starts with x, the mean and its standard error, which becomes a 95% radius."""
    repeats = cells.groupby(keys)["repeats"].transform("max").astype(int)
    factors = {count: CrossFitted(0, 1, 2 * count).interval().high for count in set(repeats)}
    cells = cells.assign(stderr=(cells["stderr"] * repeats.map(factors)).round(5))
    numbers = cells[columns].round({columns[1]: 5})
    points = json.loads(numbers.to_json(orient="values", double_precision=15))
    curves: dict[tuple, dict[str, Any]] = {}
    for names, count, point in zip(cells[keys].itertuples(False), repeats, points, strict=True):
        if names not in curves:
            curves[names] = dict(zip(keys, map(str, names), strict=True), repeats=count, points=[])
        curves[names]["points"].append(point)
    return list(curves.values())
