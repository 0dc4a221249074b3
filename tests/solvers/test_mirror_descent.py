import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from sklearn.linear_model import ElasticNet
from textbook_descent import gradient_of_half_square_norm, iterates, output

from repass.solvers.averaging import AVERAGES
from repass.solvers.losses import Hinge, Huber, Logistic, PowerDistance, PowerHinge
from repass.solvers.mirror_descent import MirrorDescent
from repass.solvers.rows import Rows
from repass.solvers.sampling import SAMPLINGS, Order
from repass.solvers.schedules import Logarithmic, Power, StronglyConvex

SQUARES = PowerDistance(2.0)
SCHEDULES = [Power(0.4, 0.51), Logarithmic(0.3, 1.5), StronglyConvex(0.2, 0.1, 20), Power(0.2, 0)]

seeds = st.integers(0, 2**32)
geometries = st.one_of(
    st.fixed_dictionaries({"l2": st.sampled_from([0, 0.1, 30])}),  # 30 folds the scale often
    st.fixed_dictionaries(
        {
            "p": st.sampled_from([2, 1.7, 1.5, 1.1]),
            "l1": st.sampled_from([0, 0.02]),
            "l2": st.sampled_from([0, 0.1]),
        }
    ),
)


def problem(seed, size=12, features=6):
    """Sparse rows in the unit ball, some of them empty, with labels ±1."""
    random = np.random.default_rng(seed)
    x = random.uniform(-1, 1, (size, features)) * (random.random((size, features)) < 0.6)
    x[::5] = 0
    x /= np.sqrt(features)
    y = random.choice([-1.0, 1.0], size)
    return x, y, Rows.from_csr(csr_matrix(x), y)


def times(count):
    return np.arange(1.0, count + 1)


def test_schedules_follow_their_formulas():
    assert Power(5, 0.75)(np.array([1.0, 16.0])) == pytest.approx([5, 5 / 8])
    assert Logarithmic(3, 2)(np.array([1, np.e**2])) == pytest.approx([3, 1 / np.e])
    assert StronglyConvex(0.5, 1.5, 10)(np.array([1.0])) == pytest.approx([2 / 25])


@pytest.mark.parametrize("average", AVERAGES)
@given(
    seed=seeds,
    geometry=geometries,
    loss=st.sampled_from([Hinge(), SQUARES]),
    sampling=st.sampled_from(SAMPLINGS),
    stops=st.lists(st.integers(1, 150), min_size=1, max_size=3).map(sorted),
)
def test_equals_the_textbook_wherever_it_stops(average, seed, geometry, loss, sampling, stops):
    x, y, rows = problem(seed)
    order = Order(len(y), sampling, seed)
    solver = MirrorDescent(rows, loss, order, SCHEDULES, average=average, **geometry)
    assert not solver.weights().any()
    steps = [schedule(times(stops[-1])) for schedule in SCHEDULES]
    paths = [iterates(x, y, loss, order.between(0, stops[-1]), own, **geometry) for own in steps]
    for t in stops:
        solver.run(t)
        for lane, schedule in enumerate(SCHEDULES):
            path = paths[lane][: t + 1]
            expected = output(path, steps[lane][:t], average, schedule.t0)
            peak = np.linalg.norm(path, geometry.get("p", 2), axis=1).max() ** 2
            np.testing.assert_allclose(solver.weights()[:, lane], expected, 1e-9, 1e-11)
            np.testing.assert_allclose(solver.peak_square_norm()[lane], peak, 1e-9, 1e-11)


@pytest.mark.parametrize("average", AVERAGES)
def test_a_long_run_keeps_its_precision(average):
    x, y, rows = problem(0)
    order, schedule, t = Order(len(y), "iid", 0), Power(0.5, 0.25), 5000
    solver = MirrorDescent(rows, SQUARES, order, [schedule], l2=0.5, average=average)
    solver.run(t)
    path = iterates(x, y, SQUARES, order.between(0, t), schedule(times(t)), l2=0.5)
    expected = output(path, schedule(times(t)), average, 0)
    np.testing.assert_allclose(solver.weights()[:, 0], expected, 1e-9)


