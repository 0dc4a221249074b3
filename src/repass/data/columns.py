"""A table's column, read as texts, numbers or dates, whatever type it happened to get."""

import re
import shlex
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from math import isfinite, nan
from numbers import Number
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from repass.data import cells
from repass.data.old_pickles import as_floats, as_text  # noqa: F401 (pickles look for them here)
from repass.errors import InputError

GAP_WORDS = {"", "missing", "unknown", "nil"}  # among texts, these are categories of their own


@dataclass(frozen=True)
class Kind:
    """How a column is read. The formats hold until a table's own cells show others."""

    name: str = ""  # numbers, flags, categories, dates, words or drop
    decimal: str | None = None  # ".", ",", or "either" where a file leaves it in doubt
    order: str | None = None  # of a date's parts, such as "dmy"
    unit: str | None = None
    stated: str = ""  # the user's word for it. A cell that does not fit is then a gap
    reason: str = "as was asked"  # for dropping it


STATED = {name: Kind(name) for name in ["numbers", "flags", "categories", "dates", "words", "drop"]}
STATED |= {f"dates-{order}": Kind("dates", order=order) for order in ["dmy", "mdy", "ymd"]}
STATED |= {"decimal-comma": Kind("numbers", ","), "decimal-point": Kind("numbers", ".")}


def stated_kind(values: pd.Series, word: str | None = None) -> Kind:
    """The kind that this word states, or else what `read_table` was told and found."""
    word = word or values.attrs.get("kinds", {}).get(values.name, "")
    if word and word not in STATED:
        raise InputError(f"{word!r} is no kind for {values.name!r}. Use {', '.join(STATED)}")
    kind = STATED.get(word, Kind())
    return replace(kind, decimal=kind.decimal or values.attrs.get("decimal"), stated=word)


class Reading(NamedTuple):
    values: np.ndarray  # for each row, with NaN for a gap or an unread text
    kind: Kind  # with the formats and the unit that the cells show
    unread: list[str]

    @property
    def distinct(self) -> np.ndarray:
        return pd.unique(self.values[~np.isnan(self.values)])

    @property
    def slips(self) -> list[str]:
        """The unread texts with digits. The other ones are words for a gap, such as "refused"."""
        return [text for text in self.unread if re.search(r"\d|^-?inf$", text)]


