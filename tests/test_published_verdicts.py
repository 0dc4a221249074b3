"""The committed verdicts follow from the committed summaries, by rules that are written anew here.

The summaries hold means and no single repeats. So they give no interval, and none of the
cross-fitted estimates: those of L1, W1 to W4, W6, W8 and W12. For those, only the step from
interval to verdict is checked.
"""

import re
from math import inf

import numpy as np
import pandas as pd
import pytest
from tiny_workflow import ROOT

from repass.claims.robustness import robustness
from repass.report.results import Results
from repass.settings.overlays import layered

RUN = Results(ROOT / "figures")
MARGINS = RUN.settings.claims
YES, NO, OPEN = "reproduced", "not reproduced", "inconclusive"
THEOREMS = {"L4": "theorem3", "L5": "theorem4", "L6": "theorem8", "L7": "theorem10"}
STUDIES = ["beyond/variants.csv", "beyond/controls.csv"] * bool(RUN.settings.robustness.variants)


def rows_of(name, *claims):
    rows = RUN.read(name).query("verdict not in ['not tested', 'not applicable']")
    rows = rows[rows["claim"].isin(claims)] if claims else rows
    assert len(rows)
    return rows


def limits(row, margins):
    """The open range in which the row's interval must lie."""
    if row.claim == "W9":
        own = margins["W9"]
        sides = {"primal": (own["primal"], inf), "dual": (-inf, own["dual"])}
        sampling, side, _ = row.case.split(", ")
        return own["iid"] if sampling == "iid" else sides[side]
    if row.claim in THEOREMS:
        return -inf, margins["L4_to_L7"]["slope"]
    return {
        "L2": (-100 * margins["L2"]["relative"], 100 * margins["L2"]["relative"]),
        "L3": (-inf, margins["L3"]["ratio"]),
        "W1": (-inf, 100 * margins["W1"]["relative"]),
        "W5": (0.5, inf),
        "W7": (0.5, inf),
        "W8": (-inf, 1),
        "W11": (0 if "less" in row.case else margins["W11"]["share"], inf),
    }.get(row.claim, (0, inf))


def expected(row, least, most):
    if row.claim == "W10":
        return YES if (row.estimate > 0) != ("does not" in row.case) else NO
    if (least == -inf or least < row.low) and (most == inf or row.high < most):
        return YES
    return NO if (row.high <= least or row.low >= most) and row.claim not in THEOREMS else OPEN


@pytest.mark.parametrize("name", ["claims.csv", *STUDIES])
def test_each_verdict_follows_from_its_interval(name):
    for row in rows_of(name).query("claim != 'L1'").itertuples():
        overlay = RUN.settings.variants.get(getattr(row, "variant", ""), {})
        margins = layered(MARGINS.model_dump(), overlay.get("claims", {}))
        assert row.verdict == expected(row, *limits(row, margins)), row


def test_l1_follows_from_its_interval_and_a_margin_that_fits_the_curve():
    curves = RUN.read("lei2018/figure1.csv").groupby(["dataset", "theta"])["hinge_risk"]
    for row in rows_of("claims.csv", "L1").itertuples():
        margin = float(re.search(r"margin here is (\S+)\.", row.note)[1])
        best = curves.get_group((row.dataset, float(row.case.split()[-1]))).iloc[:-1].min()
        # The margin is of the cross-fitted best, which is a little above the least mean.
        assert margin == pytest.approx(max(MARGINS.L1.absolute, MARGINS.L1.relative * best), 0.1)
        assert row.verdict == expected(row, -inf, margin), row


@pytest.mark.parametrize("name", ["claims.csv", *STUDIES])
def test_each_claim_takes_the_verdict_of_its_tests(name):
    def together(verdicts):
        seen = set(verdicts)
        return {(True, True): "mixed", (False, True): NO}.get(
            (YES in seen, NO in seen), YES if seen == {YES} else OPEN
        )

    rows = rows_of(name)
    for _, own in rows.groupby([key for key in ("variant", "claim") if key in rows]):
        first = own[~own["added_later"].astype(bool)] if "added_later" in own else own
        assert set(own["claim_verdict"]) == {together((first if len(first) else own)["verdict"])}
        assert set(own.get("overall_verdict", own["claim_verdict"])) == {together(own["verdict"])}


@pytest.mark.skipif(not STUDIES, reason="the committed run has no variants")
def test_how_far_each_verdict_holds_follows_from_the_variants_and_controls():
    made = robustness(*map(RUN.read, ["claims.csv", *STUDIES]))
    pd.testing.assert_frame_equal(made, RUN.read("beyond/robustness.csv"), check_dtype=False)


