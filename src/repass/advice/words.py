"""The three answers in plain words, and the details and cautions that follow them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.advice.error_map import Choice, ErrorMap, Estimate
from repass.advice.measurement import MOST_PASSES
from repass.advice.metrics import METRICS, row_losses, row_weights
from repass.advice.problem import Problem
from repass.advice.sweep.cautions import data_warnings
from repass.advice.sweep.table import WITHIN
from repass.analysis.reaching import work_to_reach
from repass.wording import counted


def heading(problem: Problem, splits: int, kept_apart: list[str]) -> str:
    task = f"Classification into {len(problem.classes)} classes" if problem.classes else "Regression"
    how = f"splits by {' and '.join(kept_apart)}" if kept_apart else "stratified splits"
    return f"{task}, from {len(problem.y):,} rows. Measured on {splits} {how}."


def ship(problem: Problem, error: Estimate, test: NDArray | None) -> Iterator[str]:
    metric, y = problem.metric, problem.y if test is None else test
    value, low, high = (_shown(each, metric) for each in error)
    kind = {0: "ridge", 2: "logistic"}.get(len(problem.classes), "softmax")
    where = "new rows" if test is None else f"the {len(y):,} test rows"
    yield f"1. Ship the {kind} regression below, fitted to all the rows."
    yield f"   Its {METRICS[metric].label} on {where} is {value} (95% interval {low} to {high})."
    guessing = _guessing(problem, y)
    explained = f", so R² is {1 - error.value / guessing:z.3f}" if guessing and not problem.classes else ""
    yield f"   The best constant guess has {_shown(guessing, metric)}{explained}."


def passes(errors: ErrorMap, sizes: list[int]) -> Iterator[str]:
    choices = [errors.choose((sizes[0], count)) for count in errors.passes]
    one, last = choices[0], choices[-1]

    def is_enough(choice: Choice) -> bool:
        excess = errors.blocks.difference(choice.sums - last.sums)
        standard_error = (excess.high - excess.value) / 2
        return excess.value <= max(WITHIN * last.error.value, standard_error)

    enough = next(filter(is_enough, choices))
    first, then, end = (_shown(c.error.value, errors.blocks.metric) for c in (one, enough, last))
    if enough is one:
        yield f"2. One pass is enough: it has {first}, and {last.passes} passes have {end}."
        return
    verdict = "still help" if enough.passes == MOST_PASSES else "are enough"
    yield f"2. {enough.passes} passes {verdict}: they have {then}, where one pass has {first}."
    curve = [errors.choose((size, enough.passes)).error.value for size in sizes[::-1]]
    rows = float(work_to_reach(np.array(one.error.value), np.array(sizes[::-1]), np.array(curve)))
    if rows < sizes[0]:
        worth = f"{'at least' if rows == sizes[-1] else 'about'} {sizes[0] / rows:.1f} times the rows"
        yield f"   They are worth {worth}: {rows:,.0f} rows then match one pass over {sizes[0]:,}."


def more_rows(forecast: pd.DataFrame, error: float, metric: str) -> Iterator[str]:
    yield "3. More rows like these would lower a linear model's error (90% intervals):"
    for rows, gain, low, high in forecast.itertuples(index=False):
        times = 2 * rows // forecast["rows"][0]
        yield (
            f"   {times:2} times as many ({rows:,}): by {gain:z.1%} of it ({low:z.1%} to {high:z.1%}),"
            f" to {_shown(error * (1 - gain), metric)}"
        )


def details(
    problem: Problem, code: str, treatments: list[tuple[str, str]], budgets: pd.DataFrame
) -> list[str]:
    lines = code.split("\n")
    if treatments:
        lines += ["", "The columns:", *(f"  {name!r}: {done}" for name, done in treatments)]
    for row in budgets.itertuples():
        error, needed = (_shown(each, problem.metric) for each in (row.error, row.needed_error))
        lines += [""] * (row.Index == 0) + [
            f"With a budget of {row.budget:,}, use {counted(row.rows, 'row')} × {row.passes},"
            f" for {error}." + f" {row.rows_needed:,} rows have {needed}." * (row.rows_needed < row.rows)
        ]
    return lines


def cautions(problem: Problem, shipped: Choice, giveaways: list[str]) -> Iterator[str]:
    counts = np.bincount(problem.y).tolist() if problem.classes else []
    yield from data_warnings(giveaways, counts, problem.metric)
    if shipped.error.high >= _guessing(problem, problem.y):
        yield "No model is measurably better than always guessing the same."
    if unlabelled := np.count_nonzero(~problem.labelled):
        yield f"{counted(unlabelled, 'row')} had no label. Drop such rows before you fit the model."


def _guessing(problem: Problem, y: NDArray) -> float:
    """The error on `y` of a model that knows only the training labels."""
    guess = np.log(np.bincount(problem.y)) if problem.classes else problem.y.mean(keepdims=True)
    losses = row_losses(problem.metric, np.tile(guess[:, None], (len(y), 1, 1)), y)[0, :, 0]
    return float(row_weights(problem.metric, y) @ losses)


def _shown(error: float, metric: str) -> str:
    if METRICS[metric].share:
        return f"{100 * error:.3g}%"
    return f"{error:,.0f}" if 1000 <= error < 1e12 else f"{error:.4g}"
