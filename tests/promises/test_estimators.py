"""Estimators that 8bc303b (version1/) and 8a3e47e (version2/) pickled work as they did."""

import inspect
import pickle
from pathlib import Path

import numpy as np
import pytest
from sklearn.base import clone

import repass

HERE = Path(__file__).parent
pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")


def test_version_1_predicts_and_refits_as_before():
    X, y, fitted = pickle.loads((HERE / "version1/estimators.pickle").read_bytes())
    assert len({type(model) for model, _ in fitted}) == 7
    for model, predicted in fitted:
        assert type(model) is getattr(repass, type(model).__name__)
        np.testing.assert_allclose(model.predict(X[60:]), predicted, rtol=1e-12)
        arguments = {key for key in vars(model) if not key.endswith("_") and key[0] != "_"}
        assert arguments <= inspect.signature(type(model)).parameters.keys()
        for twin in (clone(model), type(model)(standardize=False, random_state=0)):
            if twin.get_params() == model.get_params():  # always so for the clone
                learnt = "coef_" if hasattr(model, "coef_") else "dual_coef_"
                refitted = getattr(twin.fit(X[:60], y[:60]), learnt)
                np.testing.assert_allclose(refitted, getattr(model, learnt), rtol=1e-9, atol=1e-12)


def test_version_2_predicts_refits_and_goes_on_as_before():
    def check(model, X, expected):
        found = getattr(model, "decision_function", model.predict)(X)
        np.testing.assert_allclose(found, expected, rtol=1e-9, atol=1e-9, err_msg=repr(model))

    stored = pickle.loads((HERE / "version2/estimators.pickle").read_bytes())
    assert len({type(model) for model, *_ in stored}) == 9
    for model, X, y, scores, continued in stored:
        check(model, X, scores)
        check(clone(model).fit(X[:60], y[:60]), X, scores)
        if continued is not None:
            check(model.partial_fit(X[60:], y[60:]), X, continued)
