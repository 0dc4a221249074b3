"""What the user gave, checked: the rows, their labels, the task and the metric."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import issparse
from sklearn.utils import _safe_indexing, check_array, column_or_1d

from repass.data.cells import folded
from repass.data.columns import Column, as_frame
from repass.data.labels import one_spelling, tidy_labels
from repass.data.wild import bulk_limits
from repass.errors import InputError
from repass.estimators.arguments import check_choice
from repass.estimators.inputs import well_formed
from repass.learning.criteria import CRITERIA

LEAST_ROWS = 10
LEAST_IN_CLASS = 3  # one to test, and two to train on
MOST_CLASSES = 1000
WILD = 10  # times the range of the other targets: a long tail's end is nearer, and must count


class Examples(NamedTuple):
    X: Any  # the rows that have a label
    y: NDArray  # targets, or places in `classes`
    classes: list  # empty for a regression; of two, the positive one is last
    metric: str
    labelled: NDArray  # a mask of the rows as they were given
    notes: tuple[str, ...] = ()  # what was done to the labels, in sentences

    @property
    def labels(self) -> NDArray:
        """`y` as the user wrote it."""
        return np.array(self.classes)[self.y] if self.classes else self.y

    def take(self, rows: NDArray) -> "Examples":
        X = self.X.iloc[rows] if isinstance(self.X, pd.DataFrame) else self.X[rows]
        return self._replace(X=X, y=self.y[rows])

    def ranks(self, values: Any, name: str) -> NDArray:
        """`groups` or `time`, as 0, 1, 2, … in order."""
        column = _column(values, name, len(self.labelled))[self.labelled]
        if name == "time" and column.dtype.kind not in "biufmM":
            column = pd.Series(Column(column).dates.values)
        elif column.dtype.kind == "O":
            column = one_spelling(column)  # P01 and p01 are one patient
        if column.hasnans:
            raise InputError(f"{name}: row {column.isna().argmax() + 1} has none that can be read.")
        return pd.factorize(column, sort=name == "time")[0]

    def like_these(self, X: Any, y: Any) -> "Examples":
        """A test set's labelled rows, with the labels as in `self.y`."""
        X = _readable(X)
        if not isinstance(self.X, pd.DataFrame) and X.shape[1:] != self.X.shape[1:]:
            raise InputError(f"test: its X has shape {X.shape}, unlike X's {self.X.shape}.")
        labels = _column(y, "test's y", X.shape[0])
        labels = one_spelling(labels) if self.classes else tidy_labels(labels)
        X, labels = _safe_indexing(X, labels.notna().to_numpy()), labels.dropna()
        if labels.empty:
            raise InputError("test: no row has a label.")
        if not self.classes:
            return self._replace(X=X, y=_targets(labels).to_numpy())
        places = labels.map(folded).map({folded(each): at for at, each in enumerate(self.classes)})
        if unknown := labels[places.isna()].tolist():
            raise InputError(f"test: no training row has the label {unknown[0]!r}.")
        return self._replace(X=X, y=places.to_numpy(int))


def examples_of(X: Any, y: Any, task: str | None = None, metric: str | None = None) -> Examples:
    X = _readable(X)
    given = _column(y, "y", X.shape[0])
    codes = all(isinstance(label, str) and label.isdecimal() for label in given.dropna())
    labels = given if codes else tidy_labels(given)  # digits that were made text are no quantity
    if (known := labels.dropna().infer_objects()).size < LEAST_ROWS:
        raise InputError(f"this needs {LEAST_ROWS} labelled rows, and there are {known.size}.")
    check_choice("task", task, [None, "classification", "regression"])
    if (counts := known.value_counts()).size == 1:
        raise InputError(f"y has only one class or value ({known.tolist()[0]!r}).")
    regression = task == "regression" if task else _is_measurement(counts)
    known = _targets(known) if regression else one_spelling(given).dropna().infer_objects()
    notes = []
    if unlabelled := len(given) - len(known):
        notes.append(f"Rows with no label ({unlabelled:,}) take no part.")
    if regression and (wild := _wild(known)).size:
        notes.append(
            f"Rows whose target lies far outside the rest ({wild.size:,}) take no part,"
            f" such as row {wild.index[0] + 1} with {wild.iloc[0]:g}."
        )
        known = known.drop(wild.index)
    if not (labelled := given.index.isin(known.index)).all():
        X = _safe_indexing(X, labelled)
    classes = [] if regression else _classes(known.value_counts())
    y = known.to_numpy() if regression else pd.Index(classes).get_indexer(known)
    fitting = [name for name, each in CRITERIA.items() if each.regression == regression]
    if (metric := metric or fitting[0]) not in fitting:
        kind = "a regression" if regression else "classes"
        raise InputError(f"metric: {metric!r} is not one of {', '.join(fitting)}, for {kind}.")
    return Examples(X, y, classes, metric, labelled, tuple(notes))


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


def _column(values: Any, name: str, rows: int) -> pd.Series:
    if not np.ndim(values):
        raise InputError(f"{name} must have a value for each row, and is {values!r}.")
    array = np.asarray(values, None if hasattr(values, "dtype") else object)  # or NaN could be text
    if len(array) != rows:
        raise InputError(f"{name} has {len(array):,} values, but X has {rows:,} rows.")
    array = array.astype(object) if array.dtype.kind == "S" else array
    column = pd.Series(column_or_1d(array), name=getattr(values, "name", name)).infer_objects()
    column.attrs = getattr(values, "attrs", {})  # the kinds that were stated to read_table
    return column


def _is_measurement(counts: pd.Series) -> bool:
    """Fractions are, and so are whole numbers with many values."""
    if counts.index.dtype.kind not in "iuf" or len(counts) == 2:
        return False
    many = len(counts) > (10 if counts.min() < LEAST_IN_CLASS else 30)
    return many or bool((counts.index % 1 != 0).any())


def _targets(labels: pd.Series) -> pd.Series:
    targets = pd.to_numeric(labels, errors="coerce").astype(float)
    if faults := labels[~np.isfinite(targets)].tolist():
        raise InputError(f"a regression needs finite numbers, and y has {faults[0]!r}.")
    return targets


def _wild(targets: pd.Series) -> pd.Series:
    low, high = bulk_limits(targets.to_numpy())
    reach = WILD * (high - low)
    return targets[~targets.between(low - reach, high + reach)]


def _classes(counts: pd.Series) -> list:
    if len({isinstance(label, str) for label in counts.index}) > 1:
        raise InputError("y mixes text with numbers.")
    if len(counts) > MOST_CLASSES:
        raise InputError(f"y has {len(counts):,} classes, past the limit of {MOST_CLASSES:,}.")
    if (rare := counts[counts < LEAST_IN_CLASS]).sum() > counts.sum() / 2:
        raise InputError(
            f"most rows are in classes too rare to learn, such as {rare.index.tolist()[-1]!r}."
            " If y is a quantity, set the task to regression."
        )
    classes = sorted(counts.index.tolist())
    two_texts = len(classes) == 2 and isinstance(classes[0], str)
    return classes[::-1] if two_texts and counts[classes[0]] < counts[classes[1]] else classes