@pytest.mark.parametrize("average", AVERAGES)
@pytest.mark.parametrize("l2", [0, 1e-3])
def test_skipping_rows_with_no_slope_changes_nothing(average, l2):
    x = np.random.default_rng(0).standard_normal((30, 4))
    y = np.sign(x[:, 0])
    order, schedules = Order(30, "iid", 0), [Power(5, 0.25), Power(5, 0.4), Power(9, 0.3)]
    rows = Rows.from_csr(csr_matrix(x), y)
    solver = MirrorDescent(rows, Hinge(), order, schedules, l2=l2, average=average)
    for t in (50, 700, 3000):
        solver.run(t)
        for schedule, weights in zip(schedules, solver.weights().T, strict=True):
            path = iterates(x, y, Hinge(), order.between(0, t), schedule(times(t)), l2=l2)
            np.testing.assert_allclose(weights, output(path, schedule(times(t)), average, 0), 1e-9)
    assert all(solver.quiet_at == solver.moves) == (l2 == 0)  # a penalty never lets w rest


@given(seeds, geometries, st.sampled_from(AVERAGES), st.sampled_from([Hinge(), SQUARES]))
def test_a_lane_has_the_bits_that_it_has_alone(seed, geometry, average, loss):
    def fit(schedules):
        order = Order(12, "iid", seed)
        solver = MirrorDescent(
            problem(seed)[2], loss, order, schedules, average=average, **geometry
        )
        solver.run(200)
        return solver.weights()

    together = fit([*SCHEDULES[:3], Power(1e9, 0)])
    for lane in range(3):
        np.testing.assert_array_equal(together[:, lane], fit([SCHEDULES[lane]])[:, 0])


