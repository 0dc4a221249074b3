"""The three answers in plain words, and the details and cautions that follow them."""

from collections.abc import Iterator
from math import floor, log10
from textwrap import fill

import numpy as np
import pandas as pd

from repass.advice.cautions import data_warnings
from repass.advice.error_map import ErrorMap, Estimate
from repass.advice.measurement import MOST_PASSES, WITHIN
from repass.advice.problem import Problem
from repass.learning.criteria import CRITERIA
from repass.plans.phrases import listed
from repass.wording import counted


def joined(answers: list[str], cautions: list[str], details: list[str]) -> str:
    warnings = "\n".join(f"Warning: {caution}" for caution in cautions)
    return "\n\n".join(filter(None, ["\n".join(answers), warnings, *details]))


def heading(problem: Problem, splits: int, kept_apart: list[str]) -> str:
    classes = len(problem.classes)
    task = f"Classification into {classes} classes" if classes else "Regression"
    by = f"{counted(splits, 'split')} by {' and '.join(kept_apart)}"
    how = by if kept_apart else f"{splits} stratified splits"
    return f"{task}, from {len(problem.y):,} rows. Measured on {how}."


def ship(problem: Problem, error: Estimate, guessing: float, tested: int | None) -> Iterator[str]:
    metric = problem.metric
    value, low, high = (_shown(each, metric) for each in error)
    kind = {0: "ridge", 2: "logistic"}.get(len(problem.classes), "softmax")
    where = f"the {counted(tested, 'test row')}" if tested else "new rows"
    explained = guessing and not problem.classes
    r2 = f", so R² is {1 - error.value / guessing:z.3f}" if explained else ""
    yield f"1. Ship the {kind} regression below, fitted to all the rows."
    yield f"   Its {CRITERIA[metric].label} on {where} is {value} (95% interval {low} to {high})."
    yield f"   Always guessing the same has {_shown(guessing, metric)}{r2}."


def passes(errors: ErrorMap) -> Iterator[str]:
    most = errors.sizes[0]
    choices = [errors.choose((most, count)) for count in errors.passes]
    one, last = choices[0], choices[-1]
    enough = next(each for each in choices if each.error.value <= (1 + WITHIN) * last.error.value)
    verdicts = {1: "One pass is enough", MOST_PASSES: f"{MOST_PASSES} passes still help"}
    verdict = verdicts.get(enough.passes, f"{enough.passes} passes are enough")
    after = {each.passes: each.error.value for each in (one, enough, last)}
    measured = (f"{_shown(after[count], errors.blocks.metric)} after {count}" for count in after)
    yield f"2. {verdict}. The error is {listed(measured)}."
    rows = errors.rows_to_reach(one.error.value, enough.passes)
    if enough is not one and rows < most:
        worth = f"{'at least' if rows == errors.sizes[-1] else 'about'} {most / rows:.1f} times"
        yield f"   They are worth {worth} the rows: {rows:,.0f} then match one pass over {most:,}."


def more_rows(forecast: pd.DataFrame, error: float, metric: str) -> Iterator[str]:
    if not error:
        yield "3. No tested row was wrong, so these rows cannot show a gain from more."
        return
    yield "3. More rows like these would cut a linear model's error by this share (90% interval):"
    for rows, gain, low, high in forecast.itertuples(index=False):
        times, then = 2 * rows // forecast["rows"][0], _shown(error * (1 - gain), metric)
        spec = f"z.{max(-floor(log10(high - low)) - 1, 0)}%"  # two digits of the interval's width
        share = f"{gain:{spec}} ({low:{spec}} to {high:{spec}})"
        yield f"   {times:2} times the rows ({rows:,}): {share}, which leaves {then}."


def columns(treatments: list[tuple[str, str]]) -> str:
    alike: dict[str, list[str]] = {}
    for name, done in treatments:
        alike.setdefault(done, []).append(repr(name))
    lines = (f"{', '.join(names)}: {done}" for done, names in alike.items())
    return "\n".join(fill(line, 100, subsequent_indent="    ") for line in lines)


def budgets(table: pd.DataFrame, metric: str) -> str:
    lines = []
    for row in table.itertuples():
        error, low, high = (_shown(e, metric) for e in (row.error, row.error_low, row.error_high))
        lines.append(
            f"With a budget of {row.budget:,}, rows × passes = {row.rows:,} × {row.passes}"
            f" has {error} ({low} to {high})."
        )
        if row.rows_needed < row.rows:
            worst = _shown(row.fresh_error + row.needed_excess_high, metric)
            lines.append(
                f"   {row.rows_needed:,} × {row.needed_passes} came within 1% of one pass's"
                f" {_shown(row.fresh_error, metric)}, but on new rows may reach {worst}."
            )
    return "\n".join(lines)


def cautions(problem: Problem, beats_guessing: bool, giveaways: list[str]) -> Iterator[str]:
    counts = np.bincount(problem.y).tolist() if problem.classes else []
    yield from data_warnings(giveaways, counts, problem.metric)
    if not beats_guessing:
        yield "The model is not measurably better than always guessing the same."
    if unlabelled := len(problem.labelled) - len(problem.y):
        yield f"{counted(unlabelled, 'row')} had no label. Drop such rows before you fit the model."


def _shown(error: float, metric: str) -> str:
    if CRITERIA[metric].share:
        return f"{100 * error:#.3g}".rstrip(".") + "%" if error else "0%"
    rounded = f"{error:#.4g}"
    return f"{float(rounded):,.0f}" if 1000 <= error < 1e12 else rounded
