"""Run with a398b99 installed, this wrote tables.pickle: pipelines, later rows and their scores."""

import pickle
from pathlib import Path

import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import repass

ROWS = range(120)
TRAINING = {
    "age": [None if k % 11 == 0 else 20 + k % 47 for k in ROWS],
    "wild": [9999 if k == 5 else k % 13 for k in ROWS],
    "member": [k % 3 == 0 for k in ROWS],
    "price": [f"{k * 37 % 900},50 €" for k in ROWS],
    "rate": [f"{k % 17}%" if k % 9 else "refused" for k in ROWS],
    "plan": [["basic", "Plus", None, "3+", "yes."][k % 5] for k in ROWS],
    "city": [f"city{k % 55}" for k in ROWS],
    "area": [["08651", "10001", "94105"][k % 3] for k in ROWS],
    "mixed": [[1.125, "a", 2.5][k % 3] for k in ROWS],
    "bytes": [[b"red", b"blue", b"?"][k % 7 % 3] for k in ROWS],
    "since": [f"{k % 28 + 1:02}/{k % 12 + 1:02}/2024" for k in ROWS],
    "until": [f"{k % 12 + 1:02}/{k % 28 + 1:02}/2024" for k in ROWS],
    "zoned": [f"2024-03-{k % 28 + 1:02}T{k % 24:02}:00+02:00" for k in ROWS],
    "clock": [f"{k % 24}:30" for k in ROWS],
    "review": [f"good value number {k}" for k in ROWS],
    "serial": [*ROWS],
}
LATER = {name: values[:6] for name, values in TRAINING.items()}
LATER |= {"age": [30, 5000, None, 41, 2, 60], "area": [8651, 10001, 1, 94105, 8651, None]}
LATER |= {"price": ["1.400 €"] * 6}
labels = [k * k % 7 < 2 for k in ROWS]

named = repass.table_encoder(["age"], ["member"], ["serial"], ["since"])
arrays = [pd.DataFrame(rows)[["wild", "member"]].to_numpy(float) for rows in (TRAINING, LATER)]
stored = []
for encoder, training, later in [
    (repass.table_encoder(), TRAINING, LATER),
    (named, TRAINING, LATER),
    (repass.table_encoder(), *(array.tolist() for array in arrays)),
]:
    model = make_pipeline(encoder, LogisticRegression()).fit(pd.DataFrame(training), labels)
    names = encoder.get_feature_names_out().tolist()
    stored.append((model, later, model.decision_function(pd.DataFrame(later)).tolist(), names))
Path(__file__).with_name("tables.pickle").write_bytes(pickle.dumps(stored))
