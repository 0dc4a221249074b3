"""Where the table is among a file's rows: its header, its names, and the rows that are not data."""

import re
from collections.abc import Sequence
from statistics import median

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from repass.data.cells import GAPS, folded
from repass.data.columns import Column, Kind
from repass.data.kinds import FEW

TOP = 100  # rows, among which the header must be
TOTAL = r"(?i)^ *(\S+ )?(sub-? ?)?(totals?|sum|summe)( \S+)?:? *$"  # North total, Subtotal 2024
PLAIN_NUMBER = r" *[-+$€£]?\d[\d.,e +-]*[%€]?"


def names_target(row: Sequence, target: str | None) -> bool:
    if target is None or folded(target) not in folded(" ".join(map(str, row))):  # which is quick
        return False
    return folded(target) in map(folded, row)


def header_place(top: Sequence[Sequence], target: str | None) -> int:
    """The first row that is as wide as most rows are, and if possible names the target."""
    reaches = [next((n for n in range(len(row), 0, -1) if row[n - 1] != ""), 0) for row in top]
    usual = median([*filter(None, reaches)] or [0])
    nearly = max(usual - 1, 3)  # cells, since the last column may have no name
    filled = [len(row) - row.count("") for row in top]
    wide = [at for at in range(len(top)) if reaches[at] >= usual or filled[at] >= nearly]
    only_numbers = all(re.fullmatch(PLAIN_NUMBER, str(cell)) for cell in top[wide[0]])
    first = max(wide[0] - 1, 0) if only_numbers else wide[0]
    return next((at for at in [*wide, *range(len(top))] if names_target(top[at], target)), first)


def data_rows(texts: pa.Table, header: list[str], target: str | None) -> np.ndarray:
    """The places of the rows that are not empty, further headers, final notes or totals."""
    filled = sum(column.is_valid().to_numpy() if column.null_count else 1 for column in texts)
    filled = np.broadcast_to(filled, len(texts))
    repeated = pc.indices_nonzero(pc.equal(texts[0], header[0] or None).fill_null(not header[0]))
    again = [at for at in repeated.to_pylist() if filled[at] and _row(texts, at) == header]
    rows = np.delete(np.arange(len(texts)), [*again, *np.flatnonzero(filled == 0)])
    while len(rows) > FEW and _is_second_header(texts, rows):
        rows = rows[1:]
    while len(rows) > 1 and filled[rows[-1]] == 1 < len(header):
        apart = not filled[np.flatnonzero(filled > 1).max(initial=0) : rows[-1]].all()
        # Without a target, such a row still needs its prediction.
        if not (apart or (target and _is_foreign(texts, rows[-1], rows[:-1]))):
            break
        rows = rows[:-1]  # a note
    if not len(rows):
        raise ValueError("there are no rows below the header")
    return rows[~_are_totals(texts, rows, filled[rows])]


def _row(texts: pa.Table, place: int) -> list[str]:
    return [column[place].as_py() or "" for column in texts]


def _is_foreign(texts: pa.Table, place: int, others: np.ndarray) -> bool:
    """No cell of this row is a number, or is found again in its column."""
    if any(re.fullmatch(PLAIN_NUMBER, column[place].as_py() or "") for column in texts):
        return False
    columns = [column for column in texts if folded(column[place]) not in GAPS]
    return all(pc.index(column.take(others), column[place]).as_py() < 0 for column in columns)


def _is_second_header(texts: pa.Table, rows: np.ndarray) -> bool:
    """Units or questions: a foreign row, with words above numbers or two columns of categories."""
    if not _is_foreign(texts, rows[0], rows[1:]):
        return False
    below = [column.take(rows[:TOP]) for column in texts if folded(column[rows[0]]) not in GAPS]
    numbers = (pc.mean(pc.match_substring_regex(each, f"^{PLAIN_NUMBER}$")) for each in below)
    categories = [each for each in below if 2 * len(each.unique()) <= len(each)]
    return not below or len(categories) > 1 or any(share.as_py() > 0.5 for share in numbers)


def _are_totals(texts: pa.Table, rows: np.ndarray, filled: np.ndarray) -> np.ndarray:
    """Rows that are called totals, if they add up those above, or are evident without.

    Subtotals with gaps are evident, and so is one plain Total at the end.
    """

    def called(pattern: str) -> np.ndarray:
        found = [pc.match_substring_regex(each, pattern) for each in texts.columns[:2]]
        return np.any([each.fill_null(False).to_numpy() for each in found], axis=0)[rows]

    if not (totals := called(TOTAL)).any():
        return totals
    with_gaps = filled[totals].max() < filled.max()
    if with_gaps and called("(?i)sub-? ?total")[totals].any():
        return totals
    if not totals[:-1].any() and called(r"(?i)^ *(grand )?(totals?|sum)\W*$")[-1]:
        return totals
    columns = (Column(each.to_pandas(), Kind(decimal=".")) for each in texts.take(rows))
    numbers = pd.DataFrame(np.column_stack([column.numbers for column in columns]))
    blocks = np.cumsum(totals) - totals
    above = numbers[~totals].groupby(blocks[~totals])
    sums, largest = (each.reindex(blocks[totals]).to_numpy() for each in (above.sum(), above.max()))
    adds_up = np.isclose(numbers[totals], sums, rtol=1e-3) & (sums > largest)  # despite rounding
    return totals & (adds_up.mean(axis=0) >= 0.5).any()


def column_names(texts: pa.Table, header: list[str], target: str | None) -> dict[int, str]:
    """A name of its own for each column, by its place. Nameless empty ones get none."""
    titles, names = pd.Index([title.strip() for title in header]), {}
    for place, (title, repeated) in enumerate(zip(titles, titles.duplicated(), strict=True)):
        if repeated and title == target:
            raise ValueError(f"there is more than one column {target!r}")
        name = title or f"Unnamed: {place}"
        while (repeated or not title) and name in titles:
            name += f".{place}"
        if title or texts[place].null_count < len(texts):
            names[place] = name
    return names
