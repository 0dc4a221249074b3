import numpy as np
from analysis.simulated import FAST, PASSES, SLOW, passes_of

from repass.analysis.means import summarise_passes


def test_the_summary_has_each_thetas_means():
    passes = passes_of(np.array([FAST, SLOW]), repeats=2, noise=0)
    passes.hinge_risk[1] += 0.2
    frame = summarise_passes("a", passes).query("theta == 0.75")
    np.testing.assert_allclose(frame["hinge_risk"], SLOW + 0.1)
    np.testing.assert_allclose(frame["hinge_stderr"], 0.1)
    np.testing.assert_allclose(frame["error_rate"], SLOW / 2)
    np.testing.assert_allclose(frame["passes"], PASSES)
