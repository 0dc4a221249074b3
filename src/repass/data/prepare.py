"""From a matrix or a table to a dataset: checked, scaled, and with its twin rows marked."""

import hashlib
import json
from contextlib import suppress
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix, hstack, issparse

from repass.data.dataset import Dataset, compressed, mean_square_norm
from repass.errors import InputError

# Losses grow with mean ‖x‖², steps with its inverse, and standard errors square them again.
SQUARE_NORM_RANGE = (1e-100, 1e100)
CURE = ". To study one against the rest, name it with --positive LABEL (`positive` in a config)"


def prepare(
    X: Any,
    labels: Any,
    *,
    name: str,
    scale: bool,
    intercept: bool,
    unit_rows: bool = False,
    drop_twins: bool = False,
    positive: str | None = None,
) -> Dataset:
    """A matrix stores no zeros, as `read_libsvm` gives it. `name` stands for X in errors.

    A table is always encoded and given an intercept. For a matrix, `scale` is `RangeScaler`, which
    keeps the zeros unless at least half of the entries are non-zero. Then `unit_rows` gives each
    row norm 1, `intercept` appends a 1, and `drop_twins` keeps only the first of identical rows.
    """
    # scikit-learn and pandas are slow to load, so they are imported only where they are used.
    labels = labels if hasattr(labels, "isna") else np.asarray(labels)
    known = ~np.asarray(labels.isna() if hasattr(labels, "isna") else labels != labels)
    if not known.any():
        raise InputError(f"{name}: no row has a label")
    signs, shown = signs_of(np.array(labels[known].tolist()), name, positive)
    matrix = X if known.all() else X[known]
    of_table: dict[str, list] = {"columns": []}
    if not issparse(X):
        matrix, of_table = _encoded(matrix, signs, name)
        scale, intercept = False, True
    if not matrix.nnz:
        raise InputError(f"{name}: every feature of every row is zero, so nothing can be learnt")
    rows, width = matrix.shape
    dense = 2 * matrix.nnz >= rows * width
    if scale:
        from repass.data.scaling import RangeScaler
    if scale and dense:
        matrix = compressed(RangeScaler().fit_transform(matrix))
    matrix = _without_unused_columns(matrix)
    unused = width - matrix.shape[1]
    if scale and not dense:
        matrix = compressed(RangeScaler(keep_zeros=True).fit_transform(matrix))
    _check_magnitude(matrix, name)
    if unit_rows:
        from sklearn.preprocessing import normalize

        matrix = normalize(matrix)
    if intercept:
        matrix = hstack([matrix, compressed(np.ones((rows, 1)))], "csr")
    preparation = of_table | {"positive": shown, "unlabelled": int((~known).sum())}
    twins = _twins(matrix, signs)
    if drop_twins:
        first = np.sort(np.unique(twins, return_index=True)[1])
        matrix, signs, twins = matrix[first], signs[first], twins[first]
    return Dataset(
        indptr=matrix.indptr.astype(np.int64, copy=False),
        indices=matrix.indices.astype(np.int32, copy=False),
        values=matrix.data,
        labels=signs,
        features=matrix.shape[1],
        twins=twins,
        unused_features=unused,
        preparation=json.dumps(preparation, ensure_ascii=False),
    )


def signs_of(labels: np.ndarray, name: str, positive: str | None = None) -> tuple[np.ndarray, str]:
    """+1 for the positive class and -1 for the rest, and that class as it is shown.

    Unless it is named, it is the larger of two numbers, or the rarer of two texts.
    """
    kind = type(labels[:1].tolist()[0])
    try:
        classes, counts = np.unique(labels, return_counts=True)
    except TypeError:
        raise InputError(f"{name}: the labels mix text with numbers") from None
    count = "one class" if len(classes) == 1 else f"{len(classes):,} classes"
    first = ", ".join(map(_shown, classes[:5].tolist()))
    found = f"{count} ({first}, ...)" if len(classes) > 5 else f"{count} ({first})"
    if len(classes) == 1 or (len(classes) > 2 and positive is None):
        cure = CURE if len(classes) > 2 else ""
        raise InputError(f"{name}: found {found}, but the experiments need exactly two{cure}")
    if positive is None:
        at = 0 if kind is str and counts[0] < counts[1] else 1
    elif named := [at for at, label in enumerate(classes.tolist()) if _means(positive, label)]:
        at = named[0]
    else:
        raise InputError(f"{name}: the positive label {positive!r} is not among its {found}")
    return np.where(labels == classes[at], 1.0, -1.0), _shown(classes.tolist()[at])


def _shown(label: object) -> str:
    return f"{label:.15g}" if isinstance(label, float) else repr(label)


def _means(typed: str, label: object) -> bool:
    from repass.data.cells import folded

    with suppress(ValueError):
        if isinstance(label, int | float):
            return float(typed) == label
    return folded(typed) == folded(label)


def _encoded(table: Any, signs: np.ndarray, name: str) -> tuple[csr_matrix, dict]:
    from repass.data.encoder import TableEncoder
    from repass.data.leaks import leaking_columns

    try:
        features = (encoder := TableEncoder(dense=False)).fit_transform(table, signs)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    matrix = compressed(features)
    leaks = leaking_columns(matrix, signs, True, np.arange(len(signs)), np.random.default_rng(0))
    giveaways = list(dict.fromkeys(encoder.feature_columns_[sorted(leaks)].tolist()))
    said = {"columns": encoder.treatments_, "cautions": encoder.cautions_, "giveaways": giveaways}
    return matrix, said


def _without_unused_columns(matrix: csr_matrix) -> csr_matrix:
    """Their weights would stay 0. Without them, a model's size is bounded by the non-zeros."""
    used = np.zeros(matrix.shape[1], bool)
    used[matrix.indices] = True
    if used.all():
        return matrix
    kept = np.flatnonzero(used)
    shape = (matrix.shape[0], len(kept))
    return csr_matrix((matrix.data, kept.searchsorted(matrix.indices), matrix.indptr), shape)


def _check_magnitude(matrix: csr_matrix, name: str) -> None:
    low, high = SQUARE_NORM_RANGE
    square_norm = mean_square_norm(matrix.data, matrix.shape[0])
    if not low <= square_norm <= high:
        fault = "small" if square_norm < low else "large"
        raise InputError(
            f"{name}: the values are too {fault} to square safely (the largest magnitude is "
            f"{np.abs(matrix.data).max():.3g}); scale the columns"
        )


def _twins(matrix: csr_matrix, signs: np.ndarray) -> np.ndarray:
    indices, values = matrix.indices.data, matrix.data.data
    digests = (
        hashlib.blake2b(b"".join((indices[start:end], values[start:end])), digest_size=16).digest()
        for start, end in pairwise(matrix.indptr.data)
    )
    groups = np.unique(np.fromiter(digests, "S16", matrix.shape[0]), return_inverse=True)[1]
    return (2 * groups + (signs > 0)).astype(np.int32)
