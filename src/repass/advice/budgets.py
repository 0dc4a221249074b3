"""A budget of gradient evaluations, which is a diagonal of the map: rows × passes."""

from itertools import takewhile
from math import nan
from typing import NamedTuple

from repass.advice.error_map import ErrorMap, Pick
from repass.analysis.best_settings import WITHIN
from repass.errors import InputError
from repass.learning.damped_saga import PAIRS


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
    if not errors.candidate.linear:
        raise InputError("budgets count the linear model's steps, and your own model has none.")
    if budget < errors.sizes[-1]:
        raise InputError(f"there is no advice for {budget!r}. Name it in advise(budgets=[...]).")
    sizes = [size for size in errors.sizes if size <= budget]
    cells = [(size, max(k for k in errors.passes if size * k <= budget)) for size in sizes]
    fresh, best = errors.pick((cells[0][0], 1)), errors.pick(*cells)
    recycles = errors.blocks.difference(fresh.sums - best.sums).low > 0 or budget >= 2 * fresh.rows
    limit = (1 + WITHIN) * fresh.error.estimate
    near = takewhile(lambda choice: choice.error.estimate <= limit, map(errors.pick, cells))
    return Spending(fresh, best, best if recycles else fresh, [fresh, *near][-1])


def table_row(errors: ErrorMap, budget: int, repeats: int, square_norm: float) -> dict:
    """With the names of advice.csv."""
    fresh, best, advised, fewest = spend(errors, budget)
    gain = errors.blocks.difference(fresh.sums - best.sums)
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
        "repeats": repeats,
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
