"""What more rows would gain, as a share of today's error."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.advice.error_map import ErrorMap

TIMES = np.array([2, 4, 10])
CURVE_SIZES = 3  # a smaller one says little of how the curve goes on
SLOWING = 0.65  # a curve flattens, so it goes on at this share of the exponent that it has had
# The interval's reach below and above, set so that it covered 90% of backtests.
REACH_IF_LINEAR, REACH = (0.35, 0.45), (0.45, 0.7)


def shares_left(
    errors: ErrorMap, sizes: list[int], rows: NDArray, training_error: float | None
) -> NDArray:
    """The error with so many rows, over that with sizes[0]."""
    fewer, test = sizes[0] / rows, errors.trained(sizes[0]).error.estimate
    sizes = [size for size in sizes[:CURVE_SIZES] if size in errors.sizes]
    if len(sizes) < 2 or not test:
        return np.ones(len(rows))
    curve = [errors.trained(size).error.estimate or test for size in sizes]
    if errors.candidate.linear:  # its loss to tune by falls as the error does, with less noise
        tuning = (errors.losses[size, errors.passes[-1]][1] for size in sizes)
        curve = [each.sum(axis=0).min() or test for each in tuning]
    exponent = -np.polyfit(np.log(sizes), np.log(curve), 1)[0]
    by_curve = fewer ** (SLOWING * np.clip(exponent, 0, 1))
    if training_error is None:
        return by_curve
    # Test and training error close in on one limit from either side, as 1/rows.
    by_gap = 1 - max(test - training_error, 0) / (2 * test) * (1 - fewer)
    return (by_curve + by_gap) / 2


def forecast(errors: ErrorMap, rows: int, gain: NDArray) -> pd.DataFrame:
    """A large gain is uncertain, and so is any where today's error depends on the rows' luck."""
    error = errors.trained(errors.sizes[0]).error
    spread = np.hypot(gain, 1 - error.estimate / (error.high or 1))
    below, above = REACH_IF_LINEAR if errors.candidate.linear else REACH
    low, high = gain - below * spread, gain + above * np.minimum(spread, 1 - gain)
    return pd.DataFrame({"rows": rows * TIMES, "gain": gain, "low": low, "high": high})
