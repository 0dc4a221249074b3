"""A table's column, read whatever type it happened to get, and the choice of its kind."""

import re
from collections import Counter
from functools import cached_property
from itertools import islice
from math import isnan

import numpy as np
import pandas as pd

from repass.data import cells
from repass.data.labels import folded
from repass.errors import InputError

CATEGORIES = 50  # the most features that one text column becomes
FEW = 10  # values, which do no harm as categories whatever they are
ONE_VALUE = "it has only one value"
ISO_DATES = "Write the dates as 2024-12-31"
GAP_WORDS = {"missing", "unknown", "nil"}  # among texts, these are categories of their own
SERIAL_NAME = re.compile(r"(?i)(\b|_)(key|no|nr|number)\W*$")
CODE_NAME = re.compile(r"(?i:(\b|_)(id|zip|(zip|post)?code)\W*$|^id(\b|_))|[a-z](ID|Id|Code)$")


class Column:
    """`decimal` and `day_first` hold until the column's own cells show otherwise.

    `decimal` is ".", ",", None if nothing is known, or "either" where a `;` hints at commas.
    """

    def __init__(self, values: pd.Series, decimal: str | None, day_first: bool | None = None):
        self.values = values.dt.total_seconds() if values.dtype.kind == "m" else values
        self.is_numeric = self.values.dtype.kind in "biuf"
        self.decimal, self.day_first, self.unit = decimal, day_first, ""
        self.unread: list[str] = []  # the texts that `numbers` or `seconds` could not read

    @cached_property
    def counts(self) -> dict[str, int]:
        """The rows of each folded text, with "" for a gap. `places` indexes these for each row."""
        rows, values = pd.factorize(self.values.array, use_na_sentinel=False)
        texts = ["" if text in cells.GAPS else text for text in map(folded, values.tolist())]
        places, distinct = pd.factorize(np.array(texts, object))
        self.places = places[rows]
        return dict(zip(distinct, np.bincount(self.places).tolist(), strict=True))

    @cached_property
    def numbers(self) -> np.ndarray:
        if self.is_numeric:
            return self.values.to_numpy(float, na_value=np.nan)
        self._settle_decimal([*filter(cells.NUMBER.fullmatch, self.counts)])
        read = [cells.read_number(text, self.decimal) for text in self.counts]
        self.units = Counter(unit for number, unit in read if not isnan(number))
        money = self.units.keys() & cells.CURRENCY_CODES.values()  # often typed on some rows only
        self.unit = max(sorted(money) or self.units, key=self.units.__getitem__, default="")
        # A bare 12 may stand among "47 months", but not among "55%" or "3k".
        fitting = {self.unit, ""} if len(self.unit) > 1 else {self.unit}
        return self._by_row([x if unit in fitting or x == 0 else np.nan for x, unit in read])

    def _settle_decimal(self, numbers: list[str]) -> None:
        doubtful = [*filter(None, map(cells.TWO_READINGS.match, numbers))]
        if len(shown := cells.marks_shown(numbers)) == 1:
            self.decimal = shown.pop()
        elif doubtful and self.decimal not in (".", ","):
            thousands = self.decimal is None and not shown and doubtful[0][1] == ","
            if self.decimal == "either" or (not thousands and len(doubtful) < len(numbers)):
                raise self.error(
                    doubtful[0].string,
                    "may hold a decimal mark or a thousands mark. Name the decimal mark: give "
                    '--decimal , or --decimal . (in Python, read_table(..., decimal=","))',
                )
            self.decimal = "." if thousands else doubtful[0][1]

    @cached_property
    def seconds(self) -> np.ndarray:
        if self.values.dtype.kind == "M":
            times = pd.to_datetime(self.values, utc=True).dt.tz_localize(None).to_numpy("M8[us]")
            return (times - np.datetime64(0, "s")) / np.timedelta64(1, "s")
        dates = [d for d in map(cells.YEAR_LAST.match, self.counts) if d and int(d[1]) != int(d[3])]
        shown = {int(d[1]) > 12 for d in dates if max(int(d[1]), int(d[3])) > 12}
        firsts, middles, lasts = ({int(d[part]) for d in dates} for part in (1, 3, 4))
        days_last = len(firsts) < len(lasts) and max(lasts) in (30, 31) and max(middles) <= 12
        if days_last and self.day_first is None:
            raise self.error(dates[0].string, f"may start with the year. {ISO_DATES}")
        if len(shown) == 1:
            self.day_first = shown.pop()
        elif dates and (shown or self.day_first is None):
            if dates[0][2] != ".":  # with points, the day always comes first
                cause = f"may start with the day or the month. {ISO_DATES}"
                raise self.error(dates[0].string, cause)
            self.day_first = True
        return self._by_row([cells.read_date(text, self.day_first) for text in self.counts])

    def _by_row(self, read: list[float]) -> np.ndarray:
        pairs = zip(self.counts, read, strict=True)
        self.unread = [text for text, x in pairs if isnan(x) and text and text not in GAP_WORDS]
        return np.array(read)[self.places]

    def error(self, text: str, cause: str) -> InputError:
        row = int(np.argmax([*self.counts].index(text) == self.places))
        number = self.values.index[row] if self.values.index.dtype.kind == "i" else row
        cell = f"{str(self.values.iloc[row])!r} in row {number + 1}"
        return InputError(f"in the column {self.values.name!r}, {cell} {cause}")


