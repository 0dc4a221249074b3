"""Bad arguments, and fits that go wrong."""

import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.exceptions import ConvergenceWarning, NotFittedError

from repass import (
    KernelSGDClassifier,
    MirrorDescentClassifier,
    MirrorDescentRegressor,
    PegasosClassifier,
    SAGAClassifier,
    SAGClassifier,
    SDCAClassifier,
    SVRGClassifier,
)

X, Y = make_classification(200, 6, random_state=0)
STRONG = {"schedule": "strongly_convex"}


@pytest.mark.parametrize(
    ("model", "advice"),
    [
        (SAGClassifier(loss="hinge"), "smooth loss.*smoothed_hinge"),
        (SVRGClassifier(loss="hinge"), "smooth loss.*SDCAClassifier"),
        (SAGAClassifier(loss="hinge"), "SAGAClassifier needs a smooth loss"),
        (SDCAClassifier(average=True), "average must be one of None, 'tail', not True"),
        (PegasosClassifier(average="suffix"), "average must be one of None, 'tail'"),
        (SDCAClassifier(alpha=0), "alpha == 0, must be > 0"),
        (PegasosClassifier(alpha=0), "alpha == 0, must be > 0"),
        (PegasosClassifier(loss="squared_hinge"), "Set alpha, or use"),
        (SAGClassifier(alpha=-1), "alpha == -1, must be >= 0"),
        (SVRGClassifier(step=0), "step == 0, must be > 0"),
        (SDCAClassifier(alpha=np.nan), "alpha must be"),
        (SDCAClassifier(alpha="1e-3"), "alpha must be"),
        (SDCAClassifier(loss="log_loss"), "loss must be one of.*'logistic'"),
        (SDCAClassifier(loss=["hinge"]), "loss must be one of"),
        (SDCAClassifier(sampling="random"), "sampling must be one of 'iid'"),
        (SDCAClassifier(passes=np.inf), "passes == inf"),
        (SDCAClassifier(passes=0), "passes == 0"),
        (SDCAClassifier(tol=-1), "tol == -1"),
        (SDCAClassifier(fit_intercept="no"), "fit_intercept must be one of True, False"),
        (SDCAClassifier(standardize="yes"), "standardize must be one of 'auto', True, False"),
        (MirrorDescentClassifier(p=1), "p == 1, must be > 1"),
        (MirrorDescentRegressor(p=2.5), "p == 2.5, must be <= 2"),
        (MirrorDescentClassifier(l1=-1), "l1 == -1"),
        (MirrorDescentClassifier(decay=2), "decay == 2"),
        (MirrorDescentClassifier(average=True), "average must be one of None"),
        (MirrorDescentClassifier(exponent=3), "exponent == 3"),
        (MirrorDescentClassifier(loss="logistic", exponent=2), "goes with loss='hinge'"),
        (MirrorDescentRegressor(exponent=1.5), "goes with loss='absolute_error'"),
        (MirrorDescentRegressor(loss="hinge"), "loss must be one of 'squared_error'"),
        (MirrorDescentClassifier(**STRONG), "Set l2 above 0"),
        (MirrorDescentClassifier(**STRONG, l2=1, t0=5, step=1), "Leave one of them"),
        (MirrorDescentClassifier(t0=5), "go with schedule='strongly_convex'"),
        (KernelSGDClassifier(**STRONG), "schedule must be one of 'power', 'logarithmic',"),
        (KernelSGDClassifier(kernel="rbf"), "'gaussian'"),
        (KernelSGDClassifier(degree=2.5), "whole number"),
        (KernelSGDClassifier(coef0=-1), "coef0 == -1"),
    ],
    ids=str,
)
def test_nonsense_is_refused_before_the_data_is_read(model, advice):
    with pytest.raises(ValueError, match=advice):
        model.fit(None, None)


@pytest.mark.parametrize(
    ("model", "X", "y", "cause"),
    [
        (SDCAClassifier(passes=1e-3), X, Y, "not one step on 200 rows"),
        (SDCAClassifier(), X, np.ones(200), "only one class"),
        (SAGClassifier(), X * 1e200, Y, "Scale them"),
        (MirrorDescentClassifier(p=1.5), X * 1e200, Y, "Scale them"),
        (MirrorDescentRegressor(), X[:2], np.array([1, None]), "finite"),
        (MirrorDescentRegressor(), X, Y * 1e200, "between 1e-100 and 1e100"),
        (MirrorDescentRegressor(), X, Y * 1e-200, "between 1e-100 and 1e100"),
        (SDCAClassifier(), X * 1e-200, Y, "Scale them"),
    ],
)
def test_unusable_data_is_refused(model, X, y, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(X, y)


@pytest.mark.parametrize("estimator", [SAGClassifier, SAGAClassifier, SVRGClassifier])
def test_a_constant_step_needs_no_penalty(estimator):
    assert estimator(alpha=0, random_state=0).fit(X, Y).score(X, Y) > 0.9


@pytest.mark.parametrize(
    ("model", "change", "advice"),
    [
        (SAGClassifier(alpha=1), {"step": 1e3}, "Lower step"),
        (SAGAClassifier(alpha=1, average="tail"), {"step": 1e3}, "Lower step"),
        (SVRGClassifier(alpha=0, loss="squared_hinge"), {"step": 1e3}, "Lower step"),
        (PegasosClassifier(alpha=5, loss="squared_hinge"), {"alpha": 1e-9}, "Raise alpha"),
        (MirrorDescentRegressor(), {"step": 1e6}, "Lower step"),
        (MirrorDescentRegressor(p=1.5, l1=0.01), {"step": 1e6}, "Lower step"),
        (KernelSGDClassifier(loss="squared_hinge"), {"step": 1e9}, "Lower step"),
    ],
    ids=str,
)
@pytest.mark.filterwarnings("error")
def test_divergence_is_an_error_and_leaves_no_model(model, change, advice):
    model.set_params(random_state=0).fit(X, Y)
    with pytest.raises(ValueError, match=f"diverged. {advice}"):
        model.set_params(**change).fit(X, Y)
    with pytest.raises(NotFittedError):
        model.predict(X)


@pytest.mark.parametrize(
    "model",
    [
        PegasosClassifier(alpha=1e-9, passes=1),
        SDCAClassifier(loss="squared_hinge", alpha=1e-9, passes=1),
        SAGClassifier(step=1e3, alpha=1e-6, sampling="cyclic"),
        SVRGClassifier(step=1e3, alpha=1e-6),
        MirrorDescentClassifier(step=1e6),
        MirrorDescentClassifier(step=1e-2, decay=0, l2=100, average=None),
        MirrorDescentRegressor(loss="huber", step=1e6),
        KernelSGDClassifier(kernel="linear", step=1e6),
    ],
    ids=str,
)
def test_a_fit_worse_than_no_fit_warns(model):
    noise = np.random.default_rng(0).permutation(Y)
    with pytest.warns(ConvergenceWarning, match=r"worse than .* for w = 0\. (Lower|Raise)") as seen:
        model.set_params(random_state=0).fit(X, noise)
    assert seen[0].filename == __file__
    assert np.isfinite(model.predict(X)).all()
