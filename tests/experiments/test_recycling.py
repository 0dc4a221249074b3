import numpy as np
import pytest
import textbook
from scipy.sparse import csr_matrix

from repass.data.dataset import mean_square_norm
from repass.data.libsvm import read_libsvm
from repass.data.prepare import prepare
from repass.data.split import split
from repass.experiments.inputs import rows_of
from repass.experiments.recycling import sweep_once
from repass.plans.seeds import seed_for
from repass.settings.model import Settings
from repass.settings.overlays import DEFAULTS, layered
from repass.solvers.finding import built_in, load_solver
from repass.solvers.losses import SmoothedHinge
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order

DEFAULT = layered(*DEFAULTS)
FILES = {
    "a9a": ["a9a", "a9a.t"],
    "covtype": ["covtype.libsvm.binary.scale.bz2"],
    "w8a": ["w8a", "w8a.t"],
}
# Test error at T = 4000 from 500 repeats of a separate, dense implementation: for each solver,
# sampling, c, λ/R and η·R, the mean and its standard error on each of FILES, in units of 1e-4.
KNOWN = {
    ("pegasos", "iid", 1, 1e-3, None): [(1682, 5), (3155, 13), (263, 1)],
    ("sdca", "iid", 0.5, 1e-3, None): [(1622, 3), (2984, 8), (269, 1)],
    ("sdca", "permutation", 0.9, 1e-3, None): [(1570, 1), (2827, 4), (256, 1)],
    ("sdca", "permutation", 1, 1e-3, None): [(1645, 4), (3072, 13), (256, 1)],
    ("sag", "iid", 0.25, 1e-4, 0.25): [(1642, 2), (2921, 6), (293, 1)],
    ("svrg", "permutation", 0.4, 1e-4, 0.25): [(1588, 1), (2960, 4), (273, 1)],
}


def sweep(solver, pool, test, seed, lambdas, steps, square_norm=1, tail=False, **cells):
    changes = {**cells, "grids": {solver: {"lambdas": lambdas, "steps": steps}}}
    plan = Settings.model_validate(layered(DEFAULT, {"wang2016": changes})).sweep(solver)
    return sweep_once(pool, test, square_norm, plan.model_copy(update={"tail": tail}), seed)


@pytest.fixture
def problem():
    """120 training rows and 200 test rows, with features that only some of either have."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(320, 60)) * (rng.random((320, 60)) < np.geomspace(0.9, 0.002, 60))
    y = np.where(x @ rng.normal(size=60) + rng.normal(size=320) > 0, 1.0, -1.0)
    pool, test = (Rows.from_csr(csr_matrix(x[part]), y[part]) for part in np.s_[:120, 120:])
    return x, y, pool, test


@pytest.mark.parametrize("solver", ["pegasos", "sdca", "sag", "svrg"])
def test_every_cell_is_the_textbook_model_on_its_own_sample(solver, problem):
    x, y, pool, test = problem
    grid = list(np.geomspace(1e-3, 1, 7)), list(np.geomspace(0.1, 0.01, 5))  # two sets of lanes
    cells = {"samplings": ["iid", "permutation"], "budgets": [80, 160], "c": [0.25, 0.5, 1]}
    measured = sweep(solver, pool, test, 7, *grid, **cells)
    error, lambdas, steps = measured.error[0], measured.lambdas, measured.steps

    assert np.isnan(error[:, 1, 2]).all()  # 160 rows do not fit, and are not capped at 120
    for i, j, k in np.argwhere(~np.isnan(error[..., 0])):
        sampling, budget = cells["samplings"][i], cells["budgets"][j]
        m = round(cells["c"][k] * budget)
        order = Order(m, sampling, seed_for(7, m, sampling)).between(0, budget)
        for model in (0, 20, 34):
            train = getattr(textbook, solver)
            w = train(y[:m, None] * x[:m], order, lambdas[model], steps[model])
            expected = textbook.error_rates(x[120:], y[120:], w)
            assert error[i, j, k, model] == pytest.approx(expected)


@pytest.mark.parametrize("solver", ["pegasos", "sdca", "sag", "svrg", "saga"])
def test_the_tail_is_that_of_a_run_for_its_budget_alone_and_moves_no_last_error(solver, problem):
    x, y, pool, test = problem
    # 30 rows serve budgets that double, and 60 rows budgets that do not.
    cells = {"samplings": ["iid", "growing"], "budgets": [60, 80, 120], "c": [0.25, 0.5, 0.75, 1]}
    both = sweep(solver, pool, test, 7, [0.01], [0.05], tail=True, **cells)
    assert np.array_equal(both.error, sweep(solver, pool, test, 7, [0.01], [0.05], **cells).error)
    assert not np.array_equal(both.error, both.tail_error)
    for i, j, k in np.ndindex(both.error.shape[1:4]):
        m, sampling = both.sizes[j, k], cells["samplings"][i]
        order = Order(m, sampling, seed_for(7, int(m), sampling))
        alone = load_solver(built_in()[solver])(pool.head(m), SmoothedHinge(), order, 0.01, 0.05)
        expected = textbook.error_rates(x[120:], y[120:], alone.run_with_tail(cells["budgets"][j]))
        assert both.tail_error[0, i, j, k] == pytest.approx(expected)


def test_a_model_that_overflows_is_not_scored(problem):
    cells = {"samplings": ["iid"], "budgets": [400], "c": [0.25]}
    error = sweep("sag", *problem[2:], 0, [1], [0.01, 1e6], **cells).error.ravel()
    assert error[0] < 0.5 and error[1] == np.inf


@pytest.mark.parametrize("name", FILES)
def test_mean_errors_match_a_separate_implementation(name, mirror):
    files = [mirror / file for file in FILES[name]]
    data = prepare(*read_libsvm(*files), name=name, scale=False, intercept=False)
    rows = rows_of(data)
    errors = {case: [] for case in KNOWN}
    r = mean_square_norm(rows.values, rows.size)
    for repeat in range(100):
        pool, test = split(rows.size, 0.3, repeat)
        pool, test = rows.take(pool[:4000]), rows.take(test)
        for case, found in errors.items():
            solver, sampling, c, lam, step = case
            grid = [lam], [step] if step else [], r
            cell = {"samplings": [sampling], "budgets": [4000], "c": [c]}
            found.append(1e4 * sweep(solver, pool, test, repeat, *grid, **cell).error.item())

    for case, found in errors.items():
        mean, stderr = KNOWN[case][list(FILES).index(name)]
        combined = np.hypot(stderr, np.std(found, ddof=1) / np.sqrt(len(found)))
        assert abs(np.mean(found) - mean) < 4 * combined, case
