"""`partial_fit`, for the solvers that remember nothing about a row once they have stepped on it."""

from typing import Any, Self

import numpy as np
from sklearn.utils.metaestimators import available_if

from repass.errors import InputError
from repass.estimators.base import Classifier, Estimator


class Streaming(Estimator):
    """Its `_train` sets `t_`, the steps taken so far, and goes on from there if it is fitted."""

    def _streams(self) -> bool:
        return True

    def _fixed_arguments(self) -> dict[str, Any]:
        """Those on which the meaning of its state depends."""
        free = "passes", "sampling", "random_state", "class_weight"
        names = (name for name in self.__dataclass_fields__ if name[0] != "_" and name not in free)
        return {name: getattr(self, name) for name in names}

    def _begin(self, X: Any, y: Any, sample_weight: Any, classes: Any = None) -> tuple:
        self._began, self.t_ = self._fixed_arguments(), 0
        return super()._begin(X, y, sample_weight, classes)

    @available_if(lambda self: self._streams())
    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """Take one more pass, over these rows. A classifier's first call must list its `classes`.

        The first rows settle the default alpha or step.
        """
        self._check_arguments()
        first = not self.__sklearn_is_fitted__()
        if isinstance(self, Classifier):
            _check_classes(self, y, classes, first)
        if first:
            X, y, weights = self._begin(X, y, sample_weight, classes)
        elif not hasattr(self, "t_"):
            raise InputError("This model is from a release without partial_fit. Fit it again.")
        else:
            for name, now in self._fixed_arguments().items():
                if self._began.get(name, False) != now:  # old pickles lack `standardize`
                    raise InputError(f"{name} changed since training began. Call fit, or clone.")
            X, y = self._validated(X, y, reset=False)
            weights = self._weights(y, sample_weight)
        if first or weights is None or weights.any():
            seed = (self._seed() + self.t_) % 2**63
            with np.errstate(all="ignore"):  # `_check_result` reports overflow
                self._train(self._task(X, y, weights, seed, is_batch=True))
        return self


def _check_classes(model: Classifier, y: Any, classes: Any, first: bool) -> None:
    if model.class_weight == "balanced":
        raise InputError(
            "partial_fit cannot count the classes in advance. In place of 'balanced', give "
            "class_weight a dict, as from sklearn.utils.class_weight.compute_class_weight."
        )
    if first and classes is None:
        raise InputError("classes must be passed on the first call to partial_fit.")
    known = (np.unique(classes) if first else model.classes_).tolist()
    if classes is not None and np.unique(classes).tolist() != known:
        raise InputError(f"classes must stay {known}, as in the first call to partial_fit.")
    if unknown := set(np.unique(y).tolist()) - set(known):
        raise InputError(f"y has {sorted(unknown)}, but the classes are {known}.")
