import json

import numpy as np
import pytest
from analysis.simulated import MARGINS, best_at, noisy_sweep, sweep_of, verdicts

from repass.analysis.advice import advise
from repass.analysis.gains import gain_claims, gain_ranking_claims, sdca_gain
from repass.analysis.recycling import curves, optima, targets
from repass.analysis.sweep_claims import sweep_claims
from repass.analysis.verdicts import claims_table

YES, NO, OPEN = {"reproduced"}, {"not reproduced"}, {"inconclusive"}
SOLVERS = ("pegasos", "sdca", "sag", "svrg")


def dips(sign):
    return lambda c, budget, permuted: 0.2 - sign * 0.01 * np.isin(c, [0.225, 0.325, 0.475])


@pytest.mark.parametrize(
    ("claim", "solver", "holds", "fails"),
    [
        ("W1", "pegasos", best_at(1), best_at(0.4)),
        ("W2", "sag", best_at(0.4), best_at(1)),
        ("W4", "sdca", lambda c, t, p: 0.2 - 0.01 * p, lambda c, t, p: 0.2 + 0.01 * p),
        ("W5", "sdca", best_at(0.925), best_at(1)),
        ("W6", "sdca", dips(1), dips(-1)),
        ("W7", "svrg", best_at(0.4), best_at(0.75)),
        ("W8", "sag", best_at(0.4), best_at(1)),
    ],
)
def test_each_claim_can_go_either_way(claim, solver, holds, fails):
    def outcome(truth, **options):
        sweeps = {solver: noisy_sweep(truth, **options)}
        return verdicts(sweep_claims("a", sweeps, MARGINS, 0), claim)

    assert outcome(holds) == YES
    assert outcome(fails) == NO
    for repeats in (1, 2, 4, 7):
        assert outcome(holds, repeats=repeats, noise=0) == OPEN
        assert outcome(fails, repeats=repeats, noise=0) == OPEN


@pytest.mark.parametrize("repeats", [8, 30])
def test_an_effect_that_is_not_there_is_declared_in_at_most_5_per_cent_of_trials(repeats):
    rows = []
    for seed in range(150):
        flat = noisy_sweep(lambda c, t, p: 0.2 + t**-0.4, repeats=repeats, seed=seed, noise=0.01)
        rows += sweep_claims("a", {"sdca": flat}, MARGINS, seed)
    for claim in ("W2", "W4", "W5", "W6", "W8"):
        declared = [row.verdict == "reproduced" for row in rows if row.claim == claim]
        assert np.mean(declared) <= 0.05, claim
    assert np.mean([row.estimate for row in rows if row.claim == "W2"]) == pytest.approx(0, abs=0.1)


def test_a_planted_gain_is_measured_in_the_stated_units():
    sweep = noisy_sweep(lambda c, budget, permuted: 0.25 - 0.05 * (c == 0.5), repeats=200)
    rows = gain_claims("a", {"pegasos": sweep, "svrg": sweep}, MARGINS)
    for row, truth in zip(rows, [20, 20, 5, 5], strict=True):
        assert 0.97 * truth < row.low < truth < row.high < 1.03 * truth
        assert ("c ≥ 0.5" in row.note) == (row.claim == "W2")


def test_choosing_c_1_on_both_halves_does_not_rule_out_a_gain():
    recycled = 0.25 + np.array([0.1, 0.1, -0.09, -0.09] * 2)
    sweep = sweep_of(np.column_stack([recycled, np.full(8, 0.25)]), [0.5, 1])
    (row,) = gain_claims("a", {"sdca": sweep}, MARGINS)
    assert (row.estimate, row.low, row.verdict) == (0, 0, "inconclusive")


def test_large_t_is_the_largest_budget_where_c_1_fits():
    sweep = noisy_sweep(pool=5000, budgets=[8000, 1000, 4000], samplings=["iid"])
    assert [row.case for row in gain_claims("a", {"sag": sweep}, MARGINS)] == ["sag, iid, T = 4000"]


