"""The demo's datasets, which need no network.

The synthetic ones are worked out in integers, so that no CPU's rounding changes them.
"""

import numpy as np
from scipy.sparse import csr_matrix

from repass.plans.seeds import seed_for

SYNTHETIC_ROWS = 8000


def load_bundled(name: str) -> tuple[csr_matrix, np.ndarray]:
    table, positive = BUNDLED[name]()
    return csr_matrix(table, dtype=np.float64), np.where(positive, 1.0, -1.0)


def _breast_cancer() -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import load_breast_cancer

    table, benign = load_breast_cancer(return_X_y=True)
    return table, benign == 1


def _digits_odd_even() -> tuple[np.ndarray, np.ndarray]:
    from sklearn.datasets import load_digits

    pixels, digit = load_digits(return_X_y=True)
    return pixels / 16, digit % 2 == 1


def _synthetic_dense() -> tuple[np.ndarray, np.ndarray]:
    """12 features of unequal spread, a linear rule, and a tenth of the labels flipped."""
    rng = np.random.default_rng(seed_for(0, "synthetic-dense"))
    draws = rng.integers(-1000, 1001, (SYNTHETIC_ROWS, 12))
    scores = (draws * rng.integers(-9, 10, 12)).sum(axis=1)
    flipped = rng.integers(10, size=SYNTHETIC_ROWS) == 0
    return draws / (1000 * np.arange(1, 13)), (scores > 0) ^ flipped


def _synthetic_sparse() -> tuple[np.ndarray, np.ndarray]:
    """300 binary features, from common to rare like words, a noisy linear rule, 2% empty rows."""
    rng = np.random.default_rng(seed_for(0, "synthetic-sparse"))
    present = rng.integers(np.arange(300) + 6, size=(SYNTHETIC_ROWS, 300)) < 3
    present[rng.integers(50, size=SYNTHETIC_ROWS) == 0] = False
    scores = (present * rng.integers(-9, 10, 300)).sum(axis=1)
    return present, scores + rng.integers(-12, 13, SYNTHETIC_ROWS) > 0


def _synthetic_noisy() -> tuple[np.ndarray, np.ndarray]:
    """Easily overfitted: 200 rows of 64 small signs. The label is the first, a fifth flipped."""
    rng = np.random.default_rng(seed_for(0, "synthetic-noisy"))
    signs = 2 * rng.integers(2, size=(200, 64)) - 1
    return signs / 64, (signs[:, 0] > 0) ^ (rng.integers(5, size=200) == 0)


BUNDLED = {
    "breast-cancer": _breast_cancer,
    "digits-odd-even": _digits_odd_even,
    "synthetic-dense": _synthetic_dense,
    "synthetic-noisy": _synthetic_noisy,
    "synthetic-sparse": _synthetic_sparse,
}
