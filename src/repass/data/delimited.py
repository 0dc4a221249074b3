"""From a CSV or TSV file to a frame: every cell as text first, and then its column's type."""

import csv
import io
import math
import re
from contextlib import suppress
from itertools import islice
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from charset_normalizer import from_bytes
from pyarrow.csv import ConvertOptions, ParseOptions, ReadOptions, read_csv

from repass.data.cells import BLANKS, folded, marks_shown
from repass.data.columns import cure
from repass.data.kinds import FEW
from repass.data.layout import TOP, column_names, data_rows, header_place, names_target

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
NULLS, NULL = pa.array({*BLANKS, *map(str.upper, BLANKS), "NaN"}), pa.scalar(None, pa.string())
TYPES = [pa.int64(), pa.float64(), pa.bool_(), pa.timestamp("us"), pa.timestamp("us", "UTC")]
BEFORE, AFTER = pa.scalar("0/"), pa.scalar("0y")  # codes such as 007 and 0x1F sort between these
SAMPLE_CELLS = 500  # which show the file's decimal mark


def delimited_frame(data: bytes, target: str | None, decimal: Any, as_text: set) -> pd.DataFrame:
    """Columns whose folded names are in `as_text` get no type. `attrs` has the decimal mark."""
    csv.field_size_limit(2**31 - 1)
    text = _decoded(data)
    top = [line[0] for line in islice(re.finditer(r"(?!\Z)[^\r\n]*(\r\n?|\n|\Z)", text), TOP)]
    start = "".join(top)
    fits = [_fit(top, each, target) for each in "\t;,|" if each in start or each == ","]
    _, separator, above, (header, *sample) = max(fits, key=lambda fit: fit[0])
    texts = _cells(text[len("".join(top[:above])) :], header, top[:above], separator, as_text)
    if len(rows := data_rows(texts, header, target)) < len(texts):
        texts = texts.take(rows)
    sample = [*filter(None, sample)][: 1 + SAMPLE_CELLS // len(header)]
    decimal, columns = decimal or _decimal_mark(sample, separator), {}
    quoted = set(re.findall(r'"(\d{3,})"', start))
    for place, name in column_names(texts, header, target).items():
        first = texts[place][:FEW].drop_null().to_pylist() if quoted and name != target else []
        like_postcodes = quoted.issuperset(first) and len({*map(len, first)}) == 1
        stays_text = like_postcodes or folded(name) in as_text
        columns[name] = texts[place] if stays_text else _typed(texts[place], decimal)
    frame = pa.table(columns).to_pandas(use_threads=False)
    frame.attrs["decimal"] = decimal
    return frame


def _decoded(data: bytes) -> str:
    readings = from_bytes(data, 1, 16, math.inf, ENCODINGS, preemptive_behaviour=False)
    # Nearly any bytes are valid Windows-1252, so it comes last.
    text = str(min(readings, key=lambda each: each.encoding == "cp1252", default="\0"))
    if re.match(r"[^\n\r]*\0", text):
        raise ValueError("this is not text in UTF-8, UTF-16 or Windows-1252, *.xlsx or *.parquet")
    if not text or text.isspace():
        raise ValueError("the file is empty")
    return text.replace("\n\ufeff", "\n").removeprefix("\ufeff")  # `cat` leaves them on any line


def _fit(top: list[str], separator: str, target: str | None) -> tuple[tuple, str, int, list]:
    """Its merit, the separator, the header's last line, and the rows from the header on."""
    reader = csv.reader(top, delimiter=separator, skipinitialspace=True)
    rows, lines = zip(*[(row, reader.line_num) for row in reader], strict=True)
    header = rows[place := header_place(rows, target)]
    # A separator should set the target apart, and split most rows as it splits the header.
    even = sum(len(row) == len(header) for row in rows[place:]) / max(sum(map(bool, rows)), 1)
    merit = names_target(header, target), len(header) > 1 and even > 0.5, even, len(header)
    return merit, separator, lines[place], [*rows[place:]]


def _cells(body: str, header: list, above: list[str], separator: str, as_text: set) -> pa.Table:
    """As text. Arrow is quick, but serves only where each line is a whole row."""
    schema = pa.schema((str(place), pa.string()) for place in range(len(header)))
    spaced = above[-1].count(f"{separator} ") >= len(header) - 1 > 0
    with suppress(pa.ArrowInvalid):
        texts = read_csv(
            pa.BufferReader(body.encode()),
            ReadOptions(column_names=schema.names, block_size=1 << 22, use_threads=False),
            ParseOptions(delimiter=separator, newlines_in_values=True),
            ConvertOptions(column_types=schema, null_values=[""], strings_can_be_null=True),
        )
        if len(texts) == body.count("\n") + (body[-1] != "\n") and not spaced:
            return texts
    rows = _rows(body, len(header), len(above), delimiter=separator, skipinitialspace=spaced)
    columns = [*zip(*rows, strict=True)] or [()] * len(header)
    for name, cells in zip(header, columns, strict=True):
        first, *lines = max(filter(None, cells), key=len, default="").split("\n")
        like_rows = all(line.count(separator) == len(header) - 1 > 0 for line in lines[:-1])
        if len(lines) >= FEW and like_rows and folded(name) not in as_text:
            cause = f"the quote before {first[:100]!r} takes {len(lines)} rows into one cell"
            raise ValueError(f"{cause}. Delete it if it is stray. {cure(name, 'words')}")
    return pa.table(columns, schema=schema)


def _rows(body: str, width: int, above: int, **dialect: Any) -> list[list]:
    """Of one width. Quotes count as text only in a file that is no valid CSV."""
    fault = ""
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
        reader = csv.reader(io.StringIO(body, newline=""), quoting=quoting, strict=True, **dialect)
        rows, done = [], 0
        try:
            for row in reader:
                if any(map(str.strip, row[width:])) or (fault and 1 < len(row) < width):
                    raise csv.Error(f"{len(row)} cells, but the header has {width}")
                row = [] if len(row) == 1 < width and row[0].isspace() else row
                rows.append([cell or None for cell in row[:width]] + [None] * (width - len(row)))
                done = reader.line_num
            return rows
        except csv.Error as error:
            fault = fault or f"line {above + done + 1} is not a row ({error})"
    advice = 'Name every column, and put a cell with a separator or a quote in quotes: "5"" x, y"'
    raise ValueError(f"{fault}. {advice}")


def _decimal_mark(rows: list[list[str]], separator: str) -> str | None:
    """The one mark that the numbers show, or else the separator's. "either" is a doubt."""
    marks = marks_shown(cell for row in rows for cell in row if not cell.isalnum())
    for column in zip(*rows, strict=False) if separator != "," else []:
        # No format of decimals writes both 950 and 1.250, whatever the other columns hold.
        if any(re.fullmatch(r"[1-9]\d{0,2}\.\d\d0", cell) for cell in column):
            marks -= {"." for cell in column if cell.isdecimal() and cell != "0"}
    if separator == "," and marks == {","}:
        return "either"
    return marks.pop() if len(marks) == 1 else {",": ".", ";": "either"}.get(separator)


def _typed(texts: pa.ChunkedArray, decimal: str | None) -> pa.ChunkedArray:
    """Plain numbers, truths or ISO times, if every cell is one or a gap."""
    spelt = pc.replace_substring(texts, ",", ".") if decimal == "," else texts
    if (typed := _cast(spelt)) is None and pc.any(gaps := pc.is_in(texts, NULLS)).as_py():
        typed = _cast(pc.if_else(gaps, NULL, spelt))
    if typed is None or pc.any(pc.and_(pc.less(BEFORE, texts), pc.less(texts, AFTER))).as_py():
        return texts
    if decimal != "." and typed.type == pa.float64():  # the points may all mark thousands
        dotted = pc.filter(texts, pc.match_substring(texts, "."))
        doubtful = pc.match_substring_regex(dotted, r"^[-+]?[1-9]\d{0,2}\.\d{3}$")
        return texts if pc.all(doubtful).as_py() else typed
    return typed


def _cast(texts: pa.ChunkedArray) -> pa.ChunkedArray | None:
    for kind in TYPES:
        with suppress(pa.ArrowInvalid):
            texts[:FEW].cast(kind)  # since a long column is slow to fail
            return texts.cast(kind)
    return None
