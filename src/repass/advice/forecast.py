"""What more rows would gain, as a share of today's error."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.advice.error_map import ErrorMap

TIMES = np.array([2, 4, 10])
POWER = 0.5  # a few noisy points cannot fix a learning curve's exponent, so it is not fitted
BELOW, ABOVE = 0.3, 0.5  # the interval's reach, set so that it covered 90% of backtests


def shares_left(errors: ErrorMap, sizes: list[int], rows: NDArray, drifts: bool) -> NDArray:
    """The error with so many rows, over that with sizes[0]: the mean of two extrapolations."""
    shipped, fewer = errors.largest(), sizes[0] / rows
    # The loss to tune by falls as the error does, with less noise.
    cells = [errors.measured.losses[errors.at(size, shipped.passes)] for size in sizes[:3]]
    curve = np.array([tuning.sum(axis=0).min() for _, tuning in cells])
    slope = np.polyfit((sizes[0] / np.array(sizes[:3])) ** POWER, curve / (curve[0] or 1), 1)[0]
    by_curve = np.clip(slope, 0, 1) * (1 - fewer**POWER)
    # Test and training error close in on one limit from either side, as 1/rows. Under drift, much
    # of their gap would stay.
    test, training = shipped.error.value, errors.measured.training[shipped.setting] / errors.splits
    by_gap = max(test - training, 0) / (2 * test or 1) * (1 - fewer)
    return 1 - (by_curve if drifts else (by_curve + by_gap) / 2)


def forecast(
    errors: ErrorMap, sizes: list[int], rows: int, drifts: bool
) -> tuple[pd.DataFrame, float]:
    """The gains, and the share of the measured error that is left with all of today's rows."""
    left = shares_left(errors, sizes, rows * np.r_[1, TIMES], drifts)
    gain, error = 1 - left[1:] / left[0], errors.largest().error
    # A large gain is uncertain, and so is any where today's error depends on the luck of the rows.
    spread = np.hypot(gain, 1 - error.value / (error.high or 1))
    low, high = gain - BELOW * spread, np.minimum(gain + ABOVE * spread, 1)
    return pd.DataFrame({"rows": rows * TIMES, "gain": gain, "low": low, "high": high}), left[0]
