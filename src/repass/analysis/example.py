"""The synthetic example: wang2016's Figure 6, and claim W10."""

from math import nan

import numpy as np
import pandas as pd

from repass.analysis.verdicts import NOT_REPRODUCED, REPRODUCED, Row
from repass.experiments.measurements import Example


def summarise_example(example: Example) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Figure 6's objectives after each step, and its cyclic dual variables after each epoch."""
    rows = len(example.optimal_alpha)
    sampling, t = (axis.ravel() for axis in np.indices(example.loss.shape))
    objective, dual = (example.loss + example.norm).ravel(), example.dual.ravel()
    steps = {
        "sampling": example.samplings[sampling],
        "t": t,
        "epochs": t / rows,
        "primal": objective - example.optimum,
        "dual": example.optimum - dual,
        "gap": objective - dual,
        "loss": example.loss.ravel(),
        "norm": example.norm.ravel(),
        "objective": objective,
        "optimum": float(example.optimum),
    }
    alpha = example.alpha[list(example.samplings).index("cyclic"), rows::rows]
    epoch, row = (axis.ravel() for axis in np.indices(alpha.shape))
    duals = {
        "epoch": epoch + 1,
        "row": row + 1,
        "alpha": alpha.ravel(),
        "optimum": example.optimal_alpha[row],
    }
    return pd.DataFrame(steps), pd.DataFrame(duals)


def example_claims(example: Example) -> list[Row]:
    """W10. The example is deterministic, so there is no interval."""
    cyclic, end = list(example.samplings).index("cyclic"), len(example.optimal_alpha)
    loss, norm = (
        float(part[cyclic, end] - part[cyclic, end // 2]) for part in (example.loss, example.norm)
    )
    overshoot = float(example.alpha[cyclic, end, 0] - example.optimal_alpha[0])
    note = "Conditional on our choice of λ, which the paper does not give."
    return [
        Row("W10", "", case, value, nan, nan, REPRODUCED if holds else NOT_REPRODUCED, note)
        for case, value, holds in [
            ("the primal rises", loss + norm, loss + norm > 0),
            ("the loss does not rise", loss, loss <= 0),
            ("α₁ overshoots", overshoot, overshoot > 0),
        ]
    ]
