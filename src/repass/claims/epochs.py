"""W9 to W11: SDCA inside an epoch, in wang2016's Figures 5 and 6."""

from collections.abc import Callable, Iterable, Iterator
from math import nan
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from repass.analysis.intervals import bootstrap, halves, mean
from repass.claims.claim import Claim, Trial
from repass.claims.verdicts import INCONCLUSIVE, NOT_REPRODUCED, REPRODUCED, Row, judge
from repass.plans.kinds import Count, Positive, Share
from repass.wording import listed

ROUNDING = 1e-15  # of an objective that is below 1
CLEARANCE = 100  # a suboptimality counts while it is this many times its own uncertainty


class EarlyFall(Claim):
    reads, shown_in = "epochs", ("wang2016/figure5",)
    control = "iid runs, which have no epochs, in place of permutation's."

    def test_control(self, trial: Trial) -> Iterable[tuple]:
        return self.test(_with_iid_alone(trial, lambda runs: (runs, runs)))

    def fall(
        self, trial: Trial, curve: tuple[str, str, float], first: int, part: float, **rule: Any
    ) -> Iterator[Row]:
        """The share of the fall that the first `part` of each epoch makes, from epoch `first`.

        The sampling may be "a less b", for the difference of their shares.
        """
        measured, (sampling, side, lambda_) = trial.measured, curve
        ends = np.arange(first, int(measured.epochs[-1]) + 1)
        samplings, known = sampling.split(" less "), list(measured.samplings)
        if not set(samplings) <= set(known) or lambda_ not in measured.lambdas or not len(ends):
            return
        if np.median(np.diff(measured.epochs)) > 1.05 * part:  # too coarse, allowing for rounded t
            return
        at = list(measured.lambdas).index(lambda_)
        values = getattr(measured, side)[:, list(map(known.index, samplings)), at]
        case = f"{sampling}, {side}, λ = {lambda_:g}"
        floor = CLEARANCE * (abs(measured.certificate[at]) + ROUNDING)
        clear = ends < measured.epochs[mean(values).min(axis=0) <= floor].min(initial=np.inf)
        note = f"{'Epochs' if (~clear).sum() > 1 else 'Epoch'} {listed(ends[~clear])} left out: "
        note = "" if clear.all() else f"{note}the suboptimality nears the precision of the optimum."
        if not clear.any():
            yield Row(case, nan, nan, nan, INCONCLUSIVE, note)
            return

        def share(means: NDArray) -> NDArray:
            shares = _share_of_fall(means, measured.epochs, ends[clear], part)
            return np.subtract.reduce(shares, axis=-1)

        interval = bootstrap(share, values, trial.claims.resamples, self.stream(trial, case))
        yield judge(case, interval, note=note, **rule)


class W9(EarlyFall):
    regularisation: Positive
    first_epoch: Count
    primal: Share
    dual: Share
    iid: Annotated[list[Share], Field(min_length=2, max_length=2)]

    statement = """With permutation, SDCA's primal falls early in an epoch and its dual late; with
        iid sampling both fall steadily."""
    effect, effect_of = "Early fall over the net fall", "permutation, primal"
    rule = """At λ = {regularisation:g}, from epoch {first_epoch} on, the first half's share of the
        fall is over {primal:g} for the primal and under {dual:g} for the dual; with iid it is
        between {iid}."""
    measure = """Share of the fall in log suboptimality made in the epochs' first halves (above 1 if
        it rises in the second)"""
    needs = "Figure 5 at λ = {regularisation:g}, with {first_epoch} epochs or more"

    def test(self, trial: Trial) -> Iterator[Row]:
        steady = {"above": self.iid[0], "below": self.iid[1]}
        for sampling, side, rule in [
            ("permutation", "primal", {"above": self.primal}),
            ("permutation", "dual", {"below": self.dual}),
            ("iid", "primal", steady),
            ("iid", "dual", steady),
        ]:
            curve = sampling, side, self.regularisation
            yield from self.fall(trial, curve, self.first_epoch, 0.5, **rule)


