"""lei2018's synthetic problems: the theorems' quantiles, and each mirror map at its best."""

import itertools

import numpy as np
import pandas as pd

from repass.analysis.intervals import mean, stderr
from repass.analysis.selection import edge
from repass.experiments.measurements import Curve, MirrorMaps
from repass.plans.lei2018 import DELTA


def summarise_theorem(curves: list[Curve], control: bool = False) -> pd.DataFrame:
    """Every plotted number. `bound` spans the fit window, and starts at the 99% quantile.

    Only a `control` has a bound beside steps that the theorem does not cover.
    """
    frames = []
    for curve in curves:
        median, q90, q99 = np.quantile(curve.runs, [0.5, 0.9, 1 - DELTA], axis=0)
        bound = np.full(len(curve.x), np.nan)
        if curve.covered or control:
            first = curve.window.argmax()
            bound[curve.window] = curve.bound[curve.window] * q99[first] / curve.bound[first]
        quantity = "control" if control else curve.quantity
        columns: dict = {"quantity": quantity, "case": curve.case, "x": curve.x}
        columns |= {"median": median, "q90": q90, "q99": q99}
        columns |= {"bound": bound, "reference": curve.reference, "repeats": len(curve.runs)}
        frames.append(pd.DataFrame(columns))
    return pd.concat(frames, ignore_index=True)


@np.errstate(over="ignore", invalid="ignore")  # the largest steps diverge
def summarise_geometry(measured: MirrorMaps) -> pd.DataFrame:
    """Each p, without and with l1, tuned on one set of runs and reported on another."""
    steps, l1s, tuning, frames = measured.steps, measured.l1s, mean(measured.tuning[..., -1]), []
    grids = [[0], list(range(1, len(l1s)))] if len(l1s) > 1 else [[0]]
    cases = itertools.product(enumerate(measured.features), enumerate(measured.ps), grids)
    for (i, features), (j, p), grid in cases:
        penalty, step = divmod(int(tuning[i, j, grid].argmin()), len(steps))
        shown, l1 = measured.shown[:, i, j, grid[penalty], step], l1s[grid[penalty]]
        columns = {"features": features, "p": p, "l1": l1, "step": steps[step], "t": measured.t}
        columns |= {"risk": mean(shown), "stderr": stderr(shown)}
        columns |= {"l1_edge": edge(l1s[grid], l1), "step_edge": edge(steps, steps[step])}
        frames.append(pd.DataFrame(columns | {"repeats": len(shown)}))
    return pd.concat(frames, ignore_index=True)
