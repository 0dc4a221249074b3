import numpy as np
import pytest
from analysis.simulated import MARGINS, verdicts

from repass.analysis.epochs import (
    epochs_claims,
    summarise_epochs,
)
from repass.analysis.example import example_claims, summarise_example
from repass.experiments.measurements import Epochs, Example

YES, NO, OPEN = {"reproduced"}, {"not reproduced"}, {"inconclusive"}


def measured(primal, dual, iid=1, rate=2, repeats=20, noise=0.01, points=20, certificate=1e-16):
    """Each epoch's fall in log goes as (share of the epoch) ** power."""
    t = np.arange(5 * points + 1)
    rng = np.random.default_rng(0)

    def side(power):
        fall = [t // points + (t % points / points) ** p for p in (iid, power)]
        scatter = rng.lognormal(0, noise, (repeats, 2, 1, len(t)))
        return np.exp(-rate * np.array(fall))[:, None] * scatter

    samplings, lambdas = np.array(["iid", "permutation"]), np.array([0.1])
    certificates = np.array([certificate])
    return Epochs(samplings, lambdas, t, t / points, certificates, side(primal), side(dual))


def claims(*powers, **options):
    return epochs_claims("a", measured(*powers, **options), MARGINS, 0)


def test_the_shares_are_those_planted():
    rows = claims(0.5, 2, noise=0)
    assert [row.estimate for row in rows] == pytest.approx([0.5**0.5, 0.25, 0.5, 0.5, 0.1**0.5])


def test_each_claim_can_go_either_way():
    assert {row.verdict for row in claims(0.5, 2)} == YES
    assert {row.verdict for row in claims(2, 0.5, iid=3)} == NO
    assert {row.verdict for row in claims(0.5, 2, repeats=4, noise=0)} == OPEN


@pytest.mark.filterwarnings("error")
def test_epochs_at_rounding_level_are_left_out_and_named():
    epochs = measured(0.5, 2, rate=8, noise=0)
    epochs.primal[epochs.primal < 1e-15] = -1e-17
    row = epochs_claims("a", epochs, MARGINS, 0)[0]
    assert row.estimate == pytest.approx(0.5**0.5)
    assert row.note.startswith("Epochs 4 and 5 left out")


def test_an_optimum_too_rough_to_show_the_fall_decides_nothing():
    assert {row.verdict for row in claims(0.5, 2, certificate=1e-3)} == OPEN


def test_a_suboptimality_that_rises_has_no_share_of_a_fall():
    assert {row.verdict for row in claims(0.5, 2, rate=-1)} == OPEN


def test_points_too_far_apart_test_nothing():
    assert {row.claim for row in claims(0.5, 2, points=4)} == {"W9"}
    assert claims(0.5, 2, points=1) == []


def test_the_summary_pairs_primal_and_dual():
    frame = summarise_epochs("a", measured(0.5, 2, noise=0))
    row = frame.query("sampling == 'permutation' and epochs == 1.25").iloc[0]
    primal, dual = np.exp(-2 * 1.5), np.exp(-2 * 1.0625)
    assert [row.primal, row.dual, row.gap] == pytest.approx([primal, dual, primal + dual])


def example(loss, norm, alpha):
    """Two rows and two epochs."""
    alphas = np.array([[0, 0], [alpha, 0], [alpha, 0.2], [0.3, 0.2], [0.3, 0.4]])
    steps = np.array([loss], float), np.array([norm], float), np.zeros((1, 5)), alphas[None]
    return Example(np.array(["cyclic"]), 1.0, np.array([0.5, 0.5]), *steps)


def test_the_example_can_go_either_way():
    assert verdicts(example_claims(example([5, 2, 2, 1, 1], [0, 1, 2, 1, 1], 0.9)), "W10") == YES
    assert verdicts(example_claims(example([5, 2, 3, 1, 1], [0, 3, 1, 1, 1], 0.1)), "W10") == NO


def test_the_examples_summary():
    steps, duals = summarise_example(example([5, 2, 2, 1, 1], [0, 1, 2, 1, 1], 0.9))
    assert steps["primal"].tolist() == [4, 2, 3, 1, 1]
    assert steps["epochs"].tolist() == [0, 0.5, 1, 1.5, 2]
    assert steps["gap"].tolist() == (steps["primal"] + steps["dual"]).tolist()
    expected = [[1, 1, 0.9, 0.5], [1, 2, 0.2, 0.5], [2, 1, 0.3, 0.5], [2, 2, 0.4, 0.5]]
    assert duals.to_numpy().tolist() == expected
