"""Refusing a bad argument before any work is done, and warning of a bad outcome."""

import inspect
import sys
import warnings
from collections.abc import Collection
from numbers import Real
from typing import Any

from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_scalar

from repass.errors import InputError

HUGE = sys.float_info.max


def check_choice(name: str, value: Any, options: Collection) -> None:
    if value not in list(options):
        raise InputError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}.")


def check_number(
    name: str, value: Any, low: float = 0, high: float = HUGE, ends: str = "both", kind: type = Real
) -> None:
    """`ends` says which of the two bounds are allowed. `check_scalar` alone would let NaN pass."""
    if not isinstance(value, kind) or isinstance(value, bool) or value != value:
        wanted = "a number" if kind is Real else "a whole number"
        raise InputError(f"{name} must be {wanted}, not {value!r}.")
    check_scalar(value, name, kind, min_val=low, max_val=high, include_boundaries=ends)


def warn(message: str) -> None:
    """A ConvergenceWarning that points at the caller's line."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, ConvergenceWarning, stacklevel=level)
