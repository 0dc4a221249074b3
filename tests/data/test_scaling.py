import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_matrix
from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler
from sklearn.utils.estimator_checks import check_estimator

import repass
from repass.data.prepare import prepare

X = np.random.default_rng(0).integers(1, 200, (40, 3)).astype(float)
Y = np.arange(40) % 2


def prepared(table, scale):
    data = prepare(csr_matrix(table), Y, name="", scale=scale, intercept=False)
    return csr_matrix((data.values, data.indices, data.indptr)).toarray()


def test_on_ordinary_data_it_has_the_bits_of_scikit_learns_scalers():
    assert np.array_equal(prepared(X / 7, True), MinMaxScaler((-1, 1)).fit_transform(X / 7))
    sparse = csr_matrix(X / 7 * (X > 150))
    assert np.array_equal(prepared(sparse, True), MaxAbsScaler().fit_transform(sparse).toarray())


@pytest.mark.parametrize("keep_zeros", [False, True])
def test_it_is_a_scikit_learn_transformer(keep_zeros):
    check_estimator(repass.RangeScaler(keep_zeros))


@given(st.sampled_from([1e-300, 1e-21, 1e-3, 1e12, 1e280]), st.sampled_from([0, 1e3, 1.7e9, -1e15]))
def test_scaling_undoes_any_units_and_offset(unit, offset):
    table = np.column_stack([X[:, :2], (X[:, 2] + offset) * unit])
    np.testing.assert_allclose(
        prepared(table, True), prepared(X, True), atol=1e-12 + 1e-17 * abs(offset)
    )


def test_a_time_among_sparse_columns_is_not_flattened():
    table = np.column_stack([np.eye(40), 1.7e9 + X[:, 0]])
    scaled = prepared(table, True)
    assert np.array_equal(scaled[:, :40], np.eye(40))
    np.testing.assert_allclose(scaled[:, 40], (X[:, 0] - X[:, 0].min()) / np.ptp(X[:, 0]))
