"""lei2018's SGD in a kernel's Hilbert space."""

from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.extmath import row_norms

from repass.errors import InputError
from repass.estimators.arguments import check_choice, check_number
from repass.estimators.base import Classifier
from repass.estimators.descent import DescentEstimator
from repass.estimators.inputs import Matrix, Task, rows_from_matrix, usable_norms
from repass.estimators.standardising import ColumnSums
from repass.solvers.kernel_sgd import Gaussian, Kernel, KernelSGD, Linear, Polynomial, kernel_scores


@dataclass(kw_only=True, eq=False, repr=False)
class KernelSGDClassifier(Classifier, DescentEstimator):
    """SGD with no penalty on f = Σ dual_coef_j·K(x_j, ·). A pass costs n² kernel values.

    kernel: "linear" is a·b, "gaussian" is exp(−gamma·‖a − b‖²), and "polynomial" is
        (gamma·a·b + coef0)^degree.
    gamma: None means 1/mean ‖x − mean x‖² for "gaussian", and 1/mean ‖x‖² for "polynomial".
    fit_intercept: add 1 to the kernel, which is a constant feature in its space.
    schedule: "power" or "logarithmic".

    The other arguments are MirrorDescentClassifier's.
    """

    loss: str = "hinge"
    passes: float = 10
    kernel: str = "gaussian"
    gamma: float | None = None
    degree: int = 3
    coef0: float = 1.0

    _offsets, _factors = cast(Any, None), cast(Any, None)  # a row becomes (x − offsets)·factors

    def _check_arguments(self) -> None:
        super()._check_arguments()
        check_choice("kernel", self.kernel, ("linear", "gaussian", "polynomial"))
        if self.gamma is not None:
            check_number("gamma", self.gamma, ends="right")
        check_number("coef0", self.coef0)  # below 0, the polynomial is not a kernel
        check_number("degree", self.degree, 1)
        if self.degree % 1:
            raise InputError(f"degree must be a whole number, not {self.degree}.")

    def _has_units(self) -> bool:
        return any((self.step, self.gamma))

    def _kernel_for(self, X: Matrix) -> tuple[Kernel, NDArray]:
        """K, and K(x, x) for each row."""
        square_norms = usable_norms(row_norms(X, squared=True))
        mean = square_norms.mean()
        if self.kernel == "linear":
            return Linear(), square_norms
        if self.kernel == "polynomial":
            kernel = Polynomial(float(self.gamma or 1 / mean), int(self.degree), float(self.coef0))
            return kernel, (kernel.gamma * square_norms + kernel.coef0) ** kernel.degree
        spread = max(mean - np.square(X.mean(axis=0)).sum(), 1e-14 * mean)  # rows may be all alike
        return Gaussian(float(self.gamma or 1 / spread)), np.ones_like(square_norms)

    def _train(self, task: Task) -> None:
        gaussian, self._offsets, self._factors = self.kernel == "gaussian", None, None
        # The Gaussian ignores a shift, but ‖a‖² − 2a·b + ‖b‖² would lose the distance to rounding.
        if gaussian or self._standardised:
            centring = gaussian or self.fit_intercept
            sums = ColumnSums(rows_from_matrix(task.X), task.weights, centring)
            self._offsets, factors = sums.scaling()
            self._factors = factors if self._standardised else None
        X = self._scaled(task.X)
        self._kernel, diagonal = self._kernel_for(X)
        loss, constant = task.loss, float(self.fit_intercept)
        if self.step:
            steps = self._schedule_from(float(self.step))
        else:
            steps = self._default_schedule(diagonal + constant, task)
        self.step_ = steps(np.ones(1)).item()

        def kernel(a: Matrix, b: Matrix) -> NDArray:
            return self._kernel(a, b) + constant

        weights = []
        for y in task.targets:
            solver = KernelSGD(kernel, X, y, loss, task.order, [steps], average=self.average)
            solver.run(task.budget)
            w = solver.weights()[:, 0]
            self._check_result(w, loss.value(kernel_scores(kernel, X, w, X), y).mean(), task, y)
            weights.append(w)
        self.X_fit_, self.dual_coef_, self.n_iter_ = task.X.copy(), np.array(weights), task.passes
        self.intercept_ = constant * self.dual_coef_.sum(axis=1)

    def _scaled(self, X: Matrix) -> Matrix:
        if self._offsets is not None and sparse.issparse(X):
            ones = sparse.csr_array(np.ones((X.shape[0], 1)))
            X = X - ones @ sparse.csr_array(self._offsets[None])
        elif self._offsets is not None:
            X = X - self._offsets
        return X if self._factors is None else X @ sparse.diags_array(self._factors)

    def _scores(self, X: Matrix) -> NDArray:
        known, new = self._scaled(self.X_fit_), self._scaled(X)
        return kernel_scores(self._kernel, known, self.dual_coef_.T, new) + self.intercept_
