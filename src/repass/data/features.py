"""The features of each kind of column, as learnt from the training rows.

`endings` complete the features' names. `of` gives each row's non-zeros, as places and values.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from repass.data.cells import read_number
from repass.data.columns import CATEGORIES, FEW, Column
from repass.errors import InputError

Entries = Iterator[tuple[Any, np.ndarray]]


class Numbers:
    cell = "a number like those trained on"

    def __init__(self, column: Column, scaled: bool = True) -> None:
        numbers = self._read(column)
        known = numbers[np.isfinite(numbers)]
        self.unit, self.median = column.unit, np.median(known) if known.size else 0.0
        self.few, self.endings = len(pd.unique(known)) <= FEW, [""]
        self.gap_words = {text for text in column.unread if not re.search(r"\d", text)}
        # By way of `size`, so that no magnitude overflows when it is squared.
        moved = np.nan_to_num(numbers - self.median, posinf=0, neginf=0)
        size = abs(moved).max() or 1.0
        self.shift = -self.median if not scaled else moved.mean()
        self.spread = (size * (moved / size).std() or 1.0) if scaled else 1.0
        self.words = "numbers, scaled to mean 0 and variance 1" if scaled else "0 or 1, as it is"
        if gaps := numbers.size - known.size:
            words = "".join(f", {text!r} among them" for text in column.unread[:1])
            self.words += f"; gaps ({gaps:,}{words}) take the median"

    def _read(self, column: Column) -> np.ndarray:
        if np.isinf(column.numbers).any():
            name = column.values.name
            raise InputError(f"the column {name!r} holds an infinite number. Replace it with a gap")
        return column.numbers

    def of(self, column: Column) -> Entries:
        numbers, units = self._read(column), {column.unit, self.unit}
        if len(units) > 1 and ("" not in units or "%" in units) and np.nan_to_num(numbers).any():
            unit = self.unit or "plain numbers"
            raise column.error(max(column.counts), f"is not in {unit}, as the training rows were")
        # A word is a gap, and so is a new value among few. A misspelt number is not.
        all_gaps = np.isnan(numbers).all()
        for text in (text for text in column.unread if text not in self.gap_words):
            if all_gaps or (re.search(r"\d", text) and not self.few):
                raise column.error(text, f"is not {self.cell}. Correct it, or leave a gap")
        yield 0, (np.nan_to_num(numbers - self.median) - self.shift) / self.spread


class Dates(Numbers):
    cell = "a date"

    def __init__(self, column: Column) -> None:
        super().__init__(column)
        self.few = False  # a misspelt date is never a new value
        cycles = {name: Categories(part) for name, part in _calendar(column).items()}
        self.cycles = {
            name: each for name, each in cycles.items() if len({*each.places} - {""}) > 1
        }
        self.endings += [f"_{name}{end}" for name in self.cycles for end in cycles[name].endings]
        parts = ", ".join(["the time", *self.cycles])
        self.words = f"dates, giving {parts}" + "".join(self.words.partition(";")[1:])

    def _read(self, column: Column) -> np.ndarray:
        return column.seconds

    def of(self, column: Column) -> Entries:
        yield from super().of(column)
        start, calendar = 1, _calendar(column)
        for name, cycle in self.cycles.items():
            yield from ((start + places, values) for places, values in cycle.of(calendar[name]))
            start += len(cycle.endings)


def _calendar(column: Column) -> dict[str, Column]:
    times = pd.Series(np.floor(column.seconds).astype("M8[s]")).dt
    parts = {"month": times.month, "weekday": times.day_of_week + 1, "hour": times.hour}
    return {name: Column(part, None) for name, part in parts.items()}


class Categories:
    def __init__(self, column: Column) -> None:
        counts, pooled = column.counts, len(column.counts) > CATEGORIES
        kept = sorted(sorted(counts, key=lambda text: (-counts[text], text))[: CATEGORIES - pooled])
        self.places: dict[Any, int] = {text: place for place, text in enumerate(kept)}
        self.endings = [f"_{text}" for text in kept] + ["_(other)"] * pooled
        self.other = len(kept) if pooled else -1
        # Another file may hold 08651 as the number 8651, or 1 as 1.0.
        numbers = (
            (read_number(text, column.decimal), place) for text, place in self.places.items()
        )
        self.by_number = {number: place for number, place in numbers if not np.isnan(number[0])}
        self.words = f"text, with a 0/1 feature for each value ({len(counts.keys() - {''}):,})"
        self.words += f", but all past the {len(kept)} commonest share one" * pooled
        self.words += f"; gaps ({counts['']:,}) count as one more value" if "" in counts else ""

    def of(self, column: Column) -> Entries:
        def place(text: str) -> int:
            by_number = self.by_number.get(read_number(text, column.decimal), self.other)
            return self.places.get(text, by_number)

        places = np.array([*map(place, column.counts)], int)[column.places]
        yield places.clip(0), places >= 0


KINDS: dict[str, Any] = {
    "numbers": Numbers,
    "flags": partial(Numbers, scaled=False),
    "categories": Categories,
    "dates": Dates,
}
