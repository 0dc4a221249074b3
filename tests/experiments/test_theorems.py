"""The theorems' experiments, at config.yaml's settings but with short runs."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest
import yaml
from scipy.integrate import quad
from scipy.optimize import minimize
from sklearn.linear_model import QuantileRegressor
from textbook_descent import iterates, output

from repass.analysis.theorems import summarise_geometry, summarise_theorem
from repass.data.problems import cube_elastic_net, cube_regression, sparse_regression
from repass.errors import InputError
from repass.experiments import theorems
from repass.experiments.measurements import MirrorMaps
from repass.experiments.theorems import geometry, self_bounding, stopping_time, strongly_convex
from repass.plans.lei2018 import plan_of
from repass.plans.seeds import seed_for
from repass.solvers.losses import PowerDistance
from repass.solvers.sampling import Order
from repass.solvers.schedules import Logarithmic, Power

CONFIG = yaml.safe_load((Path(__file__).parents[2] / "config.yaml").read_text())
ABSOLUTE, SQUARES = PowerDistance(1.0), PowerDistance(2.0)
SEED, REPEAT, T = 5, 3, 200
K = np.arange(1.0, T + 1)
SHAPES = {
    "θ = 0.51": K**-0.51,
    "θ = 0.75": K**-0.75,
    "β = 1.1": (K * np.log(np.e * K) ** 1.1) ** -0.5,
}
SHORT = {"budget": T, "thetas": [0.51, 0.75], "betas": [1.1]}


def settings(name, **changes):
    own = CONFIG["theorems"][name] | changes
    return {key: value for key, value in own.items() if key in CONFIG["theorems"][name]}


def curves(name, own):
    return list(getattr(theorems, name)(plan_of(name, own), SEED, [REPEAT]))


def order(name, size):
    return Order(size, "iid", seed_for(SEED, name, REPEAT)).between(0, T)


def cube_constant(p, features=6):
    """A = 4‖x‖_q² for a corner of the cube with ‖x‖₂ = 1."""
    return 4 * features ** (2 * (p - 1) / p - 1)


def elastic_net(x, y, w, p, l1, l2):
    return np.mean((x @ w - y) ** 2) + l1 * abs(w).sum() + l2 / 2 * np.linalg.norm(w, p) ** 2


@pytest.mark.parametrize("name", ["theorem3", "theorem4"])
def test_linear_programming_finds_the_stated_optimum_of_the_absolute_error(name):
    own = settings(name)
    exact = QuantileRegressor(alpha=0, fit_intercept=False)
    exact.fit(*cube_regression(own["optimum"], own["noise"]))
    np.testing.assert_allclose(exact.coef_, own["optimum"], atol=1e-9)


@pytest.mark.parametrize("p", settings("theorem8")["ps"])
def test_a_general_minimiser_finds_the_stated_optimum_of_the_elastic_net(p):
    own = settings("theorem8")
    x, y = cube_elastic_net(own["optimum"], own["noise"], p, own["l1"], own["l2"])

    def objective(parts):  # of w's positive and negative parts, which makes ‖w‖₁ smooth
        return elastic_net(x, y, parts[:6] - parts[6:], p, 0, own["l2"]) + own["l1"] * parts.sum()

    start, options = np.linspace(0, 0.3, 12), {"ftol": 1e-16, "maxiter": 1000}
    best = minimize(objective, start, method="SLSQP", bounds=[(0, None)] * 12, options=options)
    np.testing.assert_allclose(best.x[:6] - best.x[6:], own["optimum"], atol=1e-5)


def test_the_sparse_problems_excess_risk_is_the_square_distance():
    x, y = sparse_regression([0.5, -0.5], 5, 200_000, 0.5, seed=0)
    best, w = np.array([0.5, -0.5, 0, 0, 0]), np.array([0.1, 0.2, -0.3, 0.0, 0.4])
    excess = np.mean((x @ w - y) ** 2) - np.mean((x @ best - y) ** 2)
    assert excess == pytest.approx(np.square(w - best).sum(), rel=0.01)


@pytest.mark.parametrize("p", [2, 1.5, 1.0001])
def test_the_constant_of_assumption_1(p):
    x, y = cube_regression(np.zeros(6), 1)
    assert self_bounding(x, y, p) == pytest.approx(cube_constant(p))
    assert self_bounding(x, y, p, l2=3) == 12


@pytest.mark.parametrize("name", ["theorem3", "theorem4", "theorem8", "theorem10"])
def test_the_full_run_has_enough_runs(name):
    assert CONFIG["theorems"][name]["repeats"] >= 500


@pytest.mark.parametrize(("p", "sigma_f"), [(2, 1 / 3), (1.5, 0)])
def test_the_full_run_of_theorem_8_outlasts_its_offset(p, sigma_f):
    own = settings("theorem8")
    schedule = strongly_convex(plan_of("theorem8", own), cube_constant(p), p)
    assert schedule.sigma_f == sigma_f
    assert schedule(np.ones(1)) <= (p - 1) / (2 * cube_constant(p))
    assert own["budget"] >= 100 * schedule.t0
    assert own["fit_from"] >= 10 * schedule.t0


def test_corollary_11s_stopping_times():
    schedules = [Power(1, 0.6), Power(1, 0.75), Logarithmic(1, 1.1)]
    assert [stopping_time(schedule, 16) for schedule in schedules] == [32, 256, 16]
    assert stopping_time(schedules[0], 17) == 35  # 34.5, rounded up


def test_theorem_3_measures_the_textbooks_largest_norm():
    own = settings("theorem3", **SHORT)
    x, y = cube_regression(own["optimum"], own["noise"])
    for shape, curve in zip(SHAPES.values(), curves("theorem3", own), strict=True):
        norms = np.square(iterates(x, y, ABSOLUTE, order("theorem3", len(y)), shape / 8)).sum(1)
        np.testing.assert_allclose(curve.runs[0], np.maximum.accumulate(norms)[curve.x], 1e-9)


def test_theorem_4_measures_the_textbooks_excess():
    own = settings("theorem4", **SHORT)
    x, y = cube_regression(own["optimum"], own["noise"])
    cases = product(own["ps"], SHAPES.values())
    for (p, shape), curve in zip(cases, curves("theorem4", own), strict=True):
        steps = (p - 1) / (2 * cube_constant(p)) * shape
        path = iterates(x, y, ABSOLUTE, order("theorem4", len(y)), steps, p)
        averages = [output(path[: t + 1], steps[:t], "step", 0) for t in curve.x]
        expected = [abs(x @ w - y).mean() - 2 / 3 * own["noise"] for w in averages]
        np.testing.assert_allclose(curve.runs[0], expected, 1e-9)


@pytest.mark.parametrize("p", [2, 1.5])
def test_theorem_8_measures_the_textbooks_distance_and_excess(p):
    own = settings("theorem8", budget=T, ps=[p])
    distance, excess = curves("theorem8", own)
    best = np.array(own["optimum"])
    geometry = p, own["l1"], own["l2"]
    x, y = cube_elastic_net(best, own["noise"], *geometry)
    sigma_f = np.linalg.eigvalsh(2 * x.T @ x / len(y)).min() if p == 2 else 0
    sigma = sigma_f + own["l2"]
    t0 = np.ceil(16 * cube_constant(p) * np.log(100 * T) / (sigma * (p - 1)))
    steps = 2 / (sigma * K + 2 * sigma_f + sigma * t0)
    path = iterates(x, y, SQUARES, order("theorem8", len(y)), steps, *geometry)
    times = distance.x - int(t0)
    averages = [output(path[: t + 1], steps[:t], "linear", t0) for t in times]
    *values, least = (elastic_net(x, y, w, *geometry) for w in [*averages, best])
    distances = np.linalg.norm(path[times] - best, p, axis=1) ** 2
    assert (times[0], times[-1]) == (1, T)
    np.testing.assert_allclose(distance.runs[0], distances, 1e-9)
    np.testing.assert_allclose(excess.runs[0], np.array(values) - least, 1e-9)


def test_theorem_10_measures_the_textbooks_risk_by_quadrature():
    own = settings("theorem10", **SHORT, rows=10, passes=T // 10, sizes=[4, 9])
    measured = curves("theorem10", own)

    def function(centres, heights):
        return lambda at: np.exp(-own["gamma"] * np.subtract.outer(at, centres) ** 2) @ heights

    target = function(own["centres"], own["heights"])

    def risk(size, shape, t):
        random = np.random.default_rng(seed_for(SEED, "theorem10", "sample", size, REPEAT))
        x = random.uniform(-1, 1, size)
        y = target(x) + random.uniform(-own["noise"], own["noise"], size)
        seen = Order(size, "iid", seed_for(SEED, "theorem10", "order", size, REPEAT)).between(0, t)
        alpha, total = np.zeros((2, size))
        for i, step in zip(seen, shape[:t] / 8, strict=True):
            total += step * alpha
            alpha[i] -= step * 2 * (function(x, alpha)(x[i]) - y[i])
        model = function(x, total / (shape[:t] / 8).sum())
        return quad(lambda at: (model(at) - target(at)) ** 2 / 2, -1, 1)[0]

    stops = [(5, 10), (16, 81), (4, 9)]  # n^(1/(2 − 2θ)) rounded up, and n
    for index, (shape, (early, late)) in enumerate(zip(SHAPES.values(), stops, strict=True)):
        by_passes = [risk(10, shape, round(10 * passes)) for passes in measured[index].x]
        by_size = [risk(4, shape, early), risk(9, shape, late)]
        np.testing.assert_allclose(measured[index].runs[0], by_passes, 1e-3)
        np.testing.assert_allclose(measured[3 + index].runs[0], by_size, 1e-3)


@pytest.mark.filterwarnings("error")
def test_geometry_measures_the_textbooks_risk_and_marks_divergence():
    own = settings("geometry", features=[300], budget=T, l1s=[0.05], largest_step=2, halvings=10)
    measured = geometry(plan_of("geometry", own), SEED, [REPEAT])._asdict()
    best = np.pad(own["optimum"], (0, 296))
    steps = np.full(T, 2.0**-9)
    for role in ("tuning", "shown"):
        stream = seed_for(SEED, "geometry", role, 300, REPEAT)
        x, y = sparse_regression(own["optimum"], 300, T, own["noise"], stream)
        for p, risks in zip(own["ps"], measured[role][0, 0], strict=True):
            paths = [iterates(x, y, SQUARES, range(T), steps, p, l1) for l1 in (0, 0.05)]
            expected = [np.square(output(path, steps, "suffix", 0) - best).sum() for path in paths]
            np.testing.assert_allclose(risks[:, -1, -1], expected, 1e-9)
        assert measured[role][0, 0, 0, 0, 0, -1] == np.inf


def test_geometry_is_tuned_on_other_runs_than_it_shows():
    tuning = np.ones((2, 1, 1, 4, 3, 2))  # repeat, features, p, l1, step, checkpoint
    tuning[..., 0, 2, -1], tuning[..., 2, 1, -1], tuning[..., 3, 0, 0] = 0.5, 0.4, 0.0
    tuning[:, 0, 0, 1, 0, -1] = 0.0, np.inf  # the best in one run, but diverged in the other
    shown = np.broadcast_to(np.arange(24.0).reshape(4, 3, 2), tuning.shape)
    axes = [9], [2], [0, 0.1, 0.2, 0.4], [4.0, 2.0, 1.0], [8, 16]
    frame = summarise_geometry(MirrorMaps(*map(np.array, axes), tuning, shown)).query("t == 16")
    assert frame[["l1", "step", "risk", "l1_edge", "step_edge"]].to_numpy().tolist() == [
        [0.0, 1.0, 5.0, "", "low"],
        [0.2, 2.0, 15.0, "", ""],
    ]


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [
        ("theorem3", {"noise": 1}, r"need \|y\| ≤ 1"),
        ("theorem10", {"heights": [0.9, 0.2]}, r"need \|y\| ≤ 1"),
    ],
)
def test_a_problem_outside_the_conditions_is_refused(name, change, cause):
    with pytest.raises(InputError, match=cause):
        curves(name, settings(name, **change))


def test_the_bounds_have_the_papers_form():
    def check(name, expected, **changes):
        own = settings(name, **SHORT, ps=[2], checkpoints_per_doubling=1, **changes)
        bounds = [curve.bound for curve in curves(name, own)]
        np.testing.assert_allclose(np.hstack(bounds), np.hstack(expected))

    def sums(t):
        return [shape.cumsum()[t - 1] / 8 for shape in SHAPES.values()]

    t, sizes = np.array([1, 2, 4, 8, 16, 32, 64, 128, T]), np.array([4, 9])
    t0 = np.ceil(16 * 4 * np.log(100 * T) / (1 / 3 + 0.5))
    check("theorem3", [np.log(100 * t)] * 3)
    check("theorem4", [np.log(200 * t) ** 1.5 / total for total in sums(t)])
    check("theorem8", [1 / (t + 1 + t0 + 1), 1 / t])
    t = np.array([10, 20, 40, 80, 160, T])
    check(
        "theorem10",
        [np.log(800 * t) ** 1.5 / np.minimum(total, np.sqrt(10)) for total in sums(t)]
        + [np.log(100 * sizes) ** power / np.sqrt(sizes) for power in (1.5, 1.5, 2.05)],
        rows=10,
        passes=T // 10,
        sizes=[4, 9],
    )


def growing(power, count):
    """Runs of Theorem 3 that grow as t^power from t = 1024 on, after a steep transient."""
    own = settings("theorem3", thetas=[0.25, 0.75], betas=[], budget=2**15, fit_from=1024)
    for curve in curves("theorem3", own):
        noise = np.random.default_rng(0).uniform(0.9, 1, (count, len(curve.x)))
        yield curve._replace(runs=curve.x**power * np.minimum(curve.x / 1024, 1) * noise)


def test_the_summary_has_the_quantiles_and_a_bound_that_starts_on_the_highest():
    frame = summarise_theorem(growing(0.0, 4000)).query("x >= 1024").set_index("case")
    covered = frame.loc["θ = 0.75"]
    np.testing.assert_allclose(frame[["median", "q90", "q99"]].mean(), [0.95, 0.99, 0.999], 1e-3)
    expected = covered["q99"].iloc[0] * np.log(100 * covered["x"]) / np.log(102400)
    np.testing.assert_allclose(covered["bound"], expected)
    assert frame.loc["θ = 0.25", "bound"].isna().all()
