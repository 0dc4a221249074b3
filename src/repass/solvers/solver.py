"""What the solvers of P(w) = mean ℓ(w·x, y) + (λ/2)‖w‖² have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from repass.solvers import lanes
from repass.solvers.facts import Facts
from repass.solvers.losses import Loss
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order
from repass.solvers.scoring import mean_loss
from repass.solvers.tail import Recurrence, Tail


class Solver(ABC):
    """Trains one model per (λ, step) pair from w = 0, all on the same rows in the same order."""

    facts: ClassVar[Facts]
    _tail: Tail | None = None
    _averaging: tuple = None, None  # for a kernel: the tail's `total` and `weights`, once it begins

    def __init_subclass__(cls) -> None:
        cls.facts = vars(cls).get("facts", Facts())  # a parent's facts are not true of its child

    def __init__(
        self, rows: Rows, loss: Loss, order: Order, lambdas: ArrayLike, steps: ArrayLike = np.nan
    ) -> None:
        self.rows, self.loss, self.order = rows, loss, order
        self.models = np.size(lambdas)
        self.lambdas = lanes.from_array(lambdas)
        self.steps = lanes.from_array(np.full(self.models, steps))
        self.spent = 0
        self.start()

    @classmethod
    def having(cls, **options: object) -> type["Solver"]:
        """The same solver, with other values for some of its `facts.options`."""
        attributes = {"facts": cls.facts, "__module__": cls.__module__, **options}
        return type(cls.__name__, (cls,), attributes)

    def zeros(self, length: int) -> lanes.Lanes:
        return lanes.zeros(length, self.models)

    def run(self, budget: int) -> None:
        """Go on until `budget` gradient evaluations are spent in all, as if in one go."""
        for piece in self._pieces(self.spent, budget):
            self.advance(piece)
            self.spent += len(piece)

    def run_with_tail(self, budget: int) -> NDArray[np.float64]:
        """`run`, and return the mean iterate of the budget's second half, as (features × models).

        It is over the steps that end with more than ⌊budget/2⌋ spent, so none may be taken yet.
        """
        if "tail" not in self.facts.outputs:
            raise ValueError(f"{type(self).__name__} offers no tail average.")
        if budget < (least := max(2 * self.spent, 1)):
            raise ValueError(f"A tail needs a budget of at least {least}, not {budget}.")
        self._tail = tail = Tail(self.rows, self.models, budget // 2, budget)
        try:
            self.run(budget)
        finally:
            self._tail, self._averaging = None, (None, None)
        return tail.mean()

    def _pieces(self, start: int, stop: int) -> Iterator[NDArray[np.uint32]]:
        """The rows of the next steps, which are these positions of the order."""
        tail = self._tail
        plain = stop if tail is None else min(start + max(tail.start - self.spent, 0), stop)
        yield from self.order.pieces(start, plain)
        if tail is not None and plain < stop:
            self._averaging = tail.total, tail.weights
            yield from tail.stretches(self.order, plain, stop, self.recurrence)

    @abstractmethod
    def start(self) -> None:
        """Set up the state."""

    @abstractmethod
    def advance(self, order: NDArray[np.uint32]) -> None:
        """Take one step on each of these rows."""

    @abstractmethod
    def weights(self) -> NDArray[np.float64]:
        """The last iterates, as (features × models). A diverged model's are not finite."""

    def directions(self) -> NDArray[np.float64]:
        """The weights up to a positive factor per model, which is all that a prediction needs."""
        return self.weights()

    def penalty(self, weights: NDArray | None = None) -> NDArray[np.float64]:
        """(λ/2)‖w‖², by default of the last iterates."""
        w = self.weights() if weights is None else weights
        return self.lambdas[0, : self.models] / 2 * np.square(w).sum(axis=0)

    def primal(self, weights: NDArray | None = None) -> NDArray[np.float64]:
        """P = mean ℓ + (λ/2)‖w‖², by default of the last iterates."""
        w = self.weights() if weights is None else weights
        return mean_loss(self.rows, self.loss, w) + self.penalty(w)

    def recurrence(self, order: NDArray[np.uint32]) -> Recurrence:
        """The form of the steps on these rows, from which tail.py works out their mean."""
        raise NotImplementedError(f"{type(self).__name__} declares a tail, but no recurrence.")
