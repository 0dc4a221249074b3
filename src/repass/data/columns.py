"""A table's column, read whatever type it happened to get, and the choice of its kind."""

import re
from collections import Counter
from functools import cached_property

import numpy as np
import pandas as pd
from pandas.api.types import is_scalar

from repass.data import cells

CATEGORIES = 50  # the most features that one text column becomes
FEW = 10  # values, which do no harm as categories whatever they are
ID_NAME = re.compile(r"(?i:(\b|_)(id|key|no|nr|number)\W*$|^id(\b|_))|[a-z](ID|Id)$")


class Column:
    """Reading it updates `decimal`, `day_first` and `unit` to what its own cells show."""

    def __init__(self, values: pd.Series, decimal: str | None, day_first: bool | None = None):
        self.values, self.decimal, self.day_first, self.unit = values, decimal, day_first, ""

    @cached_property
    def distinct(self) -> tuple[list[str], np.ndarray]:
        """Folded texts, with "" for a gap, and each row's place among them."""
        places, values = pd.factorize(self.values)  # a gap's place is -1
        texts = [*map(cells.folded, values.tolist()), ""]
        return ["" if text in cells.GAPS else text for text in texts], places

    @cached_property
    def counts(self) -> Counter[str]:
        texts, places = self.distinct
        counts: Counter[str] = Counter()
        for text, rows in zip(texts, np.bincount(places % len(texts)).tolist(), strict=False):
            counts[text] += rows
        return counts

    @cached_property
    def numbers(self) -> np.ndarray:
        if self.values.dtype.kind in "biuf":
            return self.values.to_numpy(float, na_value=np.nan)
        if self.values.dtype.kind == "m":
            return self.values.dt.total_seconds().to_numpy(float, na_value=np.nan)
        texts, places = self.distinct
        self.decimal = cells.decimal_mark(texts, self.decimal)
        read = [cells.read_number(text, self.decimal) for text in texts]
        self.units = Counter(unit for number, unit in read if not np.isnan(number))
        self.unit = max(self.units, key=self.units.__getitem__, default="")
        # 12 may stand among "47 months", but not among "55%" or "3k".
        fitting = {self.unit, ""} if len(self.unit) > 1 else {self.unit}
        return np.array([x if unit in fitting or x == 0 else np.nan for x, unit in read])[places]

    @cached_property
    def seconds(self) -> np.ndarray:
        if self.values.dtype.kind == "M":
            times = pd.to_datetime(self.values, utc=True).dt.tz_localize(None).to_numpy("M8[us]")
            return (times - np.datetime64(0, "s")) / np.timedelta64(1, "s")
        texts, places = self.distinct
        self.day_first = cells.is_day_first(texts, self.day_first)
        return np.array([cells.read_date(text, self.day_first) for text in texts])[places]

    def unread(self, read: np.ndarray) -> list[str]:
        """The text of each row that is no gap, but is NaN in this reading."""
        if self.values.dtype.kind in "biufmM" and np.isnan(read).sum() == self.values.isna().sum():
            return []
        texts, places = self.distinct
        return [texts[place] for place in places[np.isnan(read)].tolist() if texts[place]]

    def cell(self, text: str) -> str:
        """The first cell with this folded text, as an error names it."""
        texts, places = self.distinct
        at = int(np.argmax(places == texts.index(text)))
        row = self.values.index[at] if self.values.index.dtype.kind == "i" else at
        return f"{str(self.values.iloc[at])!r} in row {row + 1}"


def kind_of(column: Column) -> tuple[str, str]:
    """An argument's name in `table_encoder`, or else "" and why the column is left out."""
    values = column.values
    if values.dtype == object and not all(map(is_scalar, values)):
        return "", "it holds neither numbers nor text, so make numbers of it if it matters"
    if not isinstance(values.dtype, pd.CategoricalDtype):
        if _holds_dates(column):
            return ("dates", "") if _distinct(column.seconds).size > 1 else _of_text(column)
        if _holds_numbers(column) and (distinct := _distinct(column.numbers)).size > 1:
            if _is_id(distinct, np.count_nonzero(~np.isnan(column.numbers)), str(values.name)):
                return "", "it is an id, or numbers the rows"
            return "flags" if distinct.size == 2 and [*distinct] == [0, 1] else "numbers", ""
    return _of_text(column)


def _distinct(numbers: np.ndarray) -> np.ndarray:
    return np.unique(numbers[~np.isnan(numbers)])


def _of_text(column: Column) -> tuple[str, str]:
    distinct, rows = len(column.counts.keys() - {""}), len(column.values) - column.counts[""]
    if not distinct or len(+column.counts) == 1:  # with gaps, one value is a tick box
        return "", "it has only one value" if distinct else "it is empty"
    if distinct > max(rows / 2, FEW):
        return "", f"its {distinct:,} values in {rows:,} rows look like names or free text"
    return "categories", ""


def _holds_dates(column: Column) -> bool:
    if (kind := column.values.dtype.kind) in "mM":
        return kind == "M"
    if kind in "biuf" and not np.fmin.reduce(column.numbers, initial=np.inf) > 19_000_000:
        return False
    first = list(filter(None, column.distinct[0][:100]))
    if sum(map(bool, map(cells.DATE.fullmatch, first))) <= len(first) / 2:
        return False
    unread = column.unread(column.seconds)
    return len(unread) < len(column.values) / 5 and not any(map(str.isdecimal, unread))


def _holds_numbers(column: Column) -> bool:
    if column.values.dtype.kind in "biufm":
        return True
    texts = [text for text in column.counts if text]
    written = isinstance(column.values.get(column.values.first_valid_index()), str)
    if not texts or (written and cells.are_codes(texts, len(column.values))):
        return False
    unread = Counter(column.unread(column.numbers))
    if not unread or len(texts) - len(unread) <= FEW:
        return not unread
    if not (odd := [text for text in unread if re.search(r"\d", text)]):
        return len(unread) <= 3  # words for a gap, such as "not stated"
    few_units = len(column.units) <= 3 and all(map(cells.NUMBER.fullmatch, odd))
    slips = len(odd) <= FEW and (len(texts) > CATEGORIES or unread[odd[0]] == 1)
    if few_units or (slips and unread.total() < len(column.values) / 5):
        raise cells.UnclearCell(
            odd[0],
            "is not a number in the same unit as the others. Correct it, or leave a gap. If the "
            'column holds codes, use a DataFrame with .astype("category")',
        )
    return False


def _is_id(distinct: np.ndarray, rows: int, name: str) -> bool:
    """In a file that is sorted by class, an id would give the class away."""
    if distinct.size <= max(FEW, rows / 2) or not (distinct == distinct.round()).all():
        return False
    steps, repeats = np.diff(distinct), rows - distinct.size
    if ID_NAME.search(name) or (not repeats and steps.min() == steps.max()):
        return True
    # Measurements that lay this close together would repeat about so often.
    by_chance = rows * steps.min() / (3 * np.median(steps))
    return by_chance > 6 * (1 + repeats)


# Pipelines pickled by earlier releases refer to these two functions by their names.
def as_floats(frame: pd.DataFrame) -> np.ndarray:
    return frame.apply(pd.to_numeric).to_numpy(float, na_value=np.nan)


def as_text(frame: pd.DataFrame) -> np.ndarray:
    text = frame.astype(object).astype("string").fillna("")
    return text.apply(lambda column: column.str.strip().str.normalize("NFC")).to_numpy(object)
