"""Where the table is among a file's rows: its header, its names, and the rows that are not data."""

import re
from collections.abc import Sequence
from math import isclose
from statistics import median

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from repass.data.cells import GAPS, folded
from repass.data.columns import Column, Kind
from repass.data.kinds import FEW

TOP = 100  # rows, among which the header must be
PLAIN_NUMBER = re.compile(r" *[-+$€£]?\d[\d.,e +-]*[%€]?$")
FINAL_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt(ergebnis)?)\W*$")
SUBTOTAL = r"(?i)^ *(\S+ )?(sub-? ?|zwischen|gesamt)?(totals?|sum|summe|ergebnis)( \S+)?:? *$"


def names_target(row: Sequence, target: str | None) -> bool:
    if target is None or folded(target) not in folded(" ".join(map(str, row))):  # which is quick
        return False
    return target in row or folded(target) in map(folded, row)


def header_place(rows: Sequence[Sequence], target: str | None) -> int:
    """The first row that names the target, or else the first row. Titles come last in both."""
    top = rows[:TOP]
    ends = [next((end for end in range(len(row), 0, -1) if row[end - 1] != ""), 0) for row in top]
    width = median([end for end in ends if end] or [0])
    # A title ends short of the table, and is half empty, or a name and a value at most.
    short = [len(row) - row.count("") <= max(2, width / 2) for row in top]
    places = sorted(range(len(top)), key=lambda place: ends[place] < width and short[place])
    first = places[0]
    if first > 0 and all(PLAIN_NUMBER.match(str(cell)) for cell in top[first]):
        first -= 1  # what is above a row of numbers was no title
    return next((place for place in places if names_target(top[place], target)), first)


def data_rows(texts: pa.Table, header: list[str], target: str | None, decimal: str) -> np.ndarray:
    """The places of the rows that are not empty, further headers, final notes or totals."""
    filled = np.full(len(texts), len(header))  # cells in each row
    filled -= sum(column.is_null().to_numpy() for column in texts if column.null_count)
    is_data = filled > 0
    is_data[_notes_start(texts, filled, target) :] = False
    for row in np.flatnonzero(pc.equal(texts[0].fill_null(""), header[0])).tolist():
        is_data[row] = is_data[row] and _cells(texts, row) != header
    rows = np.flatnonzero(is_data)
    while len(rows) > FEW and _is_second_header(texts, rows):
        rows = rows[1:]
    if not len(rows):
        raise ValueError("there are no rows below the header")
    names, last = texts.columns[:2], rows[-1]  # a total has its name in one of the first two
    if any(FINAL_TOTAL.match(folded(each[last])) and _is_alone(each, last) for each in names):
        rows = rows[:-1] if len(rows) > 1 else rows
    called = [pc.match_substring_regex(each, SUBTOTAL) for each in names]
    totals = np.any([each.fill_null(False).to_numpy() for each in called], axis=0)[rows]
    if totals.any() and _are_totals(totals, texts.take(rows), filled[rows], decimal):
        return rows[~totals]
    return rows


def _cells(texts: pa.Table, row: int) -> list[str]:
    return [column[row].as_py() or "" for column in texts]


def _is_alone(column: pa.ChunkedArray, row: int) -> bool:
    return pc.sum(pc.equal(column, column[row])).as_py() == 1


def _is_foreign(texts: pa.Table, row: int) -> bool:
    """No cell of this row is a number, or is found again in its column."""
    if any(PLAIN_NUMBER.match(column[row].as_py() or "") for column in texts):
        return False
    return all(folded(column[row]) in GAPS or _is_alone(column, row) for column in texts)


def _is_second_header(texts: pa.Table, rows: np.ndarray) -> bool:
    """Units or questions: a foreign row of dashes, or of words above numbers or categories."""
    if not _is_foreign(texts, rows[0]):
        return False
    columns = [each for each in texts.take(rows[:TOP]) if folded(each[0]) not in GAPS]
    below = [each.drop_null().to_pylist() for each in columns]
    numbers = [each for each in below if len([*filter(PLAIN_NUMBER.match, each)]) > len(each) / 2]
    categories = [each for each in below if len(set(each)) <= len(each) / 2]
    return not columns or len(numbers) >= 1 or len(categories) >= 2


def _notes_start(texts: pa.Table, filled: np.ndarray, target: str | None) -> int:
    """Notes are final rows of one cell, from an empty or a foreign one on."""
    start = np.flatnonzero(filled > 1).max(initial=-1) + 1
    if start in (0, len(texts)):
        return len(texts)
    if target and _is_foreign(texts, start):  # without a target, it may need a prediction
        return start
    return start + np.flatnonzero(filled[start:] == 0).min(initial=len(texts))


def _are_totals(totals: np.ndarray, texts: pa.Table, filled: np.ndarray, decimal: str) -> bool:
    """Rows so called are totals if they say subtotal and have gaps, or if a column adds up."""
    ends = np.flatnonzero(totals)[:FEW] + 1
    if "subtotal" in folded(_cells(texts, ends[0] - 1)) and filled[totals].max() < filled.max():
        return True
    for column in texts[: ends[-1]]:
        numbers = np.nan_to_num(Column(column.to_pandas(), Kind(decimal=decimal)).numbers.values)
        blocks = np.split(numbers, ends)[:-1]  # each ends in its total
        if np.mean([*map(_adds_up, blocks)]) >= 0.5:  # since a total of totals is no such sum
            return True
    return False


def _adds_up(block: np.ndarray) -> bool:
    """The last number is the sum of several before it, but for rounding."""
    return len(block[block != 0]) > 2 and isclose(block[-1], block[:-1].sum(), rel_tol=1e-3)


def column_names(texts: pa.Table, header: list[str], target: str | None) -> dict[int, str]:
    """A name of its own for each column, by its place. Nameless empty ones get none."""
    titles = [title.strip() for title in header]
    if target and titles.count(target) > 1:
        raise ValueError(f"there is more than one column {target!r}")
    firsts = {title: place for place, title in reversed([*enumerate(titles)])}
    names = {}
    for place, title in enumerate(titles):
        name = title or f"Unnamed: {place}"
        while firsts.get(name, place) != place:  # it is another column's
            name += f".{place}"
        if title or texts[place].null_count < len(texts):
            names[place] = name
    return names
