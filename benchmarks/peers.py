"""Each solver's counterparts, with the loss nearest to the smoothed hinge, and their true steps.

Steps are counted as the protocol charges them: one for a visit to a row, and m for a snapshot.
"""

import ctypes
import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from cyanure.estimators import Classifier
from liblinear import liblinearutil
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression, Ridge, SGDClassifier
from sklearn.svm import LinearSVC

LIBC = ctypes.CDLL(None)
SEED = 1


def sgd(X: Any, y: NDArray, lam: float, epochs: int, **schedule: Any) -> NDArray:
    model = SGDClassifier("modified_huber", alpha=lam, max_iter=epochs, tol=None, **schedule)
    return _fitted(model, X, y)


def linear_svc(X: Any, y: NDArray, lam: float, epochs: int) -> NDArray:
    return _fitted(LinearSVC(dual=True, C=0.5 / (lam * len(y)), max_iter=epochs, tol=1e-300), X, y)


def logistic_sag(X: Any, y: NDArray, lam: float, epochs: int) -> NDArray:
    model = LogisticRegression(solver="sag", C=1 / (lam * len(y)), max_iter=epochs, tol=0)
    return _fitted(model, X, y)


def ridge_sag(X: Any, y: NDArray, lam: float, epochs: int) -> NDArray:
    model = Ridge(solver="sag", alpha=lam * len(y), max_iter=epochs, tol=0, copy_X=False)
    return _fitted(model, X, y)


def _fitted(model: Any, X: Any, y: NDArray) -> NDArray:
    model.fit_intercept, model.random_state = False, SEED
    model.fit(X, y)
    assert model.n_iter_ == model.max_iter, f"{model} stopped early"
    return model.coef_.ravel()


def liblinear(X: Any, y: NDArray, lam: float, epochs: int) -> NDArray:
    """It has no limit on epochs. A huge tolerance gives one, and a loose one gives several."""
    LIBC.srand(SEED)
    tolerance = 1e300 if epochs == 1 else 2
    model = liblinearutil.train(y, X, f"-q -s 1 -c {0.5 / (lam * len(y))} -e {tolerance}")
    return np.array(model.get_decfun()[0])


def cyanure(X: Any, y: NDArray, lam: float, epochs: int) -> NDArray:
    model = Classifier(
        loss="sqhinge",
        solver="svrg",
        lambda_1=lam,
        max_iter=epochs,
        duality_gap_interval=epochs + 1,  # as seldom as it allows
        fit_intercept=False,
        random_state=SEED,
        n_threads=1,
        verbose=False,
        safe=False,
    )
    return model.fit(X, y).coef_


def _whole_epochs(X: Any, y: NDArray, lam: float, epochs: int) -> int:
    return epochs * len(y)


def _liblinear_steps(X: Any, y: NDArray, lam: float, epochs: int) -> int:
    """Each epoch shuffles the rows still active, with one draw for each, and visits them once."""
    liblinear(X, y, lam, epochs)
    return len(_draws_made())


def _cyanure_steps(X: Any, y: NDArray, lam: float, epochs: int) -> int:
    """After a first snapshot, each step draws a row, and then a 1-in-m chance of a snapshot."""
    cyanure(X, y, lam, epochs)
    draws, m = _draws_made(), len(y)
    assert len(draws) % (2 * m) == 0
    return len(draws) // 2 + m * (1 + int(np.count_nonzero(draws[1::2] % m == 0)))


def _draws_made() -> NDArray:
    """What the C library's generator has given since it was seeded, found from what comes next."""
    first, second = LIBC.rand(), LIBC.rand()
    stream = _stream()
    (position,) = np.flatnonzero((stream[:-1] == first) & (stream[1:] == second))
    return stream[:position]


@functools.cache
def _stream() -> NDArray:
    LIBC.srand(SEED)
    return np.fromiter(iter(LIBC.rand, None), np.int32, 1 << 23)


class Peer(NamedTuple):
    name: str
    fit: Callable[..., NDArray]
    steps: Callable[..., int] = _whole_epochs
    layouts: tuple[str, ...] = ("sparse", "dense")
    short_and_long: tuple[int, int] = (1, 11)  # epochs


PEERS = {
    "pegasos": [Peer("SGDClassifier", sgd)],
    "sdca": [
        Peer("LIBLINEAR", liblinear, _liblinear_steps, layouts=("sparse",)),
        # Both make dense input sparse. Shrinking first skips rows in the third epoch.
        Peer("LinearSVC", linear_svc, layouts=("sparse",), short_and_long=(1, 2)),
    ],
    "sag": [Peer("LogisticRegression", logistic_sag), Peer("Ridge", ridge_sag)],
    "svrg": [Peer("cyanure", cyanure, _cyanure_steps, short_and_long=(1, 9))],
}
