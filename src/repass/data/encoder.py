"""The scikit-learn transformer from a table to features."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix
from sklearn import get_config
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from repass.data.columns import Column, kind_of
from repass.data.features import KINDS
from repass.data.labels import folded
from repass.errors import InputError


@dataclass(eq=False, repr=False)
class TableEncoder(TransformerMixin, BaseEstimator):
    """Turn a pandas or polars frame into features, and read later frames as the first was read.

    With no arguments, `fit` finds each column's kind. Otherwise only the named columns are used.
    The features are float64: a CSR matrix if under 30% of them can be non-zero, or else an array.
    `treatments_` lists each column's name with what was done to it, in words, and
    `feature_columns_` has the column that each feature came from.
    """

    numbers: Sequence = ()  # gaps take the median; then the mean is 0 and the variance 1
    flags: Sequence = ()  # gaps take the median, and the values stay as they are
    categories: Sequence = ()  # a 0/1 feature for each value; past 50, the rarest share one
    dates: Sequence = ()  # the time as a number, and a 0/1 feature for each month, weekday and hour

    def fit(self, X: Any, y: Any = None) -> Self:
        frame = as_frame(X)
        given = {_named(frame, name).name: kind for kind in KINDS for name in getattr(self, kind)}
        self._columns, self.treatments_, self.n_features_in_ = {}, [], frame.shape[1]
        for name, values in frame.items():
            column = Column(values, frame.attrs.get("decimal"))
            kind = given.get(name, "it was not named") if given else kind_of(column)
            if kind in KINDS:
                self._columns[name] = KINDS[kind](column), column.decimal, column.day_first
            words = self._columns[name][0].words if kind in KINDS else f"left out: {kind}"
            self.treatments_.append((str(name), words))
        if not self._columns:
            reasons = "; ".join(f"{name!r} is {words}" for name, words in self.treatments_[:5])
            raise InputError(f"no column can be learnt from. {reasons}")
        widths = [len(features.endings) for features, *_ in self._columns.values()]
        self.feature_columns_ = np.repeat([*map(str, self._columns)], widths)
        return self

    def transform(self, X: Any) -> Any:
        check_is_fitted(self)
        frame, width = as_frame(X), len(self.feature_columns_)
        places, values = map(np.column_stack, zip(*self._entries(frame), strict=True))
        ends = np.arange(len(frame) + 1) * values.shape[1]
        matrix = csr_matrix((values.ravel(), places.ravel(), ends), (len(frame), width), float)
        # set_output() makes frames, which cannot be sparse. No public call tells whether it is on.
        output = getattr(self, "_sklearn_output_config", {}).get("transform")
        as_frames = (output or get_config()["transform_output"]) != "default"
        return matrix.toarray() if as_frames or values.shape[1] >= 0.3 * width else matrix

    def _entries(self, frame: pd.DataFrame) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        start, own = 0, frame.attrs.get("decimal")
        for name, (features, decimal, day_first) in self._columns.items():
            decimal = own if own in (".", ",") else decimal or own
            for places, values in features.of(Column(_named(frame, name), decimal, day_first)):
                yield np.broadcast_to(start + places, len(frame)).astype(np.int32), values
            start += len(features.endings)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        endings = [end for features, *_ in self._columns.values() for end in features.endings]
        return self.feature_columns_.astype(object) + np.array(endings, object)


table_encoder = TableEncoder


def as_frame(X: Any) -> pd.DataFrame:
    """A pandas frame, from one of pandas, polars or Arrow, or from an array."""
    frame = X.to_pandas() if hasattr(X, "to_pandas") else X
    frame = frame if isinstance(frame, pd.DataFrame) else pd.DataFrame(frame)
    if (repeated := frame.columns[frame.columns.duplicated()]).size:
        raise InputError(f"more than one column is called {repeated[0]!r}")
    return frame


def _named(frame: pd.DataFrame, name: Any) -> pd.Series:
    alike = [name] if name in frame else [title for title in frame if folded(title) == folded(name)]
    if not alike:
        raise InputError(f"the table lacks the column {name!r}")
    return frame[alike[0]]