@pytest.mark.parametrize("p", [2, 1.7, 1.5, pytest.param(1.2, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("l1", "l2"), [(0, 0), (0.1, 0), (0, 0.7), (0.1, 0.7)])
def test_a_step_minimises_equation_2_2(p, l1, l2):
    x, y, rows = problem(3)
    step = 0.8
    solver = MirrorDescent(
        rows, SQUARES, Order(12, "cyclic", 0), [Power(step, 0)], p=p, l1=l1, l2=l2
    )
    solver.run(7)
    start = solver.weights()[:, 0]
    gradient = 2 * (start @ x[7] - y[7]) * x[7]

    def psi(w):
        return np.linalg.norm(w, p) ** 2 / 2

    def objective(parts):  # of w's positive and negative parts, which makes ‖w‖₁ smooth
        w = parts[:6] - parts[6:]
        bregman = psi(w) - psi(start) - (w - start) @ gradient_of_half_square_norm(start, p)
        return step * ((w - start) @ gradient + l1 * parts.sum() + l2 * psi(w)) + bregman

    bounds, options = [(0, None)] * 12, {"ftol": 1e-16, "maxiter": 1000}
    best = minimize(objective, np.full(12, 0.1), method="SLSQP", bounds=bounds, options=options)
    solver.run(8)
    w = solver.weights()[:, 0]
    assert abs(w - start).max() > 0.01
    assert objective(np.maximum([w, -w], 0).ravel()) <= best.fun + 1e-12
    np.testing.assert_allclose(w, best.x[:6] - best.x[6:], atol=1e-4)


@pytest.mark.parametrize(
    "loss",
    [Hinge(), *map(PowerHinge, (1.5, 2.0)), Logistic(), PowerDistance(1.0), SQUARES, Huber()],
    ids=repr,
)
@given(seed=seeds, p=st.sampled_from([2, 1.5, 1.1]), l1=st.floats(0, 0.2), l2=st.floats(0, 1))
def test_lemma_2(loss, seed, p, l1, l2):
    x, y, rows = problem(seed)
    q, count = p / (p - 1), 60
    radius = np.linalg.norm(x, q, axis=1).max()
    a = 4 * max(radius**2, l2)
    b = max(4 * radius**2, 2 * l1**2 * x.shape[1] ** (2 / q))
    c1 = loss.value(np.zeros(len(y)), y).max() + b / a
    schedule, order = Power((p - 1) / (2 * a), seed % 4 / 4), Order(len(y), "iid", seed)
    solver = MirrorDescent(rows, loss, order, [schedule], p=p, l1=l1, l2=l2)
    path = []
    for t in range(count + 1):
        solver.run(t)
        path.append(solver.weights()[:, 0])
    w, seen, steps = np.array(path), order.between(0, count), schedule(times(count))
    square_norms = np.linalg.norm(w, p, axis=1) ** 2
    penalties = l1 * abs(w).sum(axis=1) + l2 * square_norms / 2
    values = loss.value((w[:-1] * x[seen]).sum(axis=1), y[seen]) + penalties[:-1]
    assert all(square_norms[1:] <= 2 * c1 * steps.cumsum() / (p - 1))
    assert all((steps**2 * values).cumsum() <= 2 * c1 * (steps**2).cumsum())
    assert all(values.cumsum() <= 2 * c1 * times(count) + 2 * c1 * steps.cumsum() / steps)


@pytest.mark.parametrize(("p", "l1", "l2"), [(2, 0.2, 0), (1.5, 0.2, 0), (2, 0.2, 0.5)])
def test_approaches_coordinate_descent_on_lasso_and_elastic_net(p, l1, l2):
    random = np.random.default_rng(0)
    x = random.standard_normal((100, 8))
    y = x[:, 0] - 0.5 * x[:, 1] + 0.3 * random.standard_normal(100)
    # scikit-learn's objective is half of ours.
    peer = ElasticNet((l1 + l2) / 2, l1_ratio=l1 / (l1 + l2), fit_intercept=False, tol=1e-12)
    optimum = peer.fit(x, y).coef_
    rows, order = Rows.from_csr(csr_matrix(x), y), Order(100, "permutation", 0)
    solver = MirrorDescent(
        rows, SQUARES, order, [Power(0.05, 0.6)], p=p, l1=l1, l2=l2, average="suffix"
    )
    distances = []
    for budget in (1_000, 1_000_000):
        solver.run(budget)
        distances.append(abs(solver.weights()[:, 0] - optimum).max())
    assert distances[1] < min(2e-3, distances[0] / 5)


@pytest.mark.parametrize("p", [1.01, 1.0003])
@pytest.mark.parametrize("step", [1e-120, 1.0, 1e120])
def test_p_near_1_stays_finite(p, step):
    x, y, rows = problem(1)
    order, schedule = Order(len(y), "iid", 1), Power(step, 0.5)
    solver = MirrorDescent(rows, Hinge(), order, [schedule], p=p)
    solver.run(100)
    expected = iterates(x, y, Hinge(), order.between(0, 100), schedule(times(100)), p=p)[-1]
    assert np.isfinite(expected).all() and expected.any()
    np.testing.assert_allclose(solver.weights()[:, 0], expected, atol=1e-8 * abs(expected).max())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("average", AVERAGES)
@pytest.mark.parametrize("geometry", [{}, {"l2": 1e-6}, {"l1": 0.1}, {"p": 1.5}, {"p": 1.7}])
def test_divergence_shows_in_the_weights(average, geometry):
    x, y, _ = problem(2)
    rows, order = Rows.from_csr(csr_matrix(1e3 * x), y), Order(12, "iid", 2)
    solver = MirrorDescent(rows, SQUARES, order, [Power(10, 0)], average=average, **geometry)
    solver.run(1000)
    assert not np.isfinite(solver.weights()).all()
