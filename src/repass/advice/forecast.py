"""What more rows would gain, as a share of today's error."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.advice.error_map import ErrorMap

TIMES = np.array([2, 4, 10])
CURVE_SIZES = 4
POWER = 0.5  # a few noisy points cannot fix a learning curve's exponent, so it is not fitted
SLOWING = 0.6  # a curve flattens, so it goes on at this share of the exponent that it has had
BELOW, ABOVE = 0.3, 0.5  # the interval's reach, set so that it covered 90% of backtests


def shares_left(
    errors: ErrorMap, sizes: list[int], rows: NDArray, training_error: float | None
) -> NDArray:
    """The error with so many rows, over that with sizes[0]."""
    fewer, test = sizes[0] / rows, errors.trained(sizes[0]).error.value
    sizes = [size for size in sizes[:CURVE_SIZES] if size in errors.sizes]
    if len(sizes) < 2 or not test:
        return np.ones(len(rows))
    if not errors.recipe.linear:
        curve = [errors.trained(size).error.value or test for size in sizes]
        exponent = -np.polyfit(np.log(sizes), np.log(curve), 1)[0]
        return fewer ** (SLOWING * np.clip(exponent, 0, 1))
    # The loss to tune by falls as the error does, with less noise.
    tuning = [errors.losses[size, errors.passes[-1]][1].sum(axis=0).min() for size in sizes[:3]]
    slope = np.polyfit((sizes[0] / np.array(sizes[:3])) ** POWER, tuning / (tuning[0] or 1), 1)[0]
    by_curve = np.clip(slope, 0, 1) * (1 - fewer**POWER)
    if training_error is None:
        return 1 - by_curve
    # Test and training error close in on one limit from either side, as 1/rows.
    by_gap = max(test - training_error, 0) / (2 * test) * (1 - fewer)
    return 1 - (by_curve + by_gap) / 2


def forecast(errors: ErrorMap, rows: int, gain: NDArray) -> pd.DataFrame:
    """A large gain is uncertain, and so is any where today's error depends on the rows' luck."""
    error = errors.trained(errors.sizes[0]).error
    spread = np.hypot(gain, 1 - error.value / (error.high or 1))
    low, high = gain - BELOW * spread, np.minimum(gain + ABOVE * spread, 1)
    return pd.DataFrame({"rows": rows * TIMES, "gain": gain, "low": low, "high": high})
