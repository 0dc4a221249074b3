import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_matrix

from repass.data.dataset import describe
from repass.data.prepare import prepare
from repass.data.split import pool_size, split, twin_share
from repass.errors import InputError


def prepared(table, labels, scale=False, intercept=False, **more):
    matrix = csr_matrix(table, dtype=float)
    before = matrix.copy()
    dataset = prepare(
        matrix, np.array(labels), name="a.txt", scale=scale, intercept=intercept, **more
    )
    assert (matrix != before).nnz == 0
    return dataset


def table_of(dataset):
    shape = (len(dataset.labels), dataset.features)
    return csr_matrix((dataset.values, dataset.indices, dataset.indptr), shape).toarray()


@pytest.mark.parametrize("labels", [(1, 2), (0, 1), (-1, 1), (-3.5, -2)])
def test_the_larger_label_is_positive(labels):
    assert prepared([[-1], [1]], labels).labels.tolist() == [-1, 1]
    assert prepared([[-1], [1]], labels[::-1]).labels.tolist() == [1, -1]


@pytest.mark.parametrize(
    ("column", "labels", "cause"),
    [
        ([1, 2, 3], [1, 1, 1], r"one class \(1\)"),
        ([1, 2, 3], [1, 2, 3], r"3 classes \(1, 2, 3\)"),
        ([0, 0, 0], [0, 1, 1], "is zero"),
        ([1, 2, 1e200], [0, 1, 1], "too large"),
        ([0, 0, 1e-200], [0, 1, 1], "too small"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_unusable_data_is_refused_by_name(column, labels, cause):
    with pytest.raises(InputError, match=f"^a.txt: .*{cause}"):
        prepared(np.array(column)[:, None], labels, intercept=True)


def test_dense_columns_are_stretched_over_the_range():
    dataset = prepared([[10, 0], [14, -4], [18, -1]], [0, 1, 1], scale=True, intercept=True)
    assert table_of(dataset).tolist() == [[-1, 1, 1], [0, -1, 1], [1, 0.5, 1]]
    assert dataset.values.all()


def test_sparse_columns_keep_their_zeros():
    dataset = prepared([[2, 0, 0], [-8, 0, 0], [0, 0, 2.0**700]], [0, 1, 1], scale=True)
    assert table_of(dataset).tolist() == [[0.25, 0], [-1, 0], [0, 1]]


def test_a_model_is_no_wider_than_the_features_in_use():
    matrix = csr_matrix(([3, 4, 5], [7, 99_999_999, 7], [0, 2, 3]), (2, 100_000_000))
    dataset = prepared(matrix, [0, 1], intercept=True)
    assert table_of(dataset).tolist() == [[3, 4, 1], [5, 0, 1]]
    assert describe(dataset)["features"] == 100_000_001
    assert [dataset.indptr.dtype, dataset.indices.dtype] == [np.int64, np.int32]


def test_empty_rows_get_the_intercept_too():
    dataset = prepared([[0], [0], [2], [0]], [0, 1, 1, 0], intercept=True)
    assert table_of(dataset).tolist() == [[0, 1], [0, 1], [2, 1], [0, 1]]


def test_description():
    table = [[1, 0, 2], [0, 0, 0], [0, 0, 3]]
    facts = describe(prepared(table, [0, 1, 1]))
    assert facts.pop("sha256") != describe(prepared(table, [1, 0, 1]))["sha256"]
    assert '"unlabelled": 0' in facts.pop("preparation")
    assert facts == {
        "rows": 3,
        "features": 3,
        "density": 1 / 3,
        "positive_share": 2 / 3,
        "majority_error": 1 / 3,
        "mean_square_norm": 4.66667,
    }


@given(arrays(int, (20, 3), elements=st.integers(0, 2)), st.integers(0, 1000))
def test_twins_are_rows_with_equal_features_and_label(table, seed):
    table[0, 0] = 1
    labels = np.arange(20) % 2
    rows = np.column_stack([table, labels]).tolist()
    twins = prepared(table, labels).twins
    assert (twins[:, None] == twins).tolist() == [[a == b for b in rows] for a in rows]
    train, test = split(20, 0.3, seed)
    pool = [rows[i] for i in train]
    assert twin_share(twins, train, test) == sum(rows[i] in pool for i in test) / 6


@given(st.integers(2, 500), st.floats(0, 1), st.integers(0, 2**63))
def test_a_split_is_a_repeatable_partition(rows, share, seed):
    train, test = split(rows, share, seed)
    assert sorted([*train, *test]) == list(range(rows))
    assert (len(train), len(test)) == (pool_size(rows, share), round(share * rows))
    assert test.tolist() == sorted(test)
    assert train.dtype == test.dtype == np.uint32
    assert np.array_equal(train, split(rows, share, seed)[0])


def test_every_row_is_as_likely_to_lead_the_pool():
    counts = np.bincount([split(5, 0.4, seed)[0][0] for seed in range(2000)], minlength=5)
    assert np.abs(counts - 400).max() < 4 * np.sqrt(2000 * 0.2 * 0.8)


def test_unit_rows_come_before_the_intercept_and_leave_an_empty_row_empty():
    dataset = prepared([[3, 4], [0, 0], [0, -2]], [1, 1, -1], intercept=True, unit_rows=True)
    np.testing.assert_allclose(table_of(dataset), [[0.6, 0.8, 1], [0, 0, 1], [0, -1, 1]])


def test_dropping_twins_keeps_the_first_of_each_and_a_row_with_the_other_label():
    dataset = prepared(
        [[2, 0], [1, 1], [2, 0], [2, 0], [1, 1]], [1, -1, 1, -1, -1], drop_twins=True
    )
    assert table_of(dataset).tolist() == [[2, 0], [1, 1], [2, 0]]
    assert (dataset.labels.tolist(), len(set(dataset.twins))) == ([1, -1, -1], 3)
