"""`worth`: measures an estimator's passes against its own single pass."""

import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import ceil
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from repass.errors import InputError
from repass.estimators.arguments import check_number
from repass.learning.copies import originals
from repass.learning.criteria import guessed, mean_loss
from repass.learning.examples import examples_of
from repass.learning.folds import MOST_REPEATS, PER_ROUND, Fold, make_folds
from repass.learning.passes import held_out_losses, trainer_of
from repass.learning.trainer import task_of
from repass.plans.worth import LEAST_REUSED, POOL_OVER_ROWS, cells_of, fitting_rows
from repass.valuation.result import Valued, valued

MOST_PASSES = 10_000
SMALL_TABLE = 4000  # rows, below which the repeats are noisier and cheaper, and so are doubled
MOST_TESTED = 4096  # rows, beyond which scoring would take longer than fitting
QUIET_SECONDS = 3  # before progress shows in a log or a notebook, which cannot erase it


def worth(
    estimator: Any,
    X: Any,
    y: Any,
    grid: Mapping[str, Sequence] | None = None,
    *,
    rows: Sequence[int] | None = None,
    passes: Sequence[int] = (1, 2, 4, 8, 16, 32, 64),
    passes_param: str | None = None,
    repeats: int | None = None,
    metric: str | None = None,
    groups: Any = None,
    n_jobs: int | None = None,
    random_state: int = 0,
) -> Valued:
    """What K passes over N rows are worth: the fresh rows that one pass needs to match, over N.

    estimator: anything with scikit-learn's interface. Each cell is a fresh fit of a clone.
    X, y: as for `advise`. The estimator gets the columns unprepared.
    grid: values of its parameters. Each cell, single passes too, gets their best combination.
    rows: the sizes N. By default three powers of two, up to 8,192 or a fifth of the rows.
    passes: the numbers K.
    passes_param: by default `passes`, `max_iter`, `max_epochs` or `epochs`, of a pipeline's last
        step. It must be the only thing that ends a fit. `n_iter_no_change` is lifted for you.
    repeats: the splits, each of which tests a fifth of the rows, or 4,096 at most. By default 20,
        or 40 for a small table. An interval needs 8.
    metric: as for `advise`. By default "squared_error", "log_loss" if the estimator has
        `predict_proba`, and otherwise "error".
    groups: a value for each row. Each group stays on one side of every split.
    n_jobs: processes. None uses every core. It changes no number.
    random_state: seeds the splits, and each `random_state` of the estimator that is None.
    """
    examples = examples_of(X, y, task_of(estimator), metric)
    if not metric and examples.classes and hasattr(estimator, "predict_proba"):
        examples = examples._replace(metric="log_loss")
    trainer = trainer_of(estimator, grid or {}, passes_param, examples.metric)
    if repeats is None:
        repeats = 40 if len(examples.y) < SMALL_TABLE else 20
    check_number("repeats", repeats, 2, MOST_REPEATS, kind=Integral)
    check_number("random_state", random_state, kind=Integral)

    rng = np.random.default_rng(random_state)
    if groups is None:
        units = originals(examples.X, examples.y, bool(examples.classes), rng)
    else:
        units = examples.ranks(groups, "groups")
    folds, _ = make_folds(examples.y, units, None, ceil(repeats / PER_ROUND), rng)
    folds = [Fold(fold.train, fold.test[:MOST_TESTED]) for fold in folds[:repeats]]
    cells = _cells(rows, passes, pool=min(len(fold.train) for fold in folds))

    for note in examples.notes:
        warnings.warn(note, stacklevel=2)
    measure = partial(held_out_losses, trainer, examples, [examples.metric])
    seeds = rng.integers(2**32, size=repeats).tolist()
    _quietly(partial(measure, cells[:1], folds[0], seeds[0]))  # so that a bad setting fails at once
    jobs = [partial(measure, cells, fold, seed) for fold, seed in zip(folds, seeds, strict=True)]
    losses = _run(jobs, n_jobs)[..., 0]

    result = valued(trainer, list(grid or {}), examples.metric, cells, losses, random_state)
    guesses = guessed(examples.metric, examples.y)[..., None]
    if result.table["error"].min() >= mean_loss(examples.metric, guesses, examples.y).item():
        message = f"{result.name} does no better than guessing here, so its worth means little."
        warnings.warn(f"{message} Scale the columns, or tune it with `grid`.", stacklevel=2)
    return result


def _cells(rows: Sequence[int] | None, passes: Sequence[int], pool: int) -> NDArray:
    if rows is None:
        rows = fitting_rows(pool) or [LEAST_REUSED]
    rows, passes = np.ravel(rows).tolist(), np.ravel(passes).tolist()
    for size in rows:
        check_number("rows", size, 4, kind=Integral)
    for count in passes:
        check_number("passes", count, 1, MOST_PASSES, kind=Integral)
    if not rows or max(passes, default=1) == 1:
        raise InputError("give at least one number of rows, and a number of passes above 1.")
    if (needed := POOL_OVER_ROWS * max(rows)) > pool:
        raise InputError(
            f"too few rows: passes over {max(rows):,} rows are compared with one pass over"
            f" {needed:,} or more, and a split has {pool:,} to train on."
        )
    return cells_of(rows, passes, pool)


def _run(jobs: Sequence[Callable], n_jobs: int | None) -> NDArray:
    """Their results. A warning of many fits is given once."""
    # joblib keeps its workers while `initargs` stay equal, and they would miss a reloaded class.
    workers = Parallel(n_jobs or -1, return_as="generator", initializer=id, initargs=[_code()])
    running = workers(delayed(_quietly)(job) for job in jobs)
    delay = 0 if sys.stderr.isatty() else QUIET_SECONDS
    shown = tqdm(running, "worth", len(jobs), leave=False, unit="split", delay=delay)
    results, raised = zip(*shown, strict=True)
    for message, category in dict.fromkeys(each for own in raised for each in own):
        warnings.warn(message, category, stacklevel=3)
    return np.array(results)


def _code() -> tuple:
    """Where modules are found, and when one that is loaded was last edited."""
    files = [getattr(each, "__dict__", {}).get("__file__") for each in sys.modules.copy().values()]
    edited = [Path(file).stat().st_mtime_ns for file in files if file and Path(file).exists()]
    return Path.cwd(), *sys.path, max(edited)


def _quietly(job: Callable) -> tuple[NDArray, list[tuple[str, type[Warning]]]]:
    # Sums would round differently with the threads that `n_jobs` leaves to BLAS.
    with threadpool_limits(1), warnings.catch_warnings(record=True, action="always") as raised:
        return job(), [(str(each.message), each.category) for each in raised]