def l2_and_l3(row):
    curves = RUN.read("lei2018/figure1.csv").query("dataset == @row.dataset")
    risk = curves.pivot(index="passes", columns="theta", values="hinge_risk")
    fast, slow = risk[0.51], risk[0.75]
    if row.claim == "L2":
        return 100 * (slow.iloc[-1] - fast.iloc[-1]) / min(slow.iloc[-1], fast.iloc[-1])
    target = (1 + MARGINS.L3.within) * slow.iloc[-1]

    def passes(curve):
        there = np.flatnonzero(curve <= target)
        if not len(there) or there[0] == 0:
            return curve.index[0 if len(there) else -1]
        crossing = curve.iloc[[there[0], there[0] - 1]]
        return np.exp(np.interp(target, crossing, np.log(crossing.index)))

    return passes(fast) / passes(slow)


def slope(row):
    quantity, _, case = row.case.partition(", ")
    curves = RUN.read(f"lei2018/{THEOREMS[row.claim]}.csv").dropna(subset="bound")
    own = curves[(curves["quantity"] == quantity) & (curves["case"] == case)]
    return np.polyfit(np.log(own["x"]), np.log(own["q99"] / own["bound"]), 1)[0]


def share_of_budgets(row):
    solver, sampling = row.case.split(", ")
    optima = RUN.read("wang2016/optima.csv").set_index(["dataset", "solver", "sampling"])
    own = optima.sort_index().loc[[(row.dataset, solver, sampling)]].dropna(subset="fresh_error")
    margins = getattr(MARGINS, row.claim)
    return own["c"].between(margins.low, margins.high, inclusive="left").mean()


def share_of_fall(row):
    samplings, side, strength = row.case.split(", ")
    part, first = (0.5, MARGINS.W9.first_epoch) if row.claim == "W9" else (MARGINS.W11.share, 2)
    curves = RUN.read("wang2016/figure5.csv").query("dataset == @row.dataset")
    curves = curves[curves["lambda"] == float(strength.split()[-1])]
    left_out = re.findall(r"\d+", row.note.partition("left out")[0]) * ("left out" in row.note)
    ends = np.setdiff1d(np.arange(first, curves["epochs"].max() + 1), np.array(left_out, float))

    def share(sampling):
        own = curves[(curves["sampling"] == sampling) & (curves[side] > 0)]
        start, early, end = (
            np.interp(ends - 1 + offset, own["epochs"], np.log(own[side])).sum()
            for offset in (0, part, 1)
        )
        return (start - early) / (start - end)

    return np.subtract.reduce([share(sampling) for sampling in samplings.split(" less ")])


def in_the_example(row):
    if "overshoots" in row.case:
        first = RUN.read("wang2016/figure6_duals.csv").query("epoch == 1 and row == 1").iloc[0]
        return first["alpha"] - first["optimum"]
    steps = RUN.read("wang2016/figure6.csv").query("sampling == 'cyclic'").set_index("epochs")
    epoch = int(row.case.partition("epoch ")[2] or 1)
    values = steps["loss" if "loss" in row.case else "objective"]
    return values[epoch] - values[epoch - 0.5]


ESTIMATES = {
    **dict.fromkeys(["L2", "L3"], l2_and_l3),
    **dict.fromkeys(THEOREMS, slope),
    **dict.fromkeys(["W5", "W7"], share_of_budgets),
    **dict.fromkeys(["W9", "W11"], share_of_fall),
    "W10": in_the_example,
}


@pytest.mark.parametrize("claim", ESTIMATES)
def test_an_estimate_follows_from_the_plotted_numbers(claim):
    for row in rows_of("claims.csv", claim).dropna(subset="estimate").itertuples():
        assert ESTIMATES[claim](row) == pytest.approx(row.estimate, rel=1e-4, abs=2e-8), row


def test_each_worth_follows_from_the_single_passes_curve():
    curves = RUN.read("beyond/reuse_single_pass.csv").groupby(["dataset", "solver", "output"])
    cells = RUN.read("beyond/reuse.csv")
    assert set(cells.query("passes == 1")["worth"]) == {1}
    for cell in cells.dropna(subset="worth").itertuples():
        curve = curves.get_group((cell.dataset, cell.solver, cell.output)).set_index("rows")
        target = cell.error + curve["fitted"][cell.rows] - curve["error"][cell.rows]
        needed = np.interp(np.log(cell.worth * cell.rows), np.log(curve.index), curve["fitted"])
        reachable = np.clip(target, curve["fitted"].min(), curve["fitted"].max())
        assert needed == pytest.approx(reachable, abs=1e-7), cell
