"""Run with 8a3e47e installed, this wrote tables.pickle: a pipeline, rows and their scores."""

import pickle
from pathlib import Path

import pandas as pd
from sklearn.pipeline import make_pipeline

import repass

ROWS = {
    "age": [31, None, 58, 44, 23, 67],
    "member": [1, 0, 0, None, 1, 0],
    "plan": ["basic", "Plus", None, "plus ", "basic", "Plus"],
}

encoder = repass.table_encoder(numbers=["age"], flags=["member"], categories=["plan"])
model = make_pipeline(encoder, repass.SDCAClassifier(random_state=0))
model.fit(pd.DataFrame(ROWS), [*"abbaab"])
stored = model, ROWS, model.decision_function(pd.DataFrame(ROWS)).tolist()
Path(__file__).with_name("tables.pickle").write_bytes(pickle.dumps(stored))
