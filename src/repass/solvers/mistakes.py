"""The error rates of thousands of models on the same rows, in float32 wherever that is safe."""

import itertools
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from repass.solvers import lanes
from repass.solvers.compiling import inlined, kernel
from repass.solvers.lanes import Lanes, Vector, fma, where
from repass.solvers.patterns import ONE, Patterns, patterns_of
from repass.solvers.rows import WIDE, Rows
from repass.solvers.simd import has_avx512, zero

HEADROOM = 96  # a model's largest weight is scaled to 2^96, high in float32's range
USUAL, FAINT, DIVERGED = range(3)


def error_rates(rows: Rows, groups: Iterable[NDArray], dtype: type = np.float32) -> NDArray:
    """The share of rows misclassified by each model, in a stream of (features × models) arrays.

    Only w·x > 0 predicts +1, and a w that is not finite gets inf. No model affects another's rate.
    A group may leave out trailing zero weights, but no more of them than the one before.
    Heavy shrinking leaves rare features with weights too faint for float32, which still decide the
    rows that have no others. A model whose products could underflow is scored in float64.
    """
    return _mean_rates([rows], groups, dtype)


def balanced_error_rates(rows: Rows, groups: Iterable[NDArray]) -> NDArray:
    """The mean of `error_rates` over the classes that the rows have."""
    members = (np.flatnonzero(rows.y == label).astype(np.uint32) for label in np.unique(rows.y))
    return _mean_rates(list(map(rows.take, members)), groups, np.float32)


def _mean_rates(parts: list[Rows], groups: Iterable[NDArray], dtype: type) -> NDArray:
    if not any(rows.size for rows in parts):
        raise ValueError("An error rate needs at least one test row.")
    scorers = [_Scorer(rows, dtype) for rows in parts]
    for weights in groups:
        group = np.ascontiguousarray(weights, np.float64)
        for scorer in scorers:
            scorer.add(group)
    return np.mean([scorer.rates() for scorer in scorers], axis=0)


class _Scorer:
    """Sends each model to the counter whose precision it needs."""

    def __init__(self, rows: Rows, dtype: type) -> None:
        patterns, features, faintest_value = patterns_of(rows)
        tiny = float(np.finfo(dtype).tiny)
        if rows.size > 2**24 or faintest_value < tiny:  # too many to count, or too faint to hold
            dtype = np.float64
        self.least_safe_weight = tiny / max(faintest_value, tiny)
        self.counters = [_Counter(patterns, features, each) for each in (dtype, np.float64)]
        self.size, self.kinds = rows.size, bytearray()

    def add(self, group: NDArray) -> None:
        scales, found = np.empty(group.shape[1]), bytearray(group.shape[1])
        _inspect(group, self.least_safe_weight, scales, np.empty_like(scales), found)
        self.kinds += found
        first = 0
        for kind, run in itertools.groupby(found):
            end = first + len(list(run))
            if kind != DIVERGED:
                self.counters[kind].add(group, scales, first, end)
            first = end

    def rates(self) -> NDArray:
        rates = np.full(len(self.kinds), np.inf)
        for kind, counter in enumerate(self.counters):
            rates[np.array(self.kinds) == kind] = counter.mistakes() / self.size
        return rates


def _bytes_per_pass(patterns: Patterns) -> int:
    """Of weights, per column: about what the registers can sum. It changes no result."""
    if patterns.sparse.features > WIDE:  # this is quickest to fill
        return 64
    if patterns.dense.size > len(patterns.sparse.values):  # four rows at a time
        return 256 if has_avx512() else 64
    return 1024 if has_avx512() and patterns.sparse.features < 1000 else 512  # 1 MB stays in cache


class _Counter:
    """Gathers models until they fill the lanes, then counts their mistakes in one pass."""

    def __init__(self, patterns: Patterns, features: NDArray, dtype: type) -> None:
        self.patterns, self.features = patterns.astype(dtype), features
        width = _bytes_per_pass(patterns) // np.dtype(dtype).itemsize
        longest = int(np.diff(patterns.sparse.indptr).max())
        lengths = len(features) + 1, longest + 1, 1
        self.w, self.sums, self.net = (lanes.zeros(length, width, dtype) for length in lengths)
        self.filled = self.known = 0  # lanes in use, and columns of w beyond which all are 0
        self.net_labels: list[float] = []

    def add(self, group: NDArray, scales: NDArray, first: int, end: int) -> None:
        """Take the group's models from `first` up to `end`."""
        while first < end:
            models = min(end - first, self.w.width - self.filled)
            into = self.w.array, self.filled, self.w
            self.known = _load(group, scales, first, models, self.features, *into)
            first, self.filled = first + models, self.filled + models
            if self.filled == self.w.width:
                self._count()

    def mistakes(self) -> NDArray[np.float64]:
        if self.filled:
            self._count()
        return np.count_nonzero(self.patterns.y > 0) - np.array(self.net_labels)

    def _count(self) -> None:
        count = _net_of_rows if self.patterns.dense.size else _net_of_patterns
        count(self.patterns, self.w, self.known, self.sums, self.net)
        self.net_labels += self.net[0, : self.filled].tolist()
        self.filled = 0


