"""A budget of gradient evaluations, which is a diagonal of the map: rows × passes."""

from itertools import takewhile
from math import nan
from typing import NamedTuple

import numpy as np

from repass.advice.error_map import ErrorMap, Pick, Testbed
from repass.analysis.best_settings import WITHIN
from repass.analysis.reaching import work_to_reach
from repass.errors import InputError
from repass.learning.linear import PAIRS


class Spending(NamedTuple):
    fresh: Pick  # one pass, over as many rows as the budget allows
    best: Pick
    least_error: Pick  # `best`, unless fresh rows fill the budget and are not measurably worse
    fewest_rows: Pick


def sizes_for(budget: int, most: int) -> list[int]:
    """The samples on which 1, 2, 4, … passes spend the whole budget."""
    sizes = [budget, *(budget >> k for k in range(1, 9) if budget >> k >= 10)]
    return [size for size in sizes if size <= most][:5]


def spend(errors: ErrorMap, budget: int) -> Spending:
    if not errors.recipe.linear:
        raise InputError("budgets count the linear model's steps, and your own model has none.")
    if budget < errors.sizes[-1]:
        raise InputError(f"there is no advice for {budget!r}. Name it in advise(budgets=[...]).")
    cells = [
        (size, max(passes for passes in errors.passes if size * passes <= budget))
        for size in errors.sizes
        if size <= budget
    ]
    fresh, best = errors.pick((cells[0][0], 1)), errors.pick(*cells)
    recycles = errors.blocks.difference(fresh.sums - best.sums).low > 0 or budget >= 2 * fresh.rows
    limit = (1 + WITHIN) * fresh.error.value
    near = takewhile(lambda choice: choice.error.value <= limit, map(errors.pick, cells))
    return Spending(fresh, best, best if recycles else fresh, [fresh, *near][-1])


def table_row(errors: ErrorMap, budget: int, testbed: Testbed, square_norm: float) -> dict:
    """With the names of advice.csv."""
    fresh, best, advised, fewest = spend(errors, budget)
    gain, guessing = errors.blocks.difference(fresh.sums - best.sums), testbed.guessing().sum()
    sizes, near = np.array(errors.sizes[::-1]), np.array((1 + WITHIN) * fresh.error.value)
    single_pass = np.array([errors.pick((size, 1)).error.value for size in sizes])
    return {
        "dataset": "your data",
        "budget": budget,
        "c": advised.rows / budget,
        **_described(errors, advised, square_norm, ""),
        **gain.named("gain"),
        "helps": gain.low > 0,
        "rows_needed": fewest.rows,
        **_described(errors, fewest, square_norm, "needed_"),
        **errors.blocks.difference(fewest.sums - fresh.sums).named("needed_excess"),
        **_described(errors, fresh, square_norm, "fresh_"),
        "needed_fresh_error": fresh.error.value,
        "fresh_rows_needed": float(work_to_reach(near, sizes, single_pass)),
        "majority_error": guessing,
        "beats_majority": advised.error.high < guessing,
        **dict.fromkeys(["repeats", "choosing_repeats"], len(testbed.folds)),
    }


def _described(errors: ErrorMap, pick: Pick, square_norm: float, prefix: str) -> dict:
    penalty, step = PAIRS[pick.setting]
    found, predicted, positives, auc = errors.tallies[pick.rows, pick.passes][:, pick.setting]
    own = {
        "solver": "damped_saga",
        "sampling": "permutation",
        "output": "tail",
        "rows": pick.rows,
        "passes": pick.passes,
        "lambda": penalty * square_norm / pick.rows,
        "step": step,
        **pick.error.named("error"),
        "precision": found / (predicted or nan),
        "recall": found / (positives or nan),
        "auc": auc,
    }
    return {prefix + key: value for key, value in own.items()}
