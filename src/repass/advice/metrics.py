"""Each metric as a mean of the rows' own losses, so that one kind of interval serves them all."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Metric(NamedTuple):
    label: str
    share: bool  # it lies between 0 and 1
    by_class: bool = False  # the mean is taken within each class first


METRICS = {
    "error": Metric("error", True),
    "balanced_error": Metric("balanced error", True, True),
    "log_loss": Metric("log loss", False),
    "roc_auc": Metric("1 − AUC", True, True),
    "squared_error": Metric("squared error", False),
}


def row_losses(metric: str, scores: NDArray, y: NDArray) -> NDArray:
    """From scores[row, output, lane], the loss and the loss to tune by, each as [row, lane].

    A count of mistakes is too noisy to choose by, so the Brier score stands in for it.
    """
    if metric == "squared_error":
        return np.array([np.square(scores[:, 0] - y[:, None])] * 2)
    # The classes go first, where NumPy sums over them several times faster.
    logs = np.zeros((max(scores.shape[1], 2), *scores[:, 0].shape), scores.dtype)
    logs[-scores.shape[1] :] = scores.swapaxes(0, 1)  # of two classes, the first has the score 0
    logs -= logs.max(axis=0)
    own = y, np.arange(len(y))
    if metric in ("error", "balanced_error"):
        mistakes = 1 - (logs[own] == 0) / (logs == 0).sum(axis=0, dtype=logs.dtype)  # ties by lot
        misses = np.exp(logs)
        misses /= misses.sum(axis=0)
        misses[own] -= 1
        return np.array([mistakes, np.square(misses).sum(axis=0)])
    logs -= np.logaddexp.reduce(logs)
    losses = -logs[own]
    if metric == "roc_auc":  # of each class against the rest
        for label in np.unique(y):
            losses[y == label] = outranked(logs[label, y == label], logs[label, y != label])
    return np.array([losses] * 2)


def outranked(own: NDArray, others: NDArray) -> NDArray:
    """For own[row, lane], the share of the lane's other scores above it, with ties as halves."""
    lanes = zip(own.T, np.sort(others.T), strict=True)
    above = [
        2 * len(them) - them.searchsorted(it) - them.searchsorted(it, "right") for it, them in lanes
    ]
    return np.transpose(above) / (2 * len(others)) if len(others) else np.full(own.shape, 0.5)


def row_weights(metric: str, y: NDArray) -> NDArray:
    """Each row's share in the metric."""
    weights = 1 / np.bincount(y)[y] if METRICS[metric].by_class else np.ones(len(y))
    return weights / weights.sum()


def constant_error(metric: str, train: NDArray, test: NDArray) -> float:
    """The error on the labels `test` of a model that knows only the labels `train`."""
    guess = np.array([train.mean()]) if metric == "squared_error" else np.log(np.bincount(train))
    losses = row_losses(metric, np.tile(guess[:, None], (len(test), 1, 1)), test)[0, :, 0]
    return float(row_weights(metric, test) @ losses)
