"""W1 to W3: the error at c = 1 less the error at the best c, cross-fitted."""

from collections.abc import Iterator
from math import hypot, isnan

import numpy as np
from numpy.typing import NDArray

from repass.analysis.intervals import FOLDS, CrossFitted, Interval, cross_fit
from repass.analysis.selection import Panel, fresh_budgets
from repass.analysis.statements import SVRG_NOTE
from repass.analysis.verdicts import Row, judge
from repass.experiments.measurements import Sweep


def gain_claims(dataset: str, sweeps: dict[str, Sweep], margins: dict) -> Iterator[Row]:
    """W1 and W2."""
    for solver, sweep in sweeps.items():
        if solver not in ("pegasos", "sdca", "sag", "svrg") or not fresh_budgets(sweep):
            continue
        budget = fresh_budgets(sweep)[-1]
        for sampling in ("iid", "permutation"):
            if sampling not in sweep.samplings:
                continue
            panel = Panel(sweep, sampling, budget)
            if not _comparable(panel):
                continue
            case = f"{solver}, {sampling}, T = {budget}"
            gain = _gain_interval(panel, relative=solver == "pegasos")
            if solver == "pegasos":
                yield judge("W1", dataset, case, gain, below=100 * margins["W1"]["relative"])
            else:
                note = SVRG_NOTE if solver == "svrg" else ""
                yield judge("W2", dataset, case, gain, above=0, note=note)


def sdca_gain(sweeps: dict[str, Sweep], margins: dict) -> CrossFitted | None:
    """One dataset's part in W3, in percentage points; None if the sweep lacks what it needs."""
    sweep, budget = sweeps.get("sdca"), margins["W3"]["budget"]
    if sweep is None or budget not in sweep.budgets:
        return None
    if not {"iid", "permutation"} <= set(sweep.samplings):
        return None
    iid, permutation = Panel(sweep, "iid", budget), Panel(sweep, "permutation", budget)
    if not (_comparable(iid) and _comparable(permutation)):
        return None
    return cross_fit(
        lambda half: 100 * (_gains(iid, half) + _gains(permutation, half)) / 2, iid.repeats
    )


def gain_ranking_claims(gains: dict[str, CrossFitted | None], margins: dict) -> list[Row]:
    """W3, from each dataset's `sdca_gain`, which may have been through JSON."""
    known = {dataset: CrossFitted(*gain) for dataset, gain in gains.items() if gain}
    leaders = [dataset for dataset in known if dataset in margins["W3"]["datasets"]]
    return [
        judge("W3", leader, f"against {other}", _lead(known[leader], known[other]), above=0)
        for leader in leaders
        for other in known
        if other not in leaders
    ]


def _lead(one: CrossFitted, other: CrossFitted) -> Interval:
    """The difference of two independent estimates."""
    stderr, repeats = hypot(one.stderr, other.stderr), min(one.repeats, other.repeats)
    return CrossFitted(one.estimate - other.estimate, stderr, repeats).interval()


def _comparable(panel: Panel) -> bool:
    return panel.has(panel.c == 1) and panel.has(panel.c < 1)


def _gains(panel: Panel, half: slice, among: NDArray | bool = True) -> NDArray:
    return panel.fresh(half).errors - panel.best(half, among).errors


def _gain_interval(panel: Panel, relative: bool) -> Interval:
    """The gain in percentage points, or in per cent of the error at c = 1."""

    def interval(among: NDArray | bool) -> Interval:
        gain = cross_fit(lambda half: _gains(panel, half, among), panel.repeats)
        scale = 1.0
        fresh = cross_fit(lambda half: panel.fresh(half).errors, panel.repeats).estimate
        if relative and fresh > 0:
            # The delta method: the denominator is measured too.
            scale, ratio = fresh, gain.estimate / fresh
            residual = cross_fit(
                lambda half: _gains(panel, half, among) - ratio * panel.fresh(half).errors,
                panel.repeats,
            )
            gain = gain._replace(stderr=residual.stderr)
        return Interval(*(100 * np.array(gain.interval()) / scale))

    gain = interval(True)
    if isnan(gain.high) or any(panel.c[panel.best(half).at] < 1 for half, _ in FOLDS):
        return gain
    # Both halves chose c = 1, so every difference is 0. That does not rule out a gain: only the
    # interval of the best smaller c can.
    return Interval(0, 0, max(0, interval(panel.c < 1).high))
