"""How much work it takes to reach a target error."""

import numpy as np
from numpy.typing import NDArray


def work_to_reach(target: NDArray, work: NDArray, errors: NDArray) -> NDArray:
    """The least work at which `errors` falls to `target`, interpolated in log work; else NaN.

    `work` ascends along the last axis of `errors`, where inf marks a point that was not measured.
    A target that the first measured point already meets gets that point's work.
    """
    target = np.asarray(target)[..., None]
    reached = errors <= target
    after = reached.argmax(axis=-1, keepdims=True)
    before = np.maximum(after - 1, 0)
    above, below = (np.take_along_axis(errors, index, axis=-1) for index in (before, after))
    with np.errstate(invalid="ignore", divide="ignore"):
        back = np.where(after > 0, (target - below) / (above - below), 0)
        least = work[after] * (work[before] / work[after]) ** back
    return np.where(reached.any(axis=-1), least[..., 0], np.nan)


def work_ratio(target: NDArray, work: NDArray, errors: NDArray, baseline: NDArray) -> NDArray:
    """The work that `errors` needs to reach `target`, over the work that `baseline` needs.

    A curve that never gets there is charged the most work that it had. The ratio is NaN if the
    baseline starts at the target, because its need is then unknown.
    """
    needed = work_to_reach(target, work, errors)
    most = np.where(np.isfinite(errors), work, 0).max(axis=-1)
    needed = np.where(np.isnan(needed), np.where(most > 0, most, np.inf), needed)
    reference = work_to_reach(target, work, baseline)
    return np.where(reference > work[0], needed / reference, np.nan)
