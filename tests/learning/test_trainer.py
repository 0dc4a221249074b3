"""Any estimator's scores give the losses that scikit-learn's metrics do."""

import numpy as np
import pytest
from sklearn import metrics
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression, Ridge, SGDRegressor
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from repass.learning.criteria import mean_loss
from repass.learning.damped_saga import LinearTrainer
from repass.learning.examples import examples_of
from repass.learning.folds import Fold
from repass.learning.trainer import Trainer

RNG = np.random.default_rng(0)
X = RNG.normal(size=(300, 3))
AMOUNT = X[:, 0] + RNG.normal(size=300)
TWO = np.where(AMOUNT > 0.5, "a", "b")
THREE = np.where(AMOUNT < -1, "c", TWO)
FOLD = Fold(np.arange(200), np.arange(200, 300))


def errors(trainer, y, metric, passes=1):
    examples = examples_of(X, y, metric=metric)
    scores, truth = trainer.scorer(examples, FOLD, 0)(150, passes), examples.y[FOLD.test]
    return mean_loss(metric, scores, truth)


@pytest.mark.parametrize(
    ("model", "y", "metric", "scoring", "best"),
    [
        (LogisticRegression(), TWO, "log_loss", "neg_log_loss", 0),
        (LogisticRegression(class_weight={"a": 9}), THREE, "error", "accuracy", 1),
        (
            FixedThresholdClassifier(LogisticRegression(), threshold=0.9),
            TWO,
            "error",
            "accuracy",
            1,
        ),
        (LinearSVC(), TWO, "roc_auc", "roc_auc", 1),
        (LinearSVC(), THREE, "balanced_error", "balanced_accuracy", 1),
        (Ridge(), AMOUNT, "absolute_error", "neg_mean_absolute_error", 0),
    ],
)
def test_the_losses_are_scikit_learns(model, y, metric, scoring, best):
    score = metrics.get_scorer(scoring)(clone(model).fit(X[:150], y[:150]), X[200:], y[200:])
    assert errors(Trainer(model), y, metric) == pytest.approx([best - score])


def test_a_plain_class_gets_its_passes_and_settings():
    class Constant:
        def __init__(self):
            self.epochs, self.shift = 1, 0

        def fit(self, X, y):
            pass

        def predict(self, X):
            return np.full(len(X), self.epochs + self.shift)

    trainer = Trainer(Constant(), [{}, {"shift": 1}], "epochs")
    expected = [np.mean((AMOUNT[200:] - guess) ** 2) for guess in (4, 5)]
    assert errors(trainer, AMOUNT, "squared_error", passes=4) == pytest.approx(expected)


def test_a_fit_that_diverges_has_no_loss_but_a_bad_parameter_is_an_error():
    model = SGDRegressor(learning_rate="constant", penalty=None, max_iter=5, tol=None)
    steady, wild = errors(
        Trainer(model, [{"eta0": 0.01}, {"eta0": 1e305}]), AMOUNT, "squared_error"
    )
    assert steady < 1.5 and np.isnan(wild)
    with pytest.raises(ValueError, match="eta0"):
        errors(Trainer(model, [{"eta0": -1}]), AMOUNT, "squared_error")


def test_the_linear_trainer_does_as_well_as_logistic_regression():
    ours = errors(LinearTrainer(StandardScaler()), THREE, "log_loss", passes=16)
    assert ours.min() < 0.01 + errors(Trainer(LogisticRegression()), THREE, "log_loss")
