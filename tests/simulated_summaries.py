"""A folder of made-up summary CSVs, for testing the report without running anything."""

from itertools import product

import numpy as np
import pandas as pd

from repass.claims.catalogue import KINDS, claims_table
from repass.claims.verdicts import judge
from repass.plans.reuse import OPTIMUM, SECOND_ORDER, SGD, WHITENED_OPTIMUM, WHITENED_SGD
from repass.report.catalogue import items_for
from repass.settings.model import Settings
from repass.settings.overlays import DEFAULTS, layered
from repass.settings.record import record
from repass.solvers.facts import Facts
from repass.solvers.sdca import SDCA
from repass.summaries import write_summary

AWKWARD = "my data_50%&<b>$x$.txt"
CLOSING = "</script><img src=x>"
POOL = 3000  # larger samples do not fit


class Unlabelled(SDCA):
    pass


class Labelled(SDCA):
    facts = Facts("<i>$1_$", note="It <i>drifts</i>.")


OUTSIDE = {"007": f"{__name__}:Unlabelled", "mine": f"{__name__}:Labelled"}


def settings_with(**changes):
    return Settings.model_validate(layered(*DEFAULTS, changes))


def item_named(name):
    return next(item for item in items_for(settings_with()) if item.name == name)


def simulate(folder, datasets=(AWKWARD, "NA"), swept=True, variants=(), **wang2016):
    """Write the summaries of a run on `datasets`, with these wang2016 settings changed."""
    small = {"budgets": [1000, 2000, 4000], "c": [0.25, 0.5, 0.75, 1]}
    settings = settings_with(
        synthetic=False,
        robustness={"variants": list(variants)},
        extra_solvers=OUTSIDE,
        lei2018={"datasets": list(datasets)},
        wang2016={"datasets": list(datasets) if swept else []} | small | wang2016,
    )
    sweep = settings.wang2016.model_dump()
    found = {
        "W2": [(name, judge("SDCA, iid", (0.5, 0.25, 0.75), above=0)) for name in datasets],
        "W4": [(datasets[0], judge("", (-2, -3, -1), above=0, note="Reversed."))],
    }
    provenance = [*record(settings), ("packages", "numpy", "2.10")]
    frames = {
        "provenance": pd.DataFrame(provenance, columns=["section", "key", "value"]),
        "datasets": _datasets(settings.model_dump()),
        "claims": claims_table(settings.claims, {name: found.get(name, []) for name in KINDS}),
        "lei2018/figure1": _passes(datasets),
    }
    if swept:
        curves = _curves(sweep)
        frames |= {
            "advice": _advice(datasets),
            "wang2016/curves": curves,
            **_beyond(curves),
            "wang2016/optima": _optima(curves, sweep),
            "wang2016/targets": _targets(curves),
            "wang2016/figure5": _epochs(datasets),
            "wang2016/best_lambda": _grid(
                dataset=datasets, **{"lambda": [0.001, 0.01, 0.1]}
            ).assign(rows=POOL, error=0.2, stderr=0.001, repeats=500),
            "beyond/comparisons": _comparisons(datasets, settings.averaged_solvers),
            **_reuse(datasets, settings.averaged_solvers),
        }
    for name, frame in frames.items():
        write_summary(frame, folder / f"{name}.csv")
    return folder


def _grid(**axes):
    return pd.DataFrame(product(*axes.values()), columns=list(axes))


def _datasets(settings):
    facts = {"rows": 4286, "features": 12, "density": 0.5, "positive_share": 0.4}
    facts |= {"majority_error": 0.4, "mean_square_norm": 3.0, "twin_share": 0.125}
    facts |= {"scaled": False, "intercept": False, "sha256": "0123456789abcdef" * 4}
    facts["preparation"] = "{}"
    return pd.DataFrame(
        {"paper": paper, "dataset": name, "title": name, "files": name} | facts
        for paper in ("lei2018", "wang2016")
        for name in settings[paper]["datasets"]
    )


def _passes(datasets):
    frame = _grid(dataset=datasets, theta=[0.25, 0.51, 0.75], t=2 ** np.arange(7, 22))
    risk = frame["t"] ** -frame["theta"]
    risk = risk.mask((frame["dataset"] == datasets[0]) & (risk < 1e-3), 0)
    frame = frame.assign(passes=frame["t"] / POOL, hinge_risk=risk, hinge_stderr=risk / 10)
    return frame.assign(error_rate=risk / 2, error_stderr=risk / 20, repeats=12)


