"""The models that are tried, and the choice of the one to ship."""

import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.pipeline import Pipeline
from sklearn.utils.multiclass import type_of_target

from repass.advice.budgets import sizes_for
from repass.advice.columns import Columns
from repass.advice.error_map import Candidate, ErrorMap, Testbed
from repass.advice.findings import CURVE_SIZES
from repass.advice.models import LogisticSAGA, RidgeSAGA
from repass.learning.examples import Examples
from repass.learning.trainer import configured

MOST_TREE_CLASSES = 50  # each class gets 100 trees of its own
MEASURABLY = 1  # standard errors by which a model must beat a simpler one
TREES_FOR: dict[str, dict[str, Any]] = {
    "balanced_error": {"class_weight": "balanced"},
    "absolute_error": {"loss": "absolute_error"},
}


def takes_raw_rows(estimator: Any, examples: Examples) -> bool:
    """A bare model that refuses them, as for text or gaps, gets the linear model's preparation."""
    try:
        if not isinstance(estimator, Pipeline):
            with warnings.catch_warnings(action="ignore"):
                configured(estimator, {}, 0).fit(examples.X.copy(), examples.labels)
    except (ValueError, TypeError):
        return False
    return True


def candidates(columns: Columns, estimator: Any, intercept: bool, seed: int) -> Iterator[Candidate]:
    """The simplest first."""
    classes, metric = columns.examples.classes, columns.examples.metric
    if estimator not in (None, "linear"):
        yield Candidate("your model", configured(estimator, {}, seed), columns.steps, {})
        return
    maker, balanced = LogisticSAGA if classes else RidgeSAGA, metric == "balanced_error"
    model = maker(balanced=balanced, fit_intercept=intercept, random_state=seed)
    kind = {0: "ridge", 2: "logistic"}.get(len(classes), "softmax")
    for way in columns.ways(trees=False):
        yield Candidate(f"the {kind} regression", model, *way, linear=True)

    fractions = classes and type_of_target(classes) == "continuous"  # which the trees refuse
    if estimator is None and not fractions and len(classes) <= MOST_TREE_CLASSES:
        maker = HistGradientBoostingClassifier if classes else HistGradientBoostingRegressor
        # Early stopping would begin at 10,000 rows, and so bend the curve.
        model = configured(maker(early_stopping=False), TREES_FOR.get(metric, {}), seed)
        for way in columns.ways(trees=True):
            yield Candidate("the boosted trees", model, *way)


def compare(
    testbed: Testbed, tried: Iterable[Candidate], budgets: list[int]
) -> tuple[ErrorMap, list[ErrorMap]]:
    """The best model's map, and the best map of each kind of model."""
    spent = [size for budget in budgets for size in sizes_for(budget, testbed.most)]
    by_name: dict[str, list[ErrorMap]] = {}
    for candidate in tried:
        sizes = testbed.sizes + spent if candidate.linear else testbed.shippable
        by_name.setdefault(candidate.name, []).append(testbed.measure(candidate, sizes))
    finalists = [_best_of(maps, testbed) for maps in by_name.values()]
    best = _best_of(finalists, testbed)
    if lacking := set(testbed.sizes[:CURVE_SIZES]) - set(best.sizes):  # only the winner needs them
        best.losses.update(testbed.measure(best.candidate, lacking).losses)
    return best, finalists


def _best_of(maps: list[ErrorMap], testbed: Testbed) -> ErrorMap:
    """The first, unless a later one is measurably better."""
    best = maps[0]
    for errors in maps[1:]:
        later, earlier = testbed.to_ship(errors).sums, testbed.to_ship(best).sums
        if testbed.blocks.beats(later, earlier, MEASURABLY):
            best = errors
    return best
