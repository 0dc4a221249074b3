"""Three kinds of single pass, the optimum that they try to reach, and the Hessian's spectrum."""

import numpy as np
from numpy.typing import NDArray

from repass.experiments.inputs import dense_rows, matrix_of
from repass.experiments.measurements import Reused, Reuses, Spectrum
from repass.experiments.reuse import FEW_FEATURES, Repeat, measure_solver, scored
from repass.plans import reuse
from repass.plans.reuse import OPTIMUM, SECOND_ORDER, SGD, WHITENED_OPTIMUM, WHITENED_SGD
from repass.plans.wang2016 import Grid
from repass.plans.worth import POOL_OVER_ROWS
from repass.solvers import constant_sgd
from repass.solvers.losses import Logistic
from repass.solvers.newton import hessian, optima
from repass.solvers.second_order import second_order_pass

WEAK = 1e-8  # times R: a penalty that only keeps w* finite
RANK_TOLERANCE = 1e-10  # of the largest variance: a direction with less is a rounding error


def measure_ladder(repeat: Repeat, plan: reuse.Ladder) -> Reuses:
    """With many features there is only SGD, since all else costs d² a row."""
    sgd = reuse.Reusing(solver=f"{constant_sgd.__name__}:ConstantSGD", grid=plan.sgd)
    runs = measure_solver(repeat, SGD, sgd)
    if repeat.pool.features <= FEW_FEATURES:
        sizes, white = np.unique(repeat.rows[repeat.passes > 1]), _whitened(repeat)
        runs[SECOND_ORDER, "last"] = _second_order(repeat, POOL_OVER_ROWS * sizes[-1], plan)
        runs[OPTIMUM, "last"] = _optima(repeat, sizes, plan)
        runs[WHITENED_OPTIMUM, "last"] = _optima(white, sizes, plan)
        runs[WHITENED_SGD, "tail"] = measure_solver(white, SGD, sgd)[SGD, "tail"]
    return runs


def spectra_of(repeat: Repeat) -> dict[str, Spectrum]:
    """By the optimum that each belongs to. No test row has a part in them."""
    if repeat.pool.features > FEW_FEATURES:
        return {}
    return {OPTIMUM: _spectrum(repeat), WHITENED_OPTIMUM: _spectrum(_whitened(repeat))}


def _second_order(repeat: Repeat, most: int, plan: reuse.Ladder) -> Reused:
    """Its `lambdas` are 1/prior, the penalty on the sum of the losses."""
    sizes = np.unique(repeat.rows[repeat.rows <= most])
    priors = np.array(plan.priors) / repeat.square_norm
    weights = np.stack([second_order_pass(repeat.pool, prior, sizes) for prior in priors], axis=-1)
    return _run(repeat, sizes, 1 / priors, list(weights.swapaxes(0, 1)))


def _optima(repeat: Repeat, sizes: NDArray, plan: reuse.Ladder) -> Reused:
    x, y = matrix_of(repeat.pool.head(sizes[-1])).toarray(), repeat.pool.y
    lambdas, _ = Grid(lambdas=plan.lambdas).absolute(repeat.square_norm)
    weights = [optima(x[:size], y[:size], Logistic(), lambdas) for size in sizes]
    return _run(repeat, sizes, lambdas, weights)


def _run(repeat: Repeat, sizes: NDArray, lambdas: NDArray, weights: list[NDArray]) -> Reused:
    scores = scored(repeat.test, weights).reshape(1, len(sizes), len(lambdas), 2)
    return Reused(sizes, np.ones_like(sizes), lambdas, np.full(len(lambdas), np.nan), scores)


def _whitened(repeat: Repeat) -> Repeat:
    """Its single passes, in coordinates where the pool's mean x·xᵀ is the identity."""
    pool, test = matrix_of(repeat.pool).toarray(), matrix_of(repeat.test).toarray()
    variances, axes = np.linalg.eigh(pool.T @ pool / len(pool))
    kept, single = variances > RANK_TOLERANCE * variances[-1], repeat.passes == 1
    whitening = axes[:, kept] / np.sqrt(variances[kept])
    return repeat._replace(
        pool=dense_rows(pool @ whitening, repeat.pool.y),
        test=dense_rows(test @ whitening, repeat.test.y),
        rows=repeat.rows[single],
        passes=repeat.passes[single],
        square_norm=float(kept.sum()),
    )


def _spectrum(repeat: Repeat) -> Spectrum:
    x, y = matrix_of(repeat.pool).toarray(), repeat.pool.y
    best = optima(x, y, Logistic(), [WEAK * repeat.square_norm])[:, 0]
    eigenvalues, axes = np.linalg.eigh(hessian(x, y, Logistic(), best))
    return Spectrum(eigenvalues.clip(0), best @ axes)
