"""Reading a table from a file: CSV, TSV, a spreadsheet or Parquet."""

import csv
import math
from pathlib import Path

import pandas as pd
from charset_normalizer import from_bytes
from python_calamine import CalamineError

from repass.data.columns import FEW, Column, holds_numbers
from repass.data.delimited import TOP, frame_of
from repass.data.labels import folded, tidy_labels
from repass.data.text import opened, require_file
from repass.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_table(
    *paths: str | Path, target: str, decimal: str | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """The other columns and the `target` column of these files, one below the other.

    Plain numbers, ISO dates, and true and false get their types. The rest stays text, for
    `table_encoder` to read. `decimal` is the decimal mark, for a file that does not show it.
    """
    frames = [_read(Path(path), target, decimal) for path in paths]
    for path, frame in zip(paths, frames, strict=True):
        if lacking := sorted(set(frame) ^ set(frames[0])):
            raise InputError(f"{paths[0]} and {path}: only one has the column {lacking[0]!r}")
    table = pd.concat(frames, ignore_index=True)
    labels = tidy_labels(table.pop(target))
    if labels.dtype.kind == "O" and labels.nunique() > FEW:  # such as prices
        column = Column(labels, table.attrs.get("decimal"))
        if holds_numbers(column) and not column.unread:  # a word among numbers may be a class
            labels = pd.Series(column.numbers, name=target)
    return table, labels


def _read(path: Path, target: str, decimal: str | None) -> pd.DataFrame:
    require_file(path)
    try:
        if path.suffix.lower() in (".parquet", ".pq"):
            frame = pd.read_parquet(path)
            if any(frame.index.names) or frame.index.dtype.kind != "i":
                frame = frame.reset_index(drop=frame.index.name in frame)
        elif path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods"):
            frame = frame_of(_sheet_as_csv(path, target), target, decimal)
        else:
            frame = frame_of(_text(path), target, decimal)
        exact = [name for name in frame if name == target]
        if len(names := exact or [name for name in frame if folded(name) == folded(target)]) != 1:
            shown = ", ".join(map(repr, frame.columns[:100]))[:2000]
            count = "more than one" if names else "no"
            raise ValueError(f"there is {count} column {target!r}. The columns are {shown}")
    except (ValueError, OSError, CalamineError) as error:
        raise InputError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from None
    return frame.rename(columns={names[0]: target})


def _sheet_as_csv(path: Path, target: str) -> str:
    """The first sheet that has the target."""
    book = pd.read_excel(path, None, header=None, dtype=object, engine="calamine", na_filter=False)
    sheet = max(book.values(), key=lambda cells: folded(target) in cells[:TOP].map(folded).values)
    return sheet.to_csv(
        header=False, index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"
    )


def _text(path: Path) -> str:
    with opened(path, "rb") as stream:
        data = stream.read()
    readings = from_bytes(data, steps=1, chunk_size=16, threshold=math.inf, cp_isolation=ENCODINGS)
    # Nearly any bytes are valid Windows-1252, so it comes last.
    text = str(min(readings, key=lambda each: each.encoding == "cp1252", default="\0"))
    if "\0" in text:
        raise ValueError("this is not text in UTF-8, UTF-16 or Windows-1252, *.xlsx or *.parquet")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
