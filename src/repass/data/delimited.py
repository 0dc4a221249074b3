"""From the text of a CSV or TSV file to a frame."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import zip_longest

import pandas as pd
import pyarrow as pa
from pyarrow.csv import ConvertOptions, ParseOptions, ReadOptions, read_csv

from repass.data.cells import marks_shown
from repass.data.labels import BLANKS, folded

TOP = 100  # lines, among which the header must be
SAMPLE = 20_000  # characters, from all over the file, that show its decimal mark and its codes
NULLS = {*BLANKS, *map(str.upper, BLANKS), "NaN"}
ROUND_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d\d0")
TOTAL = re.compile(r"(grand )?totals?:?|sum")
_cells = partial(csv.reader, skipinitialspace=True)


def frame_of(text: str, target: str, decimal: str | None) -> pd.DataFrame:
    """The table under the line that names the `target`. `attrs` has its decimal mark."""
    csv.field_size_limit(2**31 - 1)
    lines = text.split("\n")
    header, separator, above = _header(lines[:TOP], folded(target))
    lines = ["" if line == lines[above - 1] else line for line in lines[above:]]
    _drop_footer(lines, separator)
    sample = lines[:: 1 + len(text) // SAMPLE]
    columns = [*zip_longest(*_cells(sample, delimiter=separator), fillvalue="")]
    decimal = decimal or _decimal_mark(columns, separator)
    quoted = set(re.findall(r'"(\d{3,})"', "".join(sample)))
    places = [*map(str, range(len(header)))]
    codes = [
        place
        for place, name, cells in zip(places, header, columns, strict=False)
        if name != target and _may_be_codes(cells, quoted)
    ]
    nulls = NULLS - {"-"} if re.search(r"\+(?!\d)", text) else NULLS  # + and - may be labels

    def parse(body: str) -> pa.Table:
        return read_csv(
            pa.BufferReader(f"{body}\n".encode()),
            ReadOptions(column_names=places, block_size=1 << 22, use_threads=False),
            ParseOptions(delimiter=separator, newlines_in_values=True),
            ConvertOptions(
                column_types=dict.fromkeys(codes, pa.string()),
                null_values=[*nulls],
                strings_can_be_null=True,
                decimal_point=decimal if decimal in (".", ",") else "\1",  # so 1.250 stays text
            ),
        )

    table: Sequence = ()
    if f'{separator} "' not in text and lines[-1].count(f"{separator} ") < len(header) - 1:
        with suppress(pa.ArrowInvalid):
            table = parse("\n".join(lines))
    if len(table) != len(lines) - lines.count(""):  # not a tidy row on each line
        rows = _mended_rows(lines, separator, len(header), above)
        csv.writer(mended := io.StringIO(), delimiter=separator).writerows(rows)
        table = parse(mended.getvalue())
    frame = _named(table, header, target).to_pandas(date_as_object=False, use_threads=False)
    frame.attrs["decimal"] = decimal  # for the encoder, which reads "€1.250" by it
    return frame.dropna(how="all")


def _header(top: list[str], target: str) -> tuple[list[str], str, int]:
    """The first wide line that names the target: its cells, its separator and its number."""
    found = []
    for separator in (each for each in "\t;,|" if each in "".join(top)):
        reader = _cells((f"{line}\n" for line in top), delimiter=separator)
        for row in reader:
            names = target in folded(" ".join(row)) and target in map(folded, row)
            found.append((names, sum(map(bool, row)), reader.line_num, separator, row))
    if not found:
        raise ValueError("the file is empty, or has no tab, semicolon, comma or | between columns")
    names, widest = max(found)[:2]
    wide = [each for each in found if each[0] == names and 2 * each[1] >= widest + bool(widest)]
    _, _, number, separator, row = min(wide, key=lambda each: (each[2], -each[1]))
    return [name.strip() for name in row], separator, number


def _drop_footer(lines: list[str], separator: str) -> None:
    """The empty rows, notes and totals at the end."""
    while lines and lines[-1].count('"') % 2 == 0:
        first, *others = next(_cells(lines[-1:], delimiter=separator)) or [""]
        start = lines[-1].partition(separator)[0] + separator
        total = TOTAL.fullmatch(folded(first)) and sum(x.startswith(start) for x in lines) == 1
        if any(others) and not total:
            return
        lines.pop()
    if not lines:
        raise ValueError("there are no rows below the header")


def _decimal_mark(columns: list[tuple[str, ...]], separator: str) -> str | None:
    """As `Column` takes it."""
    marks = marks_shown(cell for column in columns for cell in column[:20] if not cell.isalnum())
    # No format of decimals writes both 950 and 1.250, whatever the other columns hold.
    grouped = (column for column in columns if any(map(ROUND_THOUSANDS.fullmatch, column)))
    if separator != "," and any(x.isdecimal() and x != "0" for column in grouped for x in column):
        marks.discard(".")
    return marks.pop() if len(marks) == 1 else {",": ".", ";": "either"}.get(separator)


def _may_be_codes(cells: Sequence[str], quoted: set[str]) -> bool:
    """Whether the owner wrote these digits as text: with a leading zero, or quoted and alike."""
    digits = {cell for cell in cells if cell.isdecimal() or cell.startswith("0x")}
    alike = digits <= quoted and len(set(map(len, digits))) == 1
    return alike or any(cell[0] == "0" and cell != "0" for cell in digits)


def _mended_rows(lines: list[str], separator: str, width: int, above: int) -> Iterator[list[str]]:
    """Rows of one width, despite stray quotes, and separators too few or too many at the end."""

    def alone(line: str) -> list[str]:
        cells = next(_cells([line], delimiter=separator))
        return line.split(separator) if len(cells) < width == line.count(separator) + 1 else cells

    # If every line with an unpaired quote is a whole row, the quotes are part of its text.
    unpaired = [line for line in lines if line.count('"') % 2]
    prose = separator == "," and width <= 3 and any(", " in line for line in unpaired)
    whole = (len(cells) >= width and not any(cells[width:]) for cells in map(alone, unpaired))
    stray = not prose and all(whole)
    reader, done = _cells((f"{line}\n" for line in lines), delimiter=separator, strict=True), 0
    try:
        for row in map(alone, lines) if stray else reader:
            if any(map(str.strip, row[width:])):
                raise csv.Error(f"{len(row)} cells, but the header has {width}")
            if any(row):
                yield row[:width] + [""] * (width - len(row))
            done = reader.line_num or done + 1
    except csv.Error as error:
        cure = 'Name every column, and put a cell with a separator or a quote in quotes: "5"" x, y"'
        raise ValueError(f"line {above + done + 1} is not a row ({error}). {cure}") from None


def _named(table: pa.Table, header: list[str], target: str) -> pa.Table:
    """With a name of its own for each column but the target, and no nameless empty ones."""
    kept: dict[int, str] = {}
    repeats = pd.Index(header).duplicated()
    for place, name in enumerate(header):
        if name or table[place].null_count < len(table):
            repeated = repeats[place] and name != target
            kept[place] = f"{name}.{place}" if name and repeated else name or f"Unnamed: {place}"
    return table.select([*kept]).rename_columns([*kept.values()])