def test_the_ranking_of_gains_can_go_either_way():
    def gain(size, repeats=40):
        sweep = noisy_sweep(lambda c, t, p: 0.2 - 2 * size * p * (c == 0.5), repeats=repeats)
        return json.loads(json.dumps(sdca_gain({"sdca": sweep}, MARGINS)))

    gains = {"covtype": gain(0.03), "svmguide1": gain(0.01), "a9a": gain(0.02), "small": None}
    first, second = gain_ranking_claims(gains, MARGINS)
    assert (first.dataset, first.case, first.verdict) == ("covtype", "against a9a", "reproduced")
    assert first.low < 1 < first.high
    assert second.verdict == "not reproduced"
    assert verdicts(gain_ranking_claims(gains | {"a9a": gain(0.02, 4)}, MARGINS), "W3") == OPEN
    assert gain_ranking_claims({"covtype": gain(0.03)}, MARGINS) == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("options", "tested"),
    [
        ({}, "W1 W2 W4 W5 W6 W7 W8"),
        ({"repeats": 1}, "W1 W2 W4 W5 W6 W7 W8"),
        ({"repeats": 3, "pool": 4000}, "W1 W2 W4 W5 W6 W7 W8"),
        ({"pool": 4000}, "W1 W2 W4 W5 W6 W7 W8"),
        ({"samplings": ["iid"]}, "W1 W2 W7 W8"),
        ({"samplings": ["cyclic"]}, ""),
        ({"budgets": [500]}, "W1 W2 W4 W5 W6 W7"),
        ({"c": [0.25, 0.5]}, ""),
        ({"c": [1]}, "W4"),
        ({"pool": 300}, ""),
    ],
)
def test_a_partial_run_tests_what_it_can(options, tested):
    sweeps = dict.fromkeys([*SOLVERS, "new"], noisy_sweep(best_at(0.4), **options))
    rows = sweep_claims("a", sweeps, MARGINS, 0)
    assert {row.claim for row in rows} == set(tested.split())
    assert claims_table(rows, MARGINS)["claim"].nunique() == 18
    assert curves("a", sweeps)["error"].notna().all()
    shown = optima("a", sweeps, 4000).groupby(["solver", "sampling"])["in_figure2"].sum()
    assert set(shown) == {1}
    assert targets("a", sweeps, 0).query("c == 1")["budget"].notna().all()
    assert advise("a", sweeps)["c"].notna().all()
    assert (sdca_gain(sweeps, MARGINS) is None) == ({"W4", "W8"} - set(tested.split()) != set())


@pytest.mark.filterwarnings("error")
def test_a_solver_that_always_diverges_supports_no_claim_and_no_advice():
    good = noisy_sweep(best_at(0.4))
    bad = good._replace(error=np.full_like(good.error, np.inf))
    sweeps = dict.fromkeys(SOLVERS, bad)
    assert sweep_claims("a", sweeps, MARGINS, 0) == []
    assert set(curves("a", sweeps)["diverged"]) == {4}
    assert optima("a", sweeps, 1).empty
    assert targets("a", sweeps, 0).empty
    assert advise("a", sweeps).empty
    assert set(advise("a", {"sag": bad, "sdca": good})["solver"]) == {"sdca"}


@pytest.mark.filterwarnings("error")
def test_data_without_errors_shows_no_gain():
    sweep = noisy_sweep()
    sweeps = dict.fromkeys(SOLVERS, sweep._replace(error=np.zeros_like(sweep.error)))
    rows = sweep_claims("a", sweeps, MARGINS, 0)
    assert [verdicts(rows, claim) for claim in ("W1", "W2", "W8")] == [YES, NO, OPEN]


def test_the_seed_alone_fixes_the_bootstrap():
    sweeps = {"sag": noisy_sweep(best_at(0.75))}
    once, again, other = (sweep_claims("a", sweeps, MARGINS, seed) for seed in (0, 0, 1))
    assert once == again != other
