"""From a text file or a spreadsheet to named columns of text."""

import csv
import math
import re
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from charset_normalizer import from_bytes
from pyarrow.csv import ConvertOptions, ParseOptions, ReadOptions, read_csv

from repass.data.labels import folded
from repass.data.text import opened

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
TOP = 100  # lines, among which the header must be


def text_of(path: Path, target: str) -> str:
    """A text file's text, or as CSV the first sheet that has the `target`."""
    if path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods"):
        book = pd.read_excel(
            path, None, header=None, dtype=object, engine="calamine", na_filter=False
        )
        sheet = max(
            book.values(), key=lambda cells: folded(target) in cells[:TOP].map(folded).values
        )
        return sheet.to_csv(
            header=False, index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"
        )
    with opened(path, "rb") as stream:
        readings = from_bytes(stream.read(), cp_isolation=ENCODINGS, threshold=math.inf)
    # Nearly any bytes are valid Windows-1252, so it comes last.
    text = str(min(readings, key=lambda each: each.encoding == "cp1252", default="\0"))
    if "\0" in text:
        raise ValueError("this is not text in UTF-8, UTF-16 or Windows-1252, *.xlsx or *.parquet")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def grid_of(text: str, target: str) -> tuple[pa.Table, str]:
    """The table under the widest line that names the `target`, and its separator."""
    csv.field_size_limit(2**31 - 1)
    top, target, headers = [f"{line}\n" for line in text.split("\n", TOP)[:TOP]], folded(target), []
    for separator in "\t;,|":
        reader = csv.reader(top, delimiter=separator, skipinitialspace=True)
        headers += [(row, separator, reader.line_num) for row in reader]
    header, separator, above = max(
        headers, key=lambda each: (target in map(folded, each[0]), sum(map(bool, each[0])))
    )
    if not any(map(str.strip, header)):
        raise ValueError("the file is empty")
    body = text[sum(map(len, top[:above])) :].rstrip("\n")
    quick = _one_line_rows(body, separator, len(header))
    grid: dict[str, pa.ChunkedArray] = {}
    for place, column in enumerate(quick or _any_rows(body, separator, header, above)):
        name, column = header[place].strip(), pc.utf8_trim_whitespace(column)
        if name or pc.any(pc.not_equal(column, "")).as_py():
            grid[f"{name}.{place}" if name in grid else name or f"Unnamed: {place}"] = column
    return pa.table(grid).filter(_data_rows(grid)), separator


def _data_rows(grid: dict[str, pa.ChunkedArray]) -> np.ndarray:
    """Not the empty ones, a repeated header, or the notes and totals at the end."""
    filled = np.sum([pc.not_equal(column, "") for column in grid.values()], axis=0)
    names = np.sum([pc.equal(column, name) for name, column in grid.items()], axis=0)
    rows, first = (filled > 0) & (names < max(len(grid) - 1, 2)), next(iter(grid.values()))
    for last in np.flatnonzero(rows)[::-1]:
        note = filled[last] == 1 and len(grid) > 2
        total = re.fullmatch(r"(grand )?totals?:?|sum", folded(first[last]))
        if not (note or total) or pc.index(first, first[last]).as_py() < last:
            break
        rows[last] = False
    return rows


def _one_line_rows(body: str, separator: str, width: int) -> list[pa.ChunkedArray]:
    """Quickly, if each line is a whole row."""
    names = list(map(str, range(width)))
    with suppress(pa.ArrowInvalid):
        table = read_csv(
            pa.BufferReader(body.encode()),
            ReadOptions(column_names=names, use_threads=False),
            ParseOptions(delimiter=separator, newlines_in_values=True),
            ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
        if len(table) == body.count("\n") + 1 and f'{separator} "' not in body[:100_000]:
            return table.columns
    return []


def _any_rows(body: str, separator: str, header: list[str], above: int) -> list[pa.ChunkedArray]:
    lines, width = body.split("\n"), len(header)
    parse = partial(csv.reader, delimiter=separator, skipinitialspace=True)

    def alone(line: str) -> list[str]:
        cells = next(parse([line]))
        return line.split(separator) if len(cells) < width == line.count(separator) + 1 else cells

    # If every line with an unpaired quote is a whole row, the quotes are part of its text.
    unpaired = [line for line in lines if line.count('"') % 2]
    prose = separator == "," and width <= 3 and any(", " in line for line in unpaired)
    stray = not prose and all(len(alone(line)) >= width for line in unpaired)
    reader, rows, done = parse((f"{line}\n" for line in lines), strict=True), [], 0
    try:
        for row in map(alone, lines) if stray else reader:
            if any(map(str.strip, row[width:])):
                raise csv.Error(f"{len(row)} cells, but the header has {width}")
            rows.append(row[:width])
            done = reader.line_num or done + 1
    except csv.Error as error:
        cure = 'Name every column, and put a cell with a separator or a quote in quotes: "5"" x, y"'
        raise ValueError(f"line {above + done + 1} is not a row ({error}). {cure}") from None
    return [
        pa.chunked_array([cells[1:]], pa.string())
        for cells in zip_longest(header, *rows, fillvalue="")
    ]
