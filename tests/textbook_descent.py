"""lei2018's algorithm as the formulas read: dense, one model, every iterate kept."""

import math

import numpy as np


def gradient_of_half_square_norm(w, p):
    """∇Ψ for Ψ = ½‖w‖_p². With q for p, its inverse."""
    largest = abs(w).max()
    if largest == 0:
        return w
    unit = w / largest
    return largest * np.sign(unit) * abs(unit) ** (p - 1) * np.linalg.norm(unit, p) ** (2 - p)


def iterates(x, y, loss, order, steps, p=2.0, l1=0.0, l2=0.0):
    """w_1, ..., w_{t+1}"""
    v, path = np.zeros(x.shape[1]), [np.zeros(x.shape[1])]
    for i, step in zip(order, steps, strict=True):
        v = v - step * loss.slope(path[-1] @ x[i], y[i]) * x[i]
        v = np.sign(v) * np.maximum(abs(v) - step * l1, 0) / (1 + step * l2)
        path.append(gradient_of_half_square_norm(v, p / (p - 1)))
    return np.array(path)


def output(path, steps, average, t0):
    if average is None:
        return path[-1]
    k = np.arange(1, len(path))
    start = 2 ** (math.floor(math.log2(len(steps))) - 1)
    shares = {"step": steps, "linear": k + t0 + 1, "suffix": steps * (k > start)}[average]
    return np.average(path[:-1], axis=0, weights=shares)
