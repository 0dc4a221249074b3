"""What a LIBSVM line may hold, and the words for what is wrong with one."""

import codecs
import math
import re

from repass.data.text import without_comment

# The LIBSVM collection has sets of some 55 million features and 150 million rows.
MAX_INDEX = 100_000_000
MAX_ROWS = 200_000_000

FORMAT = "a row reads 'label index:value index:value ...'"
NUMBER = re.compile(rb"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?")
INDEX = re.compile(rb"\+?\d{1,100}")
QUERY = re.compile(rb"qid:[^:]*")
CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")


def fault_in(line: bytes) -> str | None:
    """Why the line is not valid, or None if it is. Slow: meant for explaining a failure."""
    if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "this is UTF-16 text; save it as UTF-8"
    if b"\r" in line.strip():
        return "lines end in a bare carriage return; save the file with LF or CRLF line ends"
    row = without_comment(line)
    if not row:
        return None
    if CONTROL.search(row):
        return "this is not text; a compressed file's name must end in .gz, .bz2 or .xz"
    if row.startswith(b"<"):
        return "this is an HTML page, not LIBSVM data"
    label, *pairs = row.split()
    if b":" not in row and re.search(rb"[,;\t]", row):
        return f"{_shown(row)} looks like CSV, but {FORMAT}"
    if b":" in label:
        return f"{_shown(label)} stands where the label should be; {FORMAT}"
    if fault := _number_fault(label):
        return f"the label {_shown(label)} {fault}"
    if pairs and QUERY.fullmatch(pairs[0]):
        del pairs[0]
    return _pairs_fault(pairs)


def _pairs_fault(pairs: list[bytes]) -> str | None:
    previous = -1
    for pair in pairs:
        if pair.count(b":") != 1:
            return f"{_shown(pair)} is not one index:value pair"
        digits, value = pair.split(b":")
        if not INDEX.fullmatch(digits):
            return f"the index in {_shown(pair)} is not a whole number from 0 up"
        index = int(digits)
        if index > MAX_INDEX:
            return f"index {index} is beyond the limit of {MAX_INDEX:,} features"
        if index == previous:
            return f"index {index} is repeated"
        if index < previous:
            return f"index {index} follows {previous}, but indices must ascend"
        if fault := _number_fault(value):
            return f"the value in {_shown(pair)} {fault}"
        previous = index
    return None


def _number_fault(text: bytes) -> str | None:
    if NUMBER.fullmatch(text) and math.isfinite(float(text)):
        return None
    if b"," in text:
        return "has a comma; write decimals with a point, and separate pairs with spaces"
    return "is not a finite number"


def _shown(text: bytes) -> str:
    return repr(text[:40].decode(errors="replace") + "..." * (len(text) > 40))
