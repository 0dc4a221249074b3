import numpy as np
import pytest
from scipy.optimize import brentq, minimize_scalar
from scipy.special import expit

from repass.solvers import lanes, losses
from repass.solvers.compiling import kernel

FORMULAS = [
    (losses.Hinge(), lambda a, y: max(0, 1 - y * a)),
    (losses.SquaredHinge(), lambda a, y: max(0, 1 - y * a) ** 2),
    (losses.PowerHinge(1.0), lambda a, y: max(0, 1 - y * a)),
    (losses.PowerHinge(1.5), lambda a, y: max(0, 1 - y * a) ** 1.5),
    (losses.SmoothedHinge(), lambda a, y: 0.5 - y * a if y * a < 0 else max(0, 1 - y * a) ** 2 / 2),
    (losses.Logistic(), lambda a, y: np.logaddexp(0, -y * a)),
    (losses.PowerDistance(1.0), lambda a, y: abs(a - y)),
    (losses.PowerDistance(1.5), lambda a, y: abs(a - y) ** 1.5),
    (losses.PowerDistance(2.0), lambda a, y: (a - y) ** 2),
    (losses.Huber(), lambda a, y: (a - y) ** 2 if abs(a - y) <= 1 else 2 * abs(a - y) - 1),
]
LOSSES = [loss for loss, _ in FORMULAS]
DUAL_LOSSES = [loss for loss in LOSSES if hasattr(loss, "dual_step")]
SCORES = np.append(np.linspace(-4, 4, 100), [-1000, -40, 40, 1000])  # none is at a corner


@kernel
def _evaluate(loss, y, count, scores, values, slopes):
    for i in range(count):
        values[i], slopes[i] = loss.value(scores[i], y), loss.slope(scores[i], y)


@kernel
def _dual_steps(loss, count, alphas, margins, qs, results):
    for i in range(count):
        results[i] = loss.dual_step(alphas[i], margins[i], qs[i])


def in_fours(values):
    return lanes.from_array(np.reshape(values, (-1, 4)))


def compiled(loss, scores, y):
    """The loss's values and slopes, as a kernel computes them."""
    values, slopes = in_fours(scores), in_fours(scores)
    _evaluate(loss, y, len(scores) // 4, in_fours(scores), values, slopes)
    return values.array.ravel(), slopes.array.ravel()


@pytest.mark.parametrize(("loss", "formula"), FORMULAS, ids=map(repr, LOSSES))
@pytest.mark.parametrize("y", [-1.0, 1.0])
def test_value_and_slope(loss, formula, y):
    expected = [formula(a, y) for a in SCORES]
    differences = [(formula(a + 1e-6, y) - formula(a - 1e-6, y)) / 2e-6 for a in SCORES]
    for values, slopes in compiled(loss, SCORES, y), (loss.value(SCORES, y), loss.slope(SCORES, y)):
        np.testing.assert_allclose(values, expected, rtol=1e-14, atol=1e-15)
        np.testing.assert_allclose(slopes, differences, rtol=1e-6, atol=1e-8)


@pytest.mark.parametrize("loss", LOSSES, ids=repr)
def test_a_score_that_is_nan_shows_in_the_value(loss):
    assert np.isnan(compiled(loss, np.full(4, np.nan), 1.0)[0]).all()


@pytest.mark.parametrize(
    "loss", [losses.Hinge(), losses.PowerHinge(1.0), losses.PowerDistance(1.0)]
)
def test_the_slope_at_a_corner_is_zero(loss):
    assert not compiled(loss, np.ones(4), 1.0)[1].any()


def test_logistic_loss_at_a_margin_of_minus_1000():
    values, slopes = compiled(losses.Logistic(), np.full(4, -1000.0), 1.0)
    assert (values[0], slopes[0]) == (1000, -1)


@pytest.mark.parametrize("loss", [x for x in LOSSES if getattr(x, "curvature", 9) < 9], ids=repr)
def test_curvature_is_the_largest_second_derivative(loss):
    a = np.linspace(-3, 3, 6001)
    steepest = (np.diff(loss.slope(a, 1.0)) / np.diff(a)).max()
    assert steepest == pytest.approx(loss.curvature, rel=1e-5)


@pytest.mark.parametrize("loss", DUAL_LOSSES, ids=repr)
def test_dual_value_is_the_conjugate(loss):
    """Fenchel–Young holds with equality at α = −φ′(a)."""
    alpha = -loss.slope(SCORES, 1.0)
    expected = loss.value(SCORES, 1.0) + alpha * SCORES
    np.testing.assert_allclose(loss.dual_value(alpha), expected, rtol=1e-12, atol=1e-12)


def dual_steps(loss, alphas, margins, qs):
    """Every combination, and where it steps to."""
    cases = [grid.ravel() for grid in np.meshgrid(alphas, margins, qs)]
    results = in_fours(cases[0])
    _dual_steps(loss, len(cases[0]) // 4, *map(in_fours, cases), results)
    return zip(*cases, results.array.ravel(), strict=True)


@pytest.mark.parametrize("loss", DUAL_LOSSES, ids=repr)
def test_dual_step_maximises_the_dual(loss):
    top = 1e4 if isinstance(loss, losses.SquaredHinge) else 1
    margins = [-1000, -30, -2, 0, 0.4, 1, 3, 1000]
    for alpha, margin, q, new in dual_steps(
        loss, [0, 1e-9, 0.3, 1], margins, [0, 0.1, 5, 1e4, 1e12]
    ):

        def cost(x, alpha=alpha, margin=margin, q=q):
            return x * margin + q * (x - alpha) ** 2 / 2 - loss.dual_value(x)

        found = minimize_scalar(cost, bounds=(0, top), options={"xatol": 1e-13})
        least = min(found.fun, cost(0.0), cost(top), cost(alpha))
        assert 0 <= new <= top
        assert cost(new) <= least + 1e-10 * max(1, abs(least)), (alpha, margin, q)


def test_logistic_dual_step_is_accurate_where_alpha_is_tiny():
    """The change in α is multiplied by q on its way into w, so relative accuracy matters."""
    margins, qs = [-1e6, -700, -20, -1, 0, 5, 40, 600], [1e-8, 1, 1e3, 1e9, 1e18, 1e30]
    for alpha, margin, q, new in dual_steps(losses.Logistic(), [0, 1e-12, 0.4], margins, qs):

        def slope(u, alpha=alpha, margin=margin, q=q):
            return u + margin + q * (expit(u) - alpha)

        expected = expit(brentq(slope, -1e7, 1e7, xtol=1e-14, maxiter=500))
        assert new == pytest.approx(expected, rel=1e-9, abs=0), (alpha, margin, q)
