"""Reading a CSV, TSV or Parquet table."""

import difflib
import re
from pathlib import Path

import pandas as pd

from repass.data.labels import tidy
from repass.data.text import line_blocks
from repass.errors import InputError

PARQUET = (".parquet", ".pq")
HEADER = "The first line must name the columns, with no title above it"
# Not pandas' "None", which is often a class.
GAPS = ["", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"]


def read_table(
    *paths: str | Path, target: str, decimal: str = "."
) -> tuple[pd.DataFrame, pd.Series]:
    """The other columns and the `target` column of these files, one below the other."""
    frames = [_read(Path(path), target, decimal) for path in paths]
    for path, frame in zip(paths, frames, strict=True):
        if lacking := sorted(set(frame) ^ set(frames[0])):
            raise InputError(f"{paths[0]} and {path}: only one has the column {lacking[0]!r}")
    table = pd.concat(frames, ignore_index=True)
    return table.drop(columns=target), table[target].map(tidy)


def _read(path: Path, target: str, decimal: str) -> pd.DataFrame:
    parquet = path.suffix.lower() in PARQUET
    frame = _parquet(path) if parquet else _delimited(path, decimal)
    frame = frame.rename(columns=lambda name: target if tidy(name) == tidy(target) else name)
    if target not in frame:
        raise InputError(f"{path}: {_no_column(frame, target)}" + f" {HEADER}." * (not parquet))
    # Empty rows turn whole numbers into floats, and True into an object.
    return frame.dropna(how="all").infer_objects()


def _parquet(path: Path) -> pd.DataFrame:
    try:
        return pd.read_parquet(path)
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: this cannot be read as Parquet: {error}") from None


def _delimited(path: Path, decimal: str) -> pd.DataFrame:
    header = b""
    for _, block in line_blocks(path):  # refuses archives and endless lines, unlike pandas
        header = header or block.lstrip().partition(b"\n")[0]
    unquoted = re.sub('".*?"', "", header.decode("latin-1"))
    try:
        frame = pd.read_csv(
            path,
            sep=max("\t;,|", key=unquoted.count),  # pandas' own guess takes any comma in a name
            encoding="utf-8-sig",
            decimal=decimal,
            skipinitialspace=True,
            na_values=GAPS,
            keep_default_na=False,
            low_memory=False,  # or each stretch of a column gets a type of its own
        )
    except UnicodeDecodeError:
        raise InputError(f'{path}: the text is not UTF-8. Save it as "CSV UTF-8"') from None
    except pd.errors.EmptyDataError:
        raise InputError(f"{path}: the file is empty") from None
    except ValueError as error:
        raise InputError(
            f"{path}: this is not one table ({str(error).strip()}). {HEADER}"
        ) from None
    if not frame.index.equals(pd.RangeIndex(len(frame))):
        raise InputError(f"{path}: the rows have more fields than the first line. {HEADER}")
    return frame


def _no_column(frame: pd.DataFrame, target: str) -> str:
    names = list(map(str, frame))
    shown = ", ".join(map(repr, names[:100])) + ", ..." * (len(names) > 100)
    lower = {name.lower(): name for name in names}
    near = difflib.get_close_matches(target.lower(), lower, 1)
    guess = f" Did you mean {lower[near[0]]!r}?" if near else ""
    return f"there is no column {target!r}. The columns are {shown}.{guess}"
