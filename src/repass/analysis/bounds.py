"""Each theorem's measurements beside its bound, which is known up to a constant factor."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from repass.experiments.conditions import DELTA, decaying, stopping_time
from repass.plans.theorems import Decaying, Theorem3, Theorem4, Theorem8, Theorem10
from repass.solvers.schedules import Logarithmic, Power


class Curve(NamedTuple):
    quantity: str
    case: str
    x: NDArray
    runs: NDArray  # repeat, point
    bound: NDArray
    window: NDArray  # true at the points that the slope is fitted to
    covered: bool  # whether the steps meet the theorem's conditions
    reference: float = np.nan  # Theorem 3's ‖w*‖²


def theorem3(measured: dict[str, NDArray], settings: Theorem3) -> Iterator[Curve]:
    t, optimum = measured["t"][0], np.square(settings.optimum).sum()
    for index, schedule in enumerate(_schedules(measured["step"][0], settings)):
        bound, covered = np.log(t / DELTA), _covered(schedule, settings)
        runs, window = measured["peak"][:, index], t >= settings.fit_from
        yield Curve(
            "largest square norm", _name(schedule), t, runs, bound, window, covered, optimum
        )


def theorem4(measured: dict[str, NDArray], settings: Theorem4) -> Iterator[Curve]:
    t = measured["t"][0]
    for row, p in enumerate(settings.ps):
        for index, schedule in enumerate(_schedules(measured["step"][0, row], settings)):
            bound = np.log(2 * t / DELTA) ** 1.5 / _step_sums(schedule, t)
            case, runs = f"p = {p:g}, {_name(schedule)}", measured["excess"][:, row, index]
            fit = t >= settings.fit_from, _covered(schedule, settings)
            yield Curve("excess objective", case, t, runs, bound, *fit)


def theorem8(measured: dict[str, NDArray], settings: Theorem8) -> Iterator[Curve]:
    """The log factors are in T, which is fixed, so they do not bend these bounds."""
    t = measured["t"][0]
    fit = t >= settings.fit_from, settings.step_share == 1
    for row, (p, t0) in enumerate(zip(settings.ps, measured["t0"][0], strict=True)):
        case, x = f"p = {p:g}, t₀ = {t0:,.0f}", t + t0
        # t steps lead to the iterate w_{t+1}.
        yield Curve("square distance", case, x, measured["distance"][:, row], 1 / (x + 2), *fit)
        yield Curve("excess objective", case, x, measured["excess"][:, row], 1 / t, *fit)


def theorem10(measured: dict[str, NDArray], settings: Theorem10) -> Iterator[Curve]:
    t, rows, sizes = measured["t"][0], settings.rows, np.array(settings.sizes)
    schedules = _schedules(measured["step"][0], settings)
    for index, schedule in enumerate(schedules):
        sums, runs = _step_sums(schedule, t), measured["by_passes"][:, index]
        bound = np.maximum(1 / sums, rows**-0.5) * np.log(8 * t / DELTA) ** 1.5
        case = f"n = {rows:,}, {_name(schedule)}"
        window = (t >= rows * settings.fit_from_passes) & (sums >= 1)
        covered = _covered(schedule, settings)
        yield Curve("risk by passes", case, t / rows, runs, bound, window, covered)
    for index, schedule in enumerate(schedules):
        sums = _step_sums(schedule, np.array([stopping_time(schedule, size) for size in sizes]))
        power = (3 + schedule.beta) / 2 if isinstance(schedule, Logarithmic) else 1.5
        bound = sizes**-0.5 * np.log(sizes / DELTA) ** power
        case, runs = f"T = T*, {_name(schedule)}", measured["by_size"][:, index]
        window = (sizes >= settings.fit_from_size) & (sums >= 1)
        yield Curve("risk by rows", case, sizes, runs, bound, window, _covered(schedule, settings))


CURVES: dict[str, Any] = {f.__name__: f for f in (theorem3, theorem4, theorem8, theorem10)}


def _schedules(step: float, settings: Decaying) -> list[Power | Logarithmic]:
    return decaying(step, settings.thetas, settings.betas)


def _name(schedule: Power | Logarithmic) -> str:
    return f"θ = {schedule.decay:g}" if isinstance(schedule, Power) else f"β = {schedule.beta:g}"


def _covered(schedule: Power | Logarithmic, settings: Decaying) -> bool:
    square_summable = schedule.decay > 0.5 if isinstance(schedule, Power) else schedule.beta > 1
    return square_summable and settings.step_share <= 1


def _step_sums(schedule: Power | Logarithmic, t: NDArray) -> NDArray:
    return schedule(np.arange(1.0, t.max() + 1)).cumsum()[t - 1]
