"""W1 to W8: what wang2016 reads from its sweep of budgets and sample sizes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import product
from math import hypot, isnan, nan
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from repass.analysis.intervals import FOLDS, CrossFitted, Interval, bootstrap, cross_fit, halves
from repass.analysis.reaching import work_ratio
from repass.analysis.selection import Panel, fresh_budgets, fresh_panels, least
from repass.claims.claim import Claim, Trial
from repass.claims.verdicts import Row, judge
from repass.plans.kinds import Count, Distinct, Fraction, NonNegative
from repass.solvers import svrg
from repass.wording import listed

PEGASOS, SDCA, SAG, SVRG = "pegasos", "sdca", "sag", "svrg"
SAMPLINGS = ("iid", "permutation")
FIGURE7 = "wang2016/figure7", *(f"wang2016/figure7_{sampling}" for sampling in SAMPLINGS)
SDCA_TABLES, SVRG_TABLES = ("wang2016/table1",), ("wang2016/table4", "wang2016/table5")
SAG_TABLES = "wang2016/table3", "wang2016/table_sag_permutation"


class OnSweep(Claim):
    reads = "sweep"
    stand_in: ClassVar[str] = PEGASOS  # the solver whose runs make the control

    def test_control(self, trial: Trial) -> Iterable[tuple]:
        sweep = trial.measured.get(self.stand_in)
        return self.test(trial._replace(measured={self.solvers[0]: sweep})) if sweep else []


class W1(OnSweep):
    relative: NonNegative

    statement = "SGD gains nothing from recycling samples (c < 1)."
    effect = "Gain in %"
    shown_in = *FIGURE7, "wang2016/table_sgd"
    rule = """At the largest budget where c = 1 fits, the best c lowers the error of c = 1 by under
        {relative:%} of it, with each sampling."""
    measure = "Error at c = 1 less that at the best c, in % of the error at c = 1"
    needs = "Pegasos, a budget where c = 1 fits, and a smaller c"
    solvers, stand_in = (PEGASOS,), SDCA
    control = "SDCA's runs, which do gain, in place of SGD's."

    def test(self, trial: Trial) -> Iterator[Row]:
        for _, case, panel in _largest_budgets(trial, *self.solvers):
            yield judge(case, _gain_interval(panel, relative=True), below=100 * self.relative)


class W2(OnSweep):
    statement = "SDCA, SAG and SVRG gain from recycling samples once the budget is large."
    effect = "Gain in points"
    shown_in = *FIGURE7, *SDCA_TABLES, *SAG_TABLES, *SVRG_TABLES
    rule = """At the largest budget where c = 1 fits, the best c has a lower error than c = 1, for
        each solver and sampling."""
    measure = "Error at c = 1 less that at the best c, in percentage points"
    needs = "SDCA, SAG or SVRG, a budget where c = 1 fits, and a smaller c"
    solvers = SDCA, SAG, SVRG
    control = "SGD's runs, which gain nothing, in place of SDCA's."

    def test(self, trial: Trial) -> Iterator[Row]:
        for solver, case, panel in _largest_budgets(trial, *self.solvers):
            note = svrg.SOLVER.facts.note if solver == SVRG else ""
            yield judge(case, _gain_interval(panel, relative=False), above=0, note=note)


class W3(OnSweep):
    budget: Count
    datasets: Distinct[str]

    statement = "The gain is largest on covtype and svmguide1."
    effect = "Extra gain in points"
    shown_in = *FIGURE7, *SDCA_TABLES
    rule = """At T = {budget:,}, SDCA's gain on {datasets}, averaged over both samplings, exceeds
        that on each other dataset."""
    measure = "Gain on this dataset less that on the other, in percentage points"
    needs = """SDCA with both samplings at T = {budget:,}, with c = 1 and a smaller c, on one of
        {datasets} and on another dataset"""
    solvers, control = (SDCA,), W2.control

    def test(self, trial: Trial) -> Iterator[CrossFitted]:
        """This dataset's gain, for `conclude` to compare."""
        panels = [p for s in SAMPLINGS for p in fresh_panels(trial.measured.get(SDCA), s)]
        if len(both := [p for p in panels if p.budget == self.budget and _comparable(p)]) == 2:
            a, b = both
            yield cross_fit(lambda half: 100 * (a.gain(half) + b.gain(half)) / 2, a.repeats)

    def conclude(self, found: list[tuple[str, CrossFitted]]) -> Iterator[tuple[str, Row]]:
        for (leader, a), (other, b) in product(found, found):
            if leader in self.datasets and other not in self.datasets:
                stderr, repeats = hypot(a.stderr, b.stderr), min(a.repeats, b.repeats)
                lead = CrossFitted(a.estimate - b.estimate, stderr, repeats)
                yield leader, judge(f"against {other}", lead.interval(), above=0)


class W4(OnSweep):
    statement = "SDCA does better with permutation than with iid sampling."
    effect = "Gain in points"
    shown_in = *FIGURE7, *SDCA_TABLES
    rule = """At the largest budget where c = 1 fits, its best error with permutation is below its
        best with iid."""
    measure = "Best error with iid less that with permutation, in percentage points"
    needs = "SDCA with both samplings, and a budget where c = 1 fits"
    solvers = (SDCA,)
    control = "Half of the iid runs against the other half."

    def test_control(self, trial: Trial) -> Iterator[Row]:
        return self.test(_with_iid_alone(trial, halves))

    def test(self, trial: Trial) -> Iterator[Row]:
        sweep = trial.measured.get(SDCA)
        both = [p for sampling in SAMPLINGS for p in fresh_panels(sweep, sampling)[-1:] if p.has()]
        if len(both) == 2:
            iid, permuted = both
            lead = cross_fit(lambda half: 100 * (iid.best(half) - permuted.best(half)), iid.repeats)
            yield judge(f"{SDCA}, T = {iid.budget}", lead.interval(), above=0)


class BestInRange(OnSweep):
    low: Fraction
    high: Fraction

    measure = "Share of the budgets whose best c is in the range"

    def share(self, trial: Trial, solver: str, sampling: str, note: str = "") -> Iterator[Row]:
        """Each resample chooses afresh, and is the same at all budgets: they share splits."""
        panels, case = fresh_panels(trial.measured.get(solver), sampling), f"{solver}, {sampling}"
        if not panels or not all(panel.has() for panel in panels):
            return
        c = panels[0].c
        inside = (self.low <= c) & (c < self.high)
        if inside.all() or not inside.any():
            return
        interval = bootstrap(
            lambda means: inside[least(means.min(axis=-1), c)].mean(axis=-1),
            np.stack([np.where(panel.usable, panel.error, np.inf) for panel in panels], axis=1),
            trial.claims.resamples,
            self.stream(trial, case),
        )
        best = listed(f"{panel.best_c():g}" for panel in panels)
        yield judge(case, interval, above=0.5, note=f"Best c by budget: {best}.{note}")


class W5(BestInRange):
    statement = "With permutation, SDCA's best c is usually between 0.9 and 1."
    effect = "Share of budgets where it is"
    shown_in = SDCA_TABLES
    rule = """The best c has {low:g} ≤ c < {high:g} at more than half of the budgets where c = 1
        fits."""
    needs = """SDCA with permutation, a budget where c = 1 fits, and values of c in and out of the
        range"""
    solvers, stand_in = (SDCA,), SVRG
    control = "SVRG's runs, whose best c is mostly under a half, in place of SDCA's."

    def test(self, trial: Trial) -> Iterator[Row]:
        return self.share(trial, SDCA, "permutation")


class W6(OnSweep):
    below: list[Fraction]
    above: list[Fraction]

    statement = "With permutation, SDCA's error has local optima just below c = 1/2, 1/3 and 1/4."
    effect = "Dip in points"
    shown_in = ("wang2016/figure7_permutation",)
    rule = """At the largest budget where c = 1 fits, the mean error at c = {below} is below that at
        c = {above}."""
    measure = "Mean error at the fractions less that just below them, in percentage points"
    needs = "SDCA with permutation, a budget where c = 1 fits, and each c of the rule"
    solvers = (SDCA,)
    control = "iid runs, which have no epochs, in place of permutation's."

    def test_control(self, trial: Trial) -> Iterator[Row]:
        return self.test(_with_iid_alone(trial, lambda runs: (runs, runs)))

    def test(self, trial: Trial) -> Iterator[Row]:
        for panel in fresh_panels(trial.measured.get(SDCA), "permutation")[-1:]:
            if all(panel.has(panel.c == c) for c in self.below + self.above):
                case = f"{SDCA}, permutation, T = {panel.budget}"
                yield judge(case, self._depth(panel), above=0)

    def _depth(self, panel: Panel) -> Interval:
        below, above = np.isin(panel.c, self.below), np.isin(panel.c, self.above)

        def depth(half: slice) -> NDArray:
            errors = panel.tuned(half)
            return 100 * (errors[:, above].mean(axis=1) - errors[:, below].mean(axis=1))

        return cross_fit(depth, panel.repeats).interval()


class W7(BestInRange):
    statement = "SVRG's best sample size is slightly below half of the budget."
    effect = "Share of budgets where it is"
    shown_in = SVRG_TABLES
    rule = W5.rule.removesuffix(".") + ", with each sampling."
    needs = "SVRG, a budget where c = 1 fits, and values of c in and out of the range"
    solvers = (SVRG,)
    control = "SGD's runs, which gain nothing, in place of SVRG's."

    def test(self, trial: Trial) -> Iterator[Row]:
        note = f" {svrg.SOLVER.facts.note} The result is conditional on that choice of ours."
        for sampling in SAMPLINGS:
            yield from self.share(trial, SVRG, sampling, note)


