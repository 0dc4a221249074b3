"""What every file of solvers/ that names a SOLVER must do."""

import numpy as np
import pytest
import textbook
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from solver_problems import (
    SOLVERS,
    assert_matches_textbook,
    constant_step_solvers,
    grids,
    problem_of,
    problems,
)

from repass.solvers.mistakes import error_rates
from repass.solvers.rows import Rows
from repass.solvers.sampling import PIECE

every_solver = pytest.mark.parametrize("name", SOLVERS)


def test_the_papers_solvers_are_found():
    assert {"pegasos", "sdca", "sag", "svrg"} <= set(SOLVERS)


@every_solver
@given(problems, grids(-20, 0), grids(-8, 0), st.integers(0, 200))
def test_matches_the_textbook(name, problem, lambdas, steps, budget):
    r = problem.square_norm
    assert_matches_textbook(name, problem, lambdas * r, steps / r, budget)


@given(problems, st.booleans(), st.booleans(), st.integers(0, 100), st.integers(1, 100))
def test_svrgs_other_schedules_match_too(problem, free_snapshots, warm_up, first, more):
    options = {"free_snapshots": free_snapshots, "warm_up": warm_up}
    lam, eta, budget = 0.01, 0.1 / problem.square_norm, 2 * first + more
    solver = problem.start(SOLVERS["svrg"].having(**options), [lam * problem.square_norm], [eta])
    solver.run(first)
    found = {"tail": solver.run_with_tail(budget), "last": solver.weights()}
    given = problem.z, problem.order.between(0, budget), lam * problem.square_norm, eta
    for output, w in found.items():
        np.testing.assert_allclose(w[:, 0], textbook.svrg(*given, output, **options), atol=1e-9)


@constant_step_solvers
@given(problems, grids(-20, -6), grids(0, 6), st.integers(1, 6))
def test_large_steps_match_for_a_few_iterations(name, problem, lambdas, steps, budget):
    r = problem.square_norm
    assert_matches_textbook(name, problem, lambdas * r, steps / r, budget)


@constant_step_solvers
# 1,500 halvings underflow within one stage of SVRG.
@pytest.mark.parametrize(("sampling", "size"), [("permutation", 7), ("iid", 1500)])
def test_a_shrink_of_a_half_or_of_zero_loses_nothing(name, sampling, size):
    problem = problem_of(0, size, 4, sampling)
    steps = np.full(3, 0.25)
    assert steps[0] * problem.square_norm <= 1
    assert_matches_textbook(name, problem, np.array([1, 0.5, 1e-3]) / steps, steps, 5000)


@every_solver
@given(problems, st.integers(0, 300), st.integers(0, 31))
def test_a_lane_depends_on_neither_its_neighbours_nor_the_width(name, problem, budget, lane):
    # Some of the neighbours overflow, and some fold their scale at every step.
    lambdas = np.repeat([1e-6, 1e-2, 1, 1e4], 8)
    steps = np.tile([1e-4, 1e-2, 0.1, 0.5, 1, 4, 100, 1e4], 4)
    with np.errstate(all="ignore"):
        wide = problem.solve(name, lambdas, steps, budget)[:, lane]
        alone = problem.solve(name, lambdas[lane], steps[lane], budget)[:, 0]
        chosen = [31, lane, 20]
        narrow = problem.solve(name, lambdas[chosen], steps[chosen], budget)[:, 1]
    np.testing.assert_array_equal(wide, alone)
    np.testing.assert_array_equal(narrow, alone)


@every_solver
@given(problems, st.lists(st.integers(0, 200), min_size=2, max_size=5).map(sorted))
def test_stopping_on_the_way_changes_no_bit(name, problem, budgets):
    grid = [1e-4, 1e-2, 1], np.array([1, 0.1, 0.5]) / problem.square_norm
    np.testing.assert_array_equal(
        problem.solve(name, *grid, *budgets), problem.solve(name, *grid, budgets[-1])
    )


@every_solver
def test_a_long_run_nears_the_optimum(name):
    problem, lam, budget = problem_of(1, 50, 6, "iid"), 0.1, 3 * PIECE + 11
    w = problem.solve(name, lam, 0.1 / problem.square_norm, budget)
    optimum = minimize(
        lambda w: textbook.objective(problem.z, w, lam),
        np.zeros(6),
        jac=lambda w: textbook.gradient(problem.z, w, lam),
        method="L-BFGS-B",
        tol=1e-14,
    )
    assert textbook.objective(problem.z, w[:, 0], lam) == pytest.approx(optimum.fun, rel=1e-3)
    resumed = problem.solve(name, lam, 0.1 / problem.square_norm, PIECE + 3, budget)
    np.testing.assert_array_equal(resumed, w)


@constant_step_solvers
def test_overflow_is_scored_as_infinity(name):
    problem = problem_of(2, 40, 5, "iid")
    with np.errstate(all="ignore"):
        weights = problem.solve(name, [1, 1, 1], [1e3, 0.1, 1e300], 2000)
    errors = error_rates(Rows.from_csr(csr_matrix(problem.x), problem.y), [weights])
    assert list(np.isinf(errors)) == [True, False, True]
