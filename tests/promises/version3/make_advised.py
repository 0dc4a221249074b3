"""Run with a398b99 installed, this wrote advised.pickle: pipelines, rows and their outputs."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

import repass

rng = np.random.default_rng(0)
numbers = rng.normal(size=(60, 3)).round(2)
amount = numbers[:, 0] + rng.normal(size=60)
size = np.where(amount > 0.5, "large", np.where(amount < -0.5, "small", "medium"))
table = {
    "age": [None, *(40 + 10 * numbers[1:, 0]).tolist()],
    "member": (numbers[:, 1] > 0).tolist(),
    "plan": rng.choice(["basic", "plus", "gold"], 60).tolist(),
    "joined": [f"2024-{row % 12 + 1:02}-{row % 27 + 1:02}" for row in range(60)],
}
CASES = {  # each with the function that makes X from what is stored
    "frame": (pd.DataFrame, table, size),
    "array": (np.array, numbers.tolist(), amount),
    "sparse": (csr_array, (10 * numbers.clip(0)).tolist(), amount > 0),
    "texts": (list, [f"item {row % 7}0 is {size[row]}" for row in range(60)], size),
}

stored = {}
for name, (made, rows, y) in CASES.items():
    model = repass.advise(made(rows), y).estimator().fit(made(rows), y)
    output = getattr(model, "predict_proba", model.predict)(made(rows))
    stored[name] = model, rows, y.tolist(), output
Path(__file__).with_name("advised.pickle").write_bytes(pickle.dumps(stored))
