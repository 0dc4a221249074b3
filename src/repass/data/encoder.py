"""The scikit-learn transformer from a table to features."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn import get_config
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from repass.data.columns import Column, Kind, as_frame, named, stated_kind
from repass.data.features import FEATURES
from repass.data.kinds import column_kinds
from repass.data.old_pickles import format3_columns
from repass.errors import InputError

NARROW = 500  # features, which stay dense however many are zero
DENSE_SHARE = 0.3  # of non-zeros, from which an array is the quicker


@dataclass(eq=False, repr=False)
class TableEncoder(TransformerMixin, BaseEstimator):
    """Turn a pandas or polars frame into features, and read later frames as the first was read.

    `kinds` overrules some columns' kinds. To use only some columns, list them under their kinds.
    `treatments_` says what was done to each column, `cautions_` names wild cells, and
    `feature_columns_` has the column that each feature came from.
    """

    numbers: Sequence = ()
    flags: Sequence = ()
    categories: Sequence = ()
    dates: Sequence = ()
    words: Sequence = ()
    kinds: Mapping | None = None
    dense: bool | None = None  # by default, unless there are words or many sparse features

    def fit(self, X: Any, y: Any = None) -> Self:
        frame = self._frame(X, reset=True)
        listed = {name: kind for kind in FEATURES for name in getattr(self, kind)}
        only = dict.fromkeys(frame, "drop") | listed if listed else {}
        self.kinds_ = column_kinds(frame, y, only | dict(self.kinds or {}))
        self._features, self.treatments_, self.cautions_ = {}, [], []
        for name, kind in self.kinds_.items():
            if kind.name == "drop":
                self.treatments_.append((str(name), f"left out: {kind.reason}"))
                continue
            column = Column(frame[name], kind)
            features = self._features[name] = FEATURES[kind.name](column)
            self.treatments_.append((str(name), features.words))
            if len(wild := getattr(features, "wild_rows", [])):
                more = f", like {len(wild) - 1:,} more," if len(wild) > 1 else ""
                cause = "lies far outside the rest, and counts as the nearest ordinary value"
                self.cautions_.append(f"In {column.cell(wild[0])}{more} {cause}.")
        if not self._features:
            reasons = "; ".join(f"{name!r} is {words}" for name, words in self.treatments_[:5])
            raise InputError(f"no column can be learnt from. {reasons}")
        widths = [len(features.endings) for features in self._features.values()]
        self.feature_columns_ = np.repeat([*map(str, self._features)], widths)
        return self

    def transform(self, X: Any) -> Any:
        check_is_fitted(self)
        frame, blocks = self._frame(X, reset=False), []
        for name, features in self._features.items():
            blocks += features.of(_later_column(frame[named(frame, name)], self.kinds_[name]))
        if self._is_dense(len(self.feature_columns_)):
            return np.hstack([each.toarray() if sparse.issparse(each) else each for each in blocks])
        return sparse.hstack([*map(sparse.coo_matrix, blocks)], "csr")

    def _is_dense(self, width: int) -> bool:
        if self.dense is not None:
            return self.dense
        has_words = any(kind.name == "words" for kind in self.kinds_.values())
        narrow = not has_words and width <= max(NARROW, len(self._features) / DENSE_SHARE)
        # set_output() makes frames, which cannot be sparse. No public call tells whether it is on.
        output = getattr(self, "_sklearn_output_config", {}).get("transform")
        return narrow or (output or get_config()["transform_output"]) != "default"

    def _frame(self, X: Any, reset: bool) -> pd.DataFrame:
        """Columns are found by name. Without names, there must be as many as there were."""
        if not (hasattr(X, "columns") or type(X) in (dict, pd.Series)):
            least = 2 if reset else 1
            X = check_array(X, dtype=None, ensure_all_finite=False, ensure_min_samples=least)
        frame = as_frame(X)
        if reset:
            self.n_features_in_ = frame.shape[1]
        elif isinstance(frame.columns, pd.RangeIndex):
            validate_data(self, frame, reset=False, skip_check_array=True)
        return frame

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        endings = [end for features in self._features.values() for end in features.endings]
        return self.feature_columns_.astype(object) + np.array(endings, object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags

    def __setstate__(self, state: dict) -> None:
        for name, features, fields in format3_columns(state):
            state.setdefault("kinds_", {})[name] = Kind(**fields)
            state.setdefault("_features", {})[name] = features
        super().__setstate__(state)


def _later_column(values: pd.Series, trained: Kind) -> Column:
    """It is read as in training, but by what its own file shows or was stated to hold."""
    own = stated_kind(values, stated_kind(values).stated or trained.stated)
    decimal = own.decimal if own.decimal in (".", ",") else trained.decimal or own.decimal
    order = own.order or trained.order
    return Column(values, replace(own, decimal=decimal, order=order, unit=trained.unit))


table_encoder = TableEncoder