class Column:
    def __init__(self, values: pd.Series, kind: Kind | None = None) -> None:
        self.values = values.dt.total_seconds() if values.dtype.kind == "m" else values
        self.is_numeric = self.values.dtype.kind in "biuf"
        self.kind = kind or stated_kind(values)

    @cached_property
    def texts(self) -> list[str]:
        """Each of the distinct `cells`, folded, with "" for a gap. `places` has each row's."""
        self.places, distinct = self.values.factorize(use_na_sentinel=False)
        self.cells = distinct.tolist()
        return ["" if text in cells.GAPS else text for text in map(cells.folded, self.cells)]

    @cached_property
    def counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for text, rows in zip(self.texts, np.bincount(self.places).tolist(), strict=True):
            counts[text] += rows
        return counts

    @cached_property
    def numbers(self) -> Reading:
        if self.is_numeric:
            numbers = self.values.to_numpy(float, na_value=nan)
            if not np.isinf(numbers).any():
                return Reading(numbers, replace(self.kind, name="numbers", unit=""), [])
        pairs = [*zip(self.texts, self.cells, strict=True)]
        decimal = self._decimal([text for text, cell in pairs if not isinstance(cell, Number)])
        read = [number_in(text, cell, decimal) for text, cell in pairs]
        return self._reading(read, replace(self.kind, name="numbers", decimal=decimal))

    @cached_property
    def dates(self) -> Reading:
        """As seconds since 1970."""
        kind = replace(self.kind, name="dates")
        if self.values.dtype.kind == "M":
            times = pd.to_datetime(self.values, utc=True).dt.tz_localize(None).to_numpy("M8[us]")
            seconds = (times - np.datetime64(0, "s")) / np.timedelta64(1, "s")
            zone = "UTC" if pd.DatetimeIndex(self.values).tz else ""
            return Reading(seconds, replace(kind, unit=zone), [])
        kind = replace(kind, order=self._order())
        return self._reading([cells.read_date(text, kind.order) for text in self.texts], kind)

    def _decimal(self, texts: list[str]) -> str | None:
        """The mark that the cells show, or else the known one. Without either, it is a question."""
        numbers = [*filter(cells.NUMBER.fullmatch, texts)]
        if len(shown := cells.marks_shown(numbers)) == 1:
            return shown.pop()
        doubtful = next(filter(cells.TWO_READINGS.match, numbers), None)
        if doubtful is None or self.kind.decimal in (".", ","):
            return self.kind.decimal
        if "," in doubtful and not shown and self.kind.decimal != "either":
            return "."  # outside a file, 1,250 is read as in English
        cause = "may hold a decimal mark or a thousands mark. For a whole file, give --decimal ,"
        raise self.error(doubtful, f"{cause} or --decimal .", "decimal-comma", "decimal-point")

    def _order(self) -> str | None:
        """The known order if the dates allow it, or else the only likely one, or a question."""
        dates = filter(None, map(cells.THREE_PARTS.match, self.texts))
        doubtful = [date for date in dates if int(date[1]) != int(date[3])]
        if not doubtful:
            return self.kind.order
        firsts, middles, lasts = ({int(date[part]) for date in doubtful} for part in (1, 3, 4))
        months = {"dmy": middles, "mdy": firsts, "ymd": middles}
        orders = [order for order in months if max(months[order]) <= 12]
        if self.kind.order and (self.kind.order in orders or not orders):
            return self.kind.order
        if "ymd" in orders and (max(lasts) > 31 or len(lasts) <= len(firsts)):
            orders.remove("ymd")  # days would vary more than years
        if orders == ["dmy", "mdy"] and doubtful[0][2] == ".":
            orders.remove("mdy")  # no country writes the month first with points
        if len(orders) == 1:
            return orders[0]
        cause = f"may start with the {'year' if 'ymd' in orders else 'day or the month'}"
        cures = [f"dates-{order}" for order in orders or months]
        raise self.error(doubtful[0].string, cause, *cures)

    def _reading(self, read: list[tuple[float, str]], kind: Kind) -> Reading:
        """A column has one unit: a currency, which is often left unsaid, or else the commonest."""
        units = Counter(unit for number, unit in read if isfinite(number))
        money = [unit for unit in units if unit in cells.CURRENCY_CODES.values()]
        own = max(money or units, key=units.__getitem__, default="")
        # A bare 12 may stand among "47 months", but not among "55%", "3k" or times.
        fitting = {own} if len(own) < 2 or own in ("UTC", "h:mm", "h:mm:ss") else {own, ""}
        kept = [x if isfinite(x) and (unit in fitting or x == 0) else nan for x, unit in read]
        unread = [text for text, x in zip(self.texts, kept, strict=True) if not isfinite(x)]
        unread = [text for text in dict.fromkeys(unread) if text not in GAP_WORDS]
        return Reading(np.array(kept)[self.places], replace(kind, unit=own), unread)

    def cell(self, row: int) -> str:
        number = self.values.index[row] if self.values.index.dtype.kind == "i" else row
        shown = str(cells.text_of(self.values.iloc[row]))
        return f"the column {self.values.name!r}, {shown[:100]!r} in row {number + 1}"

    def misfit(self, text: str, kind: str, *others: str) -> InputError:
        like = "a date like" if kind == "dates" else "a number in the unit of"
        cause = f"is not {like} the others. Correct it, or it will be a gap among stated {kind}"
        return self.error(text, cause, kind, *others)

    def error(self, text: str, cause: str, *kinds: str) -> InputError:
        """A refusal of the first cell with this text, with the `kinds` that would cure it."""
        row, name = int(np.argmax(self.texts.index(text) == self.places)), self.values.name
        if kinds:
            flag = "--kind=" if str(name).startswith("-") else "--kind "
            options = " or ".join(flag + shlex.quote(f"{name}={kind}") for kind in kinds)
            cause += f". State the column's kind: {options} (in Python, kinds={ {name: kinds[0]} })"
        return InputError(f"in {self.cell(row)} {cause}")


def number_in(text: str, cell: Any, decimal: str | None) -> tuple[float, str]:
    """A typed number never passes through its text."""
    is_typed = text and isinstance(cell, Number)
    return (float(cell), "") if is_typed else cells.read_number(text, decimal)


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
