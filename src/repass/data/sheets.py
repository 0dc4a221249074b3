"""From a workbook to a frame of one sheet's cells, as they are typed."""

import re
import shlex
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pyarrow as pa
from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from repass.data.layout import column_names, data_rows, header_place, names_target
from repass.data.text import check_size

FILLED_CELL = rb'<c r="([A-Z]+)(\d+)"[^>/]*>'  # in a sheet's XML, with its column and row
VISIBLE = SheetVisibleEnum.Visible
CELL_BYTES = 32  # that calamine sets aside for each cell up to the farthest, filled or not


def sheet_frame(path: Path, target: str | None, sheet: str | None) -> pd.DataFrame:
    if path.suffix.lower() != ".xls":
        _check_extent(path)
    titles, *rows = _table_rows(CalamineWorkbook.from_path(path), target, sheet)
    header = [str(title).removesuffix(".0") for title in titles]
    columns = [[row[place] for row in rows] for place in range(len(header))]
    spelt = [pa.array([str(cell) or None for cell in cells], pa.string()) for cells in columns]
    texts = pa.table(spelt, header)  # only to find the rows that are data
    kept = data_rows(texts, header, target, ".")
    names = column_names(texts.take(kept), header, target)
    frame = pd.DataFrame({names[at]: _typed([columns[at][row] for row in kept]) for at in names})
    frame.attrs["decimal"] = "either"  # for the numbers that were saved as text
    return frame


def _table_rows(book: CalamineWorkbook, target: str | None, sheet: str | None) -> list[list]:
    """Of the given sheet, or else of the one visible sheet that has the target or is a table."""
    visible = [each.name for each in book.sheets_metadata if each.visible == VISIBLE]
    tables = {}
    for title in [sheet] if sheet in book.sheet_names else visible:
        if rows := _filled_rows(book.get_sheet_by_name(title)):
            tables[title] = rows[header_place(rows, target) :]
    with_target = [title for title in tables if names_target(tables[title][0], target)]
    wide = [title for title in tables if len(tables[title][0]) > 1]
    titles = with_target or wide or [*tables]
    if len(titles) == 1 and sheet in (None, titles[0]):
        return tables[titles[0]]
    cause = f"no sheet {sheet!r} has cells" if sheet else f"{len(titles)} sheets may hold the table"
    options = " or ".join(f"--sheet {shlex.quote(title)}" for title in titles or visible)
    raise ValueError(f"{cause}. Give {options} (in Python, sheet={(titles or visible)[0]!r})")


def _filled_rows(sheet: CalamineSheet) -> list[list]:
    """With one empty row for each run of them. Cells merged downwards all get the value."""
    if sheet.start is None:
        return []
    rows = {at: row for at, row in enumerate(sheet.iter_rows()) if row.count("") < len(row)}
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        if top in rows and 0 <= (place := left - sheet.start[1]) < sheet.width:
            for at in filter(rows.__contains__, range(top, bottom + 1)):
                rows[at][place] = rows[top][place]
    return [rows.get(at, [""] * sheet.width) for at in sorted({*rows, *(at + 1 for at in rows)})]


def _typed(cells: list) -> pd.Series:
    values = pd.Series([None if cell == "" else cell for cell in cells])
    if pd.api.types.infer_dtype(values) in ("date", "datetime"):
        return pd.to_datetime(values)
    exact = values.dtype == float and values.abs().max() < 2**53  # a sheet has only fractions
    return values.astype(int) if exact and (values % 1 == 0).all() else values


def _check_extent(path: Path) -> None:
    """Before calamine reads it, since that ends the process if memory runs out."""
    with ZipFile(path) as archive:
        check_size(sum(part.file_size for part in archive.infolist()))
        for part in (name for name in archive.namelist() if "worksheets/sheet" in name):
            if cells := re.findall(FILLED_CELL, archive.read(part)):
                column = max({letters.decode() for letters, _ in cells}, key=_column_number)
                row = int(cells[-1][1])
                what = f"with its cells as far out as {column}{row}, a sheet"
                check_size(_column_number(column) * row * CELL_BYTES, what)


def _column_number(letters: str) -> int:
    """A is 1, Z is 26 and AA is 27."""
    return sum((ord(letter) - ord("A") + 1) * 26**at for at, letter in enumerate(letters[::-1]))
