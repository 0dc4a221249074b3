"""The features of each kind of column. Each kind learns from the training column, once."""

import warnings

import numpy as np
import pandas as pd

from repass.data.cells import UnclearCell, read_number
from repass.data.columns import CATEGORIES, Column

# A block has at most one non-zero in a row: the features' names, each row's place, and its value.
Block = tuple[list[str], np.ndarray | int, np.ndarray]


class Numbers:
    def __init__(self, column: Column, scaled: bool = True) -> None:
        numbers = self._read(column)
        self.unit, self.origin, self.size, self.mean, self.spread = column.unit, 0.0, 1.0, 0.0, 1.0
        known = numbers[~np.isnan(numbers)]
        self.median = float(np.median(known)) if known.size else 0.0
        if scaled:  # in two steps, so that no offset or magnitude spoils the squares
            self.origin, self.size = self.median, abs(known - self.median).max(initial=0) or 1.0
            moved = self._scaled(numbers)
            self.mean, self.spread = moved.mean(), moved.std() or 1.0
        self.words = "numbers, scaled to mean 0 and variance 1" if scaled else "0 or 1, as it is"
        if gaps := numbers.size - known.size:
            such = "".join(f", such as {text!r}" for text in column.unread(numbers)[:1])
            self.words += f"; gaps ({gaps:,}{such}) take the median"
        self.gap_words = set(column.unread(numbers))

    def _read(self, column: Column) -> np.ndarray:
        if np.isinf(numbers := column.numbers).any():
            text = column.distinct[0][column.distinct[1][np.isinf(numbers)][0]]
            raise UnclearCell(text, "is an infinite number. Replace it, or leave a gap")
        return numbers

    def _scaled(self, numbers: np.ndarray) -> np.ndarray:
        filled = np.where(np.isnan(numbers), self.median, numbers)
        return ((filled - self.origin) / self.size - self.mean) / self.spread

    def _checked(self, column: Column) -> np.ndarray:
        numbers = self._read(column)
        units = {column.unit, self.unit}
        if len(units) > 1 and ("" not in units or "%" in units) and np.nan_to_num(numbers).any():
            unit = self.unit or "plain numbers"
            raise UnclearCell(max(column.counts), f"is not in {unit}, as the training rows were")
        if unread := [text for text in column.unread(numbers) if text not in self.gap_words]:
            cause = "cannot be read as the training rows were"
            if len(unread) > np.count_nonzero(~np.isnan(numbers)):
                raise UnclearCell(unread[0], f"{cause}. Correct it, or leave a gap")
            where = f"In the column {column.values.name!r}, {column.cell(unread[0])}"
            warnings.warn(f"{where} {cause}. Such cells ({len(unread):,}) are gaps.", stacklevel=2)
        return numbers

    def blocks(self, column: Column) -> list[Block]:
        return [([""], 0, self._scaled(self._checked(column)))]


class Dates(Numbers):
    def __init__(self, column: Column) -> None:
        super().__init__(column)
        seen = {name: np.unique(at[at >= 0]) for name, at in _calendar(column.seconds).items()}
        self.cycles = {name: values for name, values in seen.items() if values.size > 1}
        each = f", and a 0/1 feature for each {', '.join(self.cycles)}" * bool(self.cycles)
        self.words = f"dates, as a scaled time{each}" + "".join(self.words.partition(";")[1:])

    def _read(self, column: Column) -> np.ndarray:
        return column.seconds

    def blocks(self, column: Column) -> list[Block]:
        blocks, calendar = super().blocks(column), _calendar(column.seconds)
        for name, seen in self.cycles.items():
            places = seen.searchsorted(calendar[name]).clip(max=seen.size - 1)
            blocks.append(([f"_{name}_{k}" for k in seen], places, seen[places] == calendar[name]))
        return blocks


def _calendar(seconds: np.ndarray) -> dict[str, np.ndarray]:
    times = pd.DatetimeIndex(np.floor(seconds).astype("M8[s]"))
    parts = {"month": times.month, "weekday": times.dayofweek + 1, "hour": times.hour}
    return {name: np.nan_to_num(part, nan=-1).astype(int) for name, part in parts.items()}


class Categories:
    def __init__(self, column: Column) -> None:
        counts = +column.counts
        commonest = sorted(counts, key=lambda text: (-counts[text], text))
        kept = sorted(commonest[: CATEGORIES - 1] if len(counts) > CATEGORIES else commonest)
        self.places = {text: place for place, text in enumerate(kept)}
        # Another file may hold 08651 as the number 8651, or 1 as 1.0.
        numbers = {read_number(text, column.decimal): place for text, place in self.places.items()}
        self.by_number = {key: place for key, place in numbers.items() if not np.isnan(key[0])}
        self.rest = len(kept) if len(counts) > CATEGORIES else -1
        self.names = [f"_{text}" for text in kept] + ["_(other)"] * (self.rest > 0)
        distinct = len(counts.keys() - {""})
        self.words = f"text, with a 0/1 feature for each value ({distinct})"
        if self.rest > 0:
            most = f"the {len(kept)} commonest of its {distinct:,} values, and one for the rest"
            self.words = f"text, with a 0/1 feature for each of {most}"
        self.words += f"; gaps ({counts['']:,}) count as one more value" * bool(counts[""])

    def blocks(self, column: Column) -> list[Block]:
        def place(text: str) -> int:
            if text in self.places or not self.by_number:
                return self.places.get(text, self.rest)
            return self.by_number.get(read_number(text, column.decimal), self.rest)

        texts, rows = column.distinct
        places = np.array(list(map(place, texts)))[rows]
        return [(self.names, places.clip(0), places >= 0)]
