"""The scikit-learn transformer from a table to features."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from sklearn import get_config
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from repass.data.cells import UnclearCell, folded
from repass.data.columns import Column, kind_of
from repass.data.features import Block, Categories, Dates, Numbers
from repass.errors import InputError

KINDS: dict[str, Any] = {
    "numbers": Numbers,
    "flags": partial(Numbers, scaled=False),
    "categories": Categories,
    "dates": Dates,
}
SPARSE_BELOW = 0.3  # the share of non-zeros, as in scikit-learn's ColumnTransformer


class TableEncoder(TransformerMixin, BaseEstimator):
    """Turn a pandas or polars frame into features, reading later frames as it read the first.

    With no arguments, `fit` finds each column's kind. Otherwise only the named columns are used.

    numbers: gaps become the median, and then the mean becomes 0 and the variance 1.
    flags: gaps become the median, and the values stay as they are.
    categories: one 0/1 feature for each value, a gap included. Past 50, the rarest share one.
    dates: the time as a number, and a 0/1 feature for each month, weekday and hour.

    The features are float64: a CSR matrix if there are over 3.3 for each column, so that most are
    0, and otherwise an array. `fit` settles which. `treatments_` lists each column's name with
    what was done to it, in words.
    """

    def __init__(
        self,
        numbers: Sequence = (),
        flags: Sequence = (),
        categories: Sequence = (),
        dates: Sequence = (),
    ) -> None:
        self.numbers, self.flags, self.categories, self.dates = numbers, flags, categories, dates

    def fit(self, X: Any, y: Any = None) -> Self:
        self._fit(as_frame(X))
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        return self._joined(self._fit(as_frame(X)))

    def transform(self, X: Any) -> Any:
        check_is_fitted(self)
        frame, blocks = as_frame(X), []
        for name, (features, decimal, day_first) in self._readings.items():
            values = frame[_title(frame, name)]
            column = Column(values, frame.attrs.get("decimal") or decimal, day_first)
            if column.decimal == "either":
                column.decimal = decimal or "either"
            with _naming(column):
                blocks += features.blocks(column)
        return self._joined(blocks)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array(self._names, object)

    def _fit(self, frame: pd.DataFrame) -> list[Block]:
        given = {_title(frame, name): kind for kind in KINDS for name in getattr(self, kind)}
        treatments, used = [], []
        for name, values in frame.items():
            with _naming(column := Column(values, frame.attrs.get("decimal"))):
                kind, why = (given.get(name, ""), "it was not named") if given else kind_of(column)
                if kind:
                    features = KINDS[kind](column)
                    used.append((kind, name, column, features, features.blocks(column)))
            treatments.append((str(name), features.words if kind else f"left out: {why}"))
        if not used:
            reasons = "; ".join(f"{name!r} is {words}" for name, words in treatments[:5])
            raise InputError(f"no column can be learnt from. {reasons}")
        self._readings: dict[Any, tuple] = {}
        self._names: list[str] = []
        blocks = []
        for _, name, column, features, own in sorted(used, key=lambda u: [*KINDS].index(u[0])):
            self._readings[name] = features, column.decimal, column.day_first
            self._names += [f"{name}{ending}" for endings, _, _ in own for ending in endings]
            blocks += own
        self.treatments_, self.n_features_in_ = treatments, frame.shape[1]
        return blocks

    def _joined(self, blocks: list[Block]) -> Any:
        rows, width = len(blocks[0][2]), len(self._names)
        values, places = np.empty((rows, len(blocks))), np.empty((rows, len(blocks)), np.int32)
        start = 0
        for at, (names, place, value) in enumerate(blocks):
            values[:, at], places[:, at] = value, start + place
            start += len(names)
        ends = np.arange(rows + 1) * len(blocks)
        matrix = csr_matrix((values.ravel(), places.ravel(), ends), (rows, width))
        # set_output() makes frames, which cannot be sparse, and has no public way to ask for it.
        asked = getattr(self, "_sklearn_output_config", {}).get("transform")
        as_frames = (asked or get_config()["transform_output"]) != "default"
        if as_frames or len(blocks) >= SPARSE_BELOW * width:
            return matrix.toarray()
        matrix.eliminate_zeros()
        return matrix


table_encoder = TableEncoder


def as_frame(X: Any) -> pd.DataFrame:
    """A pandas frame, from one of pandas, polars or Arrow, or from an array."""
    frame = X.to_pandas() if hasattr(X, "to_pandas") else X
    frame = frame if isinstance(frame, pd.DataFrame) else pd.DataFrame(frame)
    if (repeated := frame.columns[frame.columns.duplicated()]).size:
        raise InputError(f"more than one column is called {repeated[0]!r}")
    return frame


def _title(frame: pd.DataFrame, name: Any) -> Any:
    if name in frame.columns:
        return name
    if not (alike := [title for title in frame if folded(title) == folded(name)]):
        raise InputError(f"the table lacks the column {name!r}")
    return alike[0]


@contextmanager
def _naming(column: Column) -> Iterator[None]:
    try:
        yield
    except UnclearCell as error:
        text, cause = error.args
        where = f"in the column {column.values.name!r}, {column.cell(text)}"
        raise InputError(f"{where} {cause}") from None
