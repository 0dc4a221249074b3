"""Reading one cell's text as a gap, a number or a date."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from math import isfinite, nan
from typing import Any

import pandas as pd

BLANKS = {"", "?", "-", "--", "–", "—", ".", "na", "n/a", "#n/a", "<na>", "nan", "null", "\\n"}
BLANKS |= {"n.a.", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
BLANKS |= {"0000-00-00", "9999-12-31"}  # a database's "no date"
GAPS = BLANKS | {"none", "nat"}  # among labels, these may be classes

CURRENCY_CODES = {"$": "usd", "€": "eur", "£": "gbp"}
CURRENCY = (
    r"[a-z]{0,2}[$€£¥₹₩₽₺]|usd|eur|gbp|chf|jpy|cny|inr|cad|aud|nzd|brl|mxn|zar|sgd|hkd|aed|krw"
    r"|sek|nok|dkk|pln|czk|huf|(?:rs|kr)\.?"
)
MULTIPLES = {"k": 1e3, "m": 1e6, "b": 1e9, "bn": 1e9}  # of a currency: $3M
NUMBER = re.compile(
    rf"(?P<prefix>[-+(]? ?(?P<currency>{CURRENCY})? ?[-+(]?)(?=[.,]?\d)"  # -$ or $(
    r"(?P<whole>[1-9]\d{0,2}(?P<group>[ .,'’])(?:\d\d,)*\d{3}(?:(?P=group)\d{3})*|\d*)"  # 1,250
    r"(?:(?!(?P=group))(?P<mark>[.,])(?P<fraction>\d*)-?)?(?P<power>e[-+]?\d+)?"  # .5e3, or ,-
    r" ?(?P<unit>(?:[%$€£¥°/]|[^\W\d_])[^\d()]{0,15}[23]?)?(?P<close>[-)]?)"  # m2; 5- is negative
)
ACCOUNTING_ZERO = re.compile(rf"^({CURRENCY}) ?-$")
TWO_READINGS = re.compile(r"\D*[1-9]\d{0,2}([.,])\d{3}(?![\d.,]|e[-+\d])")  # as 1.250 has
DURATION = re.compile(r"-?(\d{1,4} days?,? )?\d{1,6}:[0-5]\d(?P<seconds>:[0-5]\d(\.\d+)?)?")

THREE_PARTS = re.compile(r"(?:[a-z]{3,9},? )?(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d\d|\d{4})\b")
CLOCK = re.compile(r"([01]?\d|2[0-3]):[0-5]\d")
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
DATE = re.compile(
    rf"(?!\d\.\d\d?\.\d\d$){THREE_PARTS.pattern}"  # 31/12/24, but 1.2.10 is a version
    r"|[12]\d{3}([-/.]\d\d?[-/.]\d|-[01]\d$|[01]\d[0-3]\d($|t\d))|\d\d?/\d{4}$"  # 2024-12, 12/2024
    rf"|([a-z]+,? )?(\d+[a-z.]*[- /]?)?{MONTH}[a-z.]*[- /]?\d|{CLOCK.pattern}"  # 31 Dec 24, 9:30
)
LAST_SHORT_YEAR = 2045  # so 46 is 1946


def text_of(cell: Any) -> Any:
    return cell.decode(errors="replace") if isinstance(cell, bytes) else cell


def folded(cell: Any) -> str:
    """A cell's text, without differences of case, spacing or type: 1.0 is "1"."""
    text = text_of(cell) if isinstance(cell, str | bytes) else str(cell).removesuffix(".0")
    text = unicodedata.normalize("NFKC", text).replace("−", "-").casefold()
    text = text if " day" in text else text.removesuffix(" 00:00:00")  # from a date, not a duration
    return " ".join(text.split()).strip('"')


def read_number(text: str, decimal: str | None) -> tuple[float, str]:
    """The number, or NaN, and its unit. Only a text with two readings needs the decimal mark."""
    if span := DURATION.fullmatch(text):
        spelt, unit = (text, "h:mm:ss") if span["seconds"] else (f"{text}:00", "h:mm")
        return pd.Timedelta(spelt).total_seconds(), unit
    found = NUMBER.fullmatch(ACCOUNTING_ZERO.sub("0", text))
    if not found or ("(" in text) != (")" in text):
        return {"true": 1.0, "false": 0.0}.get(text, nan), ""
    digits = re.sub(r"\D", "", found["whole"]) + "." + (found["fraction"] or "")
    if found["group"] == (decimal or ".") and TWO_READINGS.match(text):
        digits = found["whole"].replace(",", ".")
    sign = -1 if "-" in found["prefix"] or found["close"] else 1
    number = sign * float(digits + (found["power"] or ""))
    unit = (found["currency"] or "") + (found["unit"] or "")
    if found["currency"] and found["unit"] in MULTIPLES:
        number, unit = number * MULTIPLES[found["unit"]], found["currency"]
    singular = re.sub(r"(?<=\w)s\b", "", unit)  # 1 month, 2 months
    return number / 100 if unit == "%" else number, CURRENCY_CODES.get(unit, singular)


def is_number(text: str) -> bool:
    return isfinite(read_number(text, None)[0])


def marks_shown(texts: Iterable[str]) -> set[str]:
    """The decimal marks that these numbers prove: 1,5 and 1.250.000 both prove the comma."""
    numbers = (NUMBER.fullmatch(text) for text in texts if not TWO_READINGS.match(text))
    other = {".": ",", ",": "."}
    return {each["mark"] or other.get(each["group"], "") for each in numbers if each} - {""}


@lru_cache(100_000)  # some spellings are slow to read, and encoders are fitted again and again
def read_date(text: str, order: str | None) -> tuple[float, str]:
    """Seconds since 1970, or NaN, and "UTC" if it has a zone. `order` is such as "dmy"."""
    if not DATE.match(text):
        return nan, ""
    text = re.sub(r" [a-z]{1,3}t$", "", text)  # EST and the like have no one meaning
    spelt = re.sub(r"^(?=\D+\d+$)", "1 ", text)  # Mar-21 is a month
    if CLOCK.match(text):
        spelt = f"1970-01-01 {text}"
    if found := THREE_PARTS.match(text):
        part = dict(zip(order or "mdy", found.group(1, 3, 4), strict=True))
        year = part["y"] if len(part["y"]) == 4 else f"20{part['y']:0>2}"
        spelt = f"{year}-{part['m']}-{part['d']}{text[found.end() :]}"
    with suppress(ValueError, OverflowError):
        time = pd.Timestamp(spelt.upper())
        if time.year > LAST_SHORT_YEAR and str(time.year) not in text:
            time = time.replace(year=time.year - 100)
        return time.timestamp() if time.year > 1 else nan, "UTC" if time.tz else ""
    return nan, ""
