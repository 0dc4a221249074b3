"""Numbers that lie far outside the bulk, as a slip or a code such as 9999 does."""

import numpy as np

FAR = 5  # a wild number is this many times as far from the median as the bulk reaches
MOST_WILD = 0.02  # as a share of the numbers that differ from the median
LEAST_BULK = 10  # such numbers, below which none is wild


def bulk_limits(known: np.ndarray) -> tuple[float, float]:
    """The least and the greatest number that is not wild."""
    distances = abs(known - np.median(known))
    ordered = np.sort(distances[distances > 0])
    tail = ordered[-2 - int(MOST_WILD * ordered.size) :]
    before_a_leap = tail[:-1][tail[1:] > FAR * tail[:-1]]
    if before_a_leap.size and ordered.size > LEAST_BULK:
        known = known[distances <= before_a_leap[0]]
    return known.min(), known.max()
