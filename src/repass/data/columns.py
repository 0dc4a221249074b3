"""A table's column, read as texts, numbers or times, whatever type it happened to get."""

import re
import shlex
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from math import isfinite
from numbers import Number
from typing import Any

import numpy as np
import pandas as pd

from repass.data import cells
from repass.errors import InputError

GAP_WORDS = {"missing", "unknown", "nil"}  # among texts, these are categories of their own
MONTHS = set(range(13))


@dataclass(frozen=True)
class Kind:
    """How a column is read. The formats hold until a table's own cells show others."""

    name: str = ""  # numbers, flags, categories, dates, words or drop
    decimal: str | None = None  # ".", ",", or "either" where a file leaves it in doubt
    order: str | None = None  # of a date's parts, such as "dmy"
    unit: str | None = None
    stated: bool = False  # by the user, so that a cell which does not fit is a gap
    reason: str = "as was asked"  # for dropping it


STATED = {name: Kind(name) for name in ["numbers", "flags", "categories", "dates", "words", "drop"]}
STATED |= {f"dates-{order}": Kind("dates", order=order) for order in ["dmy", "mdy", "ymd"]}
STATED |= {"decimal-comma": Kind("numbers", ","), "decimal-point": Kind("numbers", ".")}


class Column:
    """`numbers` and `seconds` settle the formats, and list the texts that are left `unread`."""

    def __init__(self, values: pd.Series, kind: Kind | None = None) -> None:
        self.values = values.dt.total_seconds() if values.dtype.kind == "m" else values
        self.is_numeric = self.values.dtype.kind in "biuf"
        self.kind = kind = kind or stated_kind(values)
        self.decimal, self.order, self.unit = kind.decimal, kind.order, ""
        self.unread: list[str] = []

    @cached_property
    def texts(self) -> list[str]:
        """Each distinct cell, folded, with "" for a gap. `places` indexes these for each row."""
        self.places, distinct = pd.factorize(self.values.array, use_na_sentinel=False)
        self.cells = distinct.tolist()
        return ["" if text in cells.GAPS else text for text in map(cells.folded, self.cells)]

    @cached_property
    def counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for text, rows in zip(self.texts, np.bincount(self.places).tolist(), strict=True):
            counts[text] += rows
        return counts

    def read_as(self, kind: str) -> np.ndarray:
        return self.seconds if kind == "dates" else self.numbers

    @cached_property
    def numbers(self) -> np.ndarray:
        if self.is_numeric:
            numbers = self.values.to_numpy(float, na_value=np.nan)
            if not np.isinf(numbers).any():
                return numbers
        pairs = [*zip(self.texts, self.cells, strict=True)]
        self._settle_decimal([text for text, cell in pairs if not isinstance(cell, Number)])
        return self._in_one_unit([self.number_in(*pair) for pair in pairs])

    def number_in(self, text: str, cell: Any) -> tuple[float, str]:
        is_typed = text and isinstance(cell, Number)
        return (float(cell), "") if is_typed else cells.read_number(text, self.decimal)

    def _settle_decimal(self, texts: list[str]) -> None:
        """Where nothing shows the mark, 1,250 is in thousands, but 1.250 beside 950 is in doubt."""
        numbers = [*filter(cells.NUMBER.fullmatch, texts)]
        doubtful = [*filter(None, map(cells.TWO_READINGS.match, numbers))]
        if len(shown := cells.marks_shown(numbers)) == 1:
            self.decimal = shown.pop()
        elif doubtful and self.decimal not in (".", ","):
            as_in_english = doubtful[0][1] == "," or len(doubtful) == len(numbers)
            if self.decimal == "either" or shown or not as_in_english:
                cause = "may hold a decimal mark or a thousands mark. For a whole file, give"
                cause += " --decimal , or --decimal . as the mark"
                raise self.error(doubtful[0].string, cause, "decimal-comma", "decimal-point")
            self.decimal = "."

    @cached_property
    def seconds(self) -> np.ndarray:
        if self.values.dtype.kind == "M":
            self.unit = "UTC" if pd.DatetimeIndex(self.values).tz else ""
            times = pd.to_datetime(self.values, utc=True).dt.tz_localize(None).to_numpy("M8[us]")
            return (times - np.datetime64(0, "s")) / np.timedelta64(1, "s")
        dates = filter(None, map(cells.THREE_PARTS.match, self.texts))
        if self.order != "ymd":
            self._settle_order([date for date in dates if int(date[1]) != int(date[3])])
        return self._in_one_unit([cells.read_date(text, self.order) for text in self.texts])

    def _settle_order(self, dates: list[re.Match]) -> None:
        """A part over 12 is no month, and the years do not vary up to 30 or 31 as days do."""
        firsts, middles, lasts = ({int(date[part]) for date in dates} for part in (1, 3, 4))
        shown = [order for order, days in [("dmy", firsts), ("mdy", middles)] if days - MONTHS]
        days_last = len(firsts) < len(lasts) and max(lasts) in (30, 31) and middles <= MONTHS
        if days_last and not self.order:
            raise self.error(dates[0].string, "may start with the year", "dates-ymd", "dates-dmy")
        if len(shown) == 1:
            self.order = shown[0]
        elif dates and not (self.order and (self.kind.stated or not shown)):
            if dates[0][2] != ".":  # with points, the day always comes first
                cause = "may start with the day or the month"
                raise self.error(dates[0].string, cause, "dates-dmy", "dates-mdy")
            self.order = "dmy"

    def _in_one_unit(self, read: list[tuple[float, str]]) -> np.ndarray:
        """Each row's number, or NaN if it is not in the column's unit."""
        units = Counter(unit for number, unit in read if isfinite(number))
        money = units.keys() & cells.CURRENCY_CODES.values()  # often typed on some rows only
        trained = units.keys() & {self.kind.unit} - {""}
        self.unit = max(sorted(trained or money) or units, key=units.__getitem__, default="")
        # A bare 12 may stand among "47 months", but not among "55%" or "3k".
        fitting = {self.unit, ""} if len(self.unit) > 1 and self.unit != "UTC" else {self.unit}
        kept = [x if isfinite(x) and (unit in fitting or x == 0) else np.nan for x, unit in read]
        unread = (text for text, x in zip(self.texts, kept, strict=True) if not isfinite(x))
        self.unread = [text for text in dict.fromkeys(unread) if text and text not in GAP_WORDS]
        return np.array(kept)[self.places]

    @property
    def odd(self) -> list[str]:
        """The unread texts that look like slips. The other ones are words for a gap."""
        return [text for text in self.unread if re.search(r"\d|^-?inf$", text)]

    def cell(self, row: int) -> str:
        number = self.values.index[row] if self.values.index.dtype.kind == "i" else row
        shown = str(cells.text_of(self.values.iloc[row]))[:100]
        return f"the column {self.values.name!r}, {shown!r} in row {number + 1}"

    def misfit(self, text: str, kind: str, *others: str) -> InputError:
        like = "a date like" if kind == "dates" else "a number in the unit of"
        cause = f"is not {like} the others. Correct it, or it will be a gap among stated {kind}"
        return self.error(text, cause, kind, *others)

    def error(self, text: str, cause: str, *kinds: str) -> InputError:
        """A refusal of the first cell with this text, with the `kinds` that would cure it."""
        cell = self.cell(int(np.argmax(self.texts.index(text) == self.places)))
        message = f"in {cell} {cause}"
        return InputError(f"{message}. {cure(self.values.name, *kinds)}" if kinds else message)


