"""What was found, which the words and the chart both tell."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from repass.advice.blocks import Blocks, Estimate
from repass.advice.error_map import Testbed
from repass.advice.forecast import TIMES, forecast, shares_left
from repass.advice.shipping import Shipping
from repass.learning.criteria import mean_loss
from repass.learning.examples import Examples
from repass.learning.folds import BLOCKS
from repass.learning.trainer import scores_of

SURELY = 2.5  # standard errors over guessing: folds share training rows, so 2 would pass noise


class Findings(NamedTuple):
    metric: str
    model: str  # its name in a sentence
    rows: int  # that have a label
    latest: int | None  # the rows to train on, if older ones do harm
    passes: int | None  # None for a model that makes none
    error: Estimate
    tested: int | None  # the rows of the user's test set, if those gave the error
    tried: dict[str, float]  # each model's error in the folds
    guessing: float
    beats_guessing: bool
    curve: pd.DataFrame
    forecast: pd.DataFrame

    @property
    def promises(self) -> bool:
        """Whether there is a forecast to tell."""
        return self.beats_guessing and not self.latest and self.error.value > 0

    def ahead(self) -> pd.DataFrame:
        """The error that each forecast leaves, by rows: the estimate, its low end, its high end."""
        return self.error.value * (1 - self.forecast.set_index("rows")[["gain", "high", "low"]])


def findings_of(
    testbed: Testbed, shipping: Shipping, tried: dict[str, float], unseen: Examples | None
) -> Findings:
    examples, errors, pick = testbed.examples, shipping.errors, shipping.pick
    metric, rows, linear = examples.metric, len(examples.y), errors.recipe.linear
    # Trees fit their own rows, and under drift the gap to the test error would stay.
    gap_tells = linear and not testbed.by_time
    model, training_error = shipping.pipeline(), None
    if unseen or gap_tells:
        model.fit(examples.X.copy(), examples.labels)
    if gap_tells:
        training_error = mean_loss(metric, scores_of(model, examples)[:, :, None], examples.y)[0]
    left = shares_left(errors, testbed.sizes, rows * np.r_[1, TIMES], training_error)

    blocks, sums, guessing = testbed.blocks, pick.sums, testbed.guessing()
    # The model has more rows than any fold trained on, and may be that much better.
    error = pick.error._replace(low=pick.error.low * left[0])
    if unseen:
        tested = np.arange(len(unseen.y))
        blocks = Blocks(metric, unseen.y, [tested], tested * BLOCKS // len(tested))
        sums = blocks.sums(scores_of(model, unseen), unseen.y)
        error, guessing = blocks.error(sums), blocks.guessed(examples.y, unseen.y)
    beats_guessing = blocks.beats(sums, guessing, SURELY)
    latest = pick.rows if pick.rows < testbed.most else None
    gain = 1 - left[1:] / left[0] if beats_guessing and not latest else np.zeros(len(TIMES))
    return Findings(
        metric=metric,
        model=errors.recipe.name,
        rows=rows,
        latest=latest,
        passes=pick.passes if linear else None,
        error=error,
        tested=len(unseen.y) if unseen else None,
        tried=tried,
        guessing=float(guessing.sum()),
        beats_guessing=beats_guessing,
        curve=errors.curve(testbed.sizes),
        forecast=forecast(errors, rows, gain),
    )
