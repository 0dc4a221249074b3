"""From a CSV or TSV file to its header and cells, and from their text to their types."""

import csv
import io
import math
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from charset_normalizer import from_bytes
from pyarrow.csv import ConvertOptions, ParseOptions, ReadOptions, read_csv

from repass.data.cells import BLANKS
from repass.data.kinds import FEW
from repass.data.layout import TOP, header_place, names_target
from repass.data.text import table_bytes

ENCODINGS = {"cp_isolation": ["utf_8", "utf_16", "cp1252"], "preemptive_behaviour": False}
NULLS = pa.array({*BLANKS, *map(str.upper, BLANKS), "NaN"})


def delimited_cells(
    path: Path, target: str | None
) -> tuple[list[str], pd.DataFrame, str, set[str]]:
    """The header, and every cell below it as text. `attrs` has the separator and quoted digits."""
    csv.field_size_limit(2**31 - 1)
    text = _decoded(table_bytes(path))
    lines = io.StringIO(text, newline="")
    top = [*islice(lines, TOP)]
    separator = max("\t;,|", key=lambda separator: _fit(top, separator, target))
    reader = csv.reader(top, delimiter=separator, skipinitialspace=True)
    rows = [(row, reader.line_num) for row in reader]
    header, above = rows[header_place([row for row, _ in rows], target)]
    body, places = text[len("".join(top[:above])) :], [*map(str, range(len(header)))]
    spaced = top[above - 1].count(f"{separator} ") >= len(header) - 1 > 0
    table = None
    with suppress(pa.ArrowInvalid):
        table = read_csv(
            pa.BufferReader(body.encode()),
            ReadOptions(column_names=places, block_size=1 << 22, use_threads=False),
            ParseOptions(delimiter=separator, newlines_in_values=True),
            ConvertOptions(
                column_types=dict.fromkeys(places, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
            ),
        )
    if table is None or spaced or len(table) != body.count("\n") + (not body.endswith("\n")):
        rows = _uneven_rows(body, len(header), above, separator, spaced)
        columns = [*zip(*rows, strict=True)] or [()] * len(header)
        table = pa.table([pa.array(column, pa.string()) for column in columns], places)
    cells = table.to_pandas(types_mapper=pd.ArrowDtype, use_threads=False)
    cells.columns = range(len(header))
    return header, cells, separator, set(re.findall(r'"(\d{3,})"', "".join(top)))


def _decoded(data: bytes) -> str:
    readings = from_bytes(data, steps=1, chunk_size=16, threshold=math.inf, **ENCODINGS)
    # Nearly any bytes are valid Windows-1252, so it comes last.
    text = str(min(readings, key=lambda each: each.encoding == "cp1252", default="\0"))
    if re.match(r"[^\n\r]*\0", text):
        raise ValueError("this is not text in UTF-8, UTF-16 or Windows-1252, *.xlsx or *.parquet")
    if not text or text.isspace():
        raise ValueError("the file is empty")
    return text.removeprefix("\ufeff").replace("\n\ufeff", "\n")  # as `cat` leaves them


def _fit(top: list[str], separator: str, target: str | None) -> tuple:
    """A separator should set the target apart, and split most rows as it splits the header."""
    rows = [*filter(None, csv.reader(top, delimiter=separator, skipinitialspace=True))] or [[]]
    header, *below = rows[header_place(rows, target) :]
    even = (1 + sum(len(row) == len(header) for row in below)) / len(rows)
    return names_target(header, target), len(header) > 1 and even > 0.5, even, len(header)


def _uneven_rows(body: str, width: int, above: int, separator: str, spaced: bool) -> list[list]:
    """Rows of one width. Only if the file is no valid CSV do its quotes count as text."""
    fault = ""
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
        lines, rows, done = io.StringIO(body, newline=""), [], 0
        reader = csv.reader(
            lines, delimiter=separator, skipinitialspace=spaced, quoting=quoting, strict=True
        )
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
    cure = 'Name every column, and put a cell with a separator or a quote in quotes: "5"" x, y"'
    raise ValueError(f"{fault}. {cure}")


def typed(texts: pa.ChunkedArray, decimal: str | None) -> pa.ChunkedArray:
    """Plain numbers, truths or ISO times, if every cell is one or a gap. 007 stays text."""
    for kind in (
        pa.int64(),
        pa.float64(),
        pa.bool_(),
        pa.timestamp("us"),
        pa.timestamp("us", "UTC"),
    ):
        with suppress(pa.ArrowInvalid):
            _cast(texts[:FEW], kind, decimal)  # a long column is slow to fail
            return _cast(texts, kind, decimal)
    return texts


def _cast(texts: pa.ChunkedArray, kind: pa.DataType, decimal: str | None) -> pa.ChunkedArray:
    cells = pc.if_else(pc.is_in(texts, NULLS), None, texts)
    if kind == pa.float64() and decimal != ".":
        if pc.any(pc.match_substring(cells, ".")).as_py():  # perhaps a mark of thousands
            raise pa.ArrowInvalid
        cells = pc.replace_substring(cells, ",", ".") if decimal == "," else cells
    converted = cells.cast(kind)
    if pc.any(pc.match_substring_regex(cells, r"^0[\dx]")).as_py():
        raise pa.ArrowInvalid
    return converted
