"""How the columns are prepared."""

from typing import Any

import pandas as pd
from scipy.sparse import issparse

from repass.advice.calls import Call


def steps_for(X: Any, scale: bool) -> list[Call]:
    if isinstance(X, pd.DataFrame):
        return [Call("table_encoder", {})]
    if X.ndim == 1:
        return [Call("TfidfVectorizer", {})]
    if not issparse(X):
        filling = Call("SimpleImputer", {"keep_empty_features": True})
        return [filling, Call("StandardScaler", {})] if scale else [filling]
    largest = abs(X).max(axis=0).data
    if not scale or ((largest > 1e-4) & (largest <= 1)).all():  # as TF-IDF, which scaling harms
        return []
    return [Call("RangeScaler", {"keep_zeros": True})]