class W8(OnSweep):
    statement = "With less data, SDCA and SAG reach a target error sooner."
    effect = "Ratio of iterations"
    shown_in = "wang2016/figure3", "wang2016/figure4"
    rule = """With iid sampling, the best c needs fewer iterations than c = 1 to reach the middle
        target of Figures 3 and 4."""
    measure = "Iterations that the best c needs, over those that c = 1 needs"
    needs = "SDCA or SAG with iid sampling, three budgets where c = 1 fits, and a smaller c"
    later_rule = "The same with permutation."
    solvers, control = (SDCA, SAG), W2.control

    def test(self, trial: Trial) -> Iterator[Row]:
        for sampling, solver in product(SAMPLINGS, self.solvers):
            if len(fresh_panels(trial.measured.get(solver), sampling)) >= 3:
                yield from self._sooner(trial, solver, sampling)

    def _sooner(self, trial: Trial, solver: str, sampling: str) -> Iterator[Row]:
        """One half chooses c < 1 and every λ and step; the other half is bootstrapped."""
        sweep = trial.measured[solver]
        budgets, middle = np.sort(sweep.budgets), fresh_budgets(sweep)[-2]
        panels = [Panel(sweep, sampling, budget) for budget in budgets]
        fresh, column = list(sweep.c).index(1), list(budgets).index(middle)
        if not _comparable(panels[column]):
            return

        def ratio(curve: NDArray, baseline: NDArray) -> NDArray:
            return work_ratio(baseline[..., column], budgets, curve, baseline)

        def fold(choosing: slice, measuring: slice) -> Interval:
            errors = np.stack([panel.tuned(choosing) for panel in panels], axis=-1)
            means = errors[choosing].mean(axis=0)  # c, budget
            ratios = np.nan_to_num(ratio(means, means[fresh]), nan=1)
            best = int(least(np.where(sweep.c < 1, ratios, np.inf), sweep.c))
            pair = errors[measuring][:, [best, fresh]]
            draws = trial.claims.resamples, self.stream(trial, solver, measuring.start)
            return bootstrap(lambda m: ratio(m[..., 0, :], m[..., 1, :]), pair, *draws, folds=2)

        folds = [fold(*halves) for halves in FOLDS] if len(sweep.error) > 1 else [(nan, nan, nan)]
        case = f"{solver}, {sampling}, target of T = {middle}"
        row = judge(case, Interval(*np.mean(folds, axis=0)), below=1)
        yield row._replace(later=sampling != "iid")


def _with_iid_alone(trial: Trial, two_sets: Callable[[NDArray], tuple]) -> Trial:
    """With two sets of SDCA's iid runs in place of its two samplings, if there are enough."""
    sweep, measured = trial.measured.get(SDCA), {}
    if sweep and "iid" in sweep.samplings:
        error = np.stack(two_sets(sweep.error[:, list(sweep.samplings).index("iid")]), axis=1)
        if len(error):
            measured[SDCA] = sweep._replace(samplings=np.array(SAMPLINGS), error=error)
    return trial._replace(measured=measured)


def _largest_budgets(trial: Trial, *solvers: str) -> Iterator[tuple[str, str, Panel]]:
    """The solver, case and panel wherever c = 1 and a smaller c can be compared."""
    for solver, sweep in trial.measured.items():
        for sampling in SAMPLINGS:
            for panel in fresh_panels(sweep, sampling)[-1:]:
                if solver in solvers and _comparable(panel):
                    yield solver, f"{solver}, {sampling}, T = {panel.budget}", panel


def _comparable(panel: Panel) -> bool:
    return panel.has(panel.c == 1) and panel.has(panel.c < 1)


def _gain_interval(panel: Panel, relative: bool) -> Interval:
    """The gain in percentage points, or in per cent of the error at c = 1."""

    def interval(among: NDArray | bool) -> Interval:
        fit = partial(cross_fit, repeats=panel.repeats)
        gain = fit(lambda half: panel.gain(half, among))
        fresh = fit(panel.fresh).estimate
        scale, ratio = (fresh, gain.estimate / fresh) if relative and fresh > 0 else (1, 0)
        # The delta method: the denominator is measured too.
        residual = fit(lambda half: panel.gain(half, among) - ratio * panel.fresh(half))
        return Interval(*(100 * np.array(gain._replace(stderr=residual.stderr).interval()) / scale))

    gain = interval(True)
    if isnan(gain.high) or any(panel.best_c(half) < 1 for half, _ in FOLDS):
        return gain
    # Both halves chose c = 1, so every difference is 0. That does not rule out a gain: only the
    # interval of the best smaller c can.
    return Interval(0, 0, max(0, interval(panel.c < 1).high))