@kernel
def _inspect(
    group: NDArray, least_safe_weight: float, most: NDArray, least: NDArray, kinds: bytearray
) -> None:
    """Find each model's kind, and a power of two that brings its weights into range."""
    most[:], least[:] = 0.0, np.inf
    for j in range(len(group)):
        for m in range(len(kinds)):
            size = abs(group[j, m])
            most[m] = max(most[m], size if size < np.inf else np.inf)
            least[m] = min(least[m], size if size else np.inf)
    for m in range(len(kinds)):
        scale = math.ldexp(1.0, min(HEADROOM - math.frexp(most[m])[1], 1000))
        faint = least[m] * scale < least_safe_weight
        kinds[m] = DIVERGED if most[m] == np.inf else FAINT if faint else USUAL
        most[m] = scale


@kernel
def _load(
    group: NDArray,
    scales: NDArray,
    first: int,
    models: int,
    features: NDArray,
    w: NDArray,
    lane: int,
    _: Lanes,  # gives each dtype of w its own entry in the kernels' cache
) -> int:
    """Put these models in the lanes from `lane` on, and return how many columns they reach."""
    for column, j in enumerate(features):
        if j >= len(group):
            return column
        for k in range(models):
            m = np.uint64(first + k)
            w[column, np.uint64(lane + k)] = group[j, m] * scales[m]
    return len(features)


@inlined
def _pattern_score(patterns: Patterns, i: Any, w: Lanes, known: int, sums: Lanes) -> Vector:
    """w·pattern i. sums[n] is the sum of the first n terms, kept where the next one shares them.

    Columns from `known` on all read the same zeros, which spares the cache on wide data.
    No `fma` here: it would leave a·x − a·x a little off 0, and so break ties.
    """
    columns, values = patterns.sparse.indices, patterns.sparse.values
    start, end = patterns.sparse.indptr[i], patterns.sparse.indptr[i + ONE]
    done, wanted = patterns.shared[i], patterns.shared[i + ONE]
    score, k = sums[done], start + done
    while k < start + wanted:
        score += w[min(columns[k], known)] * values[k]
        k += ONE
        sums[k - start] = score
    while k < end:
        score += w[min(columns[k], known)] * values[k]
        k += ONE
    return score


@inlined
def _tally(total: Vector, score: Vector, label: float) -> Vector:
    return where(score > 0.0, total + label, total)


@kernel
def _net_of_patterns(patterns: Patterns, w: Lanes, known: int, sums: Lanes, net: Lanes) -> None:
    """Sum the labels of the rows with a positive score, when no column is dense."""
    total = zero(w)
    for i in range(np.uint64(len(patterns.sparse.y))):
        total = _tally(total, _pattern_score(patterns, i, w, known, sums), patterns.sparse.y[i])
    net[0] = total


@kernel
def _net_of_rows(patterns: Patterns, w: Lanes, known: int, sums: Lanes, net: Lanes) -> None:
    """The same with dense columns. Four rows share each load, which keeps the multipliers busy."""
    total, columns = zero(w), patterns.dense_columns
    for i in range(np.uint64(len(patterns.sparse.y))):
        score = _pattern_score(patterns, i, w, known, sums)
        first, end = patterns.first_row[i], patterns.first_row[i + ONE]
        x, y = patterns.dense[first:end], patterns.y[first:end]
        while len(y) >= 4:
            a = b = c = d = score
            for k in range(len(columns)):
                weight = w[columns[k]]
                a, b = fma(weight, x[0, k], a), fma(weight, x[1, k], b)
                c, d = fma(weight, x[2, k], c), fma(weight, x[3, k], d)
            total = _tally(_tally(total, a, y[0]), b, y[1])
            total = _tally(_tally(total, c, y[2]), d, y[3])
            x, y = x[4:], y[4:]
        for row in range(len(y)):
            a = score
            for k in range(len(columns)):
                a = fma(w[columns[k]], x[row, k], a)
            total = _tally(total, a, y[row])
    net[0] = total
