import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import textbook
from scipy.sparse import csr_matrix

from repass.solvers.losses import SmoothedHinge, ZeroOne
from repass.solvers.metrics import METRICS
from repass.solvers.mistakes import error_rates
from repass.solvers.patterns import patterns_of
from repass.solvers.rows import Rows
from repass.solvers.scoring import FLOAT64_LANES, mean_loss

rng = np.random.default_rng(0)
X = rng.normal(size=(203, 9)) * (rng.random((203, 9)) < 0.25)  # some rows are empty
Y = rng.choice([-1.0, 1.0], 203, p=[0.7, 0.3])
W = rng.normal(size=(9, 515))  # more than two passes
ROWS = Rows.from_csr(csr_matrix(X), Y)
ERRORS = textbook.error_rates(X, Y, W)
both_precisions = pytest.mark.parametrize("dtype", [np.float64, np.float32])


def in_groups(w, dtype):
    return error_rates(ROWS, np.array_split(w, 11, axis=1), dtype)


@pytest.mark.parametrize("models", [1, FLOAT64_LANES + 1])
def test_mean_loss(models):
    expected = textbook.smoothed_hinge(Y[:, None] * (X @ W[:, :models])).mean(axis=0)
    np.testing.assert_allclose(mean_loss(ROWS, SmoothedHinge(), W[:, :models]), expected, 1e-14)


def test_the_mean_zero_one_loss_is_the_error_rate():
    np.testing.assert_array_equal(mean_loss(ROWS, ZeroOne(), W[:, :3]), ERRORS[:3])


@both_precisions
@pytest.mark.parametrize("scale", [1, 1e-300, 1e300])
def test_error_rates_of_a_stream_of_models(dtype, scale):
    np.testing.assert_array_equal(in_groups(W * scale, dtype), ERRORS)


@both_precisions
@pytest.mark.parametrize("scale", [1e-60, 1e60])
def test_features_beyond_the_range_of_float32(dtype, scale):
    rows = ROWS._replace(values=ROWS.values * scale)
    np.testing.assert_array_equal(error_rates(rows, [W[:, :9]], dtype), ERRORS[:9])


@both_precisions
@pytest.mark.parametrize("every", [1, 5])
def test_faint_weights_decide_the_rows_that_have_no_others(dtype, every):
    w = W.copy()
    w[3:, ::every] *= 1e-90
    expected = textbook.error_rates(X, Y, w)
    np.testing.assert_array_equal(in_groups(w, dtype), expected)


@both_precisions
def test_faint_weights_of_faint_features_count_too(dtype):
    scales = np.where(np.arange(9) < 3, 1, 1e-36)
    x, w = X * scales, W[:, :9] * scales[:, None]
    expected = textbook.error_rates(x, Y, w)
    rows = Rows.from_csr(csr_matrix(x), Y)
    np.testing.assert_array_equal(error_rates(rows, [w], dtype), expected)


@both_precisions
def test_a_score_of_zero_predicts_the_negative_class(dtype):
    assert (in_groups(np.zeros_like(W), dtype) == np.mean(Y > 0)).all()


@both_precisions
def test_only_weights_that_are_not_finite_score_infinity(dtype):
    w, expected = W.copy(), ERRORS.copy()
    w[0, 1], w[3, 5], w[8, -1] = np.nan, np.inf, -np.inf
    expected[[1, 5, -1]] = np.inf
    np.testing.assert_array_equal(in_groups(w, dtype), expected)


def mixed(seed, dense_columns, size=301):
    """Whole numbers, so that every sum is exact and many are 0. Rows repeat, some are empty."""
    rng = np.random.default_rng(seed)
    sparse = (rng.random((size, 70)) < 0.7 ** np.arange(70) * 0.45 + 0.01).astype(float)
    sparse[:, 1] *= rng.choice([-1, 1, 2], size)
    x = np.column_stack([sparse, rng.integers(-2, 4, (size, dense_columns)), np.zeros(size)])
    x[:5] = 0
    x = x[rng.integers(0, size, size)][:, rng.permutation(x.shape[1])]
    return x, rng.choice([-1.0, 1.0], size), rng.integers(-2, 3, (x.shape[1], 300)).astype(float)


layouts = pytest.mark.parametrize("dense_columns", [0, 1, 12])


