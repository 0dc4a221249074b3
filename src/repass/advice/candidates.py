"""The models that are tried, and the choice of the one to ship."""

import warnings
from collections.abc import Iterable, Iterator
from typing import Any

from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor
from sklearn.pipeline import Pipeline
from sklearn.utils.multiclass import type_of_target

from repass.advice.budgets import sizes_for
from repass.advice.columns import Columns
from repass.advice.error_map import ErrorMap, Pick, Testbed
from repass.advice.forecast import CURVE_SIZES
from repass.advice.models import LogisticSAGA, RidgeSAGA
from repass.advice.recipe import Call, Recipe
from repass.learning.examples import Examples
from repass.learning.trainer import configured

MOST_TREE_CLASSES = 50  # each class gets 100 trees of its own
MEASURABLY = 1  # standard errors by which a model must beat a simpler one
HARM = 2  # the same for fewer rows, which have several chances to win by luck
TREES = {"early_stopping": False}  # it would begin at 10,000 rows, and so bend the curve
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


def candidates(columns: Columns, estimator: Any, intercept: bool, seed: int) -> Iterator[Recipe]:
    """The simplest first."""
    classes, metric = columns.examples.classes, columns.examples.metric
    if estimator not in (None, "linear"):
        yield Recipe("your model", columns.steps, estimator, seed, {})
        return
    arguments: dict[str, Any] = {"balanced": True} if metric == "balanced_error" else {}
    arguments |= {} if intercept else {"fit_intercept": False}
    model = Call(LogisticSAGA if classes else RidgeSAGA, arguments | {"random_state": seed})
    name = f"the {({0: 'ridge', 2: 'logistic'}).get(len(classes), 'softmax')} regression"
    for steps, left_out in columns.ways(trees=False):
        yield Recipe(name, steps, model, seed, left_out, linear=True)

    fractions = classes and type_of_target(classes) == "continuous"  # which the trees refuse
    if estimator is None and not fractions and len(classes) <= MOST_TREE_CLASSES:
        maker = HistGradientBoostingClassifier if classes else HistGradientBoostingRegressor
        model = Call(maker, TREES | TREES_FOR.get(metric, {}) | {"random_state": seed % 2**32})
        for steps, left_out in columns.ways(trees=True):
            yield Recipe("the boosted trees", steps, model, seed, left_out)


def compare(
    testbed: Testbed, recipes: Iterable[Recipe], budgets: list[int]
) -> tuple[ErrorMap, ErrorMap, dict[str, float]]:
    """The best model's map, the best map of the simplest kind, and each kind's least error."""
    sizes, shippable = testbed.sizes, testbed.shippable
    spent = [size for budget in budgets for size in sizes_for(budget, testbed.most)]
    kinds: dict[str, list[ErrorMap]] = {}
    for recipe in recipes:
        errors = testbed.measure(recipe, sizes + spent if recipe.linear else shippable)
        kinds.setdefault(recipe.name, []).append(errors)
    finalists = [_best_of(maps, shippable) for maps in kinds.values()]
    best = _best_of(finalists, shippable)
    if lacking := set(sizes[:CURVE_SIZES]) - set(best.sizes):  # only the winner needs a curve
        best = best._replace(losses=best.losses | testbed.measure(best.recipe, lacking).losses)
    tried = {each.recipe.name: best_size(each, shippable).error.value for each in finalists}
    return best, finalists[0], tried


def best_size(errors: ErrorMap, sizes: list[int]) -> Pick:
    """All the rows, unless one of these sizes is measurably better."""
    whole, best = errors.trained(sizes[0]), errors.trained(*(s for s in sizes if s in errors.sizes))
    fewer = best.rows < whole.rows and errors.blocks.beats(best.sums, whole.sums, HARM)
    return best if fewer else whole


def _best_of(maps: list[ErrorMap], sizes: list[int]) -> ErrorMap:
    """The first, unless a later one is measurably better."""
    best = maps[0]
    for errors in maps[1:]:
        sums, rival = best_size(errors, sizes).sums, best_size(best, sizes).sums
        best = errors if errors.blocks.beats(sums, rival, MEASURABLY) else best
    return best
