"""The theorems' experiments, at config.yaml's settings but with short runs."""

from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import yaml
from scipy.integrate import quad
from scipy.optimize import minimize
from sklearn.linear_model import QuantileRegressor
from textbook_descent import iterates, output

from repass.analysis import bounds
from repass.analysis.theorems import summarise
from repass.data.problems import cube_elastic_net, cube_regression, sparse_regression
from repass.errors import InputError
from repass.experiments import geometry, theorem3, theorem4, theorem8, theorem10
from repass.experiments.conditions import decaying, self_bounding, stopping_time, strongly_convex
from repass.plans.seeds import seed_for
from repass.plans.theorems import plan_of
from repass.solvers.losses import PowerDistance
from repass.solvers.sampling import Order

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
    schedule = strongly_convex(cube_constant(p), p, own["l2"], sigma_f, own["budget"])
    assert schedule(np.ones(1)) <= (p - 1) / (2 * cube_constant(p))
    assert own["budget"] >= 100 * schedule.t0
    assert own["fit_from"] >= 10 * schedule.t0


def test_corollary_11s_stopping_times():
    schedules = decaying(1, [0.6, 0.75], [1.1])
    assert [stopping_time(schedule, 16) for schedule in schedules] == [32, 256, 16]
    assert stopping_time(schedules[0], 17) == 35  # 34.5, rounded up


def test_theorem_3_measures_the_textbooks_largest_norm():
    own = settings("theorem3", **SHORT)
    measured = theorem3.measure(plan_of("theorem3", own), SEED, REPEAT)
    x, y = cube_regression(own["optimum"], own["noise"])
    for shape, peak in zip(SHAPES.values(), measured["peak"], strict=True):
        norms = np.square(iterates(x, y, ABSOLUTE, order("theorem3", len(y)), shape / 8)).sum(1)
        np.testing.assert_allclose(peak, np.maximum.accumulate(norms)[measured["t"]], 1e-9)


def test_theorem_4_measures_the_textbooks_excess():
    own = settings("theorem4", **SHORT)
    measured = theorem4.measure(plan_of("theorem4", own), SEED, REPEAT)
    x, y = cube_regression(own["optimum"], own["noise"])
    for p, curves in zip(own["ps"], measured["excess"], strict=True):
        for shape, excess in zip(SHAPES.values(), curves, strict=True):
            steps = (p - 1) / (2 * cube_constant(p)) * shape
            path = iterates(x, y, ABSOLUTE, order("theorem4", len(y)), steps, p)
            averages = [output(path[: t + 1], steps[:t], "step", 0) for t in measured["t"]]
            expected = [abs(x @ w - y).mean() - 2 / 3 * own["noise"] for w in averages]
            np.testing.assert_allclose(excess, expected, 1e-9)


@pytest.mark.parametrize("p", [2, 1.5])
def test_theorem_8_measures_the_textbooks_distance_and_excess(p):
    own = settings("theorem8", budget=T, ps=[p])
    measured = theorem8.measure(plan_of("theorem8", own), SEED, REPEAT)
    best = np.array(own["optimum"])
    geometry = p, own["l1"], own["l2"]
    x, y = cube_elastic_net(best, own["noise"], *geometry)
    sigma_f = np.linalg.eigvalsh(2 * x.T @ x / len(y)).min() if p == 2 else 0
    sigma = sigma_f + own["l2"]
    t0 = np.ceil(16 * cube_constant(p) * np.log(100 * T) / (sigma * (p - 1)))
    steps = 2 / (sigma * K + 2 * sigma_f + sigma * t0)
    path = iterates(x, y, SQUARES, order("theorem8", len(y)), steps, *geometry)
    averages = [output(path[: t + 1], steps[:t], "linear", t0) for t in measured["t"]]
    *values, least = (elastic_net(x, y, w, *geometry) for w in [*averages, best])
    distances = np.linalg.norm(path[measured["t"]] - best, p, axis=1) ** 2
    assert measured["t0"] == t0
    np.testing.assert_allclose(measured["distance"][0], distances, 1e-9)
    np.testing.assert_allclose(measured["excess"][0], np.array(values) - least, 1e-9)


