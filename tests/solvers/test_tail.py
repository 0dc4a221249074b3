"""What every solver that offers the tail average must do."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_matrix
from solver_problems import (
    SOLVERS,
    assert_matches_textbook,
    constant_step_solvers,
    grids,
    problem_of,
    problems,
)

from repass.solvers.losses import SmoothedHinge
from repass.solvers.mistakes import error_rates
from repass.solvers.rows import Rows
from repass.solvers.sampling import PIECE, SAMPLINGS
from repass.solvers.tail import STRETCH

NAMES = [name for name, kind in SOLVERS.items() if "tail" in kind.facts.outputs]
every_solver = pytest.mark.parametrize("name", NAMES)
# Some of these overflow, and some fold their scale at every step.
LAMBDAS = np.repeat([1e-6, 1e-2, 1, 1e4], 8)
STEPS = np.tile([1e-4, 1e-2, 0.1, 0.5, 1, 4, 100, 1e4], 4)


def test_the_papers_solvers_and_saga_offer_it():
    assert {"pegasos", "sdca", "sag", "saga", "svrg"} <= set(NAMES)


@every_solver
@given(problems, grids(-20, 0), grids(-8, 0), st.integers(1, 200))
def test_matches_the_textbook(name, problem, lambdas, steps, budget):
    r = problem.square_norm
    assert_matches_textbook(name, problem, lambdas * r, steps / r, budget, output="tail")


@every_solver
@pytest.mark.parametrize(
    ("sampling", "size"),  # with 4,200 rows, some are first met in each stretch
    [("iid", 7), *(pytest.param(each, 4200, marks=pytest.mark.slow) for each in SAMPLINGS)],
)
def test_folds_and_stretches_lose_nothing(name, sampling, size):
    problem, steps = problem_of(0, size, 4, sampling), np.full(4, 0.25)
    lambdas = np.array([1, 0.5, 0.02, 1e-3]) / steps
    assert_matches_textbook(name, problem, lambdas, steps, 2 * STRETCH + 1001, output="tail")


@constant_step_solvers
def test_no_penalty_and_a_negative_shrink_lose_nothing(name):
    problem = problem_of(0, 300, 4, "iid")
    assert_matches_textbook(name, problem, [0, 150], [0.01, 0.01], 3001, output="tail")


def test_svrg_averages_the_right_steps_wherever_its_snapshots_fall():
    problem = problem_of(0, 5, 3, "iid")
    for budget in range(1, 80):
        assert_matches_textbook("svrg", problem, [0.1], [0.2], budget, output="tail")


@every_solver
@given(problems, st.integers(1, 300), st.integers(0, 31))
@np.errstate(all="ignore")
def test_a_lane_depends_on_neither_its_neighbours_nor_the_width(name, problem, budget, lane):
    wide = problem.solve(name, LAMBDAS, STEPS, budget, output="tail")
    alone = problem.solve(name, LAMBDAS[lane], STEPS[lane], budget, output="tail")
    np.testing.assert_array_equal(wide[:, lane], alone[:, 0])


@every_solver
@given(problems, st.lists(st.integers(0, 20), min_size=1, max_size=5))
@np.errstate(all="ignore")
def test_one_run_gives_each_budget_the_bits_of_its_own_runs(name, problem, extras):
    solver, budget = problem.start(SOLVERS[name], LAMBDAS, STEPS), 0
    for extra in extras:
        budget = max(2 * budget + extra, 1)
        tail = problem.solve(name, LAMBDAS, STEPS, budget, output="tail")
        np.testing.assert_array_equal(solver.run_with_tail(budget), tail)
        plain = problem.start(SOLVERS[name], LAMBDAS, STEPS)
        plain.run(budget)
        np.testing.assert_array_equal(solver.weights(), plain.weights())
        np.testing.assert_array_equal(solver.directions(), plain.directions())
    solver.run(budget + 50)
    np.testing.assert_array_equal(
        solver.weights(), problem.solve(name, LAMBDAS, STEPS, budget + 50)
    )


@every_solver
def test_wide_data_gets_the_same_average_in_longer_stretches(name):
    problem, budget = problem_of(1, 50, 6, "permutation"), 5 * PIECE
    rows = Rows.from_csr(csr_matrix(problem.x), problem.y)._replace(features=2 * PIECE)
    solver, lengths = SOLVERS[name](rows, SmoothedHinge(), problem.order, 0.1, 0.02), []
    recurrence = solver.recurrence
    solver.recurrence = lambda order: lengths.append(len(order)) or recurrence(order)
    if name == "svrg":  # each of its snapshots touches every feature anyway
        budget = 1000
    tail = solver.run_with_tail(budget)
    np.testing.assert_allclose(tail[:6], problem.solve(name, 0.1, 0.02, budget, output="tail"))
    assert not tail[6:].any()
    assert len(lengths) <= 4


@constant_step_solvers
@np.errstate(all="ignore")
def test_overflow_is_scored_as_infinity(name):
    problem = problem_of(2, 40, 5, "iid")
    tail = problem.solve(name, [1, 1, 1], [1e3, 0.1, 1e300], 2000, output="tail")
    errors = error_rates(Rows.from_csr(csr_matrix(problem.x), problem.y), [tail])
    assert list(np.isinf(errors)) == [True, False, True]


@every_solver
@pytest.mark.parametrize(("spent", "budget"), [(0, 0), (11, 21), (11, 11)])
def test_a_tail_that_has_begun_or_is_empty_is_refused(name, spent, budget):
    solver = problem_of(0, 30, 3, "iid").start(SOLVERS[name], 0.1, 0.1)
    solver.run(spent)
    with pytest.raises(ValueError, match=f"at least {max(2 * spent, 1)}, not {budget}"):
        solver.run_with_tail(budget)


@every_solver
def test_a_subclass_runs_as_before_but_inherits_no_tail(name):
    class Backwards(SOLVERS[name]):
        def advance(self, order):
            super().advance(np.uint32(self.rows.size - 1) - order)

    problem = problem_of(0, 30, 3, "iid")
    solver = problem.start(Backwards, 0.1, 0.1)
    with pytest.raises(ValueError, match="Backwards offers no tail average"):
        solver.run_with_tail(25)
    solver.run(25)
    mirrored = problem._replace(x=problem.x[::-1], y=problem.y[::-1])
    np.testing.assert_array_equal(solver.weights(), mirrored.solve(name, 0.1, 0.1, 25))
