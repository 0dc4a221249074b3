"""Default estimators on raw numeric columns, against LinearSVC or Ridge behind a StandardScaler.

REPASS_TABLES names a folder of Parquet files, each with a column `target`, and an index.csv of
their `name` and `task`. Each table gives its first 8,000 complete rows, of which a quarter are held
out. A cell is the estimator's accuracy or R² less the peer's, in hundredths.
"""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

import repass
from benchmarks.measuring import print_table

ROWS = 8000
ESTIMATORS = [name for name in dir(repass) if "Classifier" in name or "Regressor" in name]


def _rows(folder: Path, names: Sequence[str]) -> Iterator[tuple]:
    for name, task in pd.read_csv(folder / "index.csv")[["name", "task"]].to_numpy():
        table = pd.read_parquet(folder / f"{name}.parquet")
        X = table.drop(columns="target").select_dtypes("number").dropna()[:ROWS]
        if X.empty or (names and name not in names):
            continue
        X, X_test, y, y_test = train_test_split(X, table["target"][X.index], random_state=0)
        regression = task == "regression"
        peer = make_pipeline(StandardScaler(), Ridge() if regression else LinearSVC())
        score = peer.fit(X, y).score(X_test, y_test)
        cells = dict.fromkeys(ESTIMATORS, "")
        for each in ESTIMATORS:
            if ("Regressor" in each) == regression:
                model = getattr(repass, each)(random_state=0).fit(X, y)
                cells[each] = f"{100 * (model.score(X_test, y_test) - score):+.1f}"
        yield name, score, *cells.values()


def main(*names: str) -> None:
    print_table(["table", "peer", *ESTIMATORS], _rows(Path(os.environ["REPASS_TABLES"]), names))
