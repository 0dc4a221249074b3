"""The summaries that choose nothing: means over the repeats, with their standard errors."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from repass.analysis.intervals import mean, stderr
from repass.experiments.measurements import Epochs, Example, Passes, Tuning


def summarise_passes(dataset: str, measured: Passes) -> pd.DataFrame:
    """lei2018's Figure 1: the test risk and error rate at each θ and checkpoint."""
    theta, point = _indices(measured.hinge_risk[0])
    columns: dict = {"dataset": dataset, "theta": measured.thetas[theta]}
    columns |= {"t": measured.t[point], "passes": measured.passes[point]}
    columns |= _means(measured.hinge_risk, "hinge_risk", "hinge_stderr")
    columns |= _means(measured.error_rate, "error_rate", "error_stderr")
    return pd.DataFrame(columns | {"repeats": len(measured.hinge_risk)})


def summarise_tuning(dataset: str, measured: Tuning) -> pd.DataFrame:
    """The test error of the optimum at each λ, for W12."""
    columns = {"dataset": dataset, "rows": measured.rows, "lambda": measured.lambdas}
    columns |= _means(measured.error, "error", "stderr")
    return pd.DataFrame(columns | {"repeats": len(measured.error)})


def summarise_epochs(dataset: str, measured: Epochs) -> pd.DataFrame:
    """wang2016's Figure 5: the suboptimalities and duality gap at each sampling, λ and point."""
    sampling, lambda_, point = _indices(measured.primal[0])
    columns: dict = {"dataset": dataset, "sampling": measured.samplings[sampling]}
    columns["lambda"] = measured.lambdas[lambda_]
    columns |= {"t": measured.t[point], "epochs": measured.epochs[point]}
    gap = measured.primal + measured.dual
    for name, values in {"primal": measured.primal, "dual": measured.dual, "gap": gap}.items():
        columns |= _means(values, name, f"{name}_stderr")
    columns |= {"certificate": measured.certificate[lambda_], "repeats": len(gap)}
    return pd.DataFrame(columns)


def summarise_example(example: Example) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Figure 6's objectives after each step, and its cyclic dual variables after each epoch."""
    rows = len(example.optimal_alpha)
    sampling, t = _indices(example.loss)
    objective, dual = (example.loss + example.norm).ravel(), example.dual.ravel()
    best = float(example.optimum)
    steps: dict = {"sampling": example.samplings[sampling], "t": t, "epochs": t / rows}
    steps |= {"primal": objective - best, "dual": best - dual, "gap": objective - dual}
    steps |= {"loss": example.loss.ravel(), "norm": example.norm.ravel()}
    steps |= {"objective": objective, "optimum": best}
    alpha = example.alpha[list(example.samplings).index("cyclic"), rows::rows]
    epoch, row = _indices(alpha)
    duals = {"epoch": epoch + 1, "row": row + 1, "alpha": alpha.ravel()}
    return pd.DataFrame(steps), pd.DataFrame(duals | {"optimum": example.optimal_alpha[row]})


def with_means(steps: pd.DataFrame, primal: NDArray, dual: NDArray) -> pd.DataFrame:
    """Put the means over many orders beside the one run with `permutation`."""
    best = steps["optimum"].iloc[0]
    means: dict = {"sampling": "permutation", "t": np.arange(primal.shape[1])}
    suboptimalities = {"primal": primal - best, "dual": best - dual, "gap": primal - dual}
    for name, values in suboptimalities.items():
        means |= _means(values, f"mean_{name}", f"mean_{name}_stderr")
    return steps.merge(pd.DataFrame(means | {"repeats": len(primal)}), "left", ["sampling", "t"])


def _indices(values: NDArray) -> NDArray:
    """For each axis, the index along it of every entry of `values.ravel()`."""
    return np.indices(values.shape).reshape(values.ndim, -1)


def _means(values: NDArray, column: str, stderr_column: str) -> dict:
    return {column: mean(values).ravel(), stderr_column: stderr(values).ravel()}
