"""Run with 8a3e47e installed, this wrote estimators.pickle: rows, models and their scores."""

import copy
import pickle
from pathlib import Path

import numpy as np
from sklearn.base import is_classifier

import repass

rng = np.random.default_rng(0)
X = rng.normal(size=(120, 4)).round(3) * [1, 3, 0.5, 1]
y = np.digitize(X.sum(axis=1) + rng.normal(size=120), [-1, 2])

names = [name for name in repass.__all__ if "Classifier" in name or "Regressor" in name]
cases = [(getattr(repass, name)(), X, y) for name in names] + [
    (repass.SDCAClassifier(loss="hinge", alpha=0.01, average="tail", tol=1e-2), X, y),
    (repass.SAGAClassifier(class_weight="balanced", max_samples=40), 100 * X, y),
    (repass.MirrorDescentRegressor(l2=0.1), X, y + 1000),
    (repass.KernelSGDClassifier(gamma=0.1), X + 1e6 * np.eye(4)[0], y),
]


def scores(model, X):
    return model.decision_function(X) if is_classifier(model) else model.predict(X)


stored = []
for model, X, y in cases:
    model.set_params(random_state=0).fit(X[:60], y[:60])
    streams = hasattr(model, "partial_fit")
    continued = scores(copy.deepcopy(model).partial_fit(X[60:], y[60:]), X) if streams else None
    stored.append((model, X, y, scores(model, X), continued))
Path(__file__).with_name("estimators.pickle").write_bytes(pickle.dumps(stored))
