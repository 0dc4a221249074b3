"""Each metric as a mean of the rows' own losses, so that one kind of interval serves them all."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Criterion(NamedTuple):
    label: str
    share: bool = False  # it lies between 0 and 1
    by_class: bool = False  # the mean is taken within each class first
    counts_mistakes: bool = False
    regression: bool = False


CRITERIA = {
    "error": Criterion("error", share=True, counts_mistakes=True),
    "balanced_error": Criterion("balanced error", share=True, by_class=True, counts_mistakes=True),
    "log_loss": Criterion("log loss"),
    "roc_auc": Criterion("1 − AUC", share=True, by_class=True),
    "squared_error": Criterion("squared error", regression=True),
    "absolute_error": Criterion("mean absolute error", regression=True),
}


@np.errstate(all="ignore")
def row_losses(metric: str, scores: NDArray, y: NDArray) -> NDArray:
    """From scores[row, output, lane], the loss and the loss to tune by, each as [row, lane].

    A count of mistakes is too noisy to choose by, so the Brier score stands in for it. A lane
    that diverged has NaN for both.
    """
    if CRITERIA[metric].regression:
        power = 2 if metric == "squared_error" else 1
        return np.array([abs(scores[:, 0] - y[:, None]) ** power] * 2)
    # The classes go first, where NumPy sums over them several times faster.
    logs = np.zeros((max(scores.shape[1], 2), *scores[:, 0].shape), scores.dtype)
    logs[-scores.shape[1] :] = scores.swapaxes(0, 1)  # of two classes, the first has the score 0
    logs -= logs.max(axis=0)
    own = y, np.arange(len(y))
    if CRITERIA[metric].counts_mistakes:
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
    return np.array([np.where(np.isnan(logs[own]), np.nan, losses)] * 2)


def outranked(own: NDArray, others: NDArray) -> NDArray:
    """For own[row, lane], the share of the lane's other scores above it, with ties as halves."""
    lanes = zip(own.T, np.sort(others.T), strict=True)
    not_above = [them.searchsorted(it) + them.searchsorted(it, "right") for it, them in lanes]
    halves = 2 * len(others)
    return (halves - np.transpose(not_above)) / halves if halves else np.full(own.shape, 0.5)


def row_weights(metric: str, y: NDArray) -> NDArray:
    """Each row's share in the metric."""
    weights = 1 / np.bincount(y)[y] if CRITERIA[metric].by_class else np.ones(len(y))
    return weights / weights.sum()


def mean_loss(metric: str, scores: NDArray, y: NDArray) -> NDArray:
    """The metric of each lane."""
    return row_weights(metric, y) @ row_losses(metric, scores, y)[0]


def guessed(metric: str, y: NDArray) -> NDArray:
    """The best constant for these labels, as scores[row, output]."""
    if CRITERIA[metric].regression:
        guess = y.mean() if metric == "squared_error" else np.median(y)
    else:
        guess = np.log(np.bincount(y, minlength=2).clip(1e-15))
    return np.tile(guess, (len(y), 1))
