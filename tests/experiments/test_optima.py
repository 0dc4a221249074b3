import numpy as np
import pytest
import textbook
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

import repass
from repass.analysis.decomposition import PARTS, cells_to_split, error_parts, lambdas_for
from repass.data.prepare import prepare
from repass.data.split import splits_of
from repass.experiments.optima import measure_optima

rng = np.random.default_rng(0)
X = rng.normal(size=(1000, 8)) * np.geomspace(1, 0.05, 8)
Y = np.where(X @ np.arange(8) + rng.normal(size=1000) > 0, 1.0, -1.0)
DATA = prepare(csr_matrix(X), Y, name="", scale=False, intercept=False)
SMALL = {"budgets": [200], "c": [0.25, 1], "grids": {"sdca": {"lambdas": [1e-3, 1e-2, 1]}}}
SETTINGS = repass.load_settings("demo", {"wang2016": SMALL})
SPLITS = list(splits_of(DATA, "wang2016", 0.3, SETTINGS.seed, range(2)))


def optimums_error(rows, strength, repeat):
    _, pool, test = SPLITS[repeat]
    z = (Y[:, None] * X)[pool[: rows or None]]
    found = minimize(
        lambda w: textbook.objective(z, w, strength),
        np.zeros(8),
        jac=lambda w: textbook.gradient(z, w, strength),
        tol=1e-12,
    )
    return textbook.error_rates(X[test], Y[test], found.x)


def test_the_parts_are_differences_between_the_true_optima():
    sweeps = {
        "sdca": repass.measure_sweep(DATA, SETTINGS.averaging("sdca"), SETTINGS.seed, range(4))
    }
    cells = cells_to_split(sweeps, 200)
    problems = lambdas_for(cells, sweeps)
    optima = measure_optima(DATA, problems, SPLITS, 10**8, "smoothed_hinge", "error")
    frame = error_parts("a", cells, optima)

    def error(rows, strength):
        return np.mean([optimums_error(rows, strength, repeat) for repeat in (0, 1)])

    sweep = sweeps["sdca"]
    floor = min(error(0, strength) for strength in sweep.lambdas)
    assert list(zip(frame.output, frame.rows, strict=True)) == [
        (output, rows) for output in ("last", "tail") for rows in (50, 200)
    ]
    for row in frame.to_dict("records"):
        errors = sweep.by_output()[row["output"]].error[:, 1, 0, int(row["c"])]
        tuned = errors.mean(axis=0, dtype=float).argmin()
        assert row["lambda"] == sweep.lambdas[tuned]
        chain = [
            errors[:2, tuned].mean(),
            *(error(m, row["lambda"]) for m in (row["rows"], 0)),
            floor,
        ]
        assert [row[part] for part in PARTS] == pytest.approx(-np.diff(chain), abs=1e-6)


def test_an_optimum_that_is_too_dear_to_certify_leaves_a_gap():
    optima = measure_optima(DATA, {100: [1e-9, 0.1]}, SPLITS[:1], 10**5, "hinge", "error")
    assert np.isnan(optima[100, 1e-9]).all() and np.isfinite(optima[100, 0.1]).all()


def test_with_few_features_and_a_smooth_loss_a_weak_penalty_costs_no_passes():
    optima = measure_optima(DATA, {400: [1e-9]}, SPLITS[:1], 1, "smoothed_hinge", "error")
    assert optima[400, 1e-9] == pytest.approx(optimums_error(400, 1e-9, 0))
