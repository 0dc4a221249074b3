import numpy as np
import pytest
import textbook
from scipy.sparse import csr_matrix

from repass.solvers.losses import SmoothedHinge
from repass.solvers.rows import Rows
from repass.solvers.scoring import ERROR_LANES, FLOAT64_LANES, error_rate, error_rates, mean_loss

rng = np.random.default_rng(0)
X = rng.normal(size=(203, 9)) * (rng.random((203, 9)) < 0.25)  # some rows are empty
Y = rng.choice([-1.0, 1.0], 203, p=[0.7, 0.3])
W = rng.normal(size=(9, 2 * ERROR_LANES + 3))
ROWS = Rows.from_csr(csr_matrix(X), Y)
ERRORS = textbook.error_rates(X, Y, W)
both_precisions = pytest.mark.parametrize("dtype", [np.float64, np.float32])


def in_groups(w, dtype):
    return error_rates(ROWS, np.array_split(w, 11, axis=1), dtype)


@pytest.mark.parametrize("models", [1, FLOAT64_LANES + 1])
def test_mean_loss(models):
    expected = textbook.smoothed_hinge(Y[:, None] * (X @ W[:, :models])).mean(axis=0)
    np.testing.assert_allclose(mean_loss(ROWS, SmoothedHinge(), W[:, :models]), expected, 1e-14)


def test_error_rate():
    np.testing.assert_array_equal(error_rate(ROWS, W[:, :3]), ERRORS[:3])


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
    w[3:, ::every] *= 1e-60
    expected = textbook.error_rates(X, Y, w)
    np.testing.assert_array_equal(in_groups(w, dtype), expected)


@both_precisions
def test_faint_weights_of_faint_features_count_too(dtype):
    scales = np.where(np.arange(9) < 3, 1, 1e-25)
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