@both_precisions
@layouts
@pytest.mark.parametrize("size", [1, 7, 301])
def test_shared_sums_and_exact_ties(dtype, dense_columns, size):
    x, y, w = mixed(size, dense_columns, size)
    rates = error_rates(Rows.from_csr(csr_matrix(x), y), [w[:, :5], w[:, 5:]], dtype)
    np.testing.assert_array_equal(rates, textbook.error_rates(x, y, w))


@layouts
def test_groups_may_leave_out_trailing_zeros(dense_columns):
    x, y, w = mixed(0, dense_columns)
    heads = np.linspace(0, len(w), 30).astype(int)
    w *= np.arange(len(w))[:, None] < heads.repeat(10)
    groups = (g[:head] for g, head in zip(np.hsplit(w, 30), heads, strict=True))
    rates = METRICS["error"].score(Rows.from_csr(csr_matrix(x), y), groups)
    np.testing.assert_array_equal(rates, textbook.error_rates(x, y, w))


def test_a_row_may_name_a_feature_twice():
    x, y, w = mixed(0, 3)
    rows = Rows.from_csr(csr_matrix(x), y)
    halved = rows._replace(indices=rows.indices // 2)
    expected = textbook.error_rates(x, y, w[np.arange(len(w)) // 2])
    np.testing.assert_array_equal(error_rates(halved, [w]), expected)


def rates_decided_by_rounding(dense_columns, models=slice(None)):
    x, y, w = mixed(0, dense_columns)
    w[::3, ::7] *= 1e-90
    rows = Rows.from_csr(csr_matrix(x * 0.3), y)
    return error_rates(rows, np.array_split(w[:, models] * 0.1, 7, axis=1))


@layouts
def test_no_model_affects_another(dense_columns):
    chosen = rng.permutation(300)[:99]
    every = rates_decided_by_rounding(dense_columns)
    np.testing.assert_array_equal(rates_decided_by_rounding(dense_columns, chosen), every[chosen])


@pytest.mark.slow
def test_a_generic_cpu_rounds_alike():
    code = "import test_scoring as t; print(*t.rates_decided_by_rounding(12))"
    path = os.pathsep.join([str(Path(__file__).parent), *sys.path])
    generic = os.environ | {"NUMBA_CPU_NAME": "generic", "PYTHONPATH": path}
    printed = subprocess.check_output([sys.executable, "-c", code], env=generic)
    np.testing.assert_array_equal(np.array(printed.split(), float), rates_decided_by_rounding(12))


def test_equal_rows_are_kept_once_and_unused_features_not_at_all():
    x, y, _ = mixed(0, 0)
    x = abs(np.sign(x[:, np.argsort(-np.count_nonzero(x, axis=0))[:40]]))
    rows = Rows.from_csr(csr_matrix(x), y)
    patterns, features, _ = patterns_of(rows._replace(indices=rows.indices * 99, features=4000))
    assert patterns.sparse.size == len(np.unique(x, axis=0)) < len(x)
    np.testing.assert_array_equal(features, 99 * np.arange(40))


def test_opposite_terms_cancel_exactly():
    rows = Rows.from_csr(csr_matrix([[0.3, 0.3]]), [-1])
    assert not error_rates(rows, [np.array([W[0], -W[0]])]).any()


def test_no_rows_are_refused():
    with pytest.raises(ValueError, match="at least one test row"):
        error_rates(ROWS.head(0), [W])


def test_no_models_have_no_rates():
    assert error_rates(ROWS, []).shape == (0,)


def dense(rows):
    starts = rows.indptr.astype(int)
    matrix = rows.values[: starts[-1]], rows.indices[: starts[-1]], starts
    return np.column_stack([csr_matrix(matrix, (rows.size, rows.features)).toarray(), rows.y])


def test_rows_can_be_chosen_and_measured():
    chosen = rng.integers(0, len(X), 300).astype(np.uint32)
    table = np.column_stack([X, Y])
    np.testing.assert_array_equal(dense(ROWS.take(chosen)), table[chosen])
    np.testing.assert_array_equal(dense(ROWS.head(20)), table[:20])
    np.testing.assert_allclose(ROWS.square_norms(), np.square(X).sum(axis=1), rtol=1e-14)
