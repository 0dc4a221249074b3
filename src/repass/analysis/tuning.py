"""The test error of the optimum at each λ, for W12."""

import pandas as pd

from repass.analysis.intervals import mean, stderr
from repass.experiments.measurements import Tuning


def summarise_tuning(dataset: str, measured: Tuning) -> pd.DataFrame:
    rows, lambdas, error = measured
    where = {"dataset": dataset, "rows": rows, "lambda": lambdas}
    errors = {"error": mean(error), "stderr": stderr(error), "repeats": len(error)}
    return pd.DataFrame(where | errors)
