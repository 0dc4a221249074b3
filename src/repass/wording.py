"""Names and numbers as the reader sees them."""

from collections.abc import Iterable
from decimal import Decimal
from math import isnan
from string import Formatter
from typing import Any

MISSING = "–"
OUTPUTS = {"last": "last iterate", "tail": "tail average"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def number(value: float | Decimal, spec: str = ".3g") -> str:
    return MISSING if isnan(value) else f"{value:z{spec}}".replace("-", "−").replace("inf", "∞")


def rough(value: float) -> str:
    """Two significant digits, with no exponent."""
    return number(Decimal(f"{value:.2g}"), "f")


def percent(share: float, digits: int = 2) -> str:
    return MISSING if isnan(share) else f"{100 * share:.{digits}f}%"


def interval(low: float, high: float, spec: str = ".3g") -> str:
    return MISSING if isnan(low) or isnan(high) else f"{number(low, spec)} to {number(high, spec)}"


def listed(items: Iterable[object]) -> str:
    """The items as words: "a, b and c"."""
    *first, last = [str(item) for item in items] or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


class _Wording(Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        if isinstance(value, list):
            return listed(self.format_field(item, spec) for item in value)
        return f"{100 * value:g}%" if spec == "%" else format(value, spec)


# As str.format, but a list becomes words, and {share:%} has no trailing zeros.
worded = _Wording().format
