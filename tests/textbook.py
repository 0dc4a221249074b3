"""The solvers as their formulas read, dense and slow: what the kernels must agree with.

Each takes the rows z = y·x, the row numbers to visit (one per unit of budget), λ and the step η.
The loss is the smoothed hinge.
"""

import numpy as np


def smoothed_hinge(a):
    return np.where(a >= 1, 0, np.where(a <= 0, 0.5 - a, (1 - a) ** 2 / 2))


def s(a):
    """The loss's slope, negated."""
    return np.clip(1 - a, 0, 1)


def objective(z, w, lam):
    return smoothed_hinge(z @ w).mean() + lam / 2 * w @ w


def gradient(z, w, lam):
    return lam * w - s(z @ w) @ z / len(z)


def error_rates(x, y, w):
    """Of each column of `w`."""
    return (y != np.where(x @ w > 0, 1, -1).T).mean(axis=-1)


def pegasos(z, order, lam, eta):
    w = np.zeros(z.shape[1])
    for t, i in enumerate(order, 1):
        w = (1 - 1 / t) * w + s(w @ z[i]) * z[i] / (lam * t)
    return w


def sdca(z, order, lam, eta):
    m = len(z)
    w, alpha = np.zeros(z.shape[1]), np.zeros(m)
    for i in order:
        new = np.clip(alpha[i] + (1 - w @ z[i] - alpha[i]) / (z[i] @ z[i] / (lam * m) + 1), 0, 1)
        w = w + (new - alpha[i]) * z[i] / (lam * m)
        alpha[i] = new
    return w


def sag(z, order, lam, eta):
    w, stored, seen = np.zeros(z.shape[1]), np.zeros(len(z)), set()
    for i in order:
        stored[i] = s(w @ z[i])
        seen.add(i)
        w = (1 - eta * lam) * w + eta * (stored @ z) / len(seen)
    return w


def svrg(z, order, lam, eta):
    m = len(z)
    w, snapshot = np.zeros(z.shape[1]), np.zeros(m)
    budget, steps_to_snapshot = len(order), m
    for i in order:
        if steps_to_snapshot == 0 and budget > m:
            snapshot = s(z @ w)
            budget, steps_to_snapshot = budget - m, 2 * m
        if budget == 0:
            break
        mu = snapshot @ z / m
        w = (1 - eta * lam) * w + eta * ((s(w @ z[i]) - snapshot[i]) * z[i] + mu)
        budget, steps_to_snapshot = budget - 1, steps_to_snapshot - 1
    return w
