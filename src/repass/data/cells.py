"""Reading one cell's text as a gap, a number or a date."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from math import nan
from typing import Any

from dateutil.parser import parse

BLANKS = {"", "?", "na", "n/a", "n.a.", "nan", "nat", "null", "<na>", "#n/a", "\\n"}
# In a column of labels, these may be classes.
GAPS = BLANKS | {"-", "--", "---", "–", "—", ".", "none", "missing", "unknown", "#div/0!"}
TRUTHS = {"true": 1.0, "false": 0.0}

CODES = {"$": "usd", "€": "eur", "£": "gbp"}
CURRENCY = r"[a-z]{0,2}[$€£¥₹₩₽₺]|usd|eur|gbp|chf|jpy|cny|inr|cad|aud|brl|sek|nok|dkk|pln|rs\.?"
NUMBER = re.compile(
    rf"(?P<sign>[-+(]?)(?P<currency>{CURRENCY})? ?(?P<minus>-?)(?=[.,]?\d)"
    r"(?P<whole>[1-9]\d{0,2}(?P<group>[ .,'’])(?:\d\d,)*\d{3}(?:(?P=group)\d{3})*|\d*)"
    r"(?:(?!(?P=group))(?P<mark>[.,])(?P<fraction>\d*))?(?P<power>e[-+]?\d+)?"
    r" ?(?P<unit>(?:[%$€£¥°]|[^\W\d_])[^\s\d()]{0,11}[23]?)?(?P<close>[-)]?)"
)
TWO_READINGS = re.compile(r"(?<![\d.,])(?<!\d[ '’])[1-9]\d{0,2}([.,])\d{3}(?![\d.,]|e[-+\d])")

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(?:\d\d){1,2}\b")
DATE = re.compile(
    rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(?P<day>{YEAR_LAST.pattern}"
    r"|(?:19|20)\d\d(?:[-/](?:0\d|1[0-2])|[01]\d[0-3]\d)|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?/\d{4}"
    rf"|(?:{DAY}[- /]?)?{MONTH}[- /]?(?:{DAY},? )?(?:\d\d){{1,2}})?"
    r"(?:(?:^|t|,? )(?P<hour>[01]?\d|2[0-3]):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt)?(?:(?P<east>[-+])(?P<hours>\d\d):?(?P<minutes>\d\d)?)?)?"
)
EPOCH = datetime(1970, 1, 1)
LAST_SHORT_YEAR = 2045  # so 46 is 1946


def folded(value: Any) -> str:
    """A value's text, without differences of case, spacing or type: 1.0 is "1"."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif not isinstance(value, str) and TWO_READINGS.fullmatch(str(value).lstrip("-")):
        value = f"{value}0"  # so that its point is never taken for a thousands mark
    return " ".join(unicodedata.normalize("NFKC", str(value)).replace("−", "-").split()).casefold()


def read_number(text: str, decimal: str | None = None) -> tuple[float, str]:
    """The number, or NaN, and its unit. Only a text such as 1.250 needs the decimal mark."""
    if not (found := NUMBER.fullmatch(text)) or (found["sign"] == "(") != (found["close"] == ")"):
        return TRUTHS.get(text, nan), ""
    digits = re.sub(r"\D", "", found["whole"]) + "." + (found["fraction"] or "")
    if found["group"] == (decimal or ".") and TWO_READINGS.search(text):
        digits = found["whole"].replace(",", ".")
    unit = (found["currency"] or "") + (found["unit"] or "")
    number = float(digits + (found["power"] or "")) / (100 if unit == "%" else 1)
    negative = found["sign"] == "-" or found["minus"] or found["close"]
    unit = CODES.get(unit, unit[:1] + unit[1:].removesuffix("s"))  # 1 month, 2 months
    return -number if negative else number, unit


def marks_shown(texts: Iterable[str]) -> set[str]:
    """The decimal marks that these numbers prove: 1,5 and 1.250.000 both prove the comma."""
    numbers = (NUMBER.fullmatch(text) for text in texts if not TWO_READINGS.search(text))
    other = {".": ",", ",": "."}
    return {each["mark"] or other.get(each["group"], "") for each in numbers if each} - {""}


def decimal_mark(texts: Sequence[str], usual: str | None) -> str | None:
    """A column's decimal mark. `usual` is its table's: a mark, "either", or None if unknown."""
    if len(shown := marks_shown(texts)) == 1:
        return shown.pop()
    numbers = list(filter(NUMBER.fullmatch, texts))
    doubtful = list(filter(None, map(TWO_READINGS.search, numbers)))
    if usual in (".", ",") or not doubtful:
        return usual
    if usual is None and not shown and all(each[1] == "," for each in doubtful):
        return "."
    if len(doubtful) == len(numbers):  # either reading gives the same features
        return doubtful[0][1]
    raise UnclearCell(
        doubtful[0].string,
        "may hold a decimal mark or a thousands mark. Name the decimal mark with --decimal , or "
        '--decimal . (in Python, read_table(..., decimal=",")), or write plain numbers',
    )


def are_codes(texts: Sequence[str], rows: int) -> bool:
    """Whether these distinct texts are digits that name things, as postcodes do."""
    if not all(map(str.isdecimal, texts)):
        return False
    same_width = len(set(map(len, texts))) == 1 and len(texts[0]) > 4
    padded = any(text[0] == "0" != text for text in texts)
    repeated = len(texts) <= min(rows / 2, 1000)
    return padded or (same_width and repeated and not all(text[-1] == "0" for text in texts))


def read_date(text: str, day_first: bool | None) -> float:
    """Seconds since 1970, or NaN. A time with a zone becomes UTC."""
    if not text or not (found := DATE.fullmatch(text)):
        return nan
    hour, minute, second, hours, minutes = (
        float(found[part] or 0) for part in ("hour", "minute", "second", "hours", "minutes")
    )
    hour = hour % 12 + 12 * (found["half"] == "pm") if found["half"] else hour
    zone = (60 * hours + minutes) * (-1 if found["east"] == "-" else 1)
    day = _midnight(found["day"], day_first) if found["day"] else 0
    return day + 3600 * hour + 60 * (minute - zone) + second


@lru_cache(50_000)
def _midnight(text: str, day_first: bool | None) -> float:
    text = re.sub(r"^(?=\D+\d+$)", "1 ", text)  # Mar-21 is a month
    with suppress(ValueError):
        day = parse(text, default=EPOCH, dayfirst=bool(day_first and YEAR_LAST.match(text)))
        if day.year > LAST_SHORT_YEAR and str(day.year) not in text:
            day = day.replace(year=day.year - 100)
        return (day - EPOCH).total_seconds()
    return nan


def is_day_first(texts: Iterable[str], usual: bool | None) -> bool | None:
    """Whether a column writes 31/12/2024 rather than 12/31/2024. None if it has neither form."""
    dates = list(filter(None, map(YEAR_LAST.search, filter(DATE.fullmatch, texts))))
    dates = [each for each in dates if not each.string[: each.start()][-1:].isdigit()]
    shown = {int(each[1]) > 12 for each in dates if max(int(each[1]), int(each[3])) > 12}
    doubtful = [each for each in dates if int(each[1]) != int(each[3]) <= 12 >= int(each[1])]
    if len(shown) == 1:
        return shown.pop()
    if not doubtful or (usual is not None and not shown):
        return usual
    if doubtful[0][2] == ".":  # nobody writes the month first with points
        return True
    raise UnclearCell(
        doubtful[0].string, "may start with the day or the month. Write the dates as 2024-12-31"
    )


class UnclearCell(ValueError):
    """Its arguments are the cell's folded text, and the cause with its cure."""
