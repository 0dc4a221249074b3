"""Summary CSVs: the same bytes for the same frame, and no formulas for a spreadsheet to run."""

import csv
from pathlib import Path

import pandas as pd

from repass.files import replacing

# Columns that hold the user's names, and others that may look like numbers or be wholly empty.
NAMES = ("dataset", "title", "files", "solver", "fresh_solver", "variant")
LISTS = ("solvers", "variants", "changed_by")
EDGES = ("lambda_edge", "step_edge", "target_edge")
TEXT = (*NAMES, *LISTS, *EDGES, "case", "note", "setting", "value", "sha256")

# A spreadsheet runs such a cell, unless an apostrophe comes first. A negative number is safe.
FORMULA = r"(?='*[=+\-@\t\r])(?!-[\d.e-]+\Z)"


def write_summary(frame: pd.DataFrame, path: str | Path) -> None:
    """Write `frame` with 8 significant digits. Missing values are left empty."""
    typed = frame.infer_objects()  # joining an empty frame turns numbers into objects
    text = typed.select_dtypes(exclude=["number", "bool"])
    typed[text.columns] = text.replace(f"^{FORMULA}", "'", regex=True)
    returns = text.map(lambda cell: "\r" in str(cell))
    quoting = csv.QUOTE_ALL if returns.any(axis=None) else None  # csv leaves a lone \r unquoted
    with replacing(Path(path)) as file:
        typed.to_csv(file, index=False, float_format="%.8g", lineterminator="\n", quoting=quoting)


def read_summary(path: str | Path) -> pd.DataFrame:
    """Read what `write_summary` wrote. A missing number is NaN and missing text is ""."""
    kinds = dict.fromkeys(TEXT, str) | {"c": float}  # even if every c is 1
    frame = pd.read_csv(path, dtype=kinds, keep_default_na=False, na_values=[""])
    text = frame.select_dtypes(exclude=["number", "bool"])
    frame[text.columns] = text.fillna("").replace(f"^'{FORMULA}", "", regex=True)
    return frame
