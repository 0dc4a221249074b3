"""Reading a table from a file: CSV, TSV, a spreadsheet or Parquet."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import pandas as pd
import pyarrow as pa
from python_calamine import CalamineError

from repass.data.cells import folded, marks_shown
from repass.data.columns import named
from repass.data.delimited import delimited_cells, typed
from repass.data.kinds import FEW
from repass.data.labels import tidy_labels
from repass.data.layout import TOP, data_rows
from repass.data.sheets import sheet_cells
from repass.data.text import check_size, require_file
from repass.errors import InputError


def read_table(
    *paths: str | Path,
    target: str | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    kinds: Mapping[str, str] | None = None,
    drop: Sequence[str] = (),
) -> Any:
    """These files, one below the other, as `X, y`, or without a `target` as `X` alone.

    Plain numbers, ISO dates, and true and false get their types. The rest stays text, for
    `table_encoder`, which also finds the `decimal` mark and the stated `kinds` in `X.attrs`.
    """
    kinds = {**(kinds or {}), **dict.fromkeys([drop] if isinstance(drop, str) else drop, "drop")}
    frames = [_read(Path(path), target, decimal, sheet, kinds) for path in paths]
    for path, frame in zip(paths, frames, strict=True):
        if lacking := sorted(set(frame) ^ set(frames[0])):
            raise InputError(f"{paths[0]} and {path}: only one has the column {lacking[0]!r}")
    table = pd.concat(frames, ignore_index=True)
    table.attrs["kinds"] = frames[0].attrs["kinds"]
    return table if target is None else (table, tidy_labels(table.pop(target)))


def _read(path: Path, target: Any, decimal: str | None, sheet: Any, kinds: dict) -> pd.DataFrame:
    require_file(path)
    try:
        if path.suffix.lower() in (".parquet", ".pq"):
            frame = _parquet(path)
        elif path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods"):
            frame = _sheet(path, target, sheet)
        else:
            frame = _delimited(path, target, decimal, kinds)
        if target is not None:
            frame = frame.rename(columns={named(frame, target): target})
        stated = {named(frame, name): kind for name, kind in kinds.items()}
    except (ValueError, OSError, CalamineError, BadZipFile) as error:
        raise InputError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from None
    except MemoryError:
        raise InputError(f"{path}: the table does not fit in memory") from None
    frame.attrs = {"decimal": decimal or frame.attrs.get("decimal"), "kinds": stated}
    return frame.drop(columns=[name for name in stated if stated[name] == "drop" != name != target])


def _parquet(path: Path) -> pd.DataFrame:
    from pyarrow.parquet import read_metadata

    size = read_metadata(path)
    check_size(size.num_rows * size.num_columns * 8)  # bytes for a number
    frame = pd.read_parquet(path)
    if any(frame.index.names) or frame.index.dtype.kind != "i":
        return frame.reset_index(drop=frame.index.name in frame)
    return frame


def _sheet(path: Path, target: str | None, sheet: str | None) -> pd.DataFrame:
    header, cells = sheet_cells(path, target, sheet)
    frame = _under_names(cells, header, target).infer_objects()
    for name, values in frame.items():
        if pd.api.types.infer_dtype(values) in ("date", "datetime"):
            frame[name] = pd.to_datetime(values)
        elif values.dtype == float and (values % 1 == 0).all() and values.abs().max() < 2**53:
            frame[name] = values.astype(int)  # a sheet has no type for whole numbers
    texts = (cell for cell in cells[:TOP].to_numpy().flat if isinstance(cell, str))
    frame.attrs["decimal"] = marks.pop() if len(marks := marks_shown(texts)) == 1 else None
    return frame


def _delimited(path: Path, target: str | None, decimal: str | None, kinds: dict) -> pd.DataFrame:
    header, cells, separator, quoted = delimited_cells(path, target)
    table = pa.Table.from_pandas(
        _under_names(cells, header, target), preserve_index=False, nthreads=1
    )
    tops = [
        [*filter(None, column[: 2 + TOP**2 // len(header) // FEW].to_pylist())] for column in table
    ]
    decimal = decimal or _decimal_mark(tops, separator)
    as_text = {
        folded(name)
        for name, kind in kinds.items()
        if not kind.startswith(("numbers", "flags", "dates"))
    }
    columns = {}
    for name, column, top in zip(table.column_names, table, tops, strict=True):
        like_postcodes = name != target and quoted.issuperset(top) and len({*map(len, top)}) == 1
        columns[name] = (
            column if like_postcodes or folded(name) in as_text else typed(column, decimal)
        )
    frame = pa.table(columns).to_pandas(use_threads=False)
    frame.attrs["decimal"] = decimal
    return frame


def _decimal_mark(columns: list[list[str]], separator: str) -> str | None:
    """The one mark that the file's numbers show, or else what its separator suggests."""
    marks = marks_shown(cell for column in columns for cell in column if not cell.isalnum())
    # No format of decimals writes both 950 and 1.250, whatever the other columns hold.
    for column in columns if separator != "," else []:
        if any(re.fullmatch(r"[1-9]\d{0,2}\.\d\d0", cell) for cell in column):
            marks -= {"."} if any(cell.isdecimal() and cell != "0" for cell in column) else set()
    return marks.pop() if len(marks) == 1 else {",": ".", ";": "either"}.get(separator)


def _under_names(cells: pd.DataFrame, header: list[str], target: str | None) -> pd.DataFrame:
    """The data, with a name of its own for each column, and without nameless empty ones."""
    if (cells := data_rows(cells, header)).empty:
        raise ValueError("there are no rows below the header")
    titles, names = [title.strip() for title in header], {}
    if titles.count(target) > 1:
        raise ValueError(f"there is more than one column {target!r}")
    taken, repeats = set(titles), pd.Index(titles).duplicated()
    for place, title in enumerate(titles):
        name = title or f"Unnamed: {place}"
        while name in taken and (repeats[place] or not title):
            name += f".{place}"
        if title or cells[place].count():
            names[place] = name
    return cells[[*names]].rename(columns=names)
