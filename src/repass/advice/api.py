"""`advise`: what to ship, and whether more passes or more rows would help."""

import warnings
from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.pipeline import Pipeline

from repass.advice import words
from repass.advice.budgets import sizes_for, table_row
from repass.advice.error_map import Blocks, Estimate, block_weights, map_errors
from repass.advice.forecast import forecast
from repass.advice.preparation import steps_for
from repass.advice.problem import Problem
from repass.advice.result import Advised, Recipe
from repass.errors import InputError
from repass.learning.criteria import constant_error, row_losses
from repass.learning.damped_saga import LinearLoss
from repass.learning.examples import examples_of
from repass.learning.folds import BLOCKS, PER_ROUND, make_folds

MOST_BUDGETS, LARGEST_BUDGET, MOST_REPEATS = 100, 10**9, 1000
SIZES = 7  # at most, each half the last


def advise(
    X: Any,
    y: Any,
    budgets: Sequence[int] | None = None,
    repeats: int | None = None,
    metric: str | None = None,
    random_state: int = 0,
    n_jobs: int | None = None,
    *,
    groups: Any = None,
    time: Any = None,
    test: tuple[Any, Any] | None = None,
    task: str | None = None,
    scale: bool = True,
    intercept: bool = True,
) -> Advised:
    """Which linear model to ship, how many passes it needs, and what more rows would gain.

    X: a pandas or polars frame, an array, a sparse matrix, or a list of texts.
    y: classes or quantities. Rows with no label take no part.
    budgets: numbers of gradient evaluations to measure exactly, for `.table`.
    repeats: the splits, rounded up to fives. By default 5, or up to 15 for a small table.
    metric: "error", "balanced_error", "log_loss", "roc_auc", or "squared_error" for a regression.
    n_jobs: threads. None uses every core. It changes no number.
    groups: a value for each row. Each group stays on one side of every split.
    time: a number or date for each row. Every split trains on the past and tests on the future.
    test: (X, y) of other rows, which give the stated error and take no part in any choice.
    task: "classification" or "regression". By default the labels decide.
    scale: False leaves the columns of an array or a sparse matrix as they are.
    """
    asked = [] if budgets is None else sorted(set(np.atleast_1d(budgets).tolist()))
    _check_request(asked, repeats, random_state, test)
    examples = examples_of(X, y, task, metric)
    loss = LinearLoss(len(examples.classes), metric == "balanced_error", intercept)
    problem = Problem(*examples, steps_for(examples.X, scale), loss)
    seed, rows = int(random_state) % 2**64, len(problem.y)
    rng = np.random.default_rng(seed)
    rounds = -(-repeats // PER_ROUND) if repeats else int(np.clip(2000 // rows, 1, 3))
    ranks = [
        None if v is None else examples.ranks(v, k) for k, v in [("groups", groups), ("time", time)]
    ]
    splits, blocks = make_folds(problem.y, *ranks, rounds, rng)
    test = test and examples.like_these(*test)[:2]
    treatments, giveaways = problem.survey(test[0] if test else None)

    most = round(np.mean([len(split.train) for split in splits]))
    sizes = [most >> k for k in range(SIZES) if k < 3 or most >> k >= 15]
    more = [size for budget in asked for size in sizes_for(budget, most)]
    errors = map_errors(problem, splits, blocks, sizes + more, rng, n_jobs)

    shipped = errors.largest()
    recipe = Recipe(problem.steps, problem.model, seed)
    gains, today = forecast(errors, sizes, rows, drifts=time is not None)
    # The model has more rows than any split trained on, and may be that much better.
    error, guessing = shipped.error._replace(low=shipped.error.low * today), errors.guessing
    if test:
        error = _tested(recipe.pipeline(shipped).fit(problem.X, problem.y), problem, *test)
        guessing = constant_error(problem.metric, problem.y, test[1])
    budgets = asked or [*sizes[3::-1], 2 * most, 4 * most]
    table = pd.DataFrame([table_row(errors, budget) for budget in budgets])

    kept_apart = [name for name, given in [("group", groups), ("time", time)] if given is not None]
    answers = [
        words.heading(problem, len(splits), kept_apart),
        *words.ship(problem, error, guessing, len(test[1]) if test else None),
        *words.passes(errors),
        *words.more_rows(gains, error.value, problem.metric),
    ]
    details = [recipe.code(shipped), words.columns(treatments)]
    details += [words.budgets(table, problem.metric)] if asked else []
    cautions = list(words.cautions(problem, error.high < guessing, giveaways))
    advice = Advised(
        *error,
        curve=errors.curve(sizes),
        forecast=gains,
        table=table,
        warnings=cautions,
        _text=words.joined(answers, cautions, details),
        _errors=errors,
        _recipe=recipe,
    )
    for warning in cautions:
        warnings.warn(warning, stacklevel=2)
    return advice


def _check_request(budgets: list, repeats: int | None, random_state: int, test: Any) -> None:
    if len(budgets) > MOST_BUDGETS:
        raise InputError(f"budgets: give at most {MOST_BUDGETS} (got {len(budgets):,}).")
    counts = [("budgets", budget, LARGEST_BUDGET) for budget in budgets]
    for name, value, most in counts + [("repeats", repeats, MOST_REPEATS)] * (repeats is not None):
        if not isinstance(value, Integral) or not 1 <= int(value) <= most:
            raise InputError(f"{name}: must be a whole number from 1 to {most:,} (got {value!r}).")
    if not isinstance(random_state, Integral):
        raise InputError(f"random_state must be a whole number, not {random_state!r}.")
    if test is not None and not (isinstance(test, tuple | list) and len(test) == 2):
        raise InputError("test must be a pair, (X, y).")


def _tested(model: Pipeline, problem: Problem, X: Any, y: NDArray) -> Estimate:
    scores = model.decision_function(X) if problem.classes else model.predict(X)
    losses = row_losses(problem.metric, scores.reshape(len(y), -1, 1), y)[0, :, 0]
    weights = block_weights(problem.metric, y, np.arange(len(y)) * BLOCKS // len(y))
    return Blocks(weights.sum(axis=1), weights.max(), problem.metric).error(weights @ losses)
