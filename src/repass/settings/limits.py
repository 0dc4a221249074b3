"""How much a run may ask for. Each limit is far above the full protocol's use."""

import math
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from repass.plans.kinds import Repeated
from repass.settings.model import Settings

MOST_REPEATS = 100_000
LARGEST_BUDGET = 10**9
MOST_JOBS = 50_000
MOST_NUMBERS = 10**9  # that one job holds at once
MOST_ITEMS = 1000  # in a list, or of datasets

# By key. The first pattern that fits a whole number gives its limit.
LARGEST = {
    "seed": math.inf,
    "*.repeats": MOST_REPEATS,
    "*.block": MOST_REPEATS,
    "*.splits": MOST_REPEATS,
    "*.trials": MOST_REPEATS,
    "*.orders": MOST_REPEATS,
    "claims.resamples": 10**6,
    "wang2016.budgets": LARGEST_BUDGET,
    "theorems.*.budget": LARGEST_BUDGET,
    "*.passes": 10**6,
    "*.epochs": 1000,
    "*.points_per_epoch": 1000,
    "*.checkpoints_per_doubling": 100,
    "theorems.*.rows": 10**5,
    "theorems.*.sizes": 10**5,
    "theorems.*.test_points": 10**5,
    "theorems.*.features": 10**6,
    "*": 10**18,
}
LONGEST = {"robustness.variants": 100, "*.files": 10_000, "*": MOST_ITEMS}
OVERLAYS = {"variants": True, "robustness": {"controls"}}  # checked once they are laid over


def excesses(settings: Settings) -> Iterator[str]:
    """What is over its limit. Products are looked at only if their factors pass."""
    if single := list(_excesses(settings.model_dump(exclude=OVERLAYS))):  # type: ignore[arg-type]
        yield from single
        return
    for key, factors in _tables(settings):
        if (size := math.prod(factors.values())) > MOST_NUMBERS:
            product = " × ".join(f"{count:,} {what}" for what, count in factors.items())
            yield f"{key}: {product} make {size:,} numbers, and the limit is {MOST_NUMBERS:,}."
    kernel = settings.theorems.theorem10
    if kernel.rows * kernel.passes > LARGEST_BUDGET:
        yield f"theorems.theorem10.passes: rows × passes may be at most {LARGEST_BUDGET:,}."
    if max(kernel.sizes) > LARGEST_BUDGET ** (2 - 2 * max(kernel.thetas)):
        yield (
            "theorems.theorem10.thetas: T* = n^(1 / (2 - 2 theta)) may be at most"
            f" {LARGEST_BUDGET:,} for each n in sizes."
        )


def excess_jobs(main: Settings, variants: list[Settings], control: Settings) -> Iterator[str]:
    """A variant is counted where it differs, for at most the repeats that it reads."""
    jobs = _jobs(main, main.wang2016.repeats)
    for own in [*variants, control] if variants else []:
        same_data = (own.seed, own.datasets) == (main.seed, main.datasets)
        for key, count in _jobs(own, min(main.wang2016.repeats, own.robustness.repeats)).items():
            section = key.split(".")[0]
            same = getattr(own, section) == getattr(main, section)
            if not (same and (same_data or section == "theorems")):
                jobs[key] = jobs.get(key, 0) + count
    if (total := sum(jobs.values())) > MOST_JOBS:
        key = max(jobs, key=jobs.__getitem__)
        yield (
            f"{key}.repeats: the run needs about {total:,} jobs, and the limit is {MOST_JOBS:,}."
            f" Lower it, or raise {key}.block."
        )


def _excesses(value: Any, key: str = "") -> Iterator[str]:
    def limit(table: dict) -> float:
        return next(most for pattern, most in table.items() if fnmatchcase(key, pattern))

    if isinstance(value, dict | list) and len(value) > limit(LONGEST):
        yield f"{key}: may have at most {limit(LONGEST):,} items (got {len(value):,})."
    elif isinstance(value, dict):
        for name, each in value.items():
            yield from _excesses(each, f"{key}.{name}" if key else name)
    elif isinstance(value, list):
        yield from [fault for each in value for fault in _excesses(each, key)][-1:]
    elif isinstance(value, int) and value > limit(LARGEST):
        yield f"{key}: may be at most {limit(LARGEST):,} (got {value:,})."


