"""The rows added later, the controls, and what follows from the variants' verdicts."""

import numpy as np
import pandas as pd
import pytest
from analysis.simulated import FAST, SLOW, best_at, epochs_of, example_of, noisy_sweep, passes_of
from claims.judging import NO, OPEN, YES, margins
from scipy import stats

from repass.claims.catalogue import judged
from repass.claims.claim import Trial
from repass.claims.robustness import robustness
from repass.experiments.measurements import Tuning


def rows(claim, *measured, control=False, together=False):
    claims = margins()
    trials = [Trial(*each, 0, claims) for each in zip(["a9a", "covtype"], measured, strict=False)]
    return judged(claims, {claim: trials}, control=control, together=together)


def tuning(best, uncertified=0):
    lambdas = np.array([1e-4, 1e-3, 0.01, 0.1, 1])
    error = (
        0.2 + 0.01 * abs(np.log(lambdas / best)) + np.random.default_rng(0).normal(0, 1e-3, (20, 5))
    )
    error[3, :uncertified] = np.nan
    return Tuning(4000, lambdas, error)


def sweeps(gain=0.05):
    """As wang2016 describes them."""

    def sdca(c, budget, permuted):
        dips = np.isin(c, [0.225, 0.325, 0.475])
        return 0.2 + budget**-0.4 + gain * abs(c - 0.925) * 2 - permuted * (0.02 + 0.01 * dips)

    truths = {"pegasos": best_at(1), "sdca": sdca, "svrg": best_at(0.4)}
    return {name: noisy_sweep(truth, noise=5e-4) for name, truth in truths.items()}


TRUE = {
    **dict.fromkeys(["L2", "L3"], (passes_of(np.array([FAST, SLOW])),)),
    **dict.fromkeys(["W1", "W2", "W4", "W5", "W6", "W7", "W8"], (sweeps(),)),
    "W3": (sweeps(), sweeps(gain=0.2)),
    **dict.fromkeys(["W9", "W11"], (epochs_of(0.5, 2),)),
    "W12": (tuning(0.01),),
}


@pytest.mark.parametrize("claim", TRUE)
def test_where_a_claim_is_true_its_control_is_tested_and_does_not_pass(claim):
    assert rows(claim, *TRUE[claim])["overall_verdict"][0] == YES
    assert rows(claim, *TRUE[claim], control=True)["overall_verdict"][0] in (NO, OPEN, "mixed")


def test_w11s_later_rows_catch_an_early_fall_that_iid_has_too():
    table = rows("W11", epochs_of(0.5, 2, iid=0.4, noise=0))
    assert table["estimate"].tolist() == pytest.approx([0.1**0.5, 0.1**0.5 - 0.1**0.4])
    assert table["added_later"].tolist() == [False, True]
    assert (set(table["claim_verdict"]), set(table["overall_verdict"])) == ({YES}, {"mixed"})
    assert table["rule"].nunique() == 2


def test_w10s_later_rows_read_each_later_epoch():
    later = rows("W10", example_of([5, 2, 1, 1, 3], [0, 1, 4, 9, 8], 1)).query("added_later")
    assert later[["case", "estimate", "verdict"]].to_numpy().tolist() == [
        ["the primal rises, epoch 2", 1, YES],
        ["the loss does not rise, epoch 2", 2, NO],
    ]


def test_w8s_later_rows_read_permutation():
    def truth(c, budget, permuted):
        return best_at(np.where(permuted, 1, 0.4))(c, budget, permuted)

    table = rows("W8", {"sdca": noisy_sweep(truth, noise=1e-4)})
    assert table[["added_later", "verdict"]].to_numpy().tolist() == [[False, YES], [True, NO]]


@pytest.mark.parametrize(("best", "expected"), [(1e-3, NO), (0.01, YES), (0.1, YES), (1, NO)])
def test_w12_includes_both_ends_of_its_range(best, expected):
    (row,) = rows("W12", tuning(best, uncertified=1)).itertuples()
    assert (row.verdict, row.added_later) == (expected, True)
    assert row.note == f"The best λ is {best:g}. Not certified: λ = 0.0001."


def test_simultaneous_intervals_are_bonferronis():
    alone, together, again = (rows("W2", sweeps(), together=t) for t in (False, True, False))
    ratio = stats.t.isf(0.025 / len(alone), 19) / stats.t.isf(0.025, 19)
    np.testing.assert_allclose(together.eval("high - low"), ratio * alone.eval("high - low"))
    assert len(alone) == 4 and again.equals(alone)


@pytest.mark.parametrize(
    ("verdict", "control", "baseline", "varied", "expected"),
    [
        (YES, NO, YES, [YES, YES], ["robust", ""]),
        (YES, NO, YES, [YES, OPEN], ["depends", "whole"]),
        ("mixed", NO, "mixed", [NO, "mixed"], ["depends", "small"]),
        (YES, NO, OPEN, [YES, OPEN], ["depends", "small whole"]),
        (YES, NO, OPEN, [OPEN, YES], ["unconfirmed", ""]),
        (OPEN, NO, OPEN, [OPEN, YES], ["depends", "whole"]),
        (OPEN, NO, OPEN, [OPEN, OPEN], ["open", ""]),
        (YES, YES, YES, [YES], ["uninformative", ""]),
        (YES, NO, YES, ["not tested"], ["not varied", ""]),
    ],
)
def test_a_variant_is_compared_on_its_own_repeats(verdict, control, baseline, varied, expected):
    def table(*said):
        names = ["baseline", "small", "whole"][: len(said)]
        frame = pd.DataFrame({"variant": names, "claim_verdict": said, "overall_verdict": said})
        return frame.assign(
            claim="W1", verdict=said, added_later=False, whole=frame["variant"] == "whole"
        )

    summary = robustness(table(verdict), table(baseline, *varied), table(control))
    assert summary[["robustness", "changed_by"]].to_numpy().tolist() == [expected]
