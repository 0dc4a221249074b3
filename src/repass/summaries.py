"""Summary CSVs: the same bytes for the same frame, and text that stays text."""

import re
from pathlib import Path

import pandas as pd

from repass.files import replacing

# Columns that hold the user's names, and others that may look like numbers or be wholly empty.
NAMES = ("dataset", "title", "files")
TEXT = (*NAMES, "case", "note", "lambda_edge", "step_edge", "value", "sha256")

# A spreadsheet runs the first as a formula and turns the second into a number, date or truth
# value, unless an apostrophe comes first.
FORMULA = re.compile(r"['=+\-@\t\r]")
NOT_TEXT = re.compile(rf"{FORMULA.pattern}|[\s.]*\d|(true|false)$", re.IGNORECASE)


def write_summary(frame: pd.DataFrame, path: str | Path) -> None:
    """Write `frame` with 8 significant digits. Missing values are left empty."""
    guarded = frame.infer_objects()  # joining an empty frame turns numbers into objects
    for column in guarded.select_dtypes(exclude=["number", "bool"]):
        risky = NOT_TEXT if column in NAMES else FORMULA
        guarded[column] = frame[column].map(lambda cell, risky=risky: _guard(cell, risky))
    with replacing(Path(path)) as scratch:
        guarded.to_csv(scratch, index=False, float_format="%.8g", lineterminator="\n")


def read_summary(path: str | Path) -> pd.DataFrame:
    """Read what `write_summary` wrote. A missing number is NaN and missing text is ""."""
    frame = pd.read_csv(
        path,
        dtype=dict.fromkeys(TEXT, str),
        keep_default_na=False,
        na_values=[""],
    )
    for column in frame.select_dtypes(exclude=["number", "bool"]):
        frame[column] = frame[column].fillna("").replace("^'", "", regex=True)
    return frame


def _guard(cell: object, risky: re.Pattern[str]) -> object:
    return f"'{cell}" if isinstance(cell, str) and risky.match(cell) else cell
