"""The call, with scikit-learn's SGD and its own splits, finds what the published study did."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import SGDClassifier
from tiny_workflow import ROOT

import repass
from repass.plans.reuse import SGD


class TailAveraged(SGDClassifier):
    def fit(self, X, y):
        self.average = self.max_iter * len(y) // 2 + 1
        return super().fit(X, y)


def test_averaged_sgd_on_svmguide1(mirror, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = repass.load_settings()
    data = repass.load_dataset("svmguide1", settings.datasets["svmguide1"])
    _, distinct = np.unique(data.twins, return_index=True)
    X, y = csr_array((data.values, data.indices, data.indptr)).toarray(), data.labels
    steps = np.array(settings.reuse.ladder.sgd.steps[4:-2]) / np.square(X).sum(axis=1).mean()
    model = TailAveraged("log_loss", penalty=None, learning_rate="constant")
    cells = {"rows": [500], "passes": [2, 4], "n_jobs": 1}
    found = repass.worth(model, X[distinct], y[distinct], {"eta0": steps}, **cells).table

    published = pd.read_csv(ROOT / "figures/beyond/reuse.csv").query(
        f"dataset == 'svmguide1' and solver == '{SGD}' and output == 'tail'"
    )
    both = found.merge(published, on=["rows", "passes"], suffixes=("", "_published"))
    assert both["passes"].tolist() == [1, 2, 4]
    assert both["error"].tolist() == pytest.approx(both["error_published"].tolist(), rel=0.08)
    assert both["worth"].tolist() == pytest.approx(both["worth_published"].tolist(), rel=0.25)
    assert both.eval("low <= high_published and low_published <= high").all()
