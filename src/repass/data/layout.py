"""Where the table is among a file's rows: its header, and the rows that are not data."""

import re
from collections.abc import Sequence
from statistics import median

import numpy as np
import pandas as pd

from repass.data.cells import folded
from repass.data.kinds import FEW

TOP = 100  # rows, among which the header must be
TOTAL = r"\s*(\S+ )?(sub-? ?)?(totals?|sum|summe)( \S+)?:?\s*"  # Total, North total, Subtotal 2024


def names_target(row: Sequence, target: str | None) -> bool:
    if target is None or folded(target) not in folded(" ".join(map(str, row))):  # which is quick
        return False
    return folded(target) in map(folded, row)


def header_place(top: Sequence[Sequence], target: str | None) -> int:
    """The first row that reaches as far right as most rows do, and if possible names the target."""
    reaches = [next((n for n in range(len(row), 0, -1) if row[n - 1] != ""), 0) for row in top]
    usual = median([*filter(None, reaches)] or [0])
    wide = [place for place, reach in enumerate(reaches) if reach >= usual]
    return next((at for at in [*wide, *range(len(top))] if names_target(top[at], target)), wide[0])


def data_rows(cells: pd.DataFrame, header: list[str]) -> pd.DataFrame:
    """Without empty rows, further headers, final notes and totals. The index counts the rows."""
    cells = cells.dropna(how="all") if cells[0].hasnans else cells
    again = (
        cells[cells.iloc[:, -1].eq(header[-1]).fillna(False).astype(bool)]
        if header[-1]
        else cells[:0]
    )
    cells = cells.drop([at for at, *row in again.fillna("").itertuples() if row == header])
    while len(cells) > FEW and _is_second_header(cells):
        cells = cells[1:]
    while len(cells) > 1 and _is_note(cells):
        cells = cells[:-1]
    return cells[~_are_totals(cells)]


def _plain_numbers(cells: pd.DataFrame) -> pd.DataFrame:
    return cells.astype(str).replace(",", ".", regex=True).apply(pd.to_numeric, errors="coerce")


def _is_second_header(cells: pd.DataFrame) -> bool:
    """Units or questions: no cell is a number or recurs below it, and some stand above numbers."""
    if any(re.fullmatch(r"[-+\d.,e ]*\d", str(cell)) for cell in cells.iloc[0]):
        return False
    worded = cells.loc[:, cells.iloc[0].notna()]
    above_numbers = (_plain_numbers(worded[:TOP]).notna().mean() > 0.5).any()
    return above_numbers and not worded[1:].eq(worded.iloc[0]).any(axis=None)


def _is_note(cells: pd.DataFrame) -> bool:
    """A last row of one cell, below an empty row or a total, or a phrase where no other cell is."""
    filled = cells.iloc[-1].dropna()
    if len(filled) > 1 or cells.shape[1] == 1:
        return False
    phrases = cells[filled.index[0]][:TOP].astype(str).str.contains(" ")
    whole = cells[-TOP:].count(axis=1) > 1
    apart = whole.any() and cells.index[-1] - whole[whole].index[-1] > whole[::-1].argmax()
    return apart or (" " in str(filled.iloc[0]) and phrases.mean() < 0.5)


def _are_totals(cells: pd.DataFrame) -> np.ndarray:
    """Rows that are called totals, if they add up the rows above, are subtotals, or come last."""
    texts = [cells[place].astype("string[pyarrow]") for place in cells.columns[:2]]
    called = np.any([text.str.fullmatch(f"(?i){TOTAL}", na=False) for text in texts], axis=0)
    if not called.any() or [*np.flatnonzero(called)] == [len(cells) - 1]:
        return called
    numbers, blocks = _plain_numbers(cells), np.cumsum(called) - called
    above = numbers[~called].groupby(blocks[~called])
    sums, largest = (each.reindex(blocks[called]).to_numpy() for each in (above.sum(), above.max()))
    adds_up = np.isclose(numbers[called], sums, rtol=1e-3) & (sums > largest)
    subtotals = any(text[called].str.contains("(?i)sub-? ?total").any() for text in texts)
    return called & (subtotals or (adds_up.mean(axis=0) >= 0.5).any())