def _curves(sweep):
    frame = _grid(
        dataset=sweep["datasets"],
        solver=sweep["solvers"],
        sampling=sweep["samplings"],
        budget=sweep["budgets"],
        c=sweep["c"],
    )
    frame["rows"] = frame["c"] * frame["budget"]
    frame["error"] = 0.1 + 20 / frame["budget"] + 0.1 * (frame["c"] - 0.5) ** 2
    frame["step"] = np.where(frame["solver"].isin(["sag", "svrg"]), 0.25, np.nan)
    frame["lambda_edge"] = np.where(frame["c"] == 0.25, "high", "")
    frame["diverged"] = np.where(frame["solver"] == "svrg", 2, 0)
    frame = frame.assign(stderr=0.001, step_edge="", repeats=500, **{"lambda": 0.001})
    return frame[frame["rows"] <= POOL]


def _optima(curves, sweep):
    keys = ["dataset", "solver", "sampling", "budget"]
    best = curves.loc[curves.groupby(keys, sort=False)["error"].idxmin()]
    fresh = curves.loc[curves["c"] == 1, [*keys, "error", "stderr"]]
    fresh = fresh.rename(columns={"error": "fresh_error", "stderr": "fresh_stderr"})
    best = best.merge(fresh, how="left", on=keys).assign(c_low=0.25, c_high=0.75)
    complete = best["budget"] * max(sweep["c"]) <= POOL
    return best.assign(
        complete=complete, in_figure2=best["budget"] == best["budget"][complete].max()
    )


def _targets(curves):
    keys = ["dataset", "solver", "sampling"]
    fresh = curves.loc[curves["c"] == 1, [*keys, "budget", "error"]]
    fresh = fresh.rename(columns={"budget": "target_budget", "error": "target"})
    frame = fresh.merge(curves[[*keys, "c"]].drop_duplicates(), on=keys)
    budget = (frame["target_budget"] * (0.75 + (frame["c"] - 0.5) ** 2)).mask(frame["c"] == 0.25)
    return frame.assign(budget=budget, budget_stderr=budget / 50, best=frame["c"] == 0.5)


def _epochs(datasets):
    axes = {"sampling": ["iid", "permutation"], "lambda": [0.1, 0.01], "t": range(0, 501, 50)}
    frame = _grid(dataset=datasets, **axes).assign(certificate=1e-13, repeats=500)
    frame["epochs"] = frame["t"] / 100
    for name, size in {"primal": 1, "dual": 0.5, "gap": 1.5}.items():
        frame[name] = size * np.exp(-frame["epochs"])
        frame[f"{name}_stderr"] = frame[name] / 20
    return frame


def _beyond(curves):
    averaging = pd.concat(
        [curves.assign(output="last"), curves.assign(output="tail", error=curves["error"] - 0.01)]
    )
    parts = averaging.query("sampling == 'permutation' and budget == 1000")
    for share, part in enumerate(["optimisation", "estimation", "regularisation"]):
        parts = parts.assign(**{part: parts["error"] / (2 + share), f"{part}_stderr": 0.001})
    strategies = _grid(
        dataset=curves["dataset"].unique(),
        budget=[1000, 2000],
        equal=["evaluations", "time"],
        strategy=["averaged pass", "recycling", "averaged recycling"],
    )
    gain = strategies["strategy"].map({"recycling": -0.01, "averaged recycling": 0.004}).fillna(0)
    gain = gain.mask(strategies["equal"] == "time", gain / 4)
    limits = {"gain": gain, "gain_low": gain - 0.002, "gain_high": gain + 0.002}
    return {
        "beyond/averaging": averaging,
        "beyond/decomposition": parts,
        "beyond/strategies": strategies.assign(error=0.12 - gain, repeats=500, **limits),
    }


