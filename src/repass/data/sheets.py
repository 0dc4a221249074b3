"""From a workbook to the header and the typed cells of one sheet."""

import re
import shlex
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from repass.data.layout import TOP, header_place, names_target
from repass.data.text import MAX_TABLE_BYTES, check_size

CELL_BYTES = 32  # that calamine sets aside for each cell up to the farthest, filled or not


def sheet_cells(path: Path, target: str | None, name: str | None) -> tuple[list[str], pd.DataFrame]:
    """The sheet of this name, or else the one visible sheet that holds the table."""
    if path.suffix.lower() != ".xls":
        _check_extent(path)
    book = CalamineWorkbook.from_path(path)
    visible = [
        each.name
        for each in book.sheets_metadata
        if (each.visible, each.typ) == (SheetVisibleEnum.Visible, SheetTypeEnum.WorkSheet)
    ]
    found = {}
    for title in [name] if name in book.sheet_names else visible:
        if rows := _filled_rows(book.get_sheet_by_name(title)):
            place = header_place([*rows.values()][:TOP], target)
            found[title] = [*rows.values()][place], {at: rows[at] for at in [*rows][place + 1 :]}
    fitting = [t for t, (header, _) in found.items() if names_target(header, target)]
    fitting = (
        fitting
        or [t for t, (header, rows) in found.items() if len(header) > 1 and rows]
        or [*found]
    )
    if len(fitting) != 1 or name not in (None, *book.sheet_names):
        cause = (
            f"there is no sheet {name!r}" if name else f"{len(fitting)} sheets may hold the table"
        )
        options = " or ".join(f"--sheet {shlex.quote(title)}" for title in fitting or visible)
        raise ValueError(f"{cause}. Choose one: {options} (in Python or a config, sheet=)")
    header, rows = found[fitting[0]]
    cells = pd.DataFrame(rows.values(), [*rows], range(len(header)), object)
    return [str(each).removesuffix(".0") for each in header], cells.mask(cells == "")


def _filled_rows(sheet: CalamineSheet) -> dict[int, list]:
    """By their numbers. Cells that are merged downwards all get the value."""
    if sheet.start is None:
        return {}
    rows = {at: row for at, row in enumerate(sheet.iter_rows()) if row.count("") < len(row)}
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or []:
        if top in rows and 0 <= (place := left - sheet.start[1]) < sheet.width:
            for at in filter(rows.__contains__, range(top, bottom + 1)):
                rows[at][place] = rows[top][place]
    return rows


def _check_extent(path: Path) -> None:
    """Before calamine does, since it ends the process if it runs out of memory."""
    with ZipFile(path) as archive:
        check_size(sum(part.file_size for part in archive.infolist()))
        for part in (name for name in archive.namelist() if "worksheets/sheet" in name):
            cells = re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*>', archive.read(part)) or [
                (b"A", b"1")
            ]
            column = max({column for column, _ in cells}, key=lambda text: (len(text), text))
            width = sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(column[::-1]))
            if width * int(row := cells[-1][1]) * CELL_BYTES > MAX_TABLE_BYTES:
                corner, limit = (column + row).decode(), MAX_TABLE_BYTES // CELL_BYTES
                raise ValueError(
                    f"a sheet reaches to {corner}, past the limit of {limit:,} cells."
                    " Delete any stray cells out there"
                )
