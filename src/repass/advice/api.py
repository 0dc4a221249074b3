"""`advise`: what to ship, and whether more rows would help."""

import warnings
from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning

from repass.advice import words
from repass.advice.blocks import Blocks
from repass.advice.budgets import table_row
from repass.advice.candidates import best_size, candidates, compare, takes_raw_rows
from repass.advice.columns import Columns
from repass.advice.error_map import Testbed
from repass.advice.findings import findings_of
from repass.advice.leaks import leaking_columns
from repass.advice.result import Advised
from repass.advice.shipping import Shipping
from repass.errors import InputError
from repass.learning.copies import originals
from repass.learning.examples import Examples, examples_of
from repass.learning.folds import PER_ROUND, make_folds
from repass.learning.trainer import task_of

MOST_BUDGETS, LARGEST_BUDGET, MOST_REPEATS = 100, 10**9, 1000
TESTS, MOST_ROUNDS = 2000, 3  # a small table gets more rounds of folds, for about so many tests


def advise(
    X: Any,
    y: Any,
    budgets: Sequence[int] | None = None,
    repeats: int | None = None,
    metric: str | None = None,
    random_state: int = 0,
    n_jobs: int | None = None,
    *,
    estimator: Any = None,
    groups: Any = None,
    time: Any = None,
    test: tuple[Any, Any] | None = None,
    task: str | None = None,
    kinds: Mapping | None = None,
    scale: bool = True,
    intercept: bool = True,
) -> Advised:
    """Which model to ship, its error on new rows, and what more rows would gain.

    X: a pandas or polars frame, an array, a sparse matrix, or a list of texts.
    y: classes or quantities. Rows with no label take no part.
    budgets: numbers of gradient evaluations to measure the linear model at, for `.table`.
    repeats: the splits, rounded up to fives. By default 5, or up to 15 for a small table.
    metric: "error", "balanced_error", "log_loss" or "roc_auc", or for a regression
        "squared_error" or "absolute_error".
    n_jobs: threads. None uses every core. It changes no number.
    estimator: your own model or pipeline, or "linear". By default, the linear model or else
        boosted trees, if they are measurably better.
    groups: a value for each row. Each group stays on one side of every split.
    time: a number or date for each row. Every split trains on the past and tests on the future.
    test: (X, y) of other rows, which give the stated error and take no part in any choice.
    task: "classification" or "regression". By default the estimator or the labels decide.
    kinds: overrules the kinds of a frame's columns, as {"dose": "numbers", "key": "drop"}.
    scale: False leaves the columns of an array or a sparse matrix as they are.
    intercept: False leaves the linear model without one.
    """
    asked = [] if budgets is None else sorted(set(np.atleast_1d(budgets).tolist()))
    _check_request(asked, repeats, random_state, test, estimator)
    own = None if isinstance(estimator, str) else estimator
    examples = examples_of(X, y, task or task_of(own), metric)
    if metric == "log_loss" and own is not None and not hasattr(own, "predict_proba"):
        raise InputError("metric: log_loss needs an estimator that has predict_proba.")
    unseen = examples.like_these(*test) if test else None
    seed, rows = int(random_state) % 2**64, len(examples.y)
    rng = np.random.default_rng(seed)
    times = None if time is None else examples.ranks(time, "time")
    clock = _column_of(time, examples)
    columns = Columns(examples, scale, time is not None, clock)
    if own is None or kinds or not takes_raw_rows(own, examples):
        columns.survey(kinds or {}, unseen)
    else:
        columns.name_wild_cells("may mislead your model")

    copies = originals(columns.used, examples.y, bool(examples.classes), rng)
    units = copies if time is None else np.arange(rows)  # a row that recurs later is a new event
    units = units if groups is None else examples.ranks(groups, "groups")
    rounds = -(-repeats // PER_ROUND) if repeats else int(np.clip(TESTS // rows, 1, MOST_ROUNDS))
    folds, block_of = make_folds(examples.y, units, times, rounds, rng)
    blocks = Blocks(examples.metric, examples.y, [fold.test for fold in folds], block_of)
    testbed = Testbed(examples, folds, blocks, seed, n_jobs, by_time=time is not None)

    recipes = candidates(columns, "linear" if asked else estimator, intercept, seed)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        best, simplest, tried = compare(testbed, recipes, asked)
        shipping = Shipping(
            errors=best,
            pick=best_size(best, testbed.shippable),
            budgeted=simplest,
            task="classification" if examples.classes else "regression",
            as_given=all(examples.labelled) and np.ravel(y).tolist() == examples.labels.tolist(),
            by_time=time is not None,
            time=_time_to_ship(time, times, clock),
        )
        found = findings_of(testbed, shipping, tried, unseen)

    originals_first = rng.permutation(np.unique(copies, return_index=True)[1])
    leaks = leaking_columns(columns.used, examples, originals_first)
    cautions = [*words.cautions(examples, leaks), *columns.cautions, *examples.notes]
    budgets = asked or [*testbed.sizes[3::-1], 2 * testbed.most, 4 * testbed.most]
    table = pd.DataFrame(
        table_row(simplest, budget, testbed, columns.square_norm)
        for budget in budgets
        if own is None
    )
    sections = words.answers(found, cautions) | {
        "Budgets": words.budgets(table, examples.metric) if asked else [],
        "How it was measured": words.method(found, testbed, units, groups is not None),
        words.CODE: shipping.code() if own is None else [],
        "The columns": words.columns(columns.treatments | best.recipe.left_out),
    }
    cautions = ([] if found.beats_guessing else sections[""][:1]) + cautions
    for warning in cautions:
        warnings.warn(warning, stacklevel=2)
    return Advised(
        *found.error, found.curve, found.forecast, table, cautions, sections, found, shipping
    )


def _check_request(
    budgets: list, repeats: int | None, random_state: int, test: Any, estimator: Any
) -> None:
    if len(budgets) > MOST_BUDGETS:
        raise InputError(f"budgets: give at most {MOST_BUDGETS} (got {len(budgets):,}).")
    for budget in budgets:
        _check_count("budgets", budget, LARGEST_BUDGET)
    if repeats is not None:
        _check_count("repeats", repeats, MOST_REPEATS)
    if not isinstance(random_state, Integral):
        raise InputError(f"random_state must be a whole number, not {random_state!r}.")
    if test is not None and not (isinstance(test, tuple | list) and len(test) == 2):
        raise InputError("test must be a pair, (X, y).")
    if estimator in (None, "linear"):
        return
    if isinstance(estimator, type) or not hasattr(estimator, "fit"):
        raise InputError(f'estimator must be "linear", or a model such as Ridge(): {estimator!r}.')
    if budgets:
        raise InputError("budgets count the linear model's steps, so they take no estimator.")


def _check_count(name: str, value: Any, most: int) -> None:
    if not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise InputError(f"{name}: must be a whole number from 1 to {most:,} (got {value!r}).")


def _column_of(time: Any, examples: Examples) -> Any:
    """The name of the column of X that `time` is, if it is one."""
    name = getattr(time, "name", None)
    if name not in getattr(examples.X, "columns", []):
        return None
    same = examples.X[name].reset_index(drop=True).equals
    return name if same(pd.Series(time)[examples.labelled].reset_index(drop=True)) else None


def _time_to_ship(time: Any, ranks: NDArray | None, clock: Any) -> Any:
    """A column's name, or nothing for rows in order, lets the model be fitted to a later table."""
    in_order = ranks is None or (np.diff(ranks) > 0).all()
    return clock if clock is not None or in_order else time
