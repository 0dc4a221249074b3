"""`worth`: measures an estimator's passes against its own single pass."""

import sys
import warnings
from collections.abc import Mapping, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from sklearn.base import is_classifier, is_regressor
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from repass.errors import InputError
from repass.learning.criteria import constant_error
from repass.learning.examples import Examples, examples_of
from repass.learning.folds import PER_ROUND, Fold, make_folds
from repass.learning.passes import held_out_losses, trainer_of
from repass.learning.trainer import EstimatorTrainer
from repass.plans.seeds import seed_for
from repass.plans.worth import LEAST_REUSED, POOL_OVER_ROWS, cells_of, fitting_rows
from repass.valuation.result import Valued, valued

MOST_PASSES, MOST_REPEATS = 10_000, 1000
SIZES = 3  # by default
SMALL_POOL = 4000  # rows, below which the repeats are noisier and cheaper, and so are doubled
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
    examples = examples_of(X, y, _task(estimator), metric)
    if not metric and examples.classes and hasattr(estimator, "predict_proba"):
        examples = examples._replace(metric="log_loss")
    trainer = trainer_of(estimator, grid or {}, passes_param, examples.metric)
    passes = _whole_numbers("passes", passes, 1, MOST_PASSES)
    if max(passes) == 1:
        raise InputError("passes: needs a number above 1, to compare with the single pass.")
    (seed,) = _whole_numbers("random_state", [random_state], 0, 2**64)
    if repeats is None:
        repeats = 40 if len(examples.y) < SMALL_POOL else 20
    (repeats,) = _whole_numbers("repeats", [repeats], 2, MOST_REPEATS)

    rng, rounds = np.random.default_rng(seed), -(-repeats // PER_ROUND)
    folds, _ = make_folds(examples.y, examples.units(groups, rng), None, rounds, rng)
    folds = [Fold(fold.train, fold.test[:MOST_TESTED]) for fold in folds[:repeats]]
    pool = min(len(fold.train) for fold in folds)
    cells = cells_of(_sizes(rows, pool), passes, pool)
    losses = _measure(trainer, examples, folds, cells, seed, n_jobs)
    result = valued(trainer, list(grid or {}), examples.metric, cells, losses, seed)
    if result.table["error"].min() >= constant_error(examples.metric, examples.y, examples.y):
        message = f"{result.name} does no better than guessing here, so its worth means little."
        warnings.warn(f"{message} Scale the columns, or tune it with `grid`.", stacklevel=2)
    return result


def _task(estimator: Any) -> str | None:
    """The labels decide for an estimator that does not say."""
    if isinstance(estimator, type) or not hasattr(estimator, "__sklearn_tags__"):
        return None
    if is_classifier(estimator):
        return "classification"
    return "regression" if is_regressor(estimator) else None


def _whole_numbers(name: str, given: Any, least: int, most: int) -> list[int]:
    values = np.atleast_1d(np.array(given, object)).tolist()
    if not values or not all(isinstance(n, Integral) and least <= int(n) <= most for n in values):
        raise InputError(f"{name}: takes whole numbers from {least} to {most:,} (got {given!r}).")
    return [int(value) for value in values]


def _sizes(rows: Sequence[int] | None, pool: int) -> list[int]:
    if rows is None:
        sizes = fitting_rows(pool, SIZES) or [LEAST_REUSED]
    else:
        sizes = _whole_numbers("rows", rows, 4, 10**9)
    if (needed := POOL_OVER_ROWS * max(sizes)) > pool:
        raise InputError(
            f"too few rows: passes over {max(sizes):,} rows are compared with one pass over"
            f" {needed:,} or more, and a split has {pool:,} to train on."
        )
    return sizes


def _measure(
    trainer: EstimatorTrainer,
    examples: Examples,
    folds: list[Fold],
    cells: NDArray,
    seed: int,
    n_jobs: int | None,
) -> NDArray:
    """Losses by repeat, cell and setting. A warning of many fits is given once."""
    jobs = [
        delayed(_one_fold)(trainer, examples, fold, cells, seed_for(seed, repeat))
        for repeat, fold in enumerate(folds)
    ]
    _one_fold(trainer, examples, folds[0], cells[:1], seed)  # so that a bad setting fails at once
    # joblib keeps its workers while `initargs` stay equal, and they would miss a reloaded class.
    workers = Parallel(n_jobs or -1, return_as="generator", initializer=id, initargs=[_code()])
    delay = 0 if sys.stderr.isatty() else QUIET_SECONDS
    shown = tqdm(workers(jobs), "worth", len(jobs), leave=False, unit="split", delay=delay)
    losses, raised = zip(*shown, strict=True)
    for message, category in dict.fromkeys(each for own in raised for each in own):
        warnings.warn(message, category, stacklevel=3)
    return np.array(losses)


def _code() -> tuple:
    """Where modules are found, and when one that is loaded was last edited."""
    files = (getattr(module, "__dict__", {}).get("__file__") for module in sys.modules.values())
    edited = [Path(file).stat().st_mtime_ns for file in list(files) if file and Path(file).exists()]
    return Path.cwd(), *sys.path, max(edited)


def _one_fold(
    trainer: EstimatorTrainer, examples: Examples, fold: Fold, cells: NDArray, seed: int
) -> tuple[NDArray, list[tuple[str, type[Warning]]]]:
    # Sums would round differently with the threads that `n_jobs` leaves to BLAS.
    with threadpool_limits(1), warnings.catch_warnings(record=True, action="always") as raised:
        losses = held_out_losses(trainer, examples, fold, cells, seed, [examples.metric])
    return losses[..., 0], [(str(each.message), each.category) for each in raised]
