"""The rows that one averaged pass needs to match the optimum, from the Hessian's spectrum.

Both losses are approximated as if the problem were least squares. Each function gives twice the
excess loss, with its penalty or step tuned.
"""

import numpy as np
from scipy.special import exprel

from repass.analysis.reaching import work_to_reach
from repass.experiments.measurements import Spectrum

PENALTIES = np.geomspace(1e-10, 10, 221)  # times the Hessian's trace T
STEPS = np.geomspace(1e-3, 1.5, 40)  # times 1/T; at 2, SGD diverges
WORTHS = np.geomspace(1 / 4, 4096, 57)
MOMENTS = np.linspace(0, 1, 201)[1::2]  # shares of the pass, for the midpoint rule

# A row's noise has these weights in the tail average, by the decay and the moment of the row.
DECAYS = np.geomspace(1e-4, 1e4, 801)  # beyond these, their mean square is 0 or 2
_FIRST, _LAST = np.outer(DECAYS, np.maximum(0.5 - MOMENTS, 0)), np.outer(DECAYS, 1 - MOMENTS)
NOISE = np.square(2 * (np.exp(-_FIRST) - np.exp(-_LAST))).mean(axis=1)


def predicted_worth(spectrum: Spectrum, rows: int) -> float:
    """NaN if it is beyond the last of WORTHS."""
    losses = np.array([of_averaged_pass(spectrum, worth * rows) for worth in WORTHS])
    return float(work_to_reach(np.log(of_optimum(spectrum, rows)), WORTHS, np.log(losses)))


def condition_number(spectrum: Spectrum) -> float:
    """The prediction's obvious rival. It leaves out directions that only rounding errors have."""
    eigenvalues = spectrum.eigenvalues
    return eigenvalues.max() / eigenvalues[eigenvalues > PENALTIES[0] * eigenvalues.sum()].min()


def of_optimum(spectrum: Spectrum, rows: float) -> float:
    eigenvalues, optimum = spectrum
    kept = eigenvalues / (eigenvalues + PENALTIES[:, None] * eigenvalues.sum())
    bias = np.square((1 - kept) * optimum) @ eigenvalues
    variance = np.square(kept).sum(axis=1) / rows
    return float(((bias + variance) / (1 - variance))[variance < 1].min())


def of_averaged_pass(spectrum: Spectrum, rows: float) -> float:
    eigenvalues, optimum = spectrum
    decay = STEPS[:, None] * rows * eigenvalues / eigenvalues.sum()  # over the whole pass
    left = np.exp(-decay / 2) * exprel(-decay / 2)  # of the first error, in the tail's mean
    bias = np.square(left * optimum) @ eigenvalues
    variance = np.interp(decay, DECAYS, NOISE).sum(axis=1) / (rows * (1 - STEPS / 2))
    return float((bias + variance).min())
