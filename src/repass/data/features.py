"""The features of each kind of column, as learnt from the training rows.

`endings` complete the features' names, and `words` say what was done. `of` gives the features,
as blocks that stand side by side.
"""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import coo_matrix

from repass.data.cells import read_number
from repass.data.columns import Column, number_in
from repass.data.kinds import CATEGORIES, FEW
from repass.data.wild import FAR, bulk_limits

BY_CHARACTER = r"\u3040-\u9fff\U0001f300-\U0001faff"  # Chinese, Japanese and emoji


class Numbers:
    kind, low, high = "numbers", -np.inf, np.inf

    def __init__(self, column: Column, scaled: bool = True) -> None:
        numbers, _, unread = reading = getattr(column, self.kind)
        known = numbers[~np.isnan(numbers)]
        self.median = np.median(known) if known.size else 0.0
        self.few, self.endings = reading.distinct.size <= FEW, [""]
        self.gap_words = {*unread} - {*reading.slips}
        self.shift, self.spread, self.words = -self.median, 1.0, "0 or 1, as it is"
        if scaled:
            self.low, self.high = bulk_limits(known) if known.size else (0.0, 0.0)
            self.wild_rows = np.flatnonzero((numbers < self.low) | (numbers > self.high))
            moved = self._centred(numbers)
            size = abs(moved).max() or 1.0  # so that no magnitude overflows when it is squared
            self.shift, self.spread = moved.mean(), size * (moved / size).std() or 1.0
            self.words = "numbers, scaled to mean 0 and variance 1"
        if gaps := numbers.size - known.size:
            example = f", {unread[0]!r} among them" if unread else ""
            self.words += f"; gaps ({gaps:,}{example}) take the median"

    def _centred(self, numbers: np.ndarray) -> np.ndarray:
        """A gap becomes the median, and a wild number the bulk's nearest."""
        reach = max(self.high - self.median, self.median - self.low)
        wild = abs(numbers - self.median) > FAR * reach
        tame = np.where(wild, numbers.clip(self.low, self.high), numbers)
        return np.nan_to_num(tame - self.median)

    def of(self, column: Column) -> list:
        numbers, kind, unread = reading = getattr(column, self.kind)
        if column.kind.unit not in (None, kind.unit) and np.nan_to_num(numbers).any():
            _check_unit(column, kind.unit, trained=column.kind.unit)
        # A word is a gap, and so is a new value among few. A misspelt number is not.
        slips = [] if self.few else reading.slips
        for text in unread if np.isnan(numbers).all() else slips:
            if text not in self.gap_words and not column.kind.stated:
                raise column.misfit(text, self.kind)
        return [(self._centred(numbers)[:, np.newaxis] - self.shift) / self.spread]


def _check_unit(column: Column, unit: str | None, trained: str | None) -> None:
    """A unit such as kg may be left unsaid, but not a percentage or a time zone."""
    if "UTC" in (trained, unit):
        cause = "has no time zone" if trained else "has a time zone"
        fix = "Add it, as in 2024-12-31 09:00+01:00" if trained else "Write local times without one"
        raise column.error(max(column.texts), f"{cause}, unlike the training rows. {fix}")
    if (trained and unit) or "%" in (trained, unit):
        cause = f"is not in {trained or 'plain numbers'}, as the training rows were. Convert it"
        raise column.error(max(column.texts), cause)


class Dates(Numbers):
    kind = "dates"

    def __init__(self, column: Column) -> None:
        super().__init__(column)
        self.few = False  # a misspelt date is never a new value
        varied = {name: part for name, part in _calendar(column).items() if part.nunique() > 1}
        self.cycles = {name: Categories(Column(part)) for name, part in varied.items()}
        for name, cycle in self.cycles.items():
            self.endings += [f"_{name}{ending}" for ending in cycle.endings]
        _, semicolon, gaps = self.words.partition(";")
        self.words = f"dates, giving {', '.join(['the time', *self.cycles])}{semicolon}{gaps}"

    def of(self, column: Column) -> list:
        blocks, parts = super().of(column), _calendar(column)
        for name, cycle in self.cycles.items():
            blocks += cycle.of(Column(parts[name]))
        return blocks


def _calendar(column: Column) -> dict[str, pd.Series]:
    times = pd.Series(np.floor(column.dates.values).astype("M8[s]")).dt
    return {"month": times.month, "weekday": times.day_of_week + 1, "hour": times.hour}


class Categories:
    def __init__(self, column: Column) -> None:
        counts, pooled = column.counts, len(column.counts) > CATEGORIES
        commonest = sorted(counts, key=lambda text: (-counts[text], text))
        kept = sorted(commonest[: CATEGORIES - 1] if pooled else commonest)
        self.places = {text: place for place, text in enumerate(kept)}
        self.endings = [f"_{text}" for text in kept] + (["_(other)"] if pooled else [])
        self.other = len(kept) if pooled else -1
        # Another file may hold 08651 as the number 8651, or 1 as 1.0.
        numbers = {read_number(text, column.kind.decimal): at for text, at in self.places.items()}
        self.by_number = {key: place for key, place in numbers.items() if not np.isnan(key[0])}
        self.words = f"text, with a 0/1 feature for each value ({len(counts.keys() - {''}):,})"
        self.words += f", but all past the {len(kept)} commonest share one" if pooled else ""
        self.words += f"; gaps ({counts['']:,}) count as one more value" if "" in counts else ""

    def of(self, column: Column) -> list:
        def place(text: str, cell: Any) -> int:
            if text in self.places:
                return self.places[text]
            return self.by_number.get(number_in(text, cell, column.kind.decimal), self.other)

        places = np.array([*map(place, column.texts, column.cells)], int)[column.places]
        rows, shape = np.flatnonzero(places >= 0), (len(places), len(self.endings))
        return [coo_matrix((np.ones(rows.size), (rows, places[rows])), shape)]


class Words:
    def __init__(self, column: Column) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        word = rf"[{BY_CHARACTER}]|[^\W{BY_CHARACTER}]+|^$"  # a gap is a word too
        self.weights = TfidfVectorizer(token_pattern=word)
        self.weights.fit([*column.counts.elements(), ""])
        self.endings = [f"_{word}" for word in self.weights.get_feature_names_out()]
        self.words = f"words, as TF-IDF ({len(self.endings):,} features)"

    def of(self, column: Column) -> list:
        return [self.weights.transform(column.texts)[column.places]]


FEATURES: dict[str, Any] = {"numbers": Numbers, "flags": partial(Numbers, scaled=False)}
FEATURES |= {"categories": Categories, "dates": Dates, "words": Words}
