"""The rules that decide each column's kind, once and without the labels."""

import re
import warnings
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from repass.data.cells import DATE, DURATION, read_number
from repass.data.columns import GAP_WORDS, Column, Kind, as_frame, named
from repass.errors import InputError

CATEGORIES = 50  # the most features that a column of categories becomes
FEW = 10  # values, which do no harm as categories whatever they are
SAMPLE = 100  # distinct texts, which show whether a column is worth reading as numbers or dates
WORD = r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+"  # Chinese and Japanese go by the character
CODE_NAME = re.compile(r"(?i:(\b|_)(id|zip|(zip|post)?code)\W*$|^id(\b|_))|[a-z](ID|Id|Code)$")
SERIAL_NAME = re.compile(r"(?i)(\b|_)(key|no|nr|number|uuid)\W*$|^(unnamed: \d+|index|row|#)$")
LIKE_AN_ID = "it looks like an id"
STATED = {name: Kind(name) for name in ["numbers", "flags", "categories", "dates", "words", "drop"]}
STATED |= {f"dates-{order}": Kind("dates", order=order) for order in ["dmy", "mdy", "ymd"]}
STATED |= {"decimal-comma": Kind("numbers", ","), "decimal-point": Kind("numbers", ".")}


def column_kinds(X: Any, y: Any = None, kinds: Mapping | None = None) -> dict[Any, Kind]:
    """Each column's kind, as stated in `kinds` or to `read_table`, or else as its cells show.

    `y` changes no kind. It refuses a column that only looks like an id, yet predicts `y`.
    """
    frame = as_frame(X)
    given = {named(frame, name): kind for name, kind in (kinds or {}).items()}
    decided = {}
    for name, values in frame.items():
        if not isinstance(kind := given.get(name), Kind):
            column = Column(values, stated_kind(values, kind))
            kind = column.kind if column.kind.stated else kind_of(column)
            if kind.name in ("numbers", "flags", "dates"):  # reading them settles the formats
                _ = column.seconds if kind.name == "dates" else column.numbers
            kind = replace(kind, decimal=column.decimal, order=column.order, unit=column.unit)
            if kind.reason == LIKE_AN_ID:
                _question_id(column, y)
        decided[name] = kind
    return decided


def stated_kind(values: pd.Series, name: str | None = None) -> Kind:
    """The kind of this name, or else what `read_table` was told and found of these values."""
    name = name or values.attrs.get("kinds", {}).get(values.name)
    if name and name not in STATED:
        raise InputError(f"{name!r} is no kind for {values.name!r}. Use {', '.join(STATED)}")
    kind = STATED[name] if name else Kind()
    return replace(kind, decimal=kind.decimal or values.attrs.get("decimal"), stated=bool(name))


def kind_of(column: Column) -> Kind:
    values = column.values
    if values.dtype.kind in "OV" and not values.dropna()[:SAMPLE].map(_is_one_value).all():
        return Kind("drop", reason="it holds neither numbers nor text")
    if _holds_dates(column):
        return Kind("dates") if np.ptp(_known(column.seconds)) else _kind_of_texts(column)
    if _is_named_as_id(column):
        return Kind("drop", reason="it is named as an id")
    if not holds_numbers(column):
        return _kind_of_texts(column)
    distinct = pd.unique(_known(column.numbers))
    whole = (distinct == distinct.round()).all()
    if distinct.size < 2 or (whole and CODE_NAME.search(str(values.name))):
        return _kind_of_texts(column)
    if whole and _are_like_ids(distinct, values):
        return Kind("drop", reason=LIKE_AN_ID)
    return Kind("flags" if distinct.size == 2 and {*distinct} == {0, 1} else "numbers")


def _is_one_value(cell: Any) -> bool:
    return not pd.api.types.is_list_like(cell)


def _known(numbers: np.ndarray) -> np.ndarray:
    return numbers[~np.isnan(numbers)]


def _mostly_distinct(distinct: int, rows: int) -> bool:
    return distinct > max(FEW, rows / 2)


def _sample(column: Column) -> list[str]:
    return [text for text in column.texts[:SAMPLE] if text and text not in GAP_WORDS]


def _holds_dates(column: Column) -> bool:
    if column.values.dtype.kind == "M":
        return column.values.notna().any()
    if column.is_numeric and not column.values.dropna().between(19000101, 21001231).all():
        return False
    dates = [*filter(DATE.match, sample := _sample(column))]
    if len(dates) <= len(sample) / 2 or column.values.dtype == "category":
        return False
    if _known(column.seconds).size <= sum(column.counts[text] for text in column.unread):
        return False
    if any(map(DURATION.fullmatch, column.odd)):  # 27:15 shows that 9:30 is no time of day
        return False
    if column.odd and not all(map(str.isdecimal, dates)):  # or 20240101 is just a number
        raise column.misfit(column.odd[0], "dates", "categories", "drop")
    return not column.odd


def holds_numbers(column: Column) -> bool:
    """A slip among many numbers is refused. Among few, it is one more category."""
    if not column.is_numeric:
        read = [np.isfinite(read_number(text, None)[0]) for text in _sample(column)]
        if sum(read) <= len(read) / 2 or column.values.dtype == "category" or _are_codes(column):
            return False
    known, unread = _known(column.numbers), column.unread
    if not unread:
        return True
    if not column.is_numeric and np.unique(known).size <= FEW:
        return False
    if not column.odd and len(unread) <= FEW:  # words for a gap, such as "not stated"
        return True
    capped = len(column.counts) <= CATEGORIES and all(re.search("^[<>≤≥]|[+]$", t) for t in unread)
    if capped or sum(column.counts[text] for text in unread) > 2 * known.size:  # as seats: 1A, 7F
        return False
    raise column.misfit((column.odd or unread)[0], "numbers", "categories", "drop")