class W10(Claim):
    statement = """In the synthetic example the primal's late rise comes from the norm, and the
        first dual variables overshoot."""
    effect, effect_of = "Late rise of the primal", "the primal rises"
    shown_in = ("wang2016/figure6",)
    rule = """With cyclic sampling, over the first epoch's second half the primal rises and the loss
        does not; α₁ ends that epoch above its optimum. There is no interval."""
    measure = "Change over the half epoch, or α₁ less its optimum"
    needs = "the synthetic experiments"
    reads = "example"
    later_rule = """The primal rises and the loss does not in each later epoch too, as the paper
        says."""
    control = (
        "The example at so large a λ that its rows hardly interact, and the primal only falls."
    )
    own_runs = True

    def test(self, trial: Trial) -> Iterator[Row]:
        example = trial.measured
        cyclic, end = list(example.samplings).index("cyclic"), len(example.optimal_alpha)
        parts = np.array([example.loss[cyclic], example.norm[cyclic]])
        overshoot = float(example.alpha[cyclic, end, 0] - example.optimal_alpha[0])
        note = "Conditional on our choice of λ, which the paper does not give."
        for epoch, start in enumerate(range(0, parts.shape[1] - 1, end), 1):
            loss, norm = (parts[:, start + end] - parts[:, start + end // 2]).tolist()
            tests = [
                ("the primal rises", loss + norm, loss + norm > 0),
                ("the loss does not rise", loss, loss <= 0),
                ("α₁ overshoots", overshoot, overshoot > 0),
            ]
            if later := epoch > 1:
                tests = [(f"{case}, epoch {epoch}", x, holds) for case, x, holds in tests[:2]]
            for case, value, holds in tests:
                outcome = REPRODUCED if holds else NOT_REPRODUCED
                yield Row(case, value, nan, nan, outcome, note, later)


class W11(EarlyFall):
    share: Share

    statement = "With permutation, SDCA's primal falls fastest at the start of an epoch."
    effect, effect_of = "Early fall over the net fall", "permutation, primal"
    rule = """In Figure 5, the first {share:%} of each epoch after the first makes more than
        {share:%} of those epochs' fall in log primal suboptimality."""
    measure = "Share of the fall in log primal suboptimality made at the epochs' starts"
    needs = "Figure 5 with permutation, two epochs or more, and a point every {share:g} epochs"
    later_rule = "That share is larger with permutation than with iid sampling."
    later_measure = "That share with permutation, less that with iid"

    def test(self, trial: Trial) -> list[Row]:
        return self._early(trial, later=False) + self._early(trial, later=True)

    def test_control(self, trial: Trial) -> list[Row]:
        rows = self._early(_with_iid_alone(trial, lambda runs: (runs, runs)), later=False)
        if len(trial.measured.primal) > 1:  # a difference needs two sets of runs
            rows += self._early(_with_iid_alone(trial, halves), later=True)
        return rows

    def _early(self, trial: Trial, later: bool) -> list[Row]:
        sampling, least = ("permutation less iid", 0) if later else ("permutation", self.share)
        curves = [(sampling, "primal", lambda_) for lambda_ in trial.measured.lambdas.tolist()]
        rows = [row for own in curves for row in self.fall(trial, own, 2, self.share, above=least)]
        return [row._replace(later=later) for row in rows]


def _with_iid_alone(trial: Trial, two_sets: Callable[[NDArray], tuple]) -> Trial:
    """With two sets of the iid runs in place of the two samplings."""
    measured, iid = trial.measured, list(trial.measured.samplings).index("iid")
    primal, dual = (np.stack(two_sets(s[:, iid]), axis=1) for s in (measured.primal, measured.dual))
    return trial._replace(measured=measured._replace(primal=primal, dual=dual))


def _share_of_fall(means: NDArray, epochs: NDArray, ends: NDArray, part: float) -> NDArray:
    """Of the fall in log `means` over the epochs that end at `ends`; NaN if there is no fall."""

    def log_at(when: NDArray) -> NDArray:
        position = np.interp(when, epochs, np.arange(len(epochs)))
        before, after = np.floor(position).astype(int), np.ceil(position).astype(int)
        weight = position - before
        return (1 - weight) * np.log(means[..., before]) + weight * np.log(means[..., after])

    with np.errstate(invalid="ignore", divide="ignore"):
        start = log_at(ends - 1)
        early, whole = ((start - log_at(stop)).sum(axis=-1) for stop in (ends - 1 + part, ends))
        return np.where(whole > 0, early / whole, nan)
