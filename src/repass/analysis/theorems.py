"""lei2018's synthetic problems: the theorems' quantiles, and each mirror map at its best."""

import itertools
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.analysis.bounds import CURVES
from repass.analysis.intervals import mean, stderr
from repass.analysis.selection import edge
from repass.experiments.conditions import DELTA
from repass.plans.theorems import Geometry


def summarise(
    name: str, measurements: dict[str, NDArray], settings: Any, control: bool = False
) -> pd.DataFrame:
    """Every plotted number. `bound` spans the fit window, and starts at the 99% quantile.

    Only a `control` has a bound beside steps that the theorem does not cover.
    """
    if name == "geometry":
        return _geometry(measurements, settings)
    frames = []
    for curve in CURVES[name](measurements, settings):
        median, q90, q99 = np.quantile(curve.runs, [0.5, 0.9, 1 - DELTA], axis=0)
        bound = np.full(len(curve.x), np.nan)
        if curve.covered or control:
            first = curve.window.argmax()
            bound[curve.window] = curve.bound[curve.window] * q99[first] / curve.bound[first]
        quantity = "control" if control else curve.quantity
        columns = {"quantity": quantity, "case": curve.case, "x": curve.x}
        columns |= {"median": median, "q90": q90, "q99": q99}
        columns |= {"bound": bound, "reference": curve.reference, "repeats": len(curve.runs)}
        frames.append(pd.DataFrame(columns))
    return pd.concat(frames, ignore_index=True)


@np.errstate(over="ignore", invalid="ignore")  # the largest steps diverge
def _geometry(measured: dict[str, NDArray], settings: Geometry) -> pd.DataFrame:
    """Each p, without and with l1, tuned on one set of runs and reported on another."""
    t, steps, l1s = (measured[axis][0] for axis in ("t", "steps", "l1s"))
    tuning, frames = mean(measured["tuning"][..., -1]), []
    grids = np.arange(1), np.arange(1, len(l1s))
    cases = itertools.product(enumerate(settings.features), enumerate(settings.ps), grids)
    for (i, features), (j, p), grid in cases:
        if not len(grid):
            continue
        penalty, step = divmod(int(tuning[i, j, grid].argmin()), len(steps))
        shown, l1 = measured["shown"][:, i, j, grid[penalty], step], l1s[grid[penalty]]
        columns = {"features": features, "p": p, "l1": l1, "step": steps[step], "t": t}
        columns |= {"risk": mean(shown), "stderr": stderr(shown)}
        columns |= {"l1_edge": edge(l1s[grid], l1), "step_edge": edge(steps, steps[step])}
        frames.append(pd.DataFrame(columns | {"repeats": len(shown)}))
    return pd.concat(frames, ignore_index=True)
