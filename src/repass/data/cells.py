"""Reading one cell's text as a gap, a number or a date."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from math import nan

import pandas as pd

from repass.data.labels import BLANKS

GAPS = BLANKS | {"none", "nat"}  # among labels, these may be classes
CURRENCY_CODES = {"$": "usd", "€": "eur", "£": "gbp"}
CURRENCY = (
    r"[a-z]{0,2}[$€£¥₹₩₽₺]|usd|eur|gbp|chf|jpy|cny|inr|cad|aud|nzd|brl|mxn|zar|sgd|hkd|aed|krw"
    r"|sek|nok|dkk|pln|czk|huf|(?:rs|kr)\.?"
)
MULTIPLES = {"k": 1e3, "m": 1e6, "b": 1e9, "bn": 1e9}  # of a currency: $3M
NUMBER = re.compile(
    rf"(?P<sign>[-+(]?)(?P<currency>{CURRENCY})? ?(?P<inner_sign>[-(]?)(?=[.,]?\d)"
    r"(?P<whole>[1-9]\d{0,2}(?P<group>[ .,'’])(?:\d\d,)*\d{3}(?:(?P=group)\d{3})*|\d*)"
    r"(?:(?!(?P=group))(?P<mark>[.,])(?P<fraction>\d*)-?)?(?P<power>e[-+]?\d+)?"
    r" ?(?P<unit>(?:[%$€£¥°/]|[^\W\d_])[^\d()]{0,15}[23]?)?(?P<close>[-)]?)"
)
ACCOUNTING_ZERO = re.compile(rf"^({CURRENCY}) ?-$")
TWO_READINGS = re.compile(r"\D*[1-9]\d{0,2}([.,])\d{3}(?![\d.,]|e[-+\d])")  # as 1.250 has

YEAR_LAST = re.compile(r"(?:[a-z]{3,9},? )?(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d\d|\d{4})\b")
CLOCK = re.compile(r"([01]?\d|2[0-3]):[0-5]\d")
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
DATE = re.compile(
    rf"(?!\d\.\d\d?\.\d\d$){YEAR_LAST.pattern}"  # but 1.2.10 is a version
    r"|[12]\d{3}([-/.]\d\d?[-/.]\d|-[01]\d$|[01]\d[0-3]\d($|t\d))|\d\d?/\d{4}$"
    rf"|([a-z]+,? )?(\d+[a-z.]*[- /]?)?{MONTH}[a-z.]*[- /]?\d|{CLOCK.pattern}"
)
LAST_SHORT_YEAR = 2045  # so 46 is 1946


def read_number(text: str, decimal: str | None) -> tuple[float, str]:
    """The number, or NaN, and its unit. Only a text with two readings needs the decimal mark."""
    found = NUMBER.fullmatch(ACCOUNTING_ZERO.sub("0", text))
    if not found or ("(" in text) != (")" in text):
        return {"true": 1.0, "false": 0.0}.get(text, nan), ""
    digits = re.sub(r"\D", "", found["whole"]) + "." + (found["fraction"] or "")
    if found["group"] == (decimal or ".") and TWO_READINGS.match(text):
        digits = found["whole"].replace(",", ".")
    sign = -1 if found["sign"] == "-" or found["inner_sign"] or found["close"] else 1
    number = sign * float(digits + (found["power"] or ""))
    unit = (found["currency"] or "") + (found["unit"] or "")
    if found["currency"] and found["unit"] in MULTIPLES:
        number, unit = number * MULTIPLES[found["unit"]], found["currency"]
    singular = re.sub(r"(?<=\w)s\b", "", unit)  # 1 month, 2 months
    return number / 100 if unit == "%" else number, CURRENCY_CODES.get(unit, singular)


def marks_shown(texts: Iterable[str]) -> set[str]:
    """The decimal marks that these numbers prove: 1,5 and 1.250.000 both prove the comma."""
    numbers = (NUMBER.fullmatch(text) for text in texts if not TWO_READINGS.match(text))
    other = {".": ",", ",": "."}
    return {each["mark"] or other.get(each["group"], "") for each in numbers if each} - {""}


def are_codes(texts: Sequence[str], rows: int) -> bool:
    """Whether these distinct texts are digits that name things, as postcodes do."""
    if not texts or not all(map(str.isdecimal, texts)):
        return False
    padded = any(text[0] == "0" and text != "0" for text in texts)
    if padded or len(set(map(len, texts))) > 1 or len(texts) > min(rows / 2, 1000):
        return padded
    scattered = len(texts[0]) >= 3 and int(max(texts)) - int(min(texts)) > 10 * len(texts)
    return (scattered or len(texts[0]) >= 5) and not all(text[-1] == "0" for text in texts)


@lru_cache(100_000)  # some spellings are slow to read, and encoders are fitted again and again
def read_date(text: str, day_first: bool | None) -> float:
    """Seconds since 1970, or NaN. A time with an offset becomes UTC."""
    if not DATE.match(text):
        return nan
    text = re.sub(r" [a-z]{1,3}t$", "", text)  # EST and the like have no one meaning
    spelt = re.sub(r"^(?=\D+\d+$)", "1 ", text)  # Mar-21 is a month
    if CLOCK.match(text):
        spelt = f"1970-01-01 {text}"
    if found := YEAR_LAST.match(text):
        day, month = found.group(1, 3) if day_first else found.group(3, 1)
        year = found[4] if len(found[4]) == 4 else f"20{found[4]}"
        spelt = f"{year}-{month}-{day}{text[found.end() :]}"
    with suppress(ValueError, OverflowError):
        time = pd.Timestamp(spelt.upper())
        if time.year > LAST_SHORT_YEAR and str(time.year) not in text:
            time = time.replace(year=time.year - 100)
        return time.timestamp() if time.year > 1 else nan
    return nan