def cure(name: Any, *kinds: str) -> str:
    flag = "--kind=" if str(name).startswith("-") else "--kind "
    options = " or ".join(flag + shlex.quote(f"{name}={kind}") for kind in kinds)
    return f"State the column's kind: {options} (in Python, kinds={ {name: kinds[0]} })"


def stated_kind(values: pd.Series, name: str | None = None) -> Kind:
    """The kind of this name, or else what `read_table` was told and found of these values."""
    name = name or values.attrs.get("kinds", {}).get(values.name)
    if name and name not in STATED:
        raise InputError(f"{name!r} is no kind for {values.name!r}. Use {', '.join(STATED)}")
    kind = STATED[name] if name else Kind()
    return replace(kind, decimal=kind.decimal or values.attrs.get("decimal"), stated=bool(name))


def as_frame(X: Any) -> pd.DataFrame:
    """A pandas frame, from one of pandas, polars or Arrow, or from an array."""
    frame = X.to_pandas() if hasattr(X, "to_pandas") else X
    frame = frame if isinstance(frame, pd.DataFrame) else pd.DataFrame(frame)
    if (repeated := frame.columns[frame.columns.duplicated()]).size:
        raise InputError(f"more than one column is called {repeated[0]!r}")
    return frame


def named(frame: pd.DataFrame, name: Any) -> Any:
    """The column of this name, or else the one that differs only in case or spacing."""
    if name in frame:
        return name
    alike = [title for title in frame if cells.folded(title) == cells.folded(name)]
    if len(alike) != 1:
        count, shown = "more than one" if alike else "no", ", ".join(map(repr, frame.columns[:100]))
        raise InputError(f"there is {count} column {name!r}. The columns are {shown[:2000]}")
    return alike[0]


# Pipelines pickled by earlier releases refer to these two functions by their names.
def as_floats(frame: pd.DataFrame) -> np.ndarray:
    return frame.apply(pd.to_numeric).to_numpy(float, na_value=np.nan)


def as_text(frame: pd.DataFrame) -> np.ndarray:
    text = frame.astype(object).astype("string").fillna("")
    return text.apply(lambda column: column.str.strip().str.normalize("NFC")).to_numpy(object)