def test_theorem_10_measures_the_textbooks_risk_by_quadrature():
    own = settings("theorem10", **SHORT, rows=10, passes=T // 10, sizes=[4, 9])
    measured = theorem10.measure(plan_of("theorem10", own), SEED, REPEAT)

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
        by_passes = [risk(10, shape, t) for t in measured["t"]]
        by_size = [risk(4, shape, early), risk(9, shape, late)]
        np.testing.assert_allclose(measured["by_passes"][index], by_passes, 1e-3)
        np.testing.assert_allclose(measured["by_size"][index], by_size, 1e-3)


@pytest.mark.filterwarnings("error")
def test_geometry_measures_the_textbooks_risk_and_marks_divergence():
    own = settings("geometry", features=[300], budget=T, l1s=[0.05], largest_step=2, halvings=10)
    measured = geometry.measure(plan_of("geometry", own), SEED, REPEAT)
    best = np.pad(own["optimum"], (0, 296))
    steps = np.full(T, 2.0**-9)
    for role in ("tuning", "shown"):
        stream = seed_for(SEED, "geometry", role, 300, REPEAT)
        x, y = sparse_regression(own["optimum"], 300, T, own["noise"], stream)
        for p, risks in zip(own["ps"], measured[role][0], strict=True):
            paths = [iterates(x, y, SQUARES, range(T), steps, p, l1) for l1 in (0, 0.05)]
            expected = [np.square(output(path, steps, "suffix", 0) - best).sum() for path in paths]
            np.testing.assert_allclose(risks[:, -1, -1], expected, 1e-9)
        assert measured[role][0, 0, 0, 0, -1] == np.inf


def test_geometry_is_tuned_on_other_runs_than_it_shows():
    tuning = np.ones((2, 1, 1, 4, 3, 2))  # repeat, features, p, l1, step, checkpoint
    tuning[..., 0, 2, -1], tuning[..., 2, 1, -1], tuning[..., 3, 0, 0] = 0.5, 0.4, 0.0
    tuning[:, 0, 0, 1, 0, -1] = 0.0, np.inf  # the best in one run, but diverged in the other
    shown = np.broadcast_to(np.arange(24.0).reshape(4, 3, 2), tuning.shape)
    axes = {"t": [[8, 16]], "steps": [[4.0, 2.0, 1.0]], "l1s": [[0, 0.1, 0.2, 0.4]]}
    measured = {name: np.array(values) for name, values in axes.items()}
    measured |= {"tuning": tuning, "shown": shown}
    frame = summarise("geometry", measured, SimpleNamespace(features=[9], ps=[2])).query("t == 16")
    assert frame[["l1", "step", "risk", "l1_edge", "step_edge"]].to_numpy().tolist() == [
        [0.0, 1.0, 5.0, "", "low"],
        [0.2, 2.0, 15.0, "", ""],
    ]


@pytest.mark.parametrize(
    ("experiment", "change", "cause"),
    [
        (theorem3, {"noise": 1}, r"need \|y\| ≤ 1"),
        (theorem10, {"heights": [0.9, 0.2]}, r"need \|y\| ≤ 1"),
    ],
)
def test_a_problem_outside_the_conditions_is_refused(experiment, change, cause):
    with pytest.raises(InputError, match=cause):
        name = experiment.__name__.split(".")[-1]
        experiment.measure(plan_of(name, settings(name, **change)), SEED, REPEAT)


def test_the_bounds_have_the_papers_form():
    t, sizes, runs = np.array([10, 50, T]), np.array([4, 9]), np.ones((1, 3, 3))
    own = SHORT | {"optimum": [1], "ps": [2], "fit_from": 1, "rows": 10, "sizes": sizes}
    own = SimpleNamespace(**own, fit_from_passes=1, fit_from_size=1, step_share=1)
    common = {"t": t[None], "step": np.array([0.2])}
    sums = [0.2 * shape.cumsum()[t - 1] for shape in SHAPES.values()]

    def check(curves, expected):
        np.testing.assert_allclose(np.hstack([c.bound for c in curves]), np.hstack(expected))

    check(bounds.theorem3(common | {"peak": runs}, own), [np.log(100 * t)] * 3)
    check(
        bounds.theorem4({"t": t[None], "step": np.array([[0.2]]), "excess": runs[None]}, own),
        [np.log(200 * t) ** 1.5 / total for total in sums],
    )
    check(
        bounds.theorem8(common | {"t0": [[7]], "distance": runs, "excess": runs}, own),
        [1 / (t + 1 + 7 + 1), 1 / t],
    )
    check(
        bounds.theorem10(common | {"by_passes": runs, "by_size": runs[..., :2]}, own),
        [np.log(800 * t) ** 1.5 / np.minimum(total, np.sqrt(10)) for total in sums]
        + [np.log(100 * sizes) ** power / np.sqrt(sizes) for power in (1.5, 1.5, 2.05)],
    )


def growing(power, count):
    """Runs of Theorem 3 that grow as t^power from t = 1024 on, after a steep transient."""
    t = 2 ** np.arange(5, 16)
    curve = t**power * np.minimum(t / 1024, 1)
    noise = np.random.default_rng(0).uniform(0.9, 1, (count, 2, len(t)))
    measured = {"t": t[None], "step": np.array([0.1]), "peak": curve * noise}
    own = settings("theorem3", thetas=[0.25, 0.75], betas=[], fit_from=1024)
    return measured, plan_of("theorem3", own)


def test_the_summary_has_the_quantiles_and_a_bound_that_starts_on_the_highest():
    frame = summarise("theorem3", *growing(0.0, 4000)).query("x >= 1024").set_index("case")
    covered = frame.loc["θ = 0.75"]
    np.testing.assert_allclose(frame[["median", "q90", "q99"]].mean(), [0.95, 0.99, 0.999], 1e-3)
    expected = covered["q99"].iloc[0] * np.log(100 * covered["x"]) / np.log(102400)
    np.testing.assert_allclose(covered["bound"], expected)
    assert frame.loc["θ = 0.25", "bound"].isna().all()
