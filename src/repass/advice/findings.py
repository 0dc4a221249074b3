"""What the words and the chart both tell: today's error, and what more rows would gain."""

from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone

from repass.advice.blocks import Blocks
from repass.advice.error_map import ErrorMap, Testbed
from repass.learning.criteria import mean_loss
from repass.learning.examples import Examples
from repass.learning.folds import BLOCKS
from repass.learning.trainer import scores_of

SURELY = 2.5  # standard errors over guessing: folds share training rows, so 2 would pass noise
TIMES = np.array([2, 4, 10])
CURVE_SIZES = 3  # a smaller one says little of how the curve goes on
SLOWING = 0.65  # a curve flattens, so it goes on at this share of the exponent that it has had
# The interval's reach below and above, set so that it covered 90% of backtests.
REACH_IF_LINEAR, REACH = (0.35, 0.45), (0.45, 0.7)


class Findings:
    """Of the `model` that is to be fitted to the `given` X and y. `errors` are its folds'."""

    def __init__(
        self, testbed: Testbed, errors: ErrorMap, model: Any, given: tuple, unseen: Examples | None
    ) -> None:
        examples, pick, linear = testbed.examples, testbed.to_ship(errors), errors.candidate.linear
        self.metric, self.rows, self.name = examples.metric, len(examples.y), errors.candidate.name
        self.latest = pick.rows if pick.rows < testbed.most else None  # if older rows do harm
        self.passes = pick.passes if linear else None
        self.curve = errors.curve(testbed.sizes)
        self.test_rows = len(unseen.y) if unseen else None

        # Trees fit their own rows, and under drift the gap to the test error would stay.
        gap_tells, training_error = linear and not testbed.by_time, None
        if unseen or gap_tells:
            model = clone(model, safe=False)
            model.fit(*deepcopy(given))
        if gap_tells:
            scores = scores_of(model, examples)[:, :, None]
            training_error = mean_loss(self.metric, scores, examples.y)[0]
        left = _shares_left(errors, testbed.sizes, self.rows * np.r_[1, TIMES], training_error)

        # The model has more rows than any fold trained on, and may be that much better.
        blocks, self.error = testbed.blocks, pick.error._replace(low=pick.error.low * left[0])
        self.beats_guessing = blocks.beats(pick.sums, blocks.guessing, SURELY)
        if unseen:
            tested = np.arange(len(unseen.y))
            blocks = Blocks(self.metric, unseen.y, [tested], tested * BLOCKS // len(tested))
            sums = blocks.sums(scores_of(model, unseen), unseen.y)
            self.error = blocks.error(sums)
            # A few test rows need not prove again what the folds have shown.
            lead = 0 if self.beats_guessing else SURELY
            self.beats_guessing = blocks.beats(sums, blocks.guessing, lead)
        self.guessing = float(blocks.guessing.sum())

        self.no_forecast = self._why_no_forecast()
        gain = np.zeros(len(TIMES)) if self.no_forecast else 1 - left[1:] / left[0]
        self.forecast = _forecast(errors, self.rows, gain)
        gains = self.forecast.set_index("rows")[["gain", "high", "low"]]
        self.ahead = self.error.estimate * (1 - gains)  # the errors left, with low and high ends

    def _why_no_forecast(self) -> str | None:
        if not self.beats_guessing:
            return "These rows cannot tell, since no model measurably beats guessing yet."
        if self.latest:
            return "Older rows do harm, so only fresh labels pay: fit the model again as they come."
        if not self.error.estimate:
            return "No tested row was wrong, so these rows cannot show a gain from more."
        if self.curve["rows"].nunique() == 1:
            return "These rows cannot tell, since your model fails on half as many."
        return None


def _shares_left(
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


def _forecast(errors: ErrorMap, rows: int, gain: NDArray) -> pd.DataFrame:
    """A large gain is uncertain, and so is any where today's error depends on the rows' luck."""
    error = errors.trained(errors.sizes[0]).error
    spread = np.hypot(gain, 1 - error.estimate / (error.high or 1))
    below, above = REACH_IF_LINEAR if errors.candidate.linear else REACH
    low, high = gain - below * spread, gain + above * np.minimum(spread, 1 - gain)
    return pd.DataFrame({"rows": rows * TIMES, "gain": gain, "low": low, "high": high})
