"""What more rows would gain, as a share of today's error."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.advice.error_map import ErrorMap

TIMES = np.array([2, 4, 10])
POWER = 0.7  # four noisy points cannot fix a learning curve's exponent, so it is not fitted


def errors_at(rows: NDArray, errors: ErrorMap, sizes: list[int], drifts: bool) -> NDArray:
    """The error to expect from so many rows: the mean of two extrapolations."""
    curve = [errors.choose((size, errors.passes[-1])) for size in sizes[:4]]
    top, fewer = curve[0], sizes[0] / rows
    error = top.error.value
    slope = np.polyfit((sizes[0] / np.array(sizes[:4])) ** POWER, [c.error.value for c in curve], 1)[0]
    by_curve = np.clip(slope, 0, error) * (1 - fewer**POWER)
    # Test and training error close in on one limit from either side, as 1/rows.
    gap = error - errors.measured.training[0, top.setting] / errors.splits
    by_gap = max(gap, 0) / 2 * (1 - fewer)
    return error - (by_curve if drifts else (by_curve + by_gap) / 2)


def forecast(rows: int, errors: ErrorMap, sizes: list[int], drifts: bool) -> pd.DataFrame:
    today, *later = errors_at(rows * np.r_[1, TIMES], errors, sizes, drifts)
    gain = 1 - np.array(later) / today if today else 0.0 * TIMES
    return pd.DataFrame({"rows": rows * TIMES, "gain": gain, "low": gain / 2, "high": gain * 1.5})
