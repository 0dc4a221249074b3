"""Refusing a bad argument with a ValueError, before any work is done."""

import sys
from collections.abc import Collection
from numbers import Real
from typing import Any

from sklearn.utils import check_scalar

from repass.errors import InputError


def check_choice(name: str, value: Any, options: Collection) -> None:
    if value not in list(options):
        raise InputError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}.")


def check_number(
    name: str,
    value: Any,
    low: float = 0,
    high: float = sys.float_info.max,
    ends: str = "both",
    kind: type = Real,
) -> None:
    """`ends` says which of the two bounds are allowed. `check_scalar` alone would let NaN pass."""
    if not isinstance(value, kind) or isinstance(value, bool) or value != value:
        raise InputError(
            f"{name} must be a {'' if kind is Real else 'whole '}number, not {value!r}."
        )
    check_scalar(value, name, kind, min_val=low, max_val=high, include_boundaries=ends)
