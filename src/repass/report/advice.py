"""What to do on a given budget, in plain words and as code."""

import json
from collections.abc import Callable, Iterator
from math import isnan, nan
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from repass.report.cautions import notes_for, warnings_for
from repass.report.folder import ADVICE
from repass.report.recipe import Call, classifier, model_code, setup_code, transformers
from repass.report.wording import OUTPUTS, counted, interval, number, percent
from repass.settings.model import Settings
from repass.solvers.facts import Facts

if TYPE_CHECKING:  # it loads every figure
    from repass.report.results import Results

Row = dict[str, Any]
LEAST_ERROR, FEWEST_ROWS = "the least error", "the fewest rows"
# What earlier releases had no column for.
OLDER: Row = {"output": "last", "fresh_output": "last", "rows_needed": None}
OLDER |= {"beats_majority": True, "settled": True}


class Recommendation(NamedTuple):
    budget: int
    aim: str
    setting: str
    result: str
    comparison: str
    code: str  # empty for a solver that has no estimator
    calls: list[Call]  # the pipeline that the code makes


class Advice(NamedTuple):
    dataset: str
    warnings: list[str]
    recommendations: list[Recommendation]
    setup: str  # code that comes before that of any recommendation
    columns: list[tuple[str, str]]  # of a table, each with what was done to it
    notes: list[str]

    def lines(self) -> Iterator[str]:
        """As a study prints it. The warnings come last, where a terminal leaves them in view."""
        yield f"Advice for {self.dataset}"
        if self.columns:
            yield from ("", *(f"  {name!r}: {done}" for name, done in self.columns))
        yield from ("", *self.setup.split("\n"))
        for each in self.recommendations:
            yield f"\n# T = {each.budget:,}, for {each.aim}: {each.setting}"
            yield from (f"# {each.result}", f"# {each.comparison}", *filter(None, [each.code]))
        yield from ("", *self.notes, *(f"Warning: {warning}" for warning in self.warnings))


def advice_for(run: "Results") -> list[Advice]:
    table, datasets = run.read(ADVICE), run.datasets("wang2016").to_dict("records")
    return [
        advice_on(each, table[table["dataset"] == each["dataset"]], run.settings, run.as_run)
        for each in datasets
    ]


def advice_on(
    dataset: Row, table: pd.DataFrame, settings: Settings, facts: Callable[[str], Facts]
) -> Advice:
    """`dataset` is a row of datasets.csv, and `table` has its rows of advice.csv."""
    rows = [OLDER | row for row in table.sort_values("budget").to_dict("records")]
    preparation, metric = _preparation(dataset), settings.wang2016.metric
    steps = transformers(preparation)

    def recommend(aim: str, use: Row, comparison: str) -> Recommendation:
        own = facts(use["solver"])
        last = classifier(own.estimator, use, settings, preparation)
        code, calls = (model_code(steps, last), [*steps, last]) if last else ("", [])
        words = _setting(own.label, use), _result(use, metric), comparison
        return Recommendation(use["budget"], aim, *words, code, calls)

    recommendations = []
    for row in rows:
        needed, shorter = _needed(row), _shorter_pass(row, settings.wang2016.budgets[0])
        no_saving = "" if needed or not shorter else f" Recycling saves no rows. {shorter}"
        recommendations.append(recommend(LEAST_ERROR, _advised(row), _gain(row) + no_saving))
        if needed:
            against = f"Fresh samples have {percent(needed['fresh_error'])}. {shorter}"
            recommendations.append(recommend(FEWEST_ROWS, needed, against))
    warnings = list(warnings_for(dataset, preparation, rows, metric))
    if not rows:
        warnings.append("No advice: it needs a budget where c = 1 fits, with permutation sampling.")
    columns, notes = list(map(tuple, preparation["columns"])), list(notes_for(dataset, preparation))
    return Advice(dataset["title"], warnings, recommendations, setup_code(steps), columns, notes)


def _preparation(dataset: Row) -> Row:
    if "preparation" in dataset:
        return json.loads(dataset["preparation"])
    steps = {"RangeScaler": {"keep_zeros": dataset["density"] < 0.5}} if dataset["scaled"] else {}
    unrecorded = {"positive": "", "against_rest": False, "unlabelled": 0, "scale_ratio": nan}
    return unrecorded | {"steps": steps, "columns": [], "intercept": dataset["intercept"]}


def _advised(row: Row) -> Row:
    """Earlier releases' rows hold the best recycling even where it does not help."""
    if row["helps"] or "choosing_repeats" in row:
        return row
    fresh = {key: row[f"fresh_{key}"] for key in ("solver", "output", "lambda", "step", "error")}
    return row | fresh | {"sampling": "permutation", "rows": row["budget"], "error_low": nan}


def _needed(row: Row) -> Row:
    """The setting with the fewest rows, if it needs fewer than any single pass does."""
    if row["rows_needed"] is None or row["rows_needed"] >= row["fresh_rows_needed"]:
        return {}
    own = {key.removeprefix("needed_"): row[key] for key in row if key.startswith("needed_")}
    return own | {"budget": row["budget"], "rows": row["rows_needed"]}


def _setting(label: str, use: Row) -> str:
    step = "" if isnan(use["step"]) else f", η = {use['step']:.3g}"
    return (
        f"{label} ({use['sampling']}, {OUTPUTS[use['output']]}) on "
        f"{counted(use['rows'], 'row')}, λ = {use['lambda']:.3g}{step}."
    )


def _result(use: Row, metric: str) -> str:
    words = f"{metric.replace('_', ' ').capitalize()} {percent(use['error'])}"
    if not isnan(low := use.get("error_low", nan)):
        words += f" (95% interval {percent(max(low, 0))} to {percent(use['error_high'])})"
    if "auc" in use:
        precision, recall = (number(use[key], ".2f") for key in ("precision", "recall"))
        words += f", precision {precision}, recall {recall}, ROC AUC {number(use['auc'], '.3f')}"
    return f"{words}."


def _gain(row: Row) -> str:
    if isnan(row["gain_low"]):
        return (
            "These are fresh samples, since the repeats are too few to show a gain from recycling."
        )
    bounds = interval(100 * row["gain_low"], 100 * row["gain_high"], ".2f")
    gain = f"{number(100 * row['gain'], '.2f')} points (95% interval {bounds})"
    if row["helps"]:
        return f"Recycling gains {gain} over fresh samples."
    return f"These are fresh samples. Recycling does not help measurably: it gains {gain}."


def _shorter_pass(row: Row, least_budget: int) -> str:
    if row["rows_needed"] is None:
        return ""
    rows = row["fresh_rows_needed"]
    bound = "at most" if rows == least_budget else "about"
    return f"One pass needs {bound} {counted(rows, 'row')} to come within 1% of fresh samples."
