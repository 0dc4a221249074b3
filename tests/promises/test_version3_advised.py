import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.base import clone

MADE = {"frame": pd.DataFrame, "array": np.array, "sparse": csr_array, "texts": list}


@pytest.mark.parametrize("name", MADE)
def test_an_advised_pipeline_predicts_as_it_did_and_can_be_fitted_again(name):
    stored = Path(__file__).with_name("version3") / "advised.pickle"
    model, rows, y, output = pickle.loads(stored.read_bytes())[name]
    X = MADE[name](rows)
    for fitted, within in (model, 1e-12), (clone(model).fit(X, y), 0.01):
        predicted = getattr(fitted, "predict_proba", fitted.predict)(X)
        np.testing.assert_allclose(predicted, output, atol=within)
