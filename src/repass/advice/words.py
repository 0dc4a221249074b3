"""The answers in plain words, the cautions that come before them, and the details after."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.advice.error_map import MOST_PASSES, ErrorMap, Testbed
from repass.advice.findings import Findings
from repass.learning.criteria import CRITERIA
from repass.learning.examples import LEAST_IN_CLASS, Examples
from repass.wording import counted, listed, percent

Sections = dict[str, list[str]]  # each heading's paragraphs; the cautions have no heading
MORE_LABELS, CODE, COLUMNS = "Will more labels pay?", "The code", "The columns"
NO_BETTER = "Nothing beats guessing: no model tried is measurably better than a constant answer."
RARE = 0.2  # of the rows
FEW = 20  # rows of a class, with which a test set may well have none
GAINS = {0.25: "a large gain", 0.1: "a clear gain", 0.03: "a small gain"}  # at least, of the error


def in_units(error: Any, metric: str) -> Any:
    """A squared error's root has the target's unit."""
    return error**0.5 if metric == "squared_error" else error


def label_of(metric: str) -> str:
    return "root mean squared error" if metric == "squared_error" else CRITERIA[metric].label


def shown(error: float, metric: str) -> str:
    if CRITERIA[metric].share:
        return f"{100 * error:#.3g}".rstrip(".") + "%" if error else "0%"
    value = in_units(error, metric)
    return f"{float(f'{value:.4g}'):,.0f}" if 100 <= value < 1e12 else f"{value:#.3g}".rstrip(".")


def answers(found: Findings, cautions: list[str]) -> Sections:
    warnings, metric = [f"Warning: {caution}" for caution in cautions], found.metric
    value, low, high = (shown(each, metric) for each in found.error)
    where = f"the {counted(found.test_rows, 'test row')}" if found.test_rows else "new rows"
    error = f"{label_of(metric)} on {where} is {value} (95% interval {low} to {high})"
    guessing = f"Always guessing the same gives {shown(found.guessing, metric)}"
    more_labels = _more_labels(found)
    if not found.beats_guessing:
        finding = f"For {found.name}, the {error}. {guessing}."
        return {"": [NO_BETTER, *warnings], "What was found": [finding], MORE_LABELS: more_labels}
    rows = f"the latest {found.latest:,} rows" if found.latest else f"all {found.rows:,} rows"
    if metric == "squared_error":
        guessing += f", so R² is {1 - found.error.estimate / found.guessing:z.2f}"
    end = "which is the limit" if found.passes == MOST_PASSES else "by when its error has settled"
    passes = f"The model makes {found.passes} passes over the rows, {end}."
    return {
        "": warnings,
        "What should I ship?": [
            f"Ship {found.name}, fitted to {rows}.",
            f"The {error}. {guessing}.",
        ],
        MORE_LABELS: more_labels,
        "How many passes?": [passes] if found.passes else [],
    }


def _more_labels(found: Findings) -> list[str]:
    if found.no_forecast:
        return [found.no_forecast]
    metric, today, ahead = found.metric, found.error.estimate, found.ahead
    twice, four, ten = ([shown(each, metric) for each in row] for row in ahead.to_numpy())
    gain = 1 - in_units(ahead.iloc[1, 0], metric) / in_units(today, metric)
    verdict = next((words for least, words in GAINS.items() if gain >= least), "hardly a change")
    change = f"take the {label_of(metric)} from {shown(today, metric)} to"
    change = f"leave the {label_of(metric)} at" if four[0] == shown(today, metric) else change
    return [
        f"Four times the rows ({ahead.index[1]:,}) would {change} about {four[0]}"
        f" (90% interval {four[1]} to {four[2]}), which is {verdict}.",
        f"Twice the rows would give about {twice[0]}, and ten times about {ten[0]}.",
    ]


def method(testbed: Testbed, tried: list[ErrorMap], units: NDArray, by_group: bool) -> list[str]:
    classes, repeated = len(testbed.examples.classes), len(units) - len(np.unique(units))
    task = f"Classification into {classes} classes" if classes else "Regression"
    horizon = round(np.mean([len(fold.test) for fold in testbed.folds]))
    how = f" that each test on about the next {horizon:,} rows" if testbed.by_time else ""
    lines = [f"{task}, from {len(units):,} rows, on {counted(len(testbed.folds), 'split')}{how}."]
    if by_group:
        lines.append("No split divides a group.")
    elif repeated:
        lines.append(f"Copies of another row ({repeated:,}) stay on its side of every split.")
    if len(tried) > 1:
        metric = testbed.examples.metric
        linear, trees = (shown(testbed.to_ship(each).error.estimate, metric) for each in tried)
        lines.append(
            f"The splits gave {linear} for {tried[0].candidate.name} and {trees} for the boosted"
            " trees, which are chosen only if they lead by a standard error."
        )
    return lines


def columns(treatments: dict[str, str], left_out: dict) -> list[str]:
    alike: dict[str, list[str]] = {}
    for name, done in (treatments | {str(key): why for key, why in left_out.items()}).items():
        alike.setdefault(done, []).append(repr(name))
    return [f"{', '.join(names)}: {done}" for done, names in alike.items()]


def budgets(table: pd.DataFrame, metric: str) -> list[str]:
    lines = []
    for row in table.itertuples():
        error, low, high = (shown(e, metric) for e in (row.error, row.error_low, row.error_high))
        lines.append(
            f"With a budget of {row.budget:,}, rows × passes = {row.rows:,} × {row.passes}"
            f" has {error} ({low} to {high})."
        )
        if row.rows_needed < row.rows:
            worst = shown(row.fresh_error + row.needed_excess_high, metric)
            lines[-1] += (
                f" {row.rows_needed:,} × {row.needed_passes} came within 1% of one pass's"
                f" {shown(row.fresh_error, metric)}, but on new rows may reach {worst}."
            )
    return lines


def cautions(examples: Examples, leaks: list) -> Iterator[str]:
    if leaks:
        yield (
            f"The target can be told almost exactly from the column {' or '.join(map(repr, leaks))}"
            " alone. If a column would not be known when predicting, remove it."
        )
    if not examples.classes:
        return
    counts = np.bincount(examples.y)
    if rare := [repr(examples.classes[at]) for at in np.flatnonzero(counts < LEAST_IN_CLASS)]:
        yield f"A class with under {LEAST_IN_CLASS} rows is too rare to learn: {listed(rare)}."
    elif counts.min() < FEW:
        rarest = examples.classes[counts.argmin()]
        yield f"The class {rarest!r} has only {counts.min()} rows, so its results are rough."
    if len(counts) == 2 and examples.metric == "error" and counts.min() < RARE * counts.sum():
        yield (
            f"One class is only {percent(counts.min() / counts.sum(), 1)} of the rows, so a low"
            " error can hide a low recall. If both matter, set the metric to balanced_error."
        )
