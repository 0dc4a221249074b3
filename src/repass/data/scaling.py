"""Bringing columns to one scale."""

from typing import Any, Self

import numpy as np
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler
from sklearn.utils import Tags
from sklearn.utils.sparsefuncs import min_max_axis
from sklearn.utils.validation import check_is_fitted, validate_data

FAR = 100  # times its range: a column this far from 0 is nearly constant, unless it is moved


class RangeScaler(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):
    """Map each column into [-1, 1], whatever its offset and magnitude.

    keep_zeros: act as MaxAbsScaler(), which keeps sparse data sparse, rather than as
        MinMaxScaler((-1, 1)). A column that lies far from 0 is moved there first.
    """

    def __init__(self, keep_zeros: bool = False) -> None:
        self.keep_zeros = keep_zeros

    def fit(self, X: Any, y: Any = None) -> Self:
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float64)
        low, high = min_max_axis(X, axis=0) if issparse(X) else (X.min(axis=0), X.max(axis=0))
        far = (low < high) & (abs(low) / (2 * FAR) > high / 2 - low / 2)
        self.offset_ = np.where(far, low, 0.0)
        ends = np.array([low, high]) - self.offset_
        # scikit-learn takes a range under 1e-15 for none. A power of two changes no digit.
        self.factor_ = np.ldexp(1.0, -np.frexp(abs(ends).max(axis=0))[1].clip(-1000))
        scaler = MaxAbsScaler(copy=False) if self.keep_zeros else MinMaxScaler((-1, 1), copy=False)
        self.scaler_ = scaler.set_output(transform="default").fit(ends * self.factor_)
        return self

    def transform(self, X: Any) -> Any:
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=False)
        if issparse(X) and self.keep_zeros:
            values = (X.data - self.offset_[X.indices]) * self.factor_[X.indices]
            return self.scaler_.transform(type(X)((values, X.indices, X.indptr), X.shape))
        X = X.toarray() if issparse(X) else X.copy()
        X -= self.offset_
        X *= self.factor_
        return self.scaler_.transform(X)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags
