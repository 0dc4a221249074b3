"""The rules that decide each column's kind, once and without the labels."""

import re
import warnings
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from repass.data.cells import DATE, is_number
from repass.data.columns import GAP_WORDS, Column, Kind, Reading, as_frame, named, stated_kind

CATEGORIES = 50  # the most features that a column of categories becomes
FEW = 10  # values, which do no harm as categories whatever they are
SAMPLE = 100  # distinct texts, which show what a column is like
UNIQUE = 0.9  # distinct texts for each row, from which codes are ids
CHANCE = 1e-3  # that a harmless id is taken to predict the target
CODE_NAME = re.compile(r"(?i:(\b|_)(id|zip|(zip|post)?code)\W*$|^id(\b|_))|[a-z](ID|Id|Code)$")
SERIAL_NAME = re.compile(r"(?i)(\b|_)(key|no|nr|number|uuid)\W*$|^(unnamed: \d+|index|row|#)$")
MAYBE_ID_NAME = re.compile(r"(?i)[^aou]id$")  # userid, but not paid or fluid
MEASURED = re.compile(rf"-?\d*\.\d+$|(?!\d+$)(?:{DATE.pattern})")  # a fraction or a date is no id
TAG = re.compile(r"(?a)[a-z#][\w#/-]*\d[\w/-]*|[a-z]+|(?=.*[a-f])[\da-f-]{8,}")  # C-42, a hash
LIKE_AN_ID = Kind("drop", reason="it looks like an id")


def column_kinds(X: Any, y: Any = None, kinds: Mapping | None = None) -> dict[Any, Kind]:
    """Each column's kind, as stated in `kinds` or to `read_table`, or else as its cells show.

    `y` changes no kind. It refuses a column that only looks like an id, yet predicts `y`.
    """
    frame = as_frame(X)
    given = {named(frame, name): kind for name, kind in (kinds or {}).items()}
    return {name: _decided(values, y, given.get(name)) for name, values in frame.items()}


def _decided(values: pd.Series, y: Any, given: Kind | str | None) -> Kind:
    if isinstance(given, Kind):
        return given
    column = Column(values, stated_kind(values, given))
    kind = column.kind if column.kind.stated else _kind_of(column)
    if kind == LIKE_AN_ID:
        _question_id(column, y)
    if kind.name not in ("numbers", "flags", "dates"):
        return replace(kind, decimal=column.kind.decimal)
    reading = column.dates if kind.name == "dates" else column.numbers
    if reading.unread and not reading.distinct.size:
        raise column.error(reading.unread[0], f"and the others are not {kind.name}", "categories")
    return replace(reading.kind, name=kind.name)


def _kind_of(column: Column) -> Kind:
    values, name = column.values, str(column.values.name)
    if values.dtype.kind in "OV" and any(map(pd.api.types.is_list_like, values.tolist())):
        return Kind("drop", reason="it holds neither numbers nor text")
    has_id_name = CODE_NAME.search(name) or SERIAL_NAME.search(name)
    if has_id_name and not any(map(MEASURED.match, column.texts[:SAMPLE])):
        if _mostly_distinct(values.nunique(), values.count()):
            return Kind("drop", reason="it is named as an id")
        if CODE_NAME.search(name):
            return _kind_of_texts(column)
    reading = reading_of(column)
    if reading is None or (distinct := reading.distinct).size < 2:
        return _kind_of_texts(column)
    if reading.kind.name == "dates":
        return reading.kind
    if _look_like_ids(distinct, values.count(), name):
        return LIKE_AN_ID
    return Kind("flags" if distinct.size == 2 and {*distinct} == {0, 1} else "numbers")


def reading_of(column: Column) -> Reading | None:
    """The column as dates or as numbers, if most of it is. A slip among them is refused."""
    readings = _likely_readings(column)
    reading = min(readings, key=lambda each: len(each.unread), default=None)
    if reading is None or not reading.unread:
        return reading
    unread_rows = sum(column.counts[text] for text in reading.unread)
    if unread_rows > 2 * np.isfinite(reading.values).sum():
        return None  # "12 High St" is text, while half kg and half g is a question
    if reading.kind.name == "numbers" and reading.distinct.size <= FEW and not column.is_numeric:
        return None  # 0, 1, 2 and 3+ are categories
    if reading.slips or len(reading.unread) > FEW:
        first = (reading.slips or reading.unread)[0]
        raise column.misfit(first, reading.kind.name, "categories", "drop")
    return reading


def _likely_readings(column: Column) -> list[Reading]:
    """9:30 and 20241231 have both. The dates come first, and so win a tie."""
    if column.values.dtype.kind == "M":
        return [column.dates]
    if column.is_numeric and not 19000101 <= column.values.astype(float).min() <= 21001231:
        return [column.numbers]
    if column.values.dtype == "category":
        return []
    dates = [column.dates] if _most(column, DATE.match) else []
    are_numbers = _most(column, is_number) and not _are_codes(column)
    return [*dates, column.numbers] if are_numbers else dates


