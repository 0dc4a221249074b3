"""W12: the λ that wang2016 says is best on the samples of its Figure 5."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from repass.analysis.intervals import cross_fit, mean
from repass.claims.claim import Claim, Trial
from repass.claims.verdicts import Row, judge
from repass.plans.kinds import Positive
from repass.wording import listed


class W12(Claim):
    low: Positive
    high: Positive

    statement = "With 4,000 rows, the best λ lies between 0.01 and 0.1."
    effect = "Gain from such a λ, in points"
    shown_in = ("wang2016/best_lambda",)
    rule = "The λ whose certified optimum has the least test error has {low:g} ≤ λ ≤ {high:g}."
    measure = "Least error outside the range less that inside it, in percentage points"
    needs = "certified optima for values of λ in and out of the range"
    reads = "tuning"
    control = (
        "Constructed: each λ is relabelled as λ/30, so that only far larger ones are in range."
    )

    def test(self, trial: Trial) -> Iterator[Row]:
        measured = trial.measured
        certified = np.isfinite(measured.error).all(axis=0)
        lambdas, error = measured.lambdas[certified], measured.error[:, certified]
        inside = (self.low <= lambdas) & (lambdas <= self.high)
        if inside.all() or not inside.any():
            return

        def best(among: NDArray, half: slice) -> NDArray:
            return error[:, np.where(among, mean(error[half]), np.inf).argmin()]

        lead = cross_fit(lambda half: 100 * (best(~inside, half) - best(inside, half)), len(error))
        note = f"The best λ is {lambdas[mean(error).argmin()]:g}."
        if not certified.all():
            note += f" Not certified: λ = {listed(f'{x:g}' for x in measured.lambdas[~certified])}."
        row = judge(f"m = {measured.rows}", lead.interval(), above=0, note=note)
        yield row._replace(later=True)

    def test_control(self, trial: Trial) -> Iterator[Row]:
        shifted = trial.measured._replace(lambdas=trial.measured.lambdas / 30)
        return self.test(trial._replace(measured=shifted))
