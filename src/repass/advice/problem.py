"""The examples, with the linear model's preparation."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.pipeline import Pipeline, make_pipeline

from repass.advice.calls import Call
from repass.data.prepare import separating_features
from repass.errors import InputError
from repass.learning.damped_saga import LinearLoss

MOST_CELLS = 50_000_000


class Problem(NamedTuple):
    X: Any
    y: NDArray
    classes: list
    metric: str
    labelled: NDArray
    steps: list[Call]
    model: LinearLoss

    def preparation(self) -> Pipeline:
        return make_pipeline(*[step.make() for step in self.steps] or ["passthrough"])

    def survey(self, test: Any) -> tuple[list[tuple[str, str]], list[str]]:
        """What is done to a table's columns, and those that give the class away.

        It prepares all the rows once, so that a fault in them shows before the long work.
        """
        preparation = self.preparation()
        features = csr_array(preparation.fit_transform(self.X))
        if test is not None:
            preparation.transform(test)
        used = np.count_nonzero(np.bincount(features.indices))
        if (cells := (len(self.y) + 4 * used) * self.model.outputs) > MOST_CELLS:
            raise InputError(
                f"(rows + 4 × features) × classes is {cells:,}, past the limit of {MOST_CELLS:,}."
            )
        if not isinstance(self.X, pd.DataFrame):
            return [], []
        parts = [features[self.y == label] for label in range(len(self.classes))]
        columns = preparation[0].feature_columns_
        giveaways = columns[separating_features(parts)].tolist() if parts else []
        return preparation[0].treatments_, list(dict.fromkeys(giveaways))