def _are_codes(column: Column) -> bool:
    """Digits name things if they have leading zeros, or are written as text, like postcodes."""
    texts = [*filter(None, column.counts)]
    padded = sum(bool(re.fullmatch(r"0\d[\d.]*", text)) for text in texts)
    one_width = len({len(text.partition(".")[0]) for text in texts}) == 1
    if padded or not one_width:
        return padded > 1 or one_width  # one 07 among 5 and 120 is a slip of the pen
    written = all(
        isinstance(x, str) and x.strip().isdecimal() for x in pd.Series(column.cells).dropna()
    )
    if not written or len(texts) > min(len(column.values) / 2, 1000):
        return False
    scattered = len(texts[0]) >= 3 and int(max(texts)) - int(min(texts)) > FEW * len(texts)
    return (scattered or len(texts[0]) >= 5) and not all(text[-1] == "0" for text in texts)


def _kind_of_texts(column: Column) -> Kind:
    if len(column.counts) < 2:  # with gaps, one value is a tick box
        return Kind("drop", reason="it has only one value" if any(column.counts) else "it is empty")
    texts, rows = [*filter(None, column.counts)], len(column.values) - column.counts[""]
    sample = "\n".join(texts[:SAMPLE])
    sentences = len(texts) > CATEGORIES and sample.count(" ") >= 2 * sample.count("\n")
    if not (sentences or _mostly_distinct(len(texts), rows)):
        return Kind("categories")
    digits, letters = sum(map(str.isdigit, sample)), sum(map(str.isalpha, sample))
    if " " not in sample and digits > letters / FEW and _share_one_form(texts):
        once = len(texts) > rows - rows / FEW
        return Kind("drop", reason=LIKE_AN_ID) if once else Kind("categories")
    if digits > letters:
        cause = "is neither a number nor a date, though the column is mostly digits"
        raise column.error(
            column.odd[0] if column.odd else texts[0], cause, "categories", "words", "drop"
        )
    uses = Counter(word for text in texts[: SAMPLE**2] for word in re.findall(WORD, text))
    if len(uses) == uses.total() and len(texts) == rows:
        return Kind("drop", reason="no word is in it twice")
    return Kind("words")


def _share_one_form(texts: list[str]) -> bool:
    """As codes do: they have one length, or each starts with a letter or a zero."""
    return len(set(map(len, texts))) == 1 or all(t[0].isalpha() or t[0] in "0#" for t in texts)


def _is_named_as_id(column: Column) -> bool:
    name, values = str(column.values.name), column.values.dropna()
    if not (CODE_NAME.search(name) or SERIAL_NAME.search(name)):
        return False
    fractions = column.is_numeric and (values % 1).any()
    return not fractions and _mostly_distinct(values.nunique(), len(values))


def _are_like_ids(distinct: np.ndarray, values: pd.Series) -> bool:
    """Whole numbers that hardly repeat, and are in order, named like `userid`, or packed close."""
    rows = values.count()
    if not _mostly_distinct(distinct.size, rows):
        return False
    steps, repeats = np.diff(np.sort(distinct)), rows - distinct.size
    ordered = abs(np.sign(np.diff(distinct)).sum()) == steps.size
    hinted = re.search("(?i)[^aou]id$", str(values.name))  # but not paid or fluid
    if hinted or (not repeats and (ordered or steps.min() == steps.max())):
        return True
    by_chance = rows * steps.min() / (2 * np.median(steps))  # the repeats of measurements so close
    return by_chance > FEW * (1 + repeats)


def _question_id(column: Column, y: Any) -> None:
    """It is harmless to leave out, unless it predicts `y`: then it is a measurement or a leak."""
    first, keep = next(filter(None, column.texts)), "numbers" if holds_numbers(column) else "words"
    values = column.numbers if keep == "numbers" else np.array(column.texts)[column.places]
    if y is None:
        cause = "and the others look like ids, so they are left out"
        warnings.warn(str(column.error(first, cause, keep, "drop")), stacklevel=3)
    elif _predicts(pd.Series(values), pd.DataFrame(np.asarray(y))[0]):
        cause = "and the others look like ids, yet predict the target. Ids would only give away"
        raise column.error(first, f"{cause} the order of the rows", keep, "drop")


def _predicts(values: pd.Series, labels: pd.Series, chance: float = 1e-3) -> bool:
    """A χ² test of whether the labels differ between the parts of the values' range."""
    if labels.dtype.kind in "iuf" and labels.nunique() > FEW:
        labels = labels > labels.median()
    parts = int(np.clip(len(values) // FEW, 2, FEW))
    found = pd.crosstab(pd.qcut(values.rank(method="first"), parts), labels).to_numpy()
    expected = np.outer(found.sum(1), found.sum(0)) / found.sum()
    freedom = (found.shape[0] - 1) * (found.shape[1] - 1)
    return chdtrc(freedom, ((found - expected) ** 2 / expected).sum()) < chance
