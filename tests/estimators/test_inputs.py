"""Every form of a matrix trains the same model, and a broken one never reaches a kernel."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from repass import KernelSGDClassifier, MirrorDescentRegressor, SDCAClassifier
from repass.estimators.inputs import rows_from_matrix, well_formed

rng = np.random.default_rng(0)
X = rng.integers(-3, 4, (40, 6)) * (rng.random((40, 6)) < 0.4) * 1.0
X[[0, 17, 39]] = 0
Y = (X[:, 0] + X[:, 1] > 0) * 1


def altered(matrix, **arrays):
    """The matrix with other arrays, and with SciPy's flags still saying that all is well."""
    assert matrix.has_canonical_format
    for name, change in arrays.items():
        setattr(matrix, name, change(getattr(matrix, name)))
    return matrix


def csr(**arrays):
    return altered(sparse.csr_matrix(X), **arrays)


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def wide(array):
    return array.astype(np.int64)


def strided(array):
    return np.repeat(array, 2, axis=-1)[..., ::2]


def halves(matrix):
    twice = {"indices": lambda i: np.repeat(i, 2), "indptr": lambda i: 2 * i}
    return altered(matrix, data=lambda values: np.repeat(values / 2, 2), **twice)


FORMS = {
    "list": X.tolist(),
    "frame": pd.DataFrame(X),
    "integers": X.astype(np.int8),
    "fortran": np.asfortranarray(X),
    "strided": strided(X),
    "read-only": read_only(X),
    "csr float32": sparse.csr_array(X, dtype=np.float32),
    "csr int64": altered(sparse.csr_array(X), indices=wide, indptr=wide),
    "csr mixed indices": csr(indptr=wide),
    "csr read-only": csr(data=read_only, indices=read_only, indptr=read_only),
    "csr strided": csr(data=strided, indices=strided),
    "csr spare room": csr(data=lambda a: np.append(a, np.nan), indices=lambda a: np.append(a, 99)),
    "csr unsorted": altered(sparse.csr_matrix(X[:, ::-1]), indices=lambda i: 5 - i),
    "csr duplicates": halves(csr()),
    "csc duplicates": halves(sparse.csc_array(X)),
    "coo duplicates": halves(csr()).tocoo(),
    "bsr": sparse.bsr_array(X, blocksize=(2, 3)),
    **{name: sparse.csr_array(X).asformat(name) for name in ("csr", "csc", "coo", "lil", "dok")},
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("estimator", [SDCAClassifier, MirrorDescentRegressor, KernelSGDClassifier])
def test_every_form_gives_the_same_model_and_is_left_alone(estimator, intercept, form):
    matrix, model = FORMS[form], estimator(passes=8, fit_intercept=intercept, random_state=0)
    scores = getattr(model, "decision_function", model.predict)
    model.fit(X, Y)
    expected, before = scores(X), pickle.dumps(matrix)
    model.fit(matrix, read_only(Y))
    np.testing.assert_allclose(scores(matrix), expected, rtol=1e-12, atol=1e-12)
    assert pickle.dumps(matrix) == before


BROKEN = {
    "index too high": csr(indices=lambda i: i + 1),
    "index negative": csr(indices=lambda i: i - 1),
    "index that wraps to a valid one": csr(indices=lambda i: wide(i) + 2**32),
    "indptr beyond the data": csr(indptr=lambda i: 2 * i),
    "indptr too short": csr(indptr=lambda i: i[:-1]),
    "indptr back to zero": csr(indptr=lambda i: np.append(1000 * i[:-1], 0)),
    "data too short": csr(data=lambda values: values[:-1]),
    "csc": altered(sparse.csc_array(X), indices=lambda i: i + 10**6),
    "coo": altered(sparse.coo_array(X), row=lambda i: i + 10**6),
}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_matrix_is_refused(fault):
    with pytest.raises(ValueError, match="not a valid sparse matrix"):
        SDCAClassifier().fit(BROKEN[fault], Y)
    with pytest.raises(ValueError, match="not a valid sparse matrix"):
        SDCAClassifier().fit(X, Y).predict(BROKEN[fault])


def test_a_matrix_too_wide_for_the_kernels_is_refused():
    matrix = sparse.csr_array(([1.0, 1.0], [0, 2**32], [0, 1, 2]), (2, 2**32 + 1))
    with pytest.raises(ValueError, match="beyond the limit"):
        SDCAClassifier().fit(matrix, [0, 1])


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
@pytest.mark.parametrize("estimator", [SDCAClassifier, KernelSGDClassifier])
def test_a_matrix_of_zeros_gives_the_majority_class(form, estimator):
    zeros = form(np.zeros((20, 3)))
    assert estimator(random_state=0).fit(zeros, np.arange(20) > 2).predict(zeros).all()


def test_a_kernel_model_outlives_changes_to_its_training_matrix():
    matrix = X.copy()
    model = KernelSGDClassifier(random_state=0).fit(matrix, Y)
    expected, matrix[:] = model.decision_function(X), 0
    np.testing.assert_array_equal(model.decision_function(X), expected)


@pytest.mark.parametrize("kind", [object, "string", "category"])
def test_labels_from_a_frame_come_back_as_they_were(kind):
    labels = pd.Series(np.array(["NA", "007"])[Y], dtype=kind)
    predicted = SDCAClassifier(random_state=0).fit(X, labels).predict(X)
    numbers = SDCAClassifier(random_state=0).fit(X, 1 - Y).predict(X)
    assert list(predicted) == [["007", "NA"][number] for number in numbers]


def test_a_sound_matrix_is_not_copied():
    matrix = csr()
    rows = rows_from_matrix(well_formed(matrix))
    assert np.shares_memory(rows.values, matrix.data)
    assert np.shares_memory(rows.indices, matrix.indices)
