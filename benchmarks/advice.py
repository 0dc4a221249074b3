"""`repass.advise` against scikit-learn's models, and its intervals against unseen rows.

REPASS_TABLES names a folder of shuffled Parquet files, each with a column `target`, and an
index.csv of their `name` and `task`. The text is TF-IDF of the docstrings of five installed
packages, labelled by their package.

- Score: accuracy or R² on a held-out quarter of the first 6,000 rows. The peers are
  LogisticRegressionCV or RidgeCV, and default boosted trees, behind filling, scaling and one-hot
  encoding, or LinearSVC on text. `lead` is our score less the better peer's, in hundredths.
- Time: CPU seconds to advise and fit, against those to fit the peers and to run `learning_curve`
  (5 sizes, 5 folds) on the last of them.
- Backtests: advise on 300 or 1,000 rows, by default and for a random forest as a user's own model.
  The advised kind of model is fitted to those rows and to four times as many, and scored on others.
"""

import os
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import ensemble
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegressionCV, RidgeCV
from sklearn.model_selection import learning_curve, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import LinearSVC
from sklearn.utils import shuffle

import repass

ROWS, SAMPLES, LEAST_UNSEEN = 6000, (300, 1000), 1000


def tables() -> Iterator[tuple]:
    folder = Path(os.environ["REPASS_TABLES"])
    for name, task in pd.read_csv(folder / "index.csv")[["name", "task"]].to_numpy():
        table = pd.read_parquet(folder / f"{name}.parquet")
        yield name, task, table.drop(columns="target"), table["target"].to_numpy()
    found: dict[str, str] = {}
    for package in ["matplotlib", "numba", "pandas", "scipy", "sklearn"]:
        for file in sorted(Path(str(files(package))).rglob("[!t]*.py")):
            found |= dict.fromkeys(file.read_text("utf-8").split('"""')[1::2], package)
    texts, y = shuffle(list(found), np.array([*found.values()]), random_state=0)
    X = TfidfVectorizer(min_df=3).fit_transform(texts)
    yield "text5", "text", X, y
    yield "text2", "text", X, np.isin(y, ["scipy", "sklearn"])


def timed(work: Callable, *arguments: Any) -> tuple[Any, float]:
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def advised(task: str, X: Any, y: Any, estimator: Any = None) -> tuple[Any, Any]:
    kind = "regression" if task == "regression" else "classification"
    advice = repass.advise(X, y, task=kind, n_jobs=1, estimator=estimator)
    return advice, advice.estimator().fit(X, y)


def prepared(task: str, family: str, **parameters: Any) -> Any:
    """One of scikit-learn's ensembles, behind ordinary preparation."""
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    columns = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    maker = getattr(ensemble, family + ("Regressor" if task == "regression" else "Classifier"))
    return make_pipeline("passthrough" if task == "text" else columns, maker(**parameters))


def peers(task: str, X: Any, y: Any) -> list:
    trees = prepared(task, "HistGradientBoosting")
    linear = RidgeCV(np.logspace(-4, 4, 10)) if task == "regression" else LogisticRegressionCV()
    models = [LinearSVC()] if task == "text" else [make_pipeline(trees[0], linear), trees]
    learning_curve(models[-1], X, y)
    return [model.fit(X, y) for model in models]


def comparison(name: str, task: str, X: Any, y: Any) -> dict:
    X, X_test, y, y_test = train_test_split(X[:ROWS], y[:ROWS], random_state=0)
    (_, ours), seconds = timed(advised, task, X, y)
    theirs, peer_seconds = timed(peers, task, X, y)
    score = max(model.score(X_test, y_test) for model in theirs)
    lead = 100 * (ours.score(X_test, y_test) - score)
    times = {"seconds": seconds, "time ratio": seconds / peer_seconds}
    return {"table": name, "model": type(ours[-1]).__name__, "peer": score, "lead": lead, **times}


def backtest(task: str, X: Any, y: Any, rows: int, own: bool) -> dict:
    X, y = shuffle(X, y, random_state=0)

    def unseen_error(model: Any) -> float:
        guess, truth = model.predict(X[4 * rows :]), y[4 * rows :]
        return np.mean((guess - truth) ** 2 if task == "regression" else guess != truth)

    forest = prepared(task, "RandomForest", n_estimators=25, max_features="sqrt") if own else None
    advice, model = advised(task, X[:rows], y[:rows], forest)
    linear, more = advice.curve["passes"].notna().all(), (X[: 4 * rows], y[: 4 * rows])
    later = advised(task, *more, "linear")[1] if linear else advice.estimator().fit(*more)
    error, forecast = unseen_error(model), advice.forecast.set_index("rows").loc[4 * rows]
    gain = 1 - unseen_error(later) / error
    return {
        "model": "own" if own else "linear" if linear else "trees",
        "error covered": advice.error_low <= error <= advice.error_high,
        "gain covered": forecast["low"] <= gain <= forecast["high"],
        "miss of the forecast": abs(gain - forecast["gain"]),
        "miss of no gain": abs(gain),
    }


def cost(task: str, X: Any, y: Any) -> pd.Series:
    seconds = timed(advised, task, X, y)[1]
    tracemalloc.start()  # in a second run, since it slows Python
    advised(task, X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return pd.Series({"time": seconds, "memory": peak})


print(__doc__, flush=True)
advised("binary", np.eye(20), np.arange(20) % 2, "linear")  # compiles
every = [table for table in tables() if table[0] in sys.argv or not sys.argv[1:]]
compared = pd.DataFrame([comparison(*table) for table in every])
print(compared.round(3).to_string(index=False))
on_tables = compared[~compared["table"].str.startswith("text")]
print(on_tables[["lead", "time ratio"]].agg(["mean", "min", "median"]), flush=True)

backtests = pd.DataFrame(
    backtest(task, X, y, rows, own)
    for (_, task, X, y), rows, own in product(every, SAMPLES, [False, True])
    if len(y) >= 4 * rows + LEAST_UNSEEN
)
by_model = backtests.groupby("model")
print(by_model.mean().assign(backtests=by_model.size()).round(3).to_string(), flush=True)

largest = max(every, key=lambda table: len(table[3]))
for name, task, X, y in largest, every[-1]:
    tenth = len(y) // 10
    growth = cost(task, X, y) / cost(task, X[:tenth], y[:tenth])
    print(f"From {tenth:,} to {len(y):,} rows of {name}:", growth.round(1).to_dict())
