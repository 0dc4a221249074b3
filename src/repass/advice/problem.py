"""What the user gave, checked: the rows, the task, the metric, and how to prepare the columns."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array, issparse
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.utils import _safe_indexing, check_array, column_or_1d

from repass.advice.calls import Call
from repass.advice.metrics import METRICS
from repass.advice.solver import Model
from repass.data.columns import Column
from repass.data.encoder import as_frame
from repass.data.labels import tidy_labels
from repass.data.prepare import separating_features
from repass.errors import InputError
from repass.estimators.inputs import well_formed

LEAST_ROWS = 10
LEAST_IN_CLASS = 3  # one to test, and two to train on
MOST_CLASSES = 1000
MOST_CELLS = 50_000_000  # (rows + 4 × features) × outputs, each of which takes 64 bytes


class Problem(NamedTuple):
    X: Any  # the rows that have a label
    y: NDArray  # targets, or places in `classes`
    classes: list  # empty for a regression; of two, the positive one is last
    metric: str
    steps: list[Call]
    model: Model
    labelled: NDArray  # a mask of the rows as they were given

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

    def ranks(self, values: Any, name: str) -> NDArray | None:
        """`groups` or `time`, as 0, 1, 2, … in order."""
        if values is None:
            return None
        column = _column(values, name, len(self.labelled))[self.labelled]
        if name == "time" and column.dtype.kind not in "biufmM":
            column = pd.Series(Column(column, None).seconds)
        elif column.dtype.kind == "O":
            column = tidy_labels(column)  # P01 and p01 are one patient
        if column.hasnans:
            raise InputError(f"{name}: row {column.isna().argmax() + 1} has none that can be read.")
        return pd.factorize(column, sort=name == "time")[0]

    def like_these(self, X: Any, y: Any) -> tuple[Any, NDArray]:
        """A test set's labelled rows, with the labels as in `self.y`."""
        X = _readable(X)
        if not isinstance(self.X, pd.DataFrame) and X.shape[1:] != self.X.shape[1:]:
            raise InputError(f"test: its X has shape {X.shape}, unlike X's {self.X.shape}.")
        labels = _column(y, "test's y", X.shape[0])
        X, labels = _safe_indexing(X, labels.notna().to_numpy()), labels.dropna()
        if labels.empty:
            raise InputError("test: no row has a label.")
        if not self.classes:
            return X, _targets(labels)
        if unknown := set(labels) - set(self.classes):
            raise InputError(f"test: no training row has the label {unknown.pop()!r}.")
        return X, pd.Index(self.classes, object).get_indexer(labels.astype(object))


def problem_of(
    X: Any, y: Any, task: str | None, metric: str | None, scale: bool, intercept: bool
) -> Problem:
    X = _readable(X)
    labels = _column(y, "y", X.shape[0])
    if not (labelled := labels.notna().to_numpy()).all():
        X, labels = _safe_indexing(X, labelled), labels.dropna().infer_objects()
    if len(labels) < LEAST_ROWS:
        raise InputError(f"advice needs {LEAST_ROWS} labelled rows, and there are {len(labels)}.")
    if task not in (None, "classification", "regression"):
        raise InputError(f"task: {task!r} is not one of classification, regression.")
    if (counts := labels.value_counts()).size == 1:
        raise InputError(f"y has only one class or value ({labels.tolist()[0]!r}).")
    regression = task == "regression" if task else _is_measurement(counts)
    classes = [] if regression else _classes(counts)
    y = _targets(labels) if regression else pd.Index(classes).get_indexer(labels)
    fitting = [name for name in METRICS if (name == "squared_error") == regression]
    if (metric := metric or fitting[0]) not in fitting:
        kind = "a regression" if regression else "classes"
        raise InputError(f"metric: {metric!r} is not one of {', '.join(fitting)}, for {kind}.")
    model = Model(len(classes), metric == "balanced_error", intercept)
    return Problem(X, y, classes, metric, _steps(X, scale), model, labelled)


def _readable(X: Any) -> Any:
    """A frame, a CSR matrix, an array of numbers or an array of texts."""
    if issparse(X):
        return check_array(well_formed(X), "csr", dtype=float)
    if hasattr(X, "columns"):
        return as_frame(X)
    if len(X) and all(isinstance(text, str) for text in X):
        return np.array(X, object)
    if (X := np.asarray(X)).ndim == 2 and X.dtype.kind in "OSU":
        return as_frame(X)
    return check_array(X, dtype=float, ensure_all_finite="allow-nan")


def _steps(X: Any, scale: bool) -> list[Call]:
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


def _column(values: Any, name: str, rows: int) -> pd.Series:
    if not np.ndim(values):
        raise InputError(f"{name} must have a value for each row, and is {values!r}.")
    array = np.asarray(values, None if hasattr(values, "dtype") else object)  # or NaN could be text
    if len(array) != rows:
        raise InputError(f"{name} has {len(array):,} values, but X has {rows:,} rows.")
    return pd.Series(column_or_1d(array)).infer_objects()


def _is_measurement(counts: pd.Series) -> bool:
    """Fractions are, and so are whole numbers with many values."""
    if counts.index.dtype.kind not in "iuf" or len(counts) == 2:
        return False
    many = len(counts) > (10 if counts.min() < LEAST_IN_CLASS else 30)
    return many or bool((counts.index % 1 != 0).any())


def _targets(labels: pd.Series) -> NDArray:
    targets = pd.to_numeric(labels, errors="coerce").to_numpy(float)
    if faults := labels[~np.isfinite(targets)].tolist():
        raise InputError(f"a regression needs finite numbers, and y has {faults[0]!r}.")
    return targets


def _classes(counts: pd.Series) -> list:
    if len({isinstance(label, str) for label in counts.index}) > 1:
        raise InputError("y mixes text with numbers.")
    if len(counts) > MOST_CLASSES:
        raise InputError(f"y has {len(counts):,} classes, past the limit of {MOST_CLASSES:,}.")
    if counts.min() < LEAST_IN_CLASS:
        raise InputError(
            f"the class {counts.index.tolist()[-1]!r} has too few rows to split: {counts.min()} of"
            f" the {LEAST_IN_CLASS} that it needs. Merge it with another, or drop it. If y is a"
            " quantity, set the task to regression."
        )
    classes = sorted(counts.index.tolist())
    two_texts = len(classes) == 2 and isinstance(classes[0], str)
    return classes[::-1] if two_texts and counts[classes[0]] < counts[classes[1]] else classes