def _blocks(repeats: int, section: Repeated) -> int:
    return math.ceil(repeats / section.block)


def _jobs(settings: Settings, sweeps: int) -> dict[str, int]:
    """Those that measure. The others are a few for each dataset."""
    lei, wang = settings.lei2018, settings.wang2016
    averaged = len(settings.averaged_solvers) * _blocks(min(settings.beyond.repeats, sweeps), wang)
    theorems = dict(settings.theorems) if settings.synthetic else {}
    return {
        "lei2018": len(lei.datasets) * _blocks(lei.repeats, lei),
        "wang2016": len(wang.datasets) * (len(wang.solvers) * _blocks(sweeps, wang) + averaged),
        "wang2016.figure5": len(wang.datasets) * _blocks(wang.figure5.repeats, wang.figure5),
        **{f"theorems.{name}": _blocks(plan.repeats, plan) for name, plan in theorems.items()},
    }


def _tables(settings: Settings) -> Iterator[tuple[str, dict[str, int]]]:
    """The sides of the largest arrays that jobs hold, as far as settings decide them."""
    lei, wang, theorems = settings.lei2018, settings.wang2016, settings.theorems

    def repeats(section: Repeated) -> dict[str, int]:
        return {"repeats in whole blocks": _blocks(section.repeats, section) * section.block}

    def checkpoints(section: Any, last: int) -> dict[str, int]:
        return {"checkpoints": last.bit_length() * section.checkpoints_per_doubling}

    def points(solvers: list[str]) -> int:
        return sum(len(wang.grids[s].lambdas) * len(wang.grids[s].steps or [0]) for s in solvers)

    times = checkpoints(lei, lei.passes * 10**6)
    yield "lei2018", repeats(lei) | {"thetas": len(lei.thetas)} | times
    cells = {"budgets": len(wang.budgets), "values of c": len(wang.c)}
    sweep = cells | {"samplings": len(wang.samplings), "points in grids": points(wang.solvers)}
    yield "wang2016", repeats(wang) | sweep
    sweep |= {"values of c": min(len(wang.c), settings.beyond.values_of_c), "outputs": 2}
    sweep |= {"points in grids": points(settings.averaged_solvers)}
    yield "beyond", repeats(settings.averaged_repeats) | sweep
    figure5, figure6 = wang.figure5, wang.figure6
    trace = {
        "curves": 4 * len(figure5.lambdas),
        "points": figure5.epochs * figure5.points_per_epoch,
    }
    yield "wang2016.figure5", repeats(figure5) | trace
    yield "wang2016.figure6", {"orders": figure6.orders, "points": 20 * figure6.epochs}

    resampled = [lei, wang, figure5, *dict(theorems).values()]
    draws = {"resamples": settings.claims.resamples}
    yield "claims.resamples", draws | {"repeats": max(section.repeats for section in resampled)}
    largest = max(points([solver]) for solver in wang.solvers)
    yield "claims.resamples", draws | {"values of c": len(wang.c), "points in a grid": largest}

    kernel, geometry = theorems.theorem10, theorems.geometry
    for name, plan in theorems:
        steps = len(getattr(plan, "thetas", [0])) + len(getattr(plan, "betas", []))
        curves = {"curves": steps * len(getattr(plan, "ps", [2]))}
        curves |= checkpoints(plan, kernel.passes if plan is kernel else plan.budget)
        if plan is geometry:
            curves["curves"] *= len(plan.features) * (len(plan.l1s) + 1) * (plan.halvings + 1) * 2
        yield f"theorems.{name}", repeats(plan) | curves
        if plan is kernel:
            yield "theorems.theorem10", curves | {"points": max(plan.rows, plan.test_points)}
    rows = max(kernel.rows, *kernel.sizes)
    yield "theorems.theorem10", {"test_points": kernel.test_points, "rows": rows}
    yield "theorems.geometry", {"features": max(geometry.features), "rows": geometry.budget}