def _comparisons(datasets, solvers):
    """Recycling gains half a point over the last iterate, and loses one to the tail average."""
    groups = dict.fromkeys([*solvers, " ".join(solvers)])
    frame = _grid(
        dataset=datasets, budget=[1000, 2000], equal=["evaluations", "time"], solvers=groups
    )
    gains = {("last", "last"): 0.005, ("last", "tail"): -0.01, ("tail", "tail"): 0.001}
    frame = pd.concat(frame.assign(recycled=a, single=b, gain=gains[a, b]) for a, b in gains)
    return frame.assign(
        gain_low=frame["gain"] - 0.002, gain_high=frame["gain"] + 0.002, repeats=100
    )


def _reuse(datasets, solvers):
    """A last iterate's worth is K up to 8, which is a bound, and any other's is √K up to 3."""
    names = [*product([SGD, *solvers], ["last", "tail"]), ("network", "own"), ("best", "best")]
    frame = pd.DataFrame(names, columns=["solver", "output"])
    frame = frame.merge(_grid(passes=[1, 2, 4, 16, 64]), how="cross")
    last = frame["output"] == "last"
    worth = frame["passes"].clip(upper=8).where(last, frame["passes"].pow(0.5).clip(upper=3))
    frame = _medians(frame, worth, datasets)
    cells = _grid(dataset=datasets, rows=[250, 500]).merge(frame, how="cross")
    cells = cells.assign(error=1 / cells["worth"], metric="test loss", lambda_edge="", step_edge="")
    single = cells.query("passes == 1 and solver == @SGD and output == 'last'")
    return {
        "beyond/reuse": cells,
        "beyond/reuse_learners": frame,
        "beyond/reuse_single_pass": single.assign(solver=SECOND_ORDER, error=0.5),
        **_ladder(datasets),
    }


def _ladder(datasets):
    """The prediction misses the first dataset until it is whitened."""
    rungs = [
        (SGD, "last", OPTIMUM, 8, np.nan),
        (SGD, "tail", OPTIMUM, 4, 3),
        (SECOND_ORDER, "last", OPTIMUM, 1.1, np.nan),
        (WHITENED_SGD, "tail", OPTIMUM, 2.5, np.nan),
        (WHITENED_SGD, "tail", WHITENED_OPTIMUM, 2, 1.8),
    ]
    frame = pd.DataFrame(rungs, columns=["solver", "output", "target", "worth", "predicted"])
    frame = _medians(frame, frame["worth"], datasets)
    medians = _grid(dataset=datasets).merge(frame, how="cross")
    medians.loc[(medians["dataset"] == datasets[0]) & (medians["predicted"] == 3), "predicted"] = 9
    scores = {"rank": 0.9, "rank_of_condition": 0.4, "miss": 1.3, "miss_of_constant": 1.8}
    scores = pd.DataFrame(scores.items(), columns=["statistic", "estimate"])
    return {
        "beyond/ladder": medians.assign(rows=250),
        "beyond/ladder_datasets": medians,
        "beyond/ladder_learners": frame.drop(columns="predicted"),
        "beyond/prediction_scores": scores.assign(target=OPTIMUM, low=0.3, high=2, datasets=9),
    }


def _medians(frame, worth, datasets):
    high = (1.1 * worth).mask(worth == 8, np.inf)
    frame = frame.assign(worth=worth, low=0.9 * worth, high=high, censored=worth == 8, repeats=500)
    spread = {"least": 0.75 * worth, "greatest": 2 * worth, "greatest_censored": worth >= 4}
    return frame.assign(datasets=len(datasets), resampled="datasets", **spread)


def _advice(datasets):
    """Recycling helps the first dataset alone."""
    frame = _grid(dataset=datasets, budget=[1000, 2000])
    helps = frame["dataset"] == datasets[0]
    gain = np.where(helps, 0.02, 0)
    chosen = {"solver": "svrg", "sampling": "iid", "c": 0.35, "lambda": 0.00123456, "step": 0.25}
    fresh = {"fresh_solver": "sdca", "fresh_lambda": 0.01, "fresh_step": np.nan}
    chosen |= {"output": "last", "fresh_output": "tail"}
    return frame.assign(
        rows_needed=np.where(helps, frame["budget"] // 4, frame["budget"]),
        **chosen | fresh | {"error": 0.11, "error_low": 0.1, "error_high": 0.12},
        rows=frame["budget"] * 35 // 100,
        fresh_error=0.11 + gain,
        gain=gain,
        gain_low=gain * 0.75,
        gain_high=gain * 1.25,
        helps=helps,
        repeats=500,
    )
