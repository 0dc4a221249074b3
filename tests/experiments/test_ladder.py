"""What the study of worth measures, against scikit-learn and plain NumPy."""

import numpy as np
import pytest
from scipy.sparse import csr_matrix, random_array
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

import repass
from repass.data.prepare import prepare
from repass.estimators.network import Network
from repass.experiments.inputs import matrix_of
from repass.experiments.ladder import measure_ladder, spectra_of
from repass.experiments.learners import measure_learner
from repass.experiments.reuse import repeats_of
from repass.plans.reuse import OPTIMUM, SECOND_ORDER, SGD, WHITENED_OPTIMUM, WHITENED_SGD
from repass.plans.seeds import seed_for
from repass.solvers.sampling import Order

SETTINGS = repass.load_settings("full", {"reuse": {"rows": [50], "passes": [1, 4]}})
PLAN = SETTINGS.reusing("any")["built-in.ladder"]


def first_repeat(X, y):
    data = prepare(csr_matrix(X), y, name="made up", scale=False, intercept=False)
    return next(repeats_of(data, PLAN, 0, [0]), None)


def table(rows=400, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 3)) * [1, 0.1, 5] + 1
    return X, rng.random(rows) < expit((X - 1) @ [1, 10, 0.2])


def test_rows_that_have_an_intercept_get_no_second_one():
    X, y = table()
    assert first_repeat(X, y).pool.features == 4
    assert first_repeat(np.c_[X, np.ones(len(y))], y).pool.features == 4


@pytest.fixture(scope="module")
def measured():
    repeat = first_repeat(*table())
    return repeat, measure_ladder(repeat, PLAN.ladder)


def scores_of(repeat, w):
    scores, y = matrix_of(repeat.test) @ w, repeat.test.y
    return [log_loss(y, expit(scores)), np.mean(np.sign(scores) != y)]


def test_the_target_is_scikit_learns_optimum_of_the_pools_first_rows(measured):
    repeat, runs = measured
    own, head = runs[OPTIMUM, "last"], repeat.pool.head(50)
    for at in (0, 10, 15):
        peer = LogisticRegression(C=1 / (50 * own.lambdas[at]), solver="newton-cholesky", tol=1e-10)
        w = peer.set_params(fit_intercept=False).fit(matrix_of(head), head.y).coef_[0]
        assert own.scores[0, 0, at] == pytest.approx(scores_of(repeat, w), rel=1e-3)


def test_sgds_two_rungs_are_the_textbooks(measured):
    repeat, runs = measured
    last, tail, at = runs[SGD, "last"], runs[SGD, "tail"], 38
    cell = list(zip(last.rows, last.passes, strict=True)).index((50, 4))
    z = matrix_of(repeat.pool).toarray() * repeat.pool.y[:, None]
    iterates = [np.zeros(4)]
    for i in Order(50, "permutation", seed_for(repeat.seed, 50)).between(0, 200):
        w = iterates[-1]
        iterates.append(w + last.steps[at] * (expit(-w @ z[i]) * z[i] - last.lambdas[at] * w))
    for own, w in (last, iterates[-1]), (tail, np.mean(iterates[101:], axis=0)):
        assert own.scores[0, cell, at] == pytest.approx(scores_of(repeat, w), rel=1e-5)


def test_whitening_leaves_nothing_of_the_columns_scales(measured):
    X, y = table()
    _, runs = measured
    others = measure_ladder(first_repeat(X * [100, 1, 0.01], y), PLAN.ladder)
    changed = {
        name
        for (name, output), own in runs.items()
        if not np.allclose(own.scores[..., :6, 0], others[name, output].scores[..., :6, 0], 1e-3)
    }
    assert changed == {SGD, SECOND_ORDER, OPTIMUM} and (WHITENED_SGD, "tail") in runs


def test_the_spectrum_is_that_of_the_hessian_at_the_pools_optimum(measured):
    repeat, _ = measured
    x = matrix_of(repeat.pool).toarray()
    peer = LogisticRegression(C=1e9, fit_intercept=False, solver="newton-cholesky", tol=1e-10)
    w = peer.fit(x, repeat.pool.y).coef_[0]
    hessian = (x.T * expit(x @ w) * expit(-x @ w)) @ x / len(x)
    spectra = spectra_of(repeat)
    assert spectra[OPTIMUM].eigenvalues == pytest.approx(np.linalg.eigvalsh(hessian), rel=0.01)
    for eigenvalues, optimum in spectra[OPTIMUM], spectra[WHITENED_OPTIMUM]:
        assert eigenvalues @ optimum**2 == pytest.approx(w @ hessian @ w, rel=0.01)


@pytest.mark.parametrize(("distinct", "used"), [(400, 400), (100, 300)])
def test_repeated_rows_go_unless_too_few_would_be_left(distinct, used):
    X, y = table(distinct)
    repeat = first_repeat(np.tile(X, (3, 1)), np.tile(y, 3))
    assert repeat.pool.size + repeat.test.size == used
    assert (matrix_of(repeat.pool).toarray()[:, -1] == 1).all()


def test_too_few_rows_give_no_repeats():
    assert first_repeat(*table(280)) is None


def test_many_features_get_sgd_and_the_network_but_nothing_that_costs_their_square():
    X = random_array((400, 5000), density=0.002, rng=0)
    repeat = first_repeat(X, np.arange(400) % 2)
    assert set(measure_ladder(repeat, PLAN.ladder)) == {(SGD, "last"), (SGD, "tail")}
    assert spectra_of(repeat) == {}
    (own,) = measure_learner(repeat, "net", SETTINGS.learners["network"].plan).values()
    assert np.isfinite(own.scores).all() and own.settings[0] == '{"step": 0.00025}'


def test_the_network_takes_adams_steps_and_averages_the_second_half():
    X, y = table(64)
    rng = np.random.default_rng(7)
    w = rng.normal(size=(4, 64)) / ([[np.sqrt(np.square(X).sum(axis=1).mean())]] * 3 + [[64]])
    mean, square, iterates = 0, 0, []
    for t, batch in enumerate(Order(64, "permutation", 7).between(0, 192).reshape(6, 32), 1):
        hidden = np.maximum(X[batch] @ w[:3], 0)
        slopes = (expit(hidden @ w[3]) - y[batch]) / 32
        backward = np.outer(slopes, w[3]) * (hidden > 0)
        gradient = np.vstack([X[batch].T @ backward, slopes @ hidden])
        mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
        step = 0.05 * np.sqrt(1 - 0.999**t) / (1 - 0.9**t)
        iterates.append(w := w - step * mean / (np.sqrt(square) + 1e-8))
    w = np.mean(iterates[3:], axis=0)
    model = Network(passes=3, step=0.05, random_state=7).fit(csr_matrix(X), y)
    expected = expit(np.maximum(X @ w[:3], 0) @ w[3])
    assert model.predict_proba(csr_matrix(X))[:, 1] == pytest.approx(expected)
