"""Reading one cell's text as a gap, a number or a date."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from math import nan

import pandas as pd

from repass.data.labels import BLANKS

GAPS = BLANKS | {"none", "missing", "unknown", "nat"}  # among labels, these may be classes
CODES = {"$": "usd", "€": "eur", "£": "gbp"}
CURRENCY = r"[a-z]{0,2}[$€£¥₹₩₽₺]|usd|eur|gbp|chf|jpy|cny|inr|cad|aud|brl|sek|nok|dkk|pln|rs\.?"
NUMBER = re.compile(
    rf"(?P<sign>[-+(]?)(?P<currency>{CURRENCY})? ?(?P<minus>-?)(?=[.,]?\d)"
    r"(?P<whole>[1-9]\d{0,2}(?P<group>[ .,'’])(?:\d\d,)*\d{3}(?:(?P=group)\d{3})*|\d*)"
    r"(?:(?!(?P=group))(?P<mark>[.,])(?P<fraction>\d*))?(?P<power>e[-+]?\d+)?"
    r" ?(?P<unit>(?:[%$€£¥°]|[^\W\d_])[^\s\d()]{0,11}[23]?)?(?P<close>[-)]?)"
)
TWO_READINGS = re.compile(r"\D*[1-9]\d{0,2}([.,])\d{3}(?![\d.,]|e[-+\d])")  # as 1.250 has

YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d\d|\d{4})\b")
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
DATE = re.compile(
    rf"{YEAR_LAST.pattern}|[12]\d{{3}}([-/.]\d\d?[-/.]\d|-[01]\d$|[01]\d[0-3]\d$)|\d\d?/\d{{4}}$"
    rf"|([a-z]+,? )?(\d\d?[a-z.]*[- /]?)?{MONTH}[a-z.]*[- /]?\d"
)
LAST_SHORT_YEAR = 2045  # so 46 is 1946


def read_number(text: str, decimal: str | None) -> tuple[float, str]:
    """The number, or NaN, and its unit. Only a text with two readings needs the decimal mark."""
    if not (found := NUMBER.fullmatch(text)) or (found["sign"] == "(") != (found["close"] == ")"):
        return {"true": 1.0, "false": 0.0}.get(text, nan), ""
    digits = re.sub(r"\D", "", found["whole"]) + "." + (found["fraction"] or "")
    if found["group"] == (decimal or ".") and TWO_READINGS.match(text):
        digits = found["whole"].replace(",", ".")
    unit = (found["currency"] or "") + (found["unit"] or "")
    sign = -1 if found["sign"] == "-" or found["minus"] or found["close"] else 1
    number = sign * float(digits + (found["power"] or "")) / (100 if unit == "%" else 1)
    return number, CODES.get(unit, unit[:1] + unit[1:].removesuffix("s"))  # 1 month, 2 months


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
    long = len(set(map(len, texts))) == 1 and len(texts[0]) >= 5
    rounded = all(text[-1] == "0" for text in texts)
    return padded or (long and not rounded and len(texts) <= min(rows / 2, 1000))


@lru_cache(100_000)  # some spellings are slow to read, and encoders are fitted again and again
def read_date(text: str, day_first: bool | None) -> float:
    """Seconds since 1970, or NaN. A time with a zone becomes UTC."""
    if not DATE.match(text):
        return nan
    spelt = re.sub(r"^(?=\D+\d+$)", "1 ", text)  # Mar-21 is a month
    if found := YEAR_LAST.match(text):
        day, month = found.group(1, 3) if day_first else found.group(3, 1)
        spelt = (
            f"{found[4] if found[4][2:] else '20' + found[4]}-{month}-{day}{text[found.end() :]}"
        )
    with suppress(ValueError, OverflowError):
        time = pd.Timestamp(spelt.upper())
        if time.year > LAST_SHORT_YEAR and str(time.year) not in text:
            time = time.replace(year=time.year - 100)
        return time.timestamp() if time.year > 1 else nan
    return nan
