"""`advise`: a study's advice, for data in memory."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy.sparse import csr_matrix
from sklearn import config_context
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils.validation import check_array, check_consistent_length, column_or_1d
from tqdm.auto import tqdm

from repass.advice.sweep.table import advice_table
from repass.advice.sweep.trials import measure_trials
from repass.advice.sweep.words import FEWEST_ROWS, LEAST_ERROR, Advice, advice_on
from repass.data.dataset import Dataset, describe
from repass.data.prepare import prepare
from repass.data.split import mean_twin_share
from repass.errors import InputError
from repass.estimators.inputs import well_formed
from repass.experiments.measurements import Setting, Trials, joined
from repass.experiments.recycling import measure_sweep
from repass.settings.model import Settings
from repass.settings.study import check_request, fitted_to, study_settings
from repass.solvers.finding import load_solver

NAME = "your data"


@dataclass(frozen=True, repr=False)
class Advised:
    """What `advise` found. Print it for the advice in words, with each budget's code."""

    table: pd.DataFrame  # one row for each budget, with the columns of advice.csv
    _words: Advice
    _metric: str

    def estimator(self, budget: int, fewest_rows: bool = False) -> Pipeline:
        """A new pipeline for raw rows, which has the table's `error` at this budget.

        With `fewest_rows` it has `needed_error`, if recycling saves rows there.
        """
        own = {each.aim: each for each in self._words.recommendations if each.budget == budget}
        if not own:
            budgets = ", ".join(map(str, self.table["budget"]))
            raise InputError(f"there is no advice for {budget!r}. The budgets are {budgets}.")
        if fewest_rows and FEWEST_ROWS not in own:
            raise InputError(f"recycling saves no rows at {budget}. Take a smaller budget instead.")
        advised = own[FEWEST_ROWS if fewest_rows else LEAST_ERROR]
        return make_pipeline(*(call.make() for call in advised.calls))

    def plot(self) -> Any:
        """A Matplotlib figure of the error and the rows against the budget."""
        from repass.report.budgets import budget_figure  # here, since Matplotlib is slow to load

        return budget_figure(self.table, self._metric.replace("_", " "))

    def __repr__(self) -> str:
        return "\n".join(self._words.lines())

    def _repr_html_(self) -> str:
        from repass.report.budgets import budget_html

        return budget_html(self.table, self._words, self._metric.replace("_", " "))


def advise(
    X: Any,
    y: Any,
    budgets: Sequence[int] | None = None,
    repeats: int = 50,
    metric: str = "error",
    random_state: int = 0,
    n_jobs: int | None = None,
    *,
    scale: bool = False,
    intercept: bool = False,
) -> Advised:
    """Which solver, setting and number of rows each budget deserves, as `repass study` finds them.

    X: an array or a sparse matrix, used as it is, or a DataFrame, whose columns are encoded,
        filled and scaled, with an intercept.
    y: two classes. For one against the rest, pass y == label.
    budgets: in gradient evaluations. By default up to six, which double up to 32,000.
    repeats: the random splits on which the advice is measured.
    metric: "error" or "balanced_error".
    random_state: a whole number, which is added to the seed of `repass study`.
    n_jobs: threads. None uses every core. It changes no number.
    scale, intercept: for an array or a sparse matrix, as --scale and --intercept.
    """
    asked = [] if budgets is None else np.atleast_1d(budgets).tolist()
    check_request(asked, repeats, metric)
    if not isinstance(random_state, Integral):
        raise InputError(f"random_state must be a whole number, not {random_state!r}.")
    data = _dataset(X, y, scale, intercept)
    fitted = fitted_to(len(data.labels), asked, int(repeats), metric)
    settings = study_settings(fitted, {"seed": study_settings().seed + int(random_state)})
    table = _table(data, settings, n_jobs)

    twins = mean_twin_share(data, "wang2016", settings.wang2016.test_share, settings.seed, repeats)
    dataset = describe(data) | {"title": NAME, "twin_share": twins}
    words = advice_on(
        dataset, table, settings.wang2016, lambda s: load_solver(settings.solvers[s]).facts
    )
    for warning in words.warnings:
        warnings.warn(warning, stacklevel=2)
    return Advised(table, words, metric)


def _dataset(X: Any, y: Any, scale: bool, intercept: bool) -> Dataset:
    labels = pd.Series(column_or_1d(np.asarray(y, object))).infer_objects()  # or NaN could be text
    check_consistent_length(X, labels)
    if not isinstance(X, pd.DataFrame):
        X = csr_matrix(check_array(well_formed(X), "csr", dtype=np.float64), copy=True)
        X.sum_duplicates()
        X.eliminate_zeros()
    with config_context(transform_output="default"):  # whatever the caller's setting
        return prepare(X, labels, name=NAME, scale=scale, intercept=intercept)


def _table(data: Dataset, settings: Settings, n_jobs: int | None) -> pd.DataFrame:
    plans = {solver: settings.averaging(solver) for solver in settings.averaged_solvers}
    seed, choosing = settings.seed, range(settings.averaged_repeats.repeats)

    def spread(doing: str, measure: Callable[[list[int]], Any], repeats: Sequence[int]) -> list:
        parallel = Parallel(n_jobs or -1, prefer="threads", return_as="generator")
        results = parallel(delayed(measure)([repeat]) for repeat in repeats)
        return list(tqdm(results, doing, len(repeats), leave=False, unit="split"))

    def sweep(repeats: list[int]) -> dict:
        return {name: measure_sweep(data, plan, seed, repeats) for name, plan in plans.items()}

    def try_out(runs: list[Setting]) -> Trials:
        trial = partial(measure_trials, data, plans, runs, seed)
        measured = spread("Measuring", trial, range(settings.trials))
        return Trials(*map(np.concatenate, zip(*measured, strict=True)))

    blocks = spread("Choosing", sweep, choosing)
    return advice_table(NAME, {name: joined([b[name] for b in blocks]) for name in plans}, try_out)
