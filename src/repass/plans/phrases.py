"""Sentences that take their values from the settings."""

from collections.abc import Iterable
from string import Formatter
from typing import Any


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
