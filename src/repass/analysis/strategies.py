"""Recycling against averaging: each way to spend a budget, at its best, against a single pass."""

from functools import partial
from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.analysis.intervals import Interval, cross_fit, mean
from repass.analysis.recycling import CURVES, curves
from repass.analysis.selection import CHOOSERS
from repass.experiments.measurements import Sweep

METHOD = ["solver", "sampling", "output"]
CONTEST, GAIN = ["dataset", "budget", "equal"], ["gain", "gain_low", "gain_high", "repeats"]
AGAINST_FRESH = [*CONTEST, "strategy", *METHOD, "c", "error", "stderr", *GAIN]
LIKE_FOR_LIKE = [*CONTEST, "solvers", "recycled", "single", *GAIN]

Costs = dict[str, dict[str, float]]  # the time of one gradient evaluation, by solver and output
Contests = dict[tuple[str, int], pd.DataFrame]  # the candidates, by what is equal and the budget
STRATEGIES = {
    "one pass": "fresh and output == 'last'",
    "averaged pass": "fresh and output == 'tail'",
    "recycling": "c < 1 and output == 'last' and sampling != 'growing'",
    "averaged recycling": "c < 1 and output == 'tail'",
    "growing": "c == 0.5 and sampling == 'growing'",
}
PAIRINGS = [("last", "last"), ("last", "tail"), ("tail", "tail")]  # recycling's, and the pass's


def candidates(sweeps: dict[str, Sweep]) -> dict[int, pd.DataFrame]:
    """By budget, ascending: the tuned cells, in the order that settles a tie.

    That is `fresh` samples first, and then the larger c. A growing sample of over half the budget
    is never used up, so it only repeats the cell at a half, and is left out.
    """
    cells = curves("", sweeps, [*CURVES, "errors"]).dropna(subset="error")
    cells = cells.query("sampling != 'growing' or c <= 0.5")
    cells = cells.assign(fresh=cells.eval("c == 1 and sampling == 'permutation'"))
    cells = cells.sort_values(["fresh", "c"], ascending=False, kind="stable")
    budgets = next(iter(sweeps.values())).budgets.tolist()
    return {budget: cells[cells["budget"] == budget] for budget in sorted(budgets)}


def best_of(cells: pd.DataFrame) -> pd.Series:
    return cells.loc[cells["error"].idxmin()]


def errors_of_best(cells: pd.DataFrame, half: slice) -> NDArray:
    """Every repeat's error, with the cell, λ and step that are best on `half`."""
    errors = np.stack(cells["errors"])[:, CHOOSERS.index(half)]
    return errors[errors[:, half].mean(axis=1).argmin()]


def gain_over(baselines: pd.DataFrame, cells: pd.DataFrame) -> Interval:
    """With the best of each side chosen on one half, and measured on the other."""
    return cross_fit(
        lambda half: errors_of_best(baselines, half) - errors_of_best(cells, half),
        cells["repeats"].iloc[0],
    ).interval()


def contests_of(sweeps: dict[str, Sweep], costs: Costs) -> Contests:
    """At equal evaluations and at equal time, wherever fresh samples fit."""
    counted, known = candidates(sweeps), {name: costs[name] for name in sweeps if name in costs}
    return {
        (equal, budget): cells
        for equal, every in (("evaluations", counted), ("time", _timed(counted, known)))
        for budget, cells in every.items()
        if cells["fresh"].any()
    }


def against_fresh(dataset: str, contests: Contests) -> pd.DataFrame:
    """Cross-fitted. Every strategy but `growing` may use any solver."""
    records = []
    for ((equal, budget), cells), strategy in product(contests.items(), STRATEGIES):
        if len(own := cells.query(STRATEGIES[strategy])):
            best, gain = best_of(own), gain_over(cells[cells["fresh"]], own)
            error, stderr, repeats = cross_fit(partial(errors_of_best, own), best["repeats"])
            keys = dataset, budget, equal, strategy, *best[[*METHOD, "c"]]
            records.append((*keys, error, stderr, *gain, repeats))
    return pd.DataFrame(records, columns=AGAINST_FRESH)


def like_for_like(
    dataset: str, contests: Contests, solvers: list[str], papers: list[str]
) -> pd.DataFrame:
    """With the same solvers on both sides: each alone, the best of the `papers`, and of all."""
    groups = dict.fromkeys([*zip(solvers), tuple(papers), tuple(solvers)])
    records = []
    for ((equal, budget), cells), group in product(contests.items(), groups):
        own = cells[cells["solver"].isin(group) & (cells["sampling"] != "growing")]
        for outputs in PAIRINGS:
            recycled = own[(own["c"] < 1) & (own["output"] == outputs[0])]
            single = own[own["fresh"] & (own["output"] == outputs[1])]
            if len(recycled) and len(single):
                keys = dataset, budget, equal, " ".join(group), *outputs
                records.append((*keys, *gain_over(single, recycled), own["repeats"].iloc[0]))
    return pd.DataFrame(records, columns=LIKE_FOR_LIKE)


def _timed(counted: dict[int, pd.DataFrame], costs: Costs) -> dict[int, pd.DataFrame]:
    """Every method of known cost gets the time that the cheapest takes for the budget.

    A dearer method thus has a smaller budget, and its errors are interpolated in log T. A budget is
    left out unless that is within those measured for every method.
    """
    times = {(solver, output): t for solver, own in costs.items() for output, t in own.items()}
    budgets = list(counted)
    shares = {method: min(times.values()) / time for method, time in times.items()}
    measured = [cells.set_index([*METHOD, "c"])["errors"].to_dict() for cells in counted.values()]

    def timed(budget: int) -> pd.DataFrame:
        records = []
        for cell in counted[budget].to_dict("records"):
            if share := shares.get((cell["solver"], cell["output"])):
                place = np.interp(np.log(share * budget), np.log(budgets), range(len(budgets)))
                key = tuple(cell[name] for name in (*METHOD, "c"))
                below, above = (measured[int(near(place))].get(key) for near in (np.floor, np.ceil))
                if below is not None and above is not None:
                    errors = below + place % 1 * (above - below)
                    records.append(cell | {"errors": errors, "error": mean(errors[0])})
        return pd.DataFrame(records, columns=counted[budget].columns)

    least_share = min(shares.values(), default=0)
    return {budget: timed(budget) for budget in budgets if budget * least_share >= budgets[0]}
