"""`advise`: what to ship, and whether more rows would help."""

import warnings
from collections.abc import Mapping, Sequence
from math import ceil, inf
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning

from repass.advice import words
from repass.advice.budgets import table_row
from repass.advice.candidates import candidates, compare, takes_raw_rows
from repass.advice.columns import Columns
from repass.advice.error_map import Testbed
from repass.advice.findings import Findings
from repass.advice.result import Advised
from repass.advice.shipping import Shipping, code_of
from repass.data.leaks import leaking_columns
from repass.errors import InputError
from repass.estimators.arguments import check_number
from repass.learning.copies import originals
from repass.learning.examples import Examples, examples_of
from repass.learning.folds import MOST_REPEATS, PER_ROUND, make_folds
from repass.learning.trainer import check_model, task_of

MOST_BUDGETS = 100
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
    scale: False leaves the columns of an array or a sparse matrix unscaled.
    intercept: False leaves the linear model without one.
    """
    asked = [] if budgets is None else sorted(set(np.atleast_1d(budgets).tolist()))
    own = None if estimator in (None, "linear") else estimator
    _check_request(asked, repeats, metric, random_state, own, test)
    examples = examples_of(X, y, task or task_of(own), metric)
    unseen = examples.like_these(*test) if test else None
    times = None if time is None else examples.ranks(time, "time")
    columns = Columns(examples, kinds or {}, _column_of(time, examples))
    if own is None or kinds or not takes_raw_rows(own, examples):
        columns.prepare(scale, unseen)
    else:
        columns.name_wild_cells("may mislead your model")

    seed, rows = int(random_state) % 2**64, len(examples.y)
    rng = np.random.default_rng(seed)
    copies = originals(columns.used, examples.y, bool(examples.classes), rng)
    units = copies if time is None else np.arange(rows)  # a row that recurs later is a new event
    units = units if groups is None else examples.ranks(groups, "groups")
    rounds = ceil(repeats / PER_ROUND) if repeats else int(np.clip(TESTS // rows, 1, MOST_ROUNDS))
    folds, block_of = make_folds(examples.y, units, times, rounds, rng)
    testbed = Testbed(examples, folds, block_of, time is not None, seed, n_jobs)

    tried = candidates(columns, "linear" if asked else estimator, intercept, seed)
    shipping = Shipping(examples, y, time, columns.clock)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        best, finalists = compare(testbed, tried, asked)
        model = shipping.pipeline(best, testbed.to_ship(best))
        found = Findings(testbed, best, model, (X, y), unseen)

    leaks = leaking_columns(columns.used, examples.y, bool(examples.classes), copies, rng)
    cautions = [*words.cautions(examples, leaks), *columns.cautions, *examples.notes]
    simplest, left_out = finalists[0], best.candidate.left_out
    budgets = asked or [*testbed.sizes[3::-1], 2 * testbed.most, 4 * testbed.most]
    budgets = budgets if own is None else []  # they count the linear model's steps
    table = pd.DataFrame(table_row(simplest, at, len(folds), columns.square_norm) for at in budgets)
    stated = columns.stated | dict.fromkeys(left_out, "drop")
    sections = words.answers(found, cautions) | {
        "Budgets": words.budgets(table, examples.metric) if asked else [],
        "How it was measured": words.method(testbed, finalists, units, groups is not None),
        words.CODE: code_of(model, stated) if own is None else [],
        words.COLUMNS: words.columns(columns.treatments, left_out),
    }
    cautions = cautions if found.beats_guessing else [words.NO_BETTER, *cautions]
    for caution in cautions:
        warnings.warn(caution, stacklevel=2)
    results = *found.error, found.curve, found.forecast, table, cautions
    return Advised(*results, sections, found, model, simplest, shipping)


def _check_request(
    budgets: list, repeats: Any, metric: Any, seed: Any, own: Any, test: Any
) -> None:
    check_number("the number of budgets", len(budgets), 0, MOST_BUDGETS)
    for budget in budgets:
        check_number("budgets", budget, 1, kind=Integral)
    if repeats is not None:
        check_number("repeats", repeats, 1, MOST_REPEATS, kind=Integral)
    check_number("random_state", seed, -inf, kind=Integral)
    if test is not None and not (isinstance(test, tuple | list) and len(test) == 2):
        raise InputError("test must be a pair, (X, y).")
    if own is not None:
        check_model(own, metric)
        if budgets:
            raise InputError("budgets count the linear model's steps, so they take no estimator.")


def _column_of(time: Any, examples: Examples) -> Any:
    """The name of the column of X that `time` is, if it is one."""
    name = getattr(time, "name", None)
    if name not in getattr(examples.X, "columns", []):
        return None
    labelled = pd.Series(time)[examples.labelled]
    return name if examples.X[name].array.equals(labelled.array) else None
