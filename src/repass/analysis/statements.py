"""What each paper says, the rule that tests it, and what the estimate measures."""

from collections.abc import Iterable
from typing import NamedTuple

SVRG_NOTE = (
    "Snapshots are charged to the budget, so for c ≥ 0.5 SVRG takes none and is constant-step SGD."
)


class Statement(NamedTuple):
    statement: str
    rule: str
    measure: str
    needs: str  # what a run must have for the claim to be tested


def listed(items: Iterable[object]) -> str:
    """The items as words: "a, b and c"."""
    *first, last = [str(item) for item in items] or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


def statements(margins: dict) -> dict[str, Statement]:
    """Every claim, in order, with the `claims` section of the settings written into its rule."""
    return _lei2018(margins) | _sweep(margins) | _epochs(margins)


def _percent(share: float) -> str:
    return f"{100 * share:g}%"


def _lei2018(margins: dict) -> dict[str, Statement]:
    l1, l2, l3 = margins["L1"], margins["L2"], margins["L3"]
    datasets = listed(l2["datasets"])
    both = f"θ = 0.51 and θ = 0.75 on one of {datasets}"
    theorems = {
        "L4": "Theorem 3: with square-summable steps the iterates stay bounded, "
        "up to a log factor.",
        "L5": "Theorem 4: the step-weighted average converges at the bound's rate.",
        "L6": "Theorem 8: a strongly convex problem converges at rate 1/t, up to a log factor.",
        "L7": "Theorem 10: kernel SGD with many passes generalises at the bound's rate.",
    }
    return {
        "L1": Statement(
            "θ = 0.51 and θ = 0.75 do not overfit, even past 1,000 passes.",
            "The last risk exceeds the best earlier one by less than the larger of "
            f"{_percent(l1['relative'])} and {l1['absolute']:g}.",
            "Last test hinge risk less the best earlier one",
            "θ = 0.51 or θ = 0.75, and at least two checkpoints",
        ),
        "L2": Statement(
            "θ = 0.51 and θ = 0.75 reach a similar error on ADULT, IJCNN, PHISHING and SPLICE.",
            f"On {datasets}, the last risks differ by less than {_percent(l2['relative'])}.",
            "Last risk of θ = 0.75 less that of θ = 0.51, in % of the smaller",
            both,
        ),
        "L3": Statement(
            "θ = 0.51 reaches that error in far fewer passes than θ = 0.75.",
            f"On {datasets}, θ = 0.51 comes within {_percent(l3['within'])} of θ = 0.75's last "
            f"risk in under {l3['ratio']:g} times the passes that θ = 0.75 needs.",
            "Passes that θ = 0.51 needs, over those that θ = 0.75 needs",
            both,
        ),
    } | {
        claim: Statement(
            statement,
            "The 99% quantile's log-log slope is at most the bound's, log factors included, plus "
            f"{margins['L4_to_L7']['slope']:g}. The constants are unknown, so a worse slope is "
            "inconclusive.",
            "Log-log slope of the 99% quantile less that of the bound",
            "the synthetic experiments",
        )
        for claim, statement in theorems.items()
    }


