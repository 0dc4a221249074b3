"""A budget of gradient evaluations, which is a diagonal of the map: rows × passes."""

from itertools import takewhile
from math import nan
from typing import NamedTuple

from repass.advice.error_map import Choice, ErrorMap
from repass.advice.measurement import SETTINGS, WITHIN
from repass.errors import InputError


class Spending(NamedTuple):
    fresh: Choice  # one pass, over as many rows as the budget allows
    best: Choice
    least_error: Choice  # `best`, unless fresh rows fill the budget and are not measurably worse
    fewest_rows: Choice


def sizes_for(budget: int, most: int) -> list[int]:
    """The samples on which 1, 2, 4, … passes spend the whole budget."""
    sizes = [budget, *(budget >> k for k in range(1, 9) if budget >> k >= 10)]
    return [size for size in sizes if size <= most][:5]


def spend(errors: ErrorMap, budget: int) -> Spending:
    if budget < errors.sizes[-1]:
        raise InputError(f"there is no advice for {budget!r}. Name it in advise(budgets=[...]).")
    cells = [
        (size, max(passes for passes in errors.passes if size * passes <= budget))
        for size in errors.sizes
        if size <= budget
    ]
    fresh, best = errors.choose((cells[0][0], 1)), errors.choose(*cells)
    recycles = errors.excess(fresh, best).low > 0 or budget >= 2 * fresh.rows
    limit = (1 + WITHIN) * fresh.error.value
    near = takewhile(lambda choice: choice.error.value <= limit, map(errors.choose, cells))
    return Spending(fresh, best, best if recycles else fresh, [fresh, *near][-1])


def table_row(errors: ErrorMap, budget: int) -> dict:
    """With the names of advice.csv."""
    fresh, best, advised, fewest = spend(errors, budget)
    gain = errors.excess(fresh, best)
    return {
        "dataset": "your data",
        "budget": budget,
        "c": advised.rows / budget,
        **_described(errors, advised, ""),
        **gain.named("gain"),
        "helps": gain.low > 0,
        "rows_needed": fewest.rows,
        **_described(errors, fewest, "needed_"),
        **errors.excess(fewest, fresh).named("needed_excess"),
        **_described(errors, fresh, "fresh_"),
        "needed_fresh_error": fresh.error.value,
        "fresh_rows_needed": errors.rows_to_reach((1 + WITHIN) * fresh.error.value, passes=1),
        "majority_error": errors.guessing,
        "beats_majority": advised.error.high < errors.guessing,
        **dict.fromkeys(["repeats", "choosing_repeats"], errors.splits),
    }


def _described(errors: ErrorMap, choice: Choice, prefix: str) -> dict:
    penalty, step = SETTINGS[choice.setting]
    tallies = errors.measured.tallies[errors.at(choice.rows, choice.passes)]
    found, predicted, auc = tallies[:, choice.setting]
    own = {
        "solver": "saga",
        "sampling": "permutation",
        "output": "tail",
        "rows": choice.rows,
        "passes": choice.passes,
        "lambda": penalty * errors.measured.square_norm / errors.splits / choice.rows,
        "step": step,
        **choice.error.named("error"),
        "precision": found / (predicted or nan),
        "recall": found / (errors.positives or nan),
        "auc": auc / errors.splits,
    }
    return {prefix + key: value for key, value in own.items()}
