"""The fast linear learner: one run gives every setting, and each count of passes on its way."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone

from repass.learning.damped_saga import DampedSaga, LinearLoss
from repass.learning.examples import Examples
from repass.learning.folds import Fold
from repass.learning.preconditioner import Preconditioner, as_matrix
from repass.learning.trainer import Scorer

# The penalties to try with each step. Only a weak one needs a long step to converge.
PENALTIES = {
    0.2: [30.0, 3.0, 0.3, 0.01],
    1.0: [10.0, 1.0, 0.3, 0.1, 0.03, 0.003],
    8.0: [0.03, 0.01, 0.003, 0.001, 1e-4],
    60.0: [1e-5],
}
PAIRS = [(penalty, step) for step, penalties in PENALTIES.items() for penalty in penalties]


@dataclass(frozen=True)
class LinearTrainer:
    """Its settings are PAIRS, and its passes powers of two. Each fold fits `preparation` anew."""

    preparation: Any
    intercept: bool = True

    def scorer(self, examples: Examples, fold: Fold, seed: int) -> Scorer:
        train, preparation = examples.take(fold.train), clone(self.preparation)
        prepared = as_matrix(preparation.fit_transform(train.X))
        basis = Preconditioner(prepared, self.intercept)
        X = basis.features(prepared)
        held_out = basis.features(as_matrix(preparation.transform(examples.take(fold.test).X)))
        balanced = examples.metric == "balanced_error"
        loss = LinearLoss(len(examples.classes), balanced, self.intercept)
        rng = np.random.default_rng(seed)
        run: Any = None
        features: Any = None

        def scores(rows: int, passes: int) -> NDArray:
            nonlocal run, features
            if run is None or run.rows.size != rows or run.passes >= passes:
                head = X[:rows], train.y[:rows]
                run = DampedSaga(*head, basis.penalties, loss, np.array(PAIRS), rng)
                features = held_out[:, run.used]
            while run.passes < passes:
                weights = run.double()
            return run.scores(features, weights)

        return scores
