"""From a CSV or TSV file to a frame: every cell as text first, and then its column's type."""

import csv
import io
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest
from statistics import multimode
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from charset_normalizer import from_bytes
from pyarrow.csv import ConvertOptions, ParseOptions, ReadOptions, read_csv

from repass.data.cells import BLANKS, TWO_READINGS, folded, marks_shown
from repass.data.columns import Column
from repass.data.kinds import FEW, are_like_postcodes
from repass.data.layout import TOP, column_names, data_rows, header_place

SEPARATORS = "\t;,|"  # the first wins a tie, as in a file of 1,5;2,5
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
    separator = _separator(top)
    reader = csv.reader(top, delimiter=separator, skipinitialspace=True)
    sample, last_lines = zip(*[(row, reader.line_num) for row in reader], strict=True)
    place = header_place(sample, target)
    header, above = sample[place], top[: last_lines[place]]
    decimal = decimal or _decimal_mark(sample[place + 1 :], separator)
    texts = _cells(text.removeprefix("".join(above)), header, above, separator, as_text)
    rows = data_rows(texts, header, target, decimal)
    texts = texts.take(rows) if len(rows) < len(texts) else texts
    quoted, columns = set(re.findall(r'"(\d{3,})"', "".join(top))), {}
    for place, name in column_names(texts, header, target).items():
        column = texts[place]
        stays_text = folded(name) in as_text or (name != target and _is_quoted_code(column, quoted))
        columns[name] = column if stays_text else _typed(column, decimal)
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


def _separator(top: list[str]) -> str:
    """The one that leaves the fewest rows of an unusual width. A single column counts as CSV."""
    unusual = {}
    for separator in (each for each in SEPARATORS if each in "".join(top)):
        widths = [len(row) for row in csv.reader(top, delimiter=separator) if row]
        widths = widths[:-1] or widths  # the last row may be cut off
        if (usual := max(multimode(widths))) > 1:
            unusual[separator] = len(widths) - widths.count(usual)
    return min(unusual, key=unusual.__getitem__, default=",")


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
        longest = max(filter(None, cells), key=len, default="")
        widths = [line.count(separator) + 1 for line in longest.split("\n")[1:-1]]
        like_rows = len(widths) >= FEW and min(widths) == max(widths) == len(header) > 1
        if like_rows and folded(name) not in as_text:
            cause = "takes whole rows into one cell. Delete its quotes if they are stray"
            raise Column(pd.Series(cells, name=name)).error(folded(longest), cause, "words")
    return pa.table(columns, schema=schema)


def _rows(body: str, width: int, lines_above: int, **dialect: Any) -> Iterator[list]:
    """Of one width. What is no valid CSV is refused by its line."""
    reader, line = csv.reader(io.StringIO(body, newline=""), strict=True, **dialect), 1
    try:
        for row in reader:
            if any(map(str.strip, row[width:])):
                raise csv.Error(f"{len(row)} cells, but the header has {width}")
            row = [] if len(row) == 1 < width and row[0].isspace() else row
            yield [cell or None for cell in row[:width]] + [None] * (width - len(row))
            line = reader.line_num + 1
    except csv.Error as error:
        cure = 'Name every column, and put a cell with a separator or a quote in quotes: "5"" x, y"'
        raise ValueError(f"line {lines_above + line} is not a row ({error}). {cure}") from None


def _decimal_mark(rows: Sequence[list[str]], separator: str) -> str:
    """The one mark that the numbers show, or "either". Commas between cells show the point."""
    cells = islice((cell for row in rows for cell in row if not cell.isalnum()), SAMPLE_CELLS)
    if separator == ",":
        return "either" if "," in marks_shown(cell for cell in cells if "," in cell) else "."
    marks = marks_shown(cells)
    if "." in marks and any(map(_has_points_for_thousands, zip_longest(*rows, fillvalue=""))):
        marks.remove(".")
    return marks.pop() if len(marks) == 1 else "either"


def _has_points_for_thousands(cells: tuple[str, ...]) -> bool:
    """No format of decimals writes both 950 and 1.250."""
    whole = any(cell.isdecimal() and cell != "0" for cell in cells)
    return whole and any(cell.endswith("0") and TWO_READINGS.fullmatch(cell) for cell in cells)


def _is_quoted_code(texts: pa.ChunkedArray, quoted: set[str]) -> bool:
    was_quoted = bool(quoted) and quoted.issuperset(texts[:FEW].drop_null().to_pylist())
    return was_quoted and are_like_postcodes(texts.unique().drop_null().to_pylist(), len(texts))


def _typed(texts: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray:
    """Plain numbers, truths or ISO times, if every cell is one or a gap. Doubts stay text."""
    spelt = _marks_swapped(texts) if decimal == "," else texts
    typed = _cast(spelt)
    if typed is None and pc.any(gaps := pc.is_in(texts, NULLS)).as_py():
        typed = _cast(pc.if_else(gaps, NULL, spelt))
    if typed is None or pc.any(pc.and_(pc.less(BEFORE, texts), pc.less(texts, AFTER))).as_py():
        return texts
    if decimal == "either" and typed.type == pa.float64():
        dotted = texts.filter(pc.match_substring(texts, "."))
        if len(dotted) and all(TWO_READINGS.match(cell.as_py()) for cell in dotted):
            return texts
    return typed


def _marks_swapped(texts: pa.ChunkedArray) -> pa.Array:
    """1,5 becomes 1.5, and 1.250 becomes 1,250, which stays text. By the buffer, for speed."""
    valid, offsets, data = (array := texts.combine_chunks()).buffers()
    swapped = pa.py_buffer(bytes(data or b"").translate(bytes.maketrans(b",.", b".,")))
    return pa.StringArray.from_buffers(len(array), offsets, swapped, valid, offset=array.offset)


def _cast(texts: pa.ChunkedArray) -> pa.ChunkedArray | None:
    for kind in TYPES[1:] if "." in str(texts[0]) else TYPES:  # a point rules out integers
        with suppress(pa.ArrowInvalid):
            texts[:FEW].cast(kind)  # since a long column is slow to fail
            return texts.cast(kind)
    return None
