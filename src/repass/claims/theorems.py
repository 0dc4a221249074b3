"""L4 to L7: lei2018's theorems, by the slope of the 99% quantile against the bound's."""

import math

import numpy as np
from numpy.typing import NDArray

from repass.analysis.intervals import TAIL, percentile_interval
from repass.claims.claim import Claim, Trial
from repass.claims.verdicts import INCONCLUSIVE, REPRODUCED, Row
from repass.experiments.measurements import Curve
from repass.plans.kinds import NonNegative
from repass.plans.lei2018 import DELTA
from repass.plans.seeds import seed_for

# With fewer runs, even their maximum is no upper confidence limit for the 99% quantile.
MIN_RUNS = math.ceil(math.log(TAIL) / math.log(1 - DELTA))


class Theorem(Claim):
    slope: NonNegative

    rule = """The 99% quantile's log-log slope is at most the bound's, log factors included, plus
        {slope:g}. The constants are unknown, so a worse slope is inconclusive."""
    measure = "Log-log slope of the 99% quantile less that of the bound"
    effect, empirical = "Slope less the bound's", False
    needs = "the synthetic experiments"
    key = "L4_to_L7"
    own_runs = True

    def test(self, trial: Trial) -> list[Row]:
        return [self._row(curve, trial) for curve in self._curves(trial) if curve.covered]

    def test_control(self, trial: Trial) -> list[Row]:
        return [self._row(curve, trial) for curve in self._curves(trial) if not curve.covered]

    def _curves(self, trial: Trial) -> list[Curve]:
        return [curve for curve in trial.measured if curve.window.sum() > 1]

    def _row(self, curve: Curve, trial: Trial) -> Row:
        x, runs, count = curve.x[curve.window], curve.runs[:, curve.window], len(curve.runs)

        def quantile_slope(sample: NDArray) -> float:
            return _slope(x, np.quantile(sample, 1 - DELTA, axis=0))

        measured, allowed = quantile_slope(runs), _slope(x, curve.bound[curve.window])
        estimate, low, high = measured - allowed, math.nan, math.nan
        note = f"The slope is {measured:z.2f}, and the bound's is {allowed:z.2f}."
        if count < MIN_RUNS:
            note += f" An interval for a 99% quantile needs at least {MIN_RUNS} runs."
        else:
            seed = seed_for(trial.seed, type(self).__name__, curve.quantity, curve.case)
            random, shape = np.random.default_rng(seed), (trial.claims.resamples, count)
            draws = np.array([quantile_slope(runs[i]) for i in random.integers(count, size=shape)])
            _, low, high = percentile_interval(estimate, draws - allowed, count)
        outcome = REPRODUCED if high < self.slope else INCONCLUSIVE
        return Row(f"{curve.quantity}, {curve.case}", estimate, low, high, outcome, note)


class L4(Theorem):
    statement = """Theorem 3: with square-summable steps the iterates stay bounded, up to a log
        factor."""
    reads, shown_in = "theorem3", ("lei2018/theorem3",)
    control = "Steps that are not square-summable, on a problem with a wide, flat minimum."


class L5(Theorem):
    statement = "Theorem 4: the step-weighted average converges at the bound's rate."
    reads, shown_in = "theorem4", ("lei2018/theorem4",)
    control = "Constant steps, which are not square-summable."


class L6(Theorem):
    statement = "Theorem 8: a strongly convex problem converges at rate 1/t, up to a log factor."
    reads, shown_in = "theorem8", ("lei2018/theorem8",)
    control = "Steps far shorter than the theorem's, as if the strong convexity were overstated."


class L7(Theorem):
    statement = "Theorem 10: kernel SGD with many passes generalises at the bound's rate."
    reads, shown_in = "theorem10", ("lei2018/theorem10",)
    control = "Constant steps, with a narrower kernel that can fit the noise."


def _slope(x: NDArray, y: NDArray) -> float:
    """Of the least-squares line through (log x, log y)."""
    centred = np.log(x) - np.log(x).mean()
    return float((centred * np.log(y)).sum() / np.square(centred).sum())
