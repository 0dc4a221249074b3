"""A budget of gradient evaluations, which is a diagonal of the map: rows × passes."""

from math import nan
from typing import NamedTuple

from repass.advice.error_map import Choice, ErrorMap, Estimate
from repass.advice.measurement import SETTINGS
from repass.advice.sweep.table import WITHIN
from repass.errors import InputError


class Spending(NamedTuple):
    fresh: Choice  # one pass, over as many rows as the budget allows
    least_error: Choice
    fewest_rows: Choice
    gain: Estimate  # of the best way to spend it, over `fresh`


def sizes_for(budget: int, most: int) -> list[int]:
    """The samples on which 1, 2, 4, … passes spend the whole budget."""
    fitting = [budget >> k for k in range(9) if budget >> k <= most and (k == 0 or budget >> k >= 10)]
    return fitting[:5]


def spend(errors: ErrorMap, budget: int) -> Spending:
    if not budget >= errors.sizes[-1]:
        raise InputError(f"there is no advice for {budget!r}. Name it in advise(budgets=[...]).")
    cells = [
        (size, max(passes for passes in errors.passes if size * passes <= budget))
        for size in errors.sizes
        if size <= budget
    ]
    fresh, best = errors.choose((cells[0][0], 1)), errors.choose(*cells)
    gain = errors.blocks.difference(fresh.sums - best.sums)
    limit = (1 + WITHIN) * fresh.error.value
    near = [each for each in map(errors.choose, cells) if each.error.value <= limit]
    return Spending(fresh, best if gain.low > 0 else fresh, [fresh, *near][-1], gain)


def table_row(errors: ErrorMap, budget: int, curvature: float) -> dict:
    """With the columns of advice.csv, where λ and η are in the prepared columns' units."""
    fresh, advised, fewest, gain = spend(errors, budget)
    square_norm = errors.measured.square_norm / errors.splits

    def setting(choice: Choice, prefix: str) -> dict:
        penalty, step = SETTINGS[choice.setting]
        units = {"lambda": penalty * square_norm / choice.rows, "step": step / (square_norm * curvature)}
        own = {"solver": "saga", "output": "tail", **units, "error": choice.error.value}
        return {prefix + key: value for key, value in own.items()}

    found, predicted, auc = errors.measured.tallies[errors.at(*advised[:2])][:, advised.setting]
    return {
        **{"dataset": "your data", "budget": budget, "sampling": "permutation"},
        **{"c": advised.rows / budget, "rows": advised.rows, "passes": advised.passes},
        **setting(advised, ""),
        **{"error_low": advised.error.low, "error_high": advised.error.high},
        **setting(fresh, "fresh_"),
        **dict(zip(["gain", "gain_low", "gain_high"], gain, strict=True)),
        **{"helps": gain.low > 0, "repeats": errors.splits},
        **{"rows_needed": fewest.rows, "needed_error": fewest.error.value},
        "precision": found / (predicted or nan),
        "recall": found / (errors.positives or nan),
        "auc": auc / errors.splits,
    }
