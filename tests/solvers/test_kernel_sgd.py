import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array, csr_matrix
from sklearn.metrics.pairwise import linear_kernel, polynomial_kernel, rbf_kernel
from textbook_descent import iterates, output

from repass.solvers import kernel_sgd
from repass.solvers.averaging import AVERAGES
from repass.solvers.kernel_sgd import Gaussian, KernelSGD, Linear, Polynomial, kernel_scores
from repass.solvers.losses import Hinge
from repass.solvers.sampling import Order
from repass.solvers.schedules import Logarithmic, Power, StronglyConvex

SCHEDULES = [Power(0.4, 0.51), Logarithmic(0.3, 1.5), StronglyConvex(0.2, 0.1, 20)]


def problem(seed, size=15):
    random = np.random.default_rng(seed)
    x = random.uniform(-1, 1, (size, 4)) * (random.random((size, 4)) < 0.7)
    x[::6] = 0
    return x, random.choice([-1.0, 1.0], size)


@pytest.mark.parametrize("kind", [np.array, csr_matrix, csr_array])
def test_kernels_equal_scikit_learns(kind):
    a, b = problem(0)[0], problem(1, 7)[0]
    for kernel, expected in [
        (Linear(), linear_kernel(a, b)),
        (Gaussian(0.7), rbf_kernel(a, b, gamma=0.7)),
        (Polynomial(0.7, 3, 2.0), polynomial_kernel(a, b, degree=3, gamma=0.7, coef0=2)),
    ]:
        np.testing.assert_allclose(kernel(kind(a), kind(b)), expected, atol=1e-13)
        np.testing.assert_allclose(kernel(a, kind(b)), expected, atol=1e-13)


@given(st.integers(0, 2**32), st.sampled_from(AVERAGES), st.integers(1, 200))
def test_the_linear_kernel_gives_the_primal_form(seed, average, t):
    x, y = problem(seed)
    order = Order(len(y), "iid", seed)
    solver = KernelSGD(Linear(), x, y, Hinge(), order, SCHEDULES, average=average)
    solver.run(t // 3)
    solver.run(t)
    for schedule, alpha in zip(SCHEDULES, solver.weights().T, strict=True):
        steps = schedule(np.arange(1.0, t + 1))
        path = iterates(x, y, Hinge(), order.between(0, t), steps)
        np.testing.assert_allclose(
            alpha @ x, output(path, steps, average, schedule.t0), 1e-9, 1e-12
        )


def test_the_gaussian_kernel_is_sgd_on_the_gram_matrixs_square_root():
    x, y = problem(4)
    values, vectors = np.linalg.eigh(rbf_kernel(x, gamma=2))
    features = vectors * np.sqrt(values.clip(0))
    order, steps = Order(len(y), "permutation", 4), SCHEDULES[0](np.arange(1.0, 301))
    solver = KernelSGD(Gaussian(2), x, y, Hinge(), order, SCHEDULES)
    solver.run(300)
    expected = features @ iterates(features, y, Hinge(), order.between(0, 300), steps)[-1]
    scores = kernel_scores(Gaussian(2), x, solver.weights(), x)
    np.testing.assert_allclose(scores[:, 0], expected, 1e-9)


@pytest.mark.parametrize("kind", [np.array, csr_matrix])
def test_a_large_set_is_trained_and_scored_without_its_gram_matrix(monkeypatch, kind):
    x, y = problem(5)
    sizes = []

    def kernel(a, b):
        sizes.append(a.shape[0] * b.shape[0])
        return Gaussian(1)(a, b)

    def scores():
        order = Order(len(y), "iid", 5)
        solver = KernelSGD(kernel, kind(x), y, Hinge(), order, SCHEDULES, average="linear")
        solver.run(99)
        return kernel_scores(kernel, kind(x), solver.weights(), kind(x))

    whole = scores()
    sizes.clear()
    monkeypatch.setattr(kernel_sgd, "HELD", 70)
    np.testing.assert_allclose(scores(), whole, 1e-12)
    assert max(sizes) <= 70
