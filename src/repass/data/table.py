"""Reading a table from a file: CSV, TSV, a spreadsheet or Parquet."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import pandas as pd
from pyarrow.parquet import read_metadata
from python_calamine import CalamineError

from repass.data.cells import folded
from repass.data.columns import named
from repass.data.delimited import delimited_frame
from repass.data.labels import tidy_labels
from repass.data.sheets import sheet_frame
from repass.data.text import check_size, require_file, table_bytes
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
            frame = _parquet_frame(path)
        elif path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods"):
            frame = sheet_frame(path, target, sheet)
        else:
            as_text = {folded(name) for name in kinds if kinds[name] not in ("numbers", "dates")}
            frame = delimited_frame(table_bytes(path), target, decimal, as_text)
        if target is not None and target not in frame:
            frame = frame.rename(columns={named(frame, target): target})
        stated = {named(frame, name): kind for name, kind in kinds.items()}
    except (ValueError, OSError, CalamineError, BadZipFile) as error:
        raise InputError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from None
    except MemoryError:
        raise InputError(f"{path}: the table does not fit in memory") from None
    frame.attrs = {"decimal": decimal or frame.attrs.get("decimal"), "kinds": stated}
    dropped = [name for name in stated if stated[name] == "drop" and name != target]
    return frame.drop(columns=dropped) if dropped else frame


def _parquet_frame(path: Path) -> pd.DataFrame:
    size = read_metadata(path)
    check_size(size.num_rows * size.num_columns * 8)  # bytes for a number
    frame = pd.read_parquet(path)
    if any(frame.index.names) or frame.index.dtype.kind != "i":
        return frame.reset_index(drop=frame.index.name in frame)
    return frame
