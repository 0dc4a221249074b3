"""The rules that decide each column's kind, once and without the labels."""

import re
import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from repass.data.cells import DATE, DURATION, read_number
from repass.data.columns import GAP_WORDS, Column, Kind, as_frame, named, stated_kind

CATEGORIES = 50  # the most features that a column of categories becomes
FEW = 10  # values, which do no harm as categories whatever they are
SAMPLE = 100  # distinct texts, which show whether a column is worth reading as numbers or dates
CHANCE = 1e-3  # that a harmless id is taken to predict the target
WORD = r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+"  # Chinese and Japanese go by the character
CODE_NAME = re.compile(r"(?i:(\b|_)(id|zip|(zip|post)?code)\W*$|^id(\b|_))|[a-z](ID|Id|Code)$")
SERIAL_NAME = re.compile(r"(?i)(\b|_)(key|no|nr|number|uuid)\W*$|^(unnamed: \d+|index|row|#)$")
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
    if kind.name in ("numbers", "flags", "dates"):
        read = column.read_as(kind.name)  # which settles the formats
        if column.unread and np.isnan(read).all():
            raise column.error(
                column.unread[0], f"and the others are not {kind.name}", "categories"
            )
    return replace(kind, decimal=column.decimal, order=column.order, unit=column.unit)


def _kind_of(column: Column) -> Kind:
    values = column.values
    may_nest = values.dtype.kind in "OV" and pd.api.types.infer_dtype(values) != "string"
    if may_nest and any(map(pd.api.types.is_list_like, values)):
        return Kind("drop", reason="it holds neither numbers nor text")
    if _holds_dates(column):
        return Kind("dates") if len(_distinct(column.seconds)) > 1 else _kind_of_texts(column)
    if _is_named_as_id(column):
        return Kind("drop", reason="it is named as an id")
    if not holds_numbers(column):
        return _kind_of_texts(column)
    distinct = _distinct(column.numbers)
    whole = (distinct == distinct.round()).all()
    if distinct.size < 2 or (whole and CODE_NAME.search(str(values.name))):
        return _kind_of_texts(column)
    if whole and _are_like_ids(distinct, values):
        return LIKE_AN_ID
    return Kind("flags" if distinct.size == 2 and {*distinct} == {0, 1} else "numbers")


def _distinct(numbers: np.ndarray) -> np.ndarray:
    return pd.unique(numbers[~np.isnan(numbers)])


def _mostly_distinct(distinct: int, rows: int) -> bool:
    return distinct > max(FEW, rows / 2)


def _sample(column: Column) -> list[str]:
    return [text for text in column.texts[:SAMPLE] if text and text not in GAP_WORDS]


def _hardly_read(read: np.ndarray, column: Column) -> bool:
    """Under a third. Half and half, as with kg and g, is still a column of that kind."""
    return sum(column.counts[text] for text in column.unread) > 2 * np.isfinite(read).sum()


def _holds_dates(column: Column) -> bool:
    """Most cells are dates. A slip among them is refused."""
    if column.values.dtype.kind == "M":
        return True
    if column.is_numeric and not 19000101 <= column.values.astype(float).min() <= 21001231:
        return False
    dates = [*filter(DATE.match, sample := _sample(column))]
    if len(dates) <= len(sample) / 2 or column.values.dtype == "category":
        return False
    if _hardly_read(column.seconds, column):
        return False
    # 27:15 shows that 9:30 is no time of day, and 20241399 that 20240101 is just a number.
    if column.odd and not (DURATION.fullmatch(column.odd[0]) or all(map(str.isdecimal, dates))):
        raise column.misfit(column.odd[0], "dates", "categories", "drop")
    return not column.odd


def holds_numbers(column: Column) -> bool:
    """Most cells are numbers. A slip among many is refused, and among few it is a category."""
    if not column.is_numeric:
        read = [np.isfinite(read_number(text, None)[0]) for text in _sample(column)]
        if sum(read) <= len(read) / 2 or column.values.dtype == "category" or _are_codes(column):
            return False
    numbers, unread = column.numbers, column.unread
    if unread and not column.is_numeric and len(_distinct(numbers)) <= FEW:
        return False
    if not column.odd and len(unread) <= FEW:  # words for a gap, such as "not stated"
        return True
    capped = len(column.counts) <= CATEGORIES and all(re.search("^[<>≤≥]|[+]$", t) for t in unread)
    if capped or _hardly_read(numbers, column):
        return False  # as with 14+, or the seats 1A to 20F
    raise column.misfit((column.odd or unread)[0], "numbers", "categories", "drop")


