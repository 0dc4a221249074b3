"""The features of each kind of column, as learnt from the training rows.

`endings` complete the features' names, and `words` say what was done. `of` yields the non-zeros,
as rows, places and values.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from repass.data.cells import read_number
from repass.data.columns import Column
from repass.data.kinds import CATEGORIES, FEW, WORD
from repass.data.wild import FAR, bulk_limits

Entries = Iterator[tuple[np.ndarray, Any, np.ndarray]]


class Numbers:
    kind, low, high = "numbers", -np.inf, np.inf

    def __init__(self, column: Column, scaled: bool = True) -> None:
        numbers = column.read_as(self.kind)
        known = numbers[~np.isnan(numbers)]
        self.median = np.median(known) if known.size else 0.0
        self.few, self.endings = len(pd.unique(known)) <= FEW, [""]
        self.gap_words = {*column.unread} - {*column.odd}
        self.shift, self.spread, self.words = -self.median, 1.0, "0 or 1, as it is"
        if scaled:
            self.low, self.high = bulk_limits(known) if known.size else (0.0, 0.0)
            moved = self._centred(numbers)
            size = abs(moved).max() or 1.0  # so that no magnitude overflows when it is squared
            self.shift, self.spread = moved.mean(), size * (moved / size).std() or 1.0
            self.words = "numbers, scaled to mean 0 and variance 1"
        self.wild_rows = np.flatnonzero((numbers < self.low) | (numbers > self.high))
        if gaps := numbers.size - known.size:
            words = "".join(f", {text!r} among them" for text in column.unread[:1])
            self.words += f"; gaps ({gaps:,}{words}) take the median"

    def _centred(self, numbers: np.ndarray) -> np.ndarray:
        """A gap becomes the median, and a wild number the bulk's nearest."""
        reach = max(self.high - self.median, self.median - self.low)
        wild = abs(numbers - self.median) > FAR * reach
        tame = np.where(wild, numbers.clip(self.low, self.high), numbers)
        return np.nan_to_num(tame - self.median)

    def of(self, column: Column) -> Entries:
        numbers = column.read_as(self.kind)
        if np.nan_to_num(numbers).any():
            _check_unit(column)
        # A word is a gap, and so is a new value among few. A misspelt number is not.
        slips = [] if self.few else column.odd
        for text in column.unread if np.isnan(numbers).all() else slips:
            if text not in self.gap_words and not column.kind.stated:
                raise column.misfit(text, self.kind)
        yield np.arange(numbers.size), 0, (self._centred(numbers) - self.shift) / self.spread


def _check_unit(column: Column) -> None:
    """A unit such as kg may be left unsaid, but not a percentage or a time zone."""
    if (trained := column.kind.unit) in (None, column.unit):
        return
    text = max(column.texts)
    if "UTC" in (trained, column.unit):
        cause = "has no time zone" if trained else "has a time zone"
        fix = "Add it, as in 2024-12-31 09:00+01:00" if trained else "Write local times without one"
        raise column.error(text, f"{cause}, unlike the training rows. {fix}")
    if (trained and column.unit) or "%" in (trained, column.unit):
        unit = trained or "plain numbers"
        raise column.error(text, f"is not in {unit}, as the training rows were. Convert it")


class Dates(Numbers):
    kind = "dates"

    def __init__(self, column: Column) -> None:
        super().__init__(column)
        self.few = False  # a misspelt date is never a new value
        cycles = {name: Categories(part) for name, part in _calendar(column).items()}
        self.cycles = {name: each for name, each in cycles.items() if len({*each.places, ""}) > 2}
        self.endings += [f"_{name}{end}" for name in self.cycles for end in cycles[name].endings]
        parts = ", ".join(["the time", *self.cycles])
        self.words = f"dates, giving {parts}" + "".join(self.words.partition(";")[1:])

    def of(self, column: Column) -> Entries:
        yield from super().of(column)
        start, calendar = 1, _calendar(column)
        for name, cycle in self.cycles.items():
            yield from ((rows, start + at, ones) for rows, at, ones in cycle.of(calendar[name]))
            start += len(cycle.endings)


def _calendar(column: Column) -> dict[str, Column]:
    times = pd.Series(np.floor(column.seconds).astype("M8[s]")).dt
    parts = {"month": times.month, "weekday": times.day_of_week + 1, "hour": times.hour}
    return {name: Column(part) for name, part in parts.items()}


class Categories:
    def __init__(self, column: Column) -> None:
        counts, pooled = column.counts, len(column.counts) > CATEGORIES
        kept = sorted(sorted(counts, key=lambda text: (-counts[text], text))[: CATEGORIES - pooled])
        self.places = {text: place for place, text in enumerate(kept)}
        self.endings = [f"_{text}" for text in kept] + (["_(other)"] if pooled else [])
        self.other = len(kept) if pooled else -1
        # Another file may hold 08651 as the number 8651, or 1 as 1.0.
        numbers = {read_number(text, column.decimal): place for text, place in self.places.items()}
        self.by_number = {key: place for key, place in numbers.items() if not np.isnan(key[0])}
        self.words = f"text, with a 0/1 feature for each value ({len(counts.keys() - {''}):,})"
        self.words += f", but all past the {len(kept)} commonest share one" if pooled else ""
        self.words += f"; gaps ({counts['']:,}) count as one more value" if "" in counts else ""

    def of(self, column: Column) -> Entries:
        def place(text: str, cell: Any) -> int:
            if text in self.places:
                return self.places[text]
            return self.by_number.get(column.number_in(text, cell), self.other)

        places = np.array([*map(place, column.texts, column.cells)], int)[column.places]
        rows = np.flatnonzero(places >= 0)
        yield rows, places[rows], np.ones(rows.size)


class Words:
    def __init__(self, column: Column) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        self.weights = TfidfVectorizer(token_pattern=f"{WORD}|^$")  # a gap is a word too
        self.weights.fit([*column.counts.elements(), ""])
        self.endings = [f"_{word}" for word in self.weights.get_feature_names_out()]
        self.words = f"words, as TF-IDF ({len(self.endings):,} features)"

    def of(self, column: Column) -> Entries:
        matrix = self.weights.transform(column.texts)[column.places].tocoo()
        yield matrix.row, matrix.col, matrix.data


FEATURES: dict[str, Any] = {"numbers": Numbers, "flags": partial(Numbers, scaled=False)}
FEATURES |= {"categories": Categories, "dates": Dates, "words": Words}
