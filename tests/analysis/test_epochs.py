import numpy as np
import pandas as pd
import pytest
from analysis.simulated import epochs_of, example_of

from repass.analysis.means import summarise_epochs, summarise_example, with_means


def test_the_summary_pairs_primal_and_dual():
    frame = summarise_epochs("a", epochs_of(0.5, 2, noise=0))
    row = frame.query("sampling == 'permutation' and epochs == 1.25").iloc[0]
    primal, dual = np.exp(-2 * 1.5), np.exp(-2 * 1.0625)
    assert [row.primal, row.dual, row.gap] == pytest.approx([primal, dual, primal + dual])


def test_the_examples_summary():
    steps, duals = summarise_example(example_of([5, 2, 2, 1, 1], [0, 1, 2, 1, 1], 0.9))
    assert steps["primal"].tolist() == [4, 2, 3, 1, 1]
    assert steps["epochs"].tolist() == [0, 0.5, 1, 1.5, 2]
    assert steps["gap"].tolist() == (steps["primal"] + steps["dual"]).tolist()
    expected = [[1, 1, 0.9, 0.5], [1, 2, 0.2, 0.5], [2, 1, 0.3, 0.5], [2, 2, 0.4, 0.5]]
    assert duals.to_numpy().tolist() == expected


def test_means_over_orders_join_the_permutation_rows_and_change_nothing():
    samplings = ["permutation", "permutation", "cyclic", "cyclic"]
    steps = pd.DataFrame({"sampling": samplings, "t": [0, 1, 0, 1], "optimum": 1.0})
    frame = with_means(steps, np.array([[5, 2], [5, 4]]), np.array([[0, 0.25], [0, 0.75]]))
    pd.testing.assert_frame_equal(frame[list(steps)], steps)
    columns = ["mean_primal", "mean_dual", "mean_gap", "mean_gap_stderr", "repeats"]
    np.testing.assert_allclose(frame[columns][:2], [[4, 1, 5, 0, 2], [2, 0.5, 2.5, 0.75, 2]])
    assert frame[columns][2:].isna().all(axis=None)