def _are_codes(column: Column) -> bool:
    """Digits name things if they have leading zeros, or are written as text, like postcodes."""
    texts = [*filter(None, column.counts)]
    padded = sum(bool(re.fullmatch(r"0\d[\d.]*", text)) for text in texts)
    one_width = len({len(text.partition(".")[0]) for text in texts}) == 1
    if padded or not one_width:
        return padded > 1 or one_width  # one 07 among 5 and 120 is a slip of the pen
    written = (isinstance(x, str) and x.strip().isdecimal() for x in column.values.dropna())
    if _mostly_distinct(len(texts), len(column.values)) or not all(written):
        return False
    scattered = len(texts[0]) >= 3 and int(max(texts)) - int(min(texts)) > FEW * len(texts)
    return (scattered or len(texts[0]) >= 5) and not all(text[-1] == "0" for text in texts)


def _kind_of_texts(column: Column) -> Kind:
    if len(column.counts) < 2:  # with gaps, one value is a tick box
        return Kind("drop", reason="it has only one value" if any(column.counts) else "it is empty")
    texts, rows = [*filter(None, column.counts)], len(column.values) - column.counts[""]
    sample = texts[:SAMPLE]
    sentences = len(texts) > CATEGORIES and np.mean([text.count(" ") for text in sample]) >= 2
    if not (sentences or _mostly_distinct(len(texts), rows)):
        return Kind("categories")
    hardly_repeat = FEW * (rows - len(texts)) < rows
    if _are_codes(column) or (column.values.dtype == "category" and not sentences):
        return (
            LIKE_AN_ID if hardly_repeat and all(map(str.isdecimal, texts)) else Kind("categories")
        )
    if _are_tags(sample):
        return Kind("drop", reason="each row has an id") if hardly_repeat else Kind("categories")
    if sum(map(str.isdigit, "".join(sample))) > sum(map(str.isalpha, "".join(sample))):
        cause = "is neither a number nor a date, though the column is mostly digits"
        odd = next((text for text in texts if np.isnan(read_number(text, None)[0])), texts[0])
        raise column.error(odd, cause, "categories", "words", "drop")
    words = re.findall(WORD, " ".join(texts))
    if len(set(words)) == len(words) and len(texts) == rows:
        return Kind("drop", reason="no word is in it twice")
    return Kind("words")


def _are_tags(texts: list[str]) -> bool:
    """Such as C-1042 or a hash: digits and letters, with one length or a letter in front."""
    mixed = [text for text in texts if re.fullmatch(r"(?=.*\d)(?=.*[a-z#])[\w#./:-]+", text)]
    alike = len({*map(len, mixed)}) == 1 or not any(text[0].isdigit() for text in mixed)
    return alike and len(mixed) > len(texts) / 2


def _is_named_as_id(column: Column) -> bool:
    name, values = str(column.values.name), column.values
    if not (CODE_NAME.search(name) or SERIAL_NAME.search(name)):
        return False
    fractions = any(re.fullmatch(r"-?\d*\.\d+", text) for text in _sample(column))
    return not fractions and _mostly_distinct(values.nunique(), values.count())


def _are_like_ids(distinct: np.ndarray, values: pd.Series) -> bool:
    """Whole numbers that hardly repeat, and are named like `userid`, in order, or packed close."""
    if not _mostly_distinct(distinct.size, rows := values.count()):
        return False
    steps, repeats = np.diff(np.sort(distinct)), rows - distinct.size
    hinted = re.search("(?i)[^aou]id$", str(values.name))  # but not paid or fluid
    ordered = len({*np.sign(np.diff(distinct))}) == 1
    if hinted or (not repeats and (ordered or steps.min() == steps.max())):
        return True
    by_chance = rows * steps.min() / (2 * np.median(steps))  # the repeats of measurements so close
    return by_chance > FEW * (1 + repeats)


def _question_id(column: Column, y: Any) -> None:
    """It is harmless to leave out, unless it predicts `y`: then it is a measurement or a leak."""
    first = next(filter(None, column.texts))
    if y is None:
        cause = "and the others look like ids, so the column is left out"
        warnings.warn(str(column.error(first, cause, "numbers", "drop")), stacklevel=2)
    elif _predicts(pd.Series(column.numbers), pd.DataFrame(np.asarray(y))[0]):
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