def _kind_of_texts(column: Column) -> Kind:
    texts = [text for text in column.counts if text]
    if len(column.counts) < 2:  # with gaps, one value is a tick box
        return Kind("drop", reason="it has only one value" if texts else "it is empty")
    rows = len(column.values) - column.counts[""]
    repeat = not _mostly_distinct(len(texts), rows)
    sentences = len(texts) > CATEGORIES and _most(column, lambda text: len(text.split()) > 2)
    if repeat and not sentences:
        return Kind("categories")
    unique = len(texts) > UNIQUE * rows
    if unique and all(map(str.isdecimal, texts)):
        return LIKE_AN_ID
    if _most(column, TAG.fullmatch):
        return Kind("drop", reason="each row has an id") if unique else Kind("categories")
    if _are_codes(column) or (column.values.dtype == "category" and not sentences):
        return Kind("categories")
    if _most(column, lambda text: sum(map(str.isdigit, text)) > sum(map(str.isalpha, text))):
        odd = next((text for text in texts if not is_number(text)), texts[0])
        cause = "is neither a number nor a date, though the column is mostly digits"
        raise column.error(odd, cause, "categories", "words", "drop")
    return Kind("words")


def _most(column: Column, test: Callable[[str], Any]) -> bool:
    sample = [text for text in column.texts[:SAMPLE] if text not in GAP_WORDS]
    return len([*filter(test, sample)]) > len(sample) / 2


def _mostly_distinct(distinct: int, rows: int) -> bool:
    return distinct > max(FEW, rows / 2)


def _are_codes(column: Column) -> bool:
    """Digits name things if they have leading zeros, or were saved as text like postcodes."""
    texts = [text for text in column.counts if text]
    if padded := [text for text in texts if re.fullmatch(r"0\d[\d.]*", text)]:
        widths = {len(text.partition(".")[0]) for text in texts}
        return len(padded) > 1 or len(widths) == 1  # one 07 among 5 and 120 is a slip of the pen
    return are_like_postcodes(column.values.dropna().unique(), len(column.values))


def are_like_postcodes(cells: Collection, rows: int) -> bool:
    """Texts of digits, of one length, that repeat. Unlike amounts, they are not all round."""
    if not all(isinstance(cell, str) and cell.isdecimal() for cell in cells):
        return False
    if len({*map(len, cells)}) != 1 or _mostly_distinct(len(cells), rows):
        return False
    digits, spread = len(min(cells)), int(max(cells)) - int(min(cells))
    # Heights and years have 3 or 4 digits too, but lie close together.
    long_or_scattered = digits >= 5 or (digits >= 3 and spread > FEW * len(cells))
    return long_or_scattered and not all(cell.endswith("0") for cell in cells)


def _look_like_ids(distinct: np.ndarray, rows: int, name: str) -> bool:
    """Whole numbers that are named like ids, are in order, or repeat too seldom for chance."""
    if not _mostly_distinct(distinct.size, rows) or (distinct != distinct.round()).any():
        return False
    repeats, steps = rows - distinct.size, np.diff(np.sort(distinct))
    in_order = not repeats and np.unique(np.sign(np.diff(distinct))).size == 1
    # Of n measurements that lie k steps apart, about n / 2k would repeat another.
    by_chance = rows / (2 * np.median(steps) / steps.min())
    return bool(MAYBE_ID_NAME.search(name)) or in_order or by_chance > FEW * (repeats + 1)


def _question_id(column: Column, y: Any) -> None:
    """It is harmless to leave out, unless it predicts `y`: then it is a measurement or a leak."""
    first = next(filter(None, column.texts))
    if y is None:
        cause = "and the others look like ids, so the column is left out"
        warnings.warn(str(column.error(first, cause, "numbers", "drop")), stacklevel=2)
    elif _predicts(pd.Series(column.numbers.values), pd.DataFrame(np.asarray(y))[0]):
        cause = "and the others look like ids, yet predict the target. Keep the column if it is a"
        raise column.error(first, f"{cause} measurement, and drop it if not", "numbers", "drop")


def _predicts(numbers: pd.Series, labels: pd.Series) -> bool:
    """Whether the labels differ between equal parts of the rows, sorted by the numbers."""
    from scipy.stats import chi2_contingency, kruskal  # here, since it is slow to import

    parts = pd.qcut(numbers.rank(method="first"), np.clip(len(numbers) // FEW, 2, FEW))
    if labels.dtype.kind in "iuf" and labels.nunique() > FEW:
        groups = [each for _, each in labels.groupby(parts, observed=True)]
        return kruskal(*groups, nan_policy="omit").pvalue < CHANCE
    return chi2_contingency(pd.crosstab(parts, labels), correction=False).pvalue < CHANCE