def _sweep(margins: dict) -> dict[str, Statement]:
    w3, w5, w6, w7 = (margins[claim] for claim in ("W3", "W5", "W6", "W7"))
    large = "At the largest budget where c = 1 fits"
    most = "at more than half of the budgets where c = 1 fits"
    fresh = "a budget where c = 1 fits, and a smaller c"
    share = "Share of the budgets whose best c is in the range"
    return {
        "W1": Statement(
            "SGD gains nothing from recycling samples (c < 1).",
            f"{large}, the best c lowers the error of c = 1 by under "
            f"{_percent(margins['W1']['relative'])} of it, with each sampling.",
            "Error at c = 1 less that at the best c, in % of the error at c = 1",
            f"Pegasos, {fresh}",
        ),
        "W2": Statement(
            "SDCA, SAG and SVRG gain from recycling samples once the budget is large.",
            f"{large}, the best c has a lower error than c = 1, for each solver and sampling.",
            "Error at c = 1 less that at the best c, in percentage points",
            f"SDCA, SAG or SVRG, {fresh}",
        ),
        "W3": Statement(
            "The gain is largest on covtype and svmguide1.",
            f"At T = {w3['budget']:,}, SDCA's gain on {listed(w3['datasets'])}, averaged over "
            "both samplings, exceeds that on each other dataset.",
            "Gain on this dataset less that on the other, in percentage points",
            f"SDCA with both samplings at T = {w3['budget']:,}, with c = 1 and a smaller c, "
            f"on one of {listed(w3['datasets'])} and on another dataset",
        ),
        "W4": Statement(
            "SDCA does better with permutation than with iid sampling.",
            f"{large}, its best error with permutation is below its best with iid.",
            "Best error with iid less that with permutation, in percentage points",
            "SDCA with both samplings, and a budget where c = 1 fits",
        ),
        "W5": Statement(
            "With permutation, SDCA's best c is usually between 0.9 and 1.",
            f"The best c has {w5['low']:g} ≤ c < {w5['high']:g} {most}.",
            share,
            "SDCA with permutation, a budget where c = 1 fits, and values of c in and out of "
            "the range",
        ),
        "W6": Statement(
            "With permutation, SDCA's error has local optima just below c = 1/2, 1/3 and 1/4.",
            f"{large}, the mean error at c = {listed(w6['below'])} is below that at "
            f"c = {listed(w6['above'])}.",
            "Mean error at the fractions less that just below them, in percentage points",
            "SDCA with permutation, a budget where c = 1 fits, and each c of the rule",
        ),
        "W7": Statement(
            "SVRG's best sample size is slightly below half of the budget.",
            f"The best c has {w7['low']:g} ≤ c < {w7['high']:g} {most}, with each sampling.",
            share,
            "SVRG, a budget where c = 1 fits, and values of c in and out of the range",
        ),
        "W8": Statement(
            "With less data, SDCA and SAG reach a target error sooner.",
            "With iid sampling, the best c needs fewer iterations than c = 1 to reach the middle "
            "target of Figures 3 and 4.",
            "Iterations that the best c needs, over those that c = 1 needs",
            "SDCA or SAG with iid sampling, three budgets where c = 1 fits, and a smaller c",
        ),
    }


def _epochs(margins: dict) -> dict[str, Statement]:
    w9, share = margins["W9"], margins["W11"]["share"]
    return {
        "W9": Statement(
            "With permutation, SDCA's primal falls early in an epoch and its dual late; with iid "
            "sampling both fall steadily.",
            f"At λ = {w9['regularisation']:g}, from epoch {w9['first_epoch']} on, the first "
            f"half's share of the fall is over {w9['primal']:g} for the primal and under "
            f"{w9['dual']:g} for the dual; with iid it is between {listed(w9['iid'])}.",
            "Share of the fall in log suboptimality made in the epochs' first halves (above 1 if "
            "it rises in the second)",
            f"Figure 5 at λ = {w9['regularisation']:g}, with {w9['first_epoch']} epochs or more",
        ),
        "W10": Statement(
            "In the synthetic example the primal's late rise comes from the norm, and the first "
            "dual variables overshoot.",
            "With cyclic sampling, over the first epoch's second half the primal rises and the "
            "loss does not; α₁ ends that epoch above its optimum. There is no interval.",
            "Change over the half epoch, or α₁ less its optimum",
            "the synthetic experiments",
        ),
        "W11": Statement(
            "SDCA with permutation is best stopped a little past a whole number of epochs.",
            f"In Figure 5, the first {_percent(share)} of each epoch after the first makes more "
            f"than {_percent(share)} of those epochs' fall in log primal suboptimality.",
            "Share of the fall in log primal suboptimality made at the epochs' starts",
            f"Figure 5 with permutation, two epochs or more, and a point every {share:g} epochs",
        ),
    }
