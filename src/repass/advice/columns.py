"""What is done to the columns, which is decided once and from all the rows."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csc_array, issparse
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from repass.advice.models import Clipper
from repass.data.columns import Kind, stated_kind
from repass.data.encoder import TableEncoder
from repass.data.kinds import column_kinds
from repass.data.scaling import RangeScaler
from repass.data.wild import LEAST_BULK, bulk_limits
from repass.errors import InputError
from repass.learning.damped_saga import LinearLoss
from repass.learning.examples import Examples
from repass.learning.preconditioner import Preconditioner, as_matrix
from repass.wording import listed

FILL = SimpleImputer(keep_empty_features=True)
NAMED = 3  # wild cells, at most
MOST_CELLS = 50_000_000  # (rows + 4 × features) × outputs, each of which takes 64 bytes


class Columns:
    """Until `prepare`, nothing is done to them. `clock` names the column of times, if one is."""

    def __init__(self, examples: Examples, stated: Mapping, clock: Any) -> None:
        self.examples, self.stated, self.clock = examples, dict(stated), clock
        self.used = examples.X  # less the columns that are left out
        self.kinds: dict[Any, Kind] = {}  # only a frame has them
        self.steps: list = []  # for the linear model, with every column
        self.treatments: dict[str, str] = {}
        self.cautions: list[str] = []

    def prepare(self, scale: bool, unseen: Examples | None) -> None:
        """It tries the steps on all the rows, so that a fault shows before the long work."""
        X = self.examples.X
        self.steps = self._frame_steps(X) if hasattr(X, "columns") else self._array_steps(X, scale)
        preparation = make_pipeline(*clone(self.steps), "passthrough")
        features = as_matrix(preparation.fit_transform(X))
        if unseen:
            preparation.transform(unseen.X)
        if self.kinds:
            encoder = preparation[0]
            self.treatments, self.cautions = dict(encoder.treatments_), encoder.cautions_
        classes, used = len(self.examples.classes), np.count_nonzero((features != 0).sum(axis=0))
        if (cells := (X.shape[0] + 4 * used) * LinearLoss(classes).outputs) > MOST_CELLS:
            size = f"(rows + 4 × features) × classes is {cells:,}"
            raise InputError(f"{size}, past the limit of {MOST_CELLS:,}.")
        self.square_norm = Preconditioner(features, intercept=True).square_norm

    def ways(self, trees: bool) -> Iterator[tuple[list, dict]]:
        """The steps of each way to try a model, with the columns that it leaves out, and why."""
        if not self.kinds:  # trees need no scaling, and take wild numbers as they are
            if not trees or (self.used.ndim == 2 and not issparse(self.used)):
                yield [FILL] if trees else self.steps, {}
            return
        words = [name for name, kind in self.kinds.items() if kind.name == "words" and trees]
        ways = [dict.fromkeys(words, "left out: the trees take no words")]
        if self.clock in self.used:
            ways.insert(0, ways[0] | {self.clock: "left out: it does not measurably help"})
        for left_out in (way for way in ways if len(way) < self.used.shape[1]):
            kinds = self.kinds | dict.fromkeys(left_out, "drop")
            yield [TableEncoder(kinds=kinds, dense=True if trees else None)], left_out

    def _frame_steps(self, X: pd.DataFrame) -> list:
        times = X.get(self.clock)
        if times is not None and times.dtype.kind in "iuf" and not stated_kind(times).stated:
            self.stated.setdefault(self.clock, "numbers")  # though it counts, as an id does
        self.kinds = column_kinds(X, self.examples.y, self.stated)
        self.used = X[[name for name, kind in self.kinds.items() if kind.name != "drop"]]
        return [TableEncoder(kinds=self.kinds)]

    def _array_steps(self, X: Any, scale: bool) -> list:
        if self.stated:
            raise InputError("kinds: only the columns of a frame have kinds.")
        if X.ndim == 1:
            return [TfidfVectorizer()]
        if issparse(X) and _is_like_tfidf(X):
            return []
        limits = self.name_wild_cells("counts as the nearest ordinary value")
        steps: list = [Clipper(limits)] if limits else []
        if issparse(X):
            return [*steps, RangeScaler(keep_zeros=True)] if scale else steps
        return [*steps, FILL, StandardScaler()] if scale else [*steps, FILL]

    def name_wild_cells(self, effect: str) -> dict[int, tuple[float, float]]:
        """Adds a caution, and gives the limits of the columns that have such cells."""
        limits, cells, given = {}, [], np.flatnonzero(self.examples.labelled)
        for name, rows, values in _numbers(self.examples.X):
            low, high = bulk_limits(values)
            for at in np.flatnonzero((values < low) | (values > high)):
                limits[name] = float(low), float(high)
                cells.append(f"X[{given[rows[at]]}, {name!r}] = {values[at]:g}")
        if cells:
            named = [*cells[:NAMED], f"{len(cells) - NAMED:,} more"] if cells[NAMED:] else cells
            self.cautions.append(f"A number far outside the rest {effect}: {listed(named)}.")
        return limits


def _is_like_tfidf(X: Any) -> bool:
    """Scaling would harm it."""
    largest = abs(X).max(axis=0).data
    return ((largest > 1e-4) & (largest <= 1)).all()


def _numbers(X: Any) -> Iterator[tuple[Any, NDArray, NDArray]]:
    """The name of each column of numbers that has a bulk, and its known rows and their values."""
    if issparse(X):
        X = csc_array(X)
        for at in np.flatnonzero(np.diff(X.indptr) > LEAST_BULK).tolist():
            stored = slice(X.indptr[at], X.indptr[at + 1])
            yield at, X.indices[stored], X.data[stored]
        return
    for name, column in pd.DataFrame(X, copy=False).select_dtypes(np.number, "m8").items():
        values = column.to_numpy(float, na_value=np.nan)
        if (rows := np.flatnonzero(np.isfinite(values))).size > LEAST_BULK:
            yield name, rows, values[rows]
