"""A user's learner in the study of worth."""

import pandas as pd
import pytest
from tiny_workflow import FIGURES, edit, settings_after, starting

from repass.errors import InputError
from repass.experiments.learners import load_learner
from repass.report.folder import Folder

OWN = """
import numpy as np

class Own:
    def __init__(self, epochs=1, step=0.01):
        self.epochs, self.step = epochs, step

    def fit(self, X, y):
        self.w = np.zeros(X.shape[1])
        for _ in range(self.epochs):
            self.w += self.step * (y - self.predict_proba(X)[:, 1]) @ X
        return self

    def predict_proba(self, X):
        return 1 / (1 + np.exp(np.outer(X @ self.w, [1, -1])))
"""
MLP = "estimator: 'sklearn.neural_network:MLPClassifier'"


@pytest.mark.slow
def test_it_joins_the_study_and_an_edit_reruns_only_its_jobs(finished):
    (finished.folder / "own.py").write_text(OWN)
    finished.configure("reuse: {rows: [32], passes: [1, 4]}")
    finished.configure("extra_learners: {network: null, own: {estimator: 'own.py:Own'}}")
    finished.run()
    cells = pd.read_csv(finished.folder / FIGURES / "beyond/reuse.csv")
    # Each of its steps is the sum over its rows, so four steps go about as far as four times those.
    assert 2.5 < cells.query("solver == 'own' and passes == 4")["worth"].item() < 5
    folder = Folder(finished.folder / FIGURES)
    colours = [folder.facts(solver).colour for solver in cells["solver"].unique()]
    assert colours.count(folder.facts("own").colour) == 1

    finished.configure("extra_learners: {own: {colour: red, label: Mine}}")
    assert not starting(finished.plan(), "reuse")
    edit(finished.folder / "own.py", "step=0.01", "step=0.02")
    measuring = starting(finished.plan(), "reuse", "sweep", "averaging", "prepare")
    assert measuring == {"reuse mine own 0"}


def test_its_values_are_numbers_and_flags_however_they_are_spelt():
    written = (
        "params: {hidden_layer_sizes: [8], shuffle: 'no', tol: '1e-9'}, grid: {alpha: ['.10']}"
    )
    trainer = load_learner(
        settings_after(f"extra_learners: {{a: {{{MLP}, {written}}}}}").learners["a"]
    )
    model = trainer.estimator
    assert (model.hidden_layer_sizes, model.shuffle, model.tol) == ([8], False, 1e-9)
    assert [each["alpha"] for each in trainer.settings] == [0.1]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (
            f"a: {{{MLP}, grid: {{step: [1]}}}}",
            "extra_learners.a: grid: MLPClassifier has no 'step'",
        ),
        (f"a: {{{MLP}, params: {{step: 1}}}}", "cannot be made: .*'step'"),
        (f"a: {{{MLP}, colour: sky}}", "extra_learners.a.colour"),
        (f"sdca: {{{MLP}}}", "that no solver has"),
        ("a: {estimator: 'sklearn.naive_bayes:GaussianNB'}", "no parameter for its passes"),
        ("a: {estimator: 'sklearn.linear_model:Perceptron'}", "needs `predict_proba`"),
        ("a: {estimator: 'missing.py:Own'}", "missing.py cannot be loaded"),
    ],
)
def test_a_fault_is_refused_with_the_settings(entry, message):
    with pytest.raises(InputError, match=message):
        settings_after(f"extra_learners: {{{entry}}}")
