"""The prediction's two formulas, against least squares that is really trained."""

import numpy as np
import pytest

from repass.analysis.prediction import of_averaged_pass, of_optimum, predicted_worth
from repass.experiments.measurements import Spectrum

FEATURES, ROWS, REPEATS = 20, 400, 60
SPECTRA = {
    "flat": Spectrum(np.ones(FEATURES), np.full(FEATURES, 0.3)),
    "falling": Spectrum(np.geomspace(1, 1e-3, FEATURES), np.full(FEATURES, 2.0)),
}


def samples(spectrum):
    """The noise has variance 1, so the gradient's covariance is the Hessian, as in logistic."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(REPEATS, ROWS, FEATURES)) * np.sqrt(spectrum.eigenvalues)
    return x, x @ spectrum.optimum + rng.normal(size=(REPEATS, ROWS))


def least_excess(spectrum, weights):
    """Twice the excess loss of the best setting, from weights[setting, repeat, feature]."""
    return (np.square(weights - spectrum.optimum) @ spectrum.eigenvalues).mean(axis=1).min()


@pytest.mark.parametrize("spectrum", SPECTRA.values(), ids=SPECTRA)
def test_the_optimums_loss_is_that_of_tuned_ridge_regression(spectrum):
    x, y = samples(spectrum)
    gram, moment = x.mT @ x, x.mT @ y[..., None]
    ridges = [gram + penalty * np.eye(FEATURES) for penalty in np.geomspace(1e-3, 100, 16)]
    weights = np.linalg.solve(ridges, moment)[..., 0]
    assert of_optimum(spectrum, ROWS) == pytest.approx(least_excess(spectrum, weights), rel=0.1)


@pytest.mark.parametrize("spectrum", SPECTRA.values(), ids=SPECTRA)
def test_the_passes_loss_is_that_of_tuned_averaged_sgd(spectrum):
    x, y = samples(spectrum)
    steps = np.geomspace(0.02, 1.5, 16)[:, None, None] / spectrum.eigenvalues.sum()
    w, tail = np.zeros((2, len(steps), REPEATS, FEATURES))
    for t in range(ROWS):
        w -= steps * ((w * x[:, t]).sum(axis=-1) - y[:, t])[..., None] * x[:, t]
        tail += w * (t >= ROWS // 2) / (ROWS // 2)
    assert of_averaged_pass(spectrum, ROWS) == pytest.approx(least_excess(spectrum, tail), rel=0.2)


@pytest.mark.parametrize("spectrum", SPECTRA.values(), ids=SPECTRA)
def test_the_predicted_rows_make_the_two_losses_equal(spectrum):
    rows = ROWS * predicted_worth(spectrum, ROWS)
    assert of_averaged_pass(spectrum, rows) == pytest.approx(of_optimum(spectrum, ROWS), rel=0.01)