def kind_of(column: Column) -> str:
    """The name of an argument of `table_encoder`, or else why the column is left out."""
    values = column.values
    if values.dtype == object and not all(map(pd.api.types.is_scalar, values)):
        return "it holds neither numbers nor text, so make numbers of it if it matters"
    if not isinstance(values.dtype, pd.CategoricalDtype):
        if _holds_dates(column):
            return "dates" if np.nanmin(column.seconds) < np.nanmax(column.seconds) else ONE_VALUE
        if holds_numbers(column):
            known = column.numbers[~np.isnan(column.numbers)]
            distinct, name = np.unique(known), str(values.name)
            whole = (distinct == distinct.round()).all()
            if whole and _is_id(distinct, known.size, name):
                return "it is an id"
            if distinct.size > 1 and not (whole and CODE_NAME.search(name)):
                return "flags" if np.array_equal(distinct, [0, 1]) else "numbers"
    if len(column.counts) < 2:  # with gaps, one value is a tick box
        return ONE_VALUE if any(column.counts) else "it is empty"
    texts, rows = len(column.counts.keys() - {""}), len(values) - column.counts.get("", 0)
    if texts > max(rows / 2, FEW):
        return f"its {texts:,} values in {rows:,} rows look like names or free text"
    return "categories"


def _holds_dates(column: Column) -> bool:
    if column.values.dtype.kind == "M":
        return column.values.notna().any()
    if column.is_numeric and not column.values.dropna().between(19000101, 21001231).all():
        return False
    first = [*filter(None, islice(column.counts, 100))]
    if sum(map(bool, map(cells.DATE.match, first))) <= len(first) / 2:
        return False
    most = np.isfinite(column.seconds).sum() > sum(column.counts[text] for text in column.unread)
    return most and not any(re.fullmatch(r"[\d:]+", text) for text in column.unread)


def holds_numbers(column: Column) -> bool:
    if column.is_numeric:
        return True
    texts, rows = [*filter(None, column.counts)], len(column.values)
    # Digits are codes only if the owner made them text, and not if a "-" for a gap did.
    written = (isinstance(x, str) and x.strip().isdecimal() for x in column.values.dropna())
    if cells.are_codes(texts, rows) and (min(texts)[0] == "0" or all(written)):
        return False
    first = [cells.read_number(text, None)[0] for text in texts[:100] if text not in GAP_WORDS]
    if np.isnan(first).sum() > len(first) / 2:
        return False
    distinct, unread = len(pd.unique(column.numbers)), column.unread
    if not unread or distinct <= FEW + 1:
        return not unread
    if not (odd := [text for text in unread if re.search(r"\d", text)]):
        return len(unread) < distinct / 3  # words for a gap, such as "not stated"
    mixed_units = len(column.units) <= 3 and all(map(cells.NUMBER.fullmatch, odd))
    slips = len(odd) <= FEW and (len(texts) > CATEGORIES or column.counts[odd[0]] == 1)
    if mixed_units or slips:
        cure = 'Correct it, or leave a gap. If they are codes, use .astype("category") in Python'
        raise column.error(odd[0], f"is not a number in the unit of the others. {cure}")
    return False


def _is_id(distinct: np.ndarray, rows: int, name: str) -> bool:
    """In a file that is sorted by class, an id would give the class away."""
    if distinct.size <= max(FEW, rows / 2):
        return False
    steps, repeats = np.diff(distinct), rows - distinct.size
    # Measurements that lay this close together would repeat about so often.
    by_chance = rows * steps.min() / (3 * np.median(steps))
    counter = not repeats and steps.min() == steps.max()
    named = SERIAL_NAME.search(name) or CODE_NAME.search(name)
    return counter or by_chance > 6 * (1 + repeats) or bool(named)


# Pipelines pickled by earlier releases refer to these two functions by their names.
def as_floats(frame: pd.DataFrame) -> np.ndarray:
    return frame.apply(pd.to_numeric).to_numpy(float, na_value=np.nan)


def as_text(frame: pd.DataFrame) -> np.ndarray:
    text = frame.astype(object).astype("string").fillna("")
    return text.apply(lambda column: column.str.strip().str.normalize("NFC")).to_numpy(object)
