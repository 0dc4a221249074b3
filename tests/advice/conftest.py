import warnings

import numpy as np
import pytest

import repass


@pytest.fixture(scope="session")
def advise():
    """`repass.advise` on five splits. Any warning but its own cautions is a fault."""

    def advise(*arguments, **options):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            advice = repass.advise(*arguments, **{"repeats": 5, "n_jobs": 1} | options)
        assert [str(each.message) for each in caught] == advice.warnings
        return advice

    return advise


@pytest.fixture(scope="session")
def linear():
    """Rows from a linear model with noise. With no classes, the labels are quantities."""

    def linear(rows, features=8, classes=2, seed=0):
        weights = np.random.default_rng(99).normal(size=(features, max(classes, 1)))
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(rows, features))
        scores = X @ weights * (2 / np.sqrt(features)) + rng.gumbel(size=(rows, weights.shape[1]))
        return X, scores.argmax(axis=1) if classes else scores[:, 0]

    return linear
