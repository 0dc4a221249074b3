"""What is done to the columns, which is decided once and from all the rows."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csc_array, issparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from repass.advice.models import Clipper
from repass.advice.recipe import Call
from repass.data.columns import Kind, stated_kind
from repass.data.encoder import TableEncoder
from repass.data.kinds import column_kinds
from repass.data.scaling import RangeScaler
from repass.data.wild import LEAST_BULK, bulk_limits
from repass.errors import InputError
from repass.learning.damped_saga import LinearLoss
from repass.learning.examples import Examples
from repass.learning.preconditioner import Preconditioner, as_matrix
from repass.plans.phrases import listed

FILL = Call(SimpleImputer, {"keep_empty_features": True})
NAMED = 3  # wild cells, at most
MOST_CELLS = 50_000_000  # (rows + 4 × features) × outputs, each of which takes 64 bytes


class Columns:
    """Until `survey`, nothing is done to them. `clock` names the column of times, if one is."""

    def __init__(self, examples: Examples, scale: bool, by_time: bool, clock: Any) -> None:
        self.examples, self.scale, self.by_time, self.clock = examples, scale, by_time, clock
        self.used = examples.X  # less the columns that are left out
        self.kinds: dict[Any, Kind] = {}  # only a frame has them
        self.steps: list[Call] = []  # for the linear model, with every column
        self.treatments: dict[str, str] = {}
        self.cautions: list[str] = []

    def survey(self, stated: Mapping, unseen: Examples | None) -> None:
        """It prepares all the rows once, so that a fault in them shows before the long work."""
        X, self.stated = self.examples.X, dict(stated)
        if isinstance(X, pd.DataFrame):
            times = None if self.clock is None else X[self.clock]
            if times is not None and times.dtype.kind in "iuf" and not stated_kind(times).stated:
                self.stated.setdefault(self.clock, "numbers")  # though it counts, as an id does
            self.kinds = column_kinds(X, self.examples.y, self.stated)
            self.used = X[[name for name, kind in self.kinds.items() if kind.name != "drop"]]
            self.steps = [self._encoder({})]
        elif stated:
            raise InputError("kinds: only the columns of a frame have kinds.")
        else:
            self.steps = [Call(TfidfVectorizer, {})] if X.ndim == 1 else self._matrix_steps()
        preparation = make_pipeline(*[step.make() for step in self.steps] or ["passthrough"])
        features = as_matrix(preparation.fit_transform(X))
        if unseen:
            preparation.transform(unseen.X)
        if self.kinds:
            self.treatments = dict(preparation[0].treatments_)
            self.cautions = preparation[0].cautions_
        classes, used = len(self.examples.classes), np.count_nonzero((features != 0).sum(axis=0))
        if (cells := (X.shape[0] + 4 * used) * LinearLoss(classes).outputs) > MOST_CELLS:
            raise InputError(
                f"(rows + 4 × features) × classes is {cells:,}, past the limit of {MOST_CELLS:,}."
            )
        self.square_norm = Preconditioner(features, intercept=True).square_norm

    def ways(self, trees: bool) -> Iterator[tuple[list[Call], dict[str, str]]]:
        """The steps of each way to try a model, with the columns that it leaves out, and why."""
        if not self.kinds:  # trees need no scaling, and take wild numbers as they are
            if not trees or (self.used.ndim == 2 and not issparse(self.used)):
                yield [FILL] if trees else self.steps, {}
            return
        words = [name for name, kind in self.kinds.items() if kind.name == "words" and trees]
        ways = [dict.fromkeys(words, "left out: the trees take no words")]
        if self.clock is not None and self.clock in self.used:
            ways.insert(0, ways[0] | {self.clock: "left out: it does not measurably help"})
        for left_out in (way for way in ways if len(way) < self.used.shape[1]):
            yield [self._encoder(left_out, trees)], {str(k): why for k, why in left_out.items()}

    def _encoder(self, left_out: dict, trees: bool = False) -> Call:
        dropped, dense = dict.fromkeys(left_out, "drop"), {"dense": True} if trees else {}
        kinds = repr(self.stated | dropped) if self.stated or dropped else ""
        # Fitted to only the latest rows, the encoder might decide otherwise.
        kinds = f"repass.column_kinds(X, y, {kinds or None})" if self.by_time else kinds
        shown = filter(None, [kinds and f"kinds={kinds}", "dense=True" if trees else ""])
        printed = f"repass.table_encoder({', '.join(shown)})"
        return Call(TableEncoder, {"kinds": self.kinds | dropped} | dense, printed)

    def _matrix_steps(self) -> list[Call]:
        X = self.examples.X
        fill = [] if issparse(X) else [FILL]
        if not self.scale:
            return fill
        if not issparse(X):
            return [*self._clipper(), *fill, Call(StandardScaler, {})]
        largest = abs(X).max(axis=0).data
        if ((largest > 1e-4) & (largest <= 1)).all():  # as TF-IDF, which scaling harms
            return []
        printed = "repass.RangeScaler(keep_zeros=True)"
        return [*self._clipper(), Call(RangeScaler, {"keep_zeros": True}, printed)]

    def _clipper(self) -> list[Call]:
        limits = self.name_wild_cells("counts as the nearest ordinary value")
        return [Call(Clipper, {"limits": limits})] if limits else []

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
