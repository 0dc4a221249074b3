"""`repass.advise` against scikit-learn's tuned pipeline, and its intervals against unseen rows.

REPASS_TABLES names a folder of shuffled Parquet files, each with a column `target`, and an
index.csv of their `name` and `task`. The text is docstrings, labelled by their package.

- Score: accuracy or R² on a held-out quarter of the first 6,000 rows. The peer is
  LogisticRegressionCV or RidgeCV behind filling, scaling and one-hot encoding. On text it is
  LinearSVC. `lead` is our score less the peer's, in hundredths.
- Time: CPU seconds to advise and fit, against those to fit LogisticRegressionCV or RidgeCV and to
  run `learning_curve` (5 sizes, 5 folds) at the penalty that it chose.
- Backtests: advise on 300 or 1,000 rows, and on four times as many, and score both on the rest.
"""

import os
import time
import tracemalloc
import warnings
from collections.abc import Callable, Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV, Ridge, RidgeCV
from sklearn.model_selection import learning_curve, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import LinearSVC
from sklearn.utils import shuffle

import repass

ROWS, SAMPLES, SEEDS, LEAST_UNSEEN = 6000, (300, 1000), (0, 1), 1000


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


def advised(task: str, X: Any, y: Any) -> tuple[Any, Any]:
    kind = "regression" if task == "regression" else "classification"
    advice = repass.advise(X, y, task=kind, n_jobs=1)
    return advice, advice.estimator().fit(X, y)


def peer(task: str, X: Any, y: Any) -> Any:
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    columns = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore"),
    )
    steps, regression = [] if task == "text" else [columns], task == "regression"
    last = RidgeCV(np.logspace(-4, 4, 10)) if regression else LogisticRegressionCV()
    model = make_pipeline(*steps, last).fit(X, y)
    fixed = Ridge(last.alpha_) if regression else LogisticRegression(C=np.mean(last.C_))
    learning_curve(make_pipeline(*steps, fixed), X, y)
    return model


def comparison(name: str, task: str, X: Any, y: Any) -> dict:
    X, X_test, y, y_test = train_test_split(X[:ROWS], y[:ROWS], random_state=0)
    (_, ours), seconds = timed(advised, task, X, y)
    theirs, peer_seconds = timed(peer, task, X, y)
    score = (LinearSVC().fit(X, y) if task == "text" else theirs).score(X_test, y_test)
    lead = 100 * (ours.score(X_test, y_test) - score)
    times = {"seconds": seconds, "time ratio": seconds / peer_seconds}
    return {"table": name, "task": task, "peer": score, "lead": lead, **times}


def backtest(task: str, X: Any, y: Any, rows: int, seed: int) -> dict:
    X, y = shuffle(X, y, random_state=seed)

    def unseen_error(model: Any) -> float:
        guess, truth = model.predict(X[4 * rows :]), y[4 * rows :]
        return np.mean((guess - truth) ** 2 if task == "regression" else guess != truth)

    advice, model = advised(task, X[:rows], y[:rows])
    error, later = unseen_error(model), unseen_error(advised(task, X[: 4 * rows], y[: 4 * rows])[1])
    gain, forecast = 1 - later / error, advice.forecast.set_index("rows").loc[4 * rows]
    return {
        "task": task,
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


def main(*names: str) -> None:
    warnings.simplefilter("ignore")  # the advice's cautions, and the peer's about convergence
    repass.advise(np.eye(20), np.arange(20) % 2).estimator().fit(np.eye(2), [0, 1])  # compiles
    every = [table for table in tables() if table[0] in names or not names]
    compared = pd.DataFrame([comparison(*table) for table in every])
    print(compared.round(3).to_string(index=False))
    print("Lead on the tables:", compared.query("task != 'text'")["lead"].agg(["mean", "min"]))
    print("Median time ratio:", compared.groupby("task")["time ratio"].median(), flush=True)

    backtests = [
        backtest(task, X, y, rows, seed)
        for _, task, X, y in every
        for rows in SAMPLES
        for seed in SEEDS
        if len(y) >= 4 * rows + LEAST_UNSEEN
    ]
    frame = pd.DataFrame(backtests).set_index("task")
    print(f"Means of {len(frame)} backtests:", frame.mean(), sep="\n")
    print(frame.groupby("task").mean().to_string(), flush=True)

    largest = max(every, key=lambda table: len(table[3]))
    for name, task, X, y in largest, every[-1]:
        tenth = len(y) // 10
        growth = cost(task, X, y) / cost(task, X[:tenth], y[:tenth])
        print(f"From {tenth:,} to {len(y):,} rows of {name}:", growth.round(1).to_dict())


if __name__ == "__main__":
    main()
