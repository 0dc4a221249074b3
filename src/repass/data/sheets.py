"""From a workbook to a frame of one sheet's cells, as they are typed."""

import re
import shlex
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pyarrow as pa
from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from repass.data.cells import marks_shown
from repass.data.layout import TOP, column_names, data_rows, header_place, names_target
from repass.data.text import check_size

CELL_BYTES = 32  # that calamine sets aside for each cell up to the farthest, filled or not


def sheet_frame(path: Path, target: str | None, sheet: str | None) -> pd.DataFrame:
    """`attrs` has the decimal mark of the numbers that were saved as text."""
    if path.suffix.lower() != ".xls":
        _check_extent(path)
    titles, *rows = _table_rows(CalamineWorkbook.from_path(path), target, sheet)
    header, places = [str(title).removesuffix(".0") for title in titles], range(len(titles))
    columns = [pa.array([str(row[at]) or None for row in rows], pa.string()) for at in places]
    texts = pa.table(columns, [*map(str, places)])
    kept = data_rows(texts, header, target)
    names = column_names(texts.take(kept), header, target)
    frame = pd.DataFrame({name: _typed([rows[i][at] for i in kept]) for at, name in names.items()})
    marks = marks_shown(cell for row in rows[:TOP] for cell in row if isinstance(cell, str))
    frame.attrs["decimal"] = marks.pop() if len(marks) == 1 else None
    return frame


def _table_rows(book: CalamineWorkbook, target: str | None, sheet: str | None) -> list[list]:
    """Of the given sheet, or else of the one visible sheet that has the target or is a table."""
    visible = [
        each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible
    ]
    titles = [sheet] if sheet in book.sheet_names else visible
    found = {title: _filled_rows(book.get_sheet_by_name(title)) for title in titles}
    found = {
        title: rows[header_place(rows[:TOP], target) :] for title, rows in found.items() if rows
    }
    merits = {
        title: (names_target(rows[0], target), len(rows[0]) > 1) for title, rows in found.items()
    }
    best = [title for title in merits if merits[title] == max(merits.values())]
    if len(best) != 1 or sheet not in (None, *best):
        cause = (
            f"no sheet {sheet!r} has cells" if sheet else f"{len(best)} sheets may hold the table"
        )
        options = " or ".join(f"--sheet {shlex.quote(title)}" for title in best or visible)
        raise ValueError(f"{cause}. Give {options} (in Python, sheet={(best or visible)[0]!r})")
    return found[best[0]]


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
            if cells := re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*>', archive.read(part)):
                last = max({column for column, _ in cells}, key=lambda text: (len(text), text))
                width = sum((letter - ord("@")) * 26**at for at, letter in enumerate(last[::-1]))
                what = f"with its cells as far out as {(last + cells[-1][1]).decode()}, a sheet"
                check_size(width * int(cells[-1][1]) * CELL_BYTES, what)
