"""Reading a table from a file: CSV, TSV, a spreadsheet or Parquet."""

import re
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import CalamineError

from repass.data.cells import are_codes, marks_shown
from repass.data.columns import FEW, Column, holds_numbers
from repass.data.grid import grid_of, text_of
from repass.data.labels import BLANKS, folded, tidy_labels
from repass.data.text import require_file
from repass.errors import InputError

SPELT_BLANKS = pa.array({*BLANKS, *map(str.upper, BLANKS), "NaN"} - {"-"})


def read_table(
    *paths: str | Path, target: str, decimal: str | None = None
) -> tuple[pd.DataFrame, pd.Series]:
    """The other columns and the `target` column of these files, one below the other.

    Plain numbers, and true and false, get their types. The rest stays text, for `table_encoder`.
    `decimal` is the decimal mark, for a file that does not show it.
    """
    frames = [_read(Path(path), target, decimal) for path in paths]
    for path, frame in zip(paths, frames, strict=True):
        if lacking := sorted(set(frame) ^ set(frames[0])):
            raise InputError(f"{paths[0]} and {path}: only one has the column {lacking[0]!r}")
    table = pd.concat(frames, ignore_index=True)
    labels = tidy_labels(table.pop(target))
    if labels.dtype.kind == "O" and labels.nunique() > FEW:  # such as prices
        column = Column(labels, table.attrs.get("decimal"))
        labels = pd.Series(column.numbers, name=target) if holds_numbers(column) else labels
    return table, labels


def _read(path: Path, target: str, decimal: str | None) -> pd.DataFrame:
    require_file(path)
    try:
        if path.suffix.lower() in (".parquet", ".pq"):
            frame = pd.read_parquet(path)
            if any(frame.index.names) or frame.index.dtype.kind != "i":
                frame = frame.reset_index(drop=frame.index.name in frame)
        else:
            frame = _typed_frame(text_of(path, target), target, decimal)
        alike = [n for n in frame if re.sub(r"\.\d+$", "", folded(n)) == folded(target)]
        if len(names := alike or [n for n in frame if folded(n) == folded(target)]) != 1:
            shown = ", ".join(map(repr, frame.columns[:100]))[:2000]
            count = "more than one" if names else "no"
            raise ValueError(f"there is {count} column {target!r}. The columns are {shown}")
    except (ValueError, OSError, CalamineError) as error:
        raise InputError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from None
    return frame.rename(columns={names[0]: target})


def _typed_frame(text: str, target: str, decimal: str | None) -> pd.DataFrame:
    grid, separator = grid_of(text, target)
    quoted = set(re.findall(r'"(\d+)"', text[:100_000]))
    shown = [marks_shown(column[:200].to_pylist()) for column in grid.columns]
    if decimal is None and (marks := set().union(*shown)) != {"."}:
        decimal = "," if marks == {","} else "either" if separator == ";" else None
    decimal = decimal or ("." if separator == "," else None)
    columns = []
    for column, own in zip(grid.columns, shown, strict=True):
        column = pc.if_else(pc.is_in(column, SPELT_BLANKS), None, column)
        columns.append(_typed(column, own.pop() if len(own) == 1 else decimal, quoted))
    frame = pa.table(columns, grid.column_names).to_pandas()
    frame.attrs["decimal"] = decimal  # for the encoder, which reads "€1.250" by it
    return frame


def _typed(text: pa.ChunkedArray, decimal: str | None, quoted: set[str]) -> pa.ChunkedArray:
    plain = pc.if_else(pc.equal(text, "-"), None, text)
    with suppress(pa.ArrowInvalid):
        whole = plain.cast(pa.int64())
        padded = pc.any(pc.and_(pc.starts_with(plain, "0"), pc.not_equal(whole, 0))).as_py()
        if padded or quoted.intersection(plain[:9].to_pylist()):
            return text if are_codes(pc.unique(plain).drop_null().to_pylist(), len(text)) else whole
        return whole
    with suppress(pa.ArrowInvalid):
        if decimal == "," and not pc.any(pc.match_substring(plain, ".")).as_py():
            return pc.replace_substring(plain, ",", ".").cast(pa.float64())
        if decimal == ".":
            return plain.cast(pa.float64())
    with suppress(pa.ArrowInvalid):
        return plain.cast(pa.bool_())
    return text
