"""Reading LIBSVM files into one sparse matrix."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix

from repass.data.text import line_blocks
from repass.errors import InputError

# The LIBSVM collection has sets of some 55 million features and 150 million rows.
MAX_INDEX = 100_000_000
MAX_ROWS = 200_000_000
HEXADECIMAL = re.compile(rb"(?i)\b0x[\da-f.]+(p[+-]?\d+)?(?![^\s#])")
OVERLOOKED = re.compile(rb"(?m)^[^#\n]*(_|qid(?!:[^\s:]*(\s|$)))")  # Python reads 1_0 as 10
TARGET = "name its label column with --target COLUMN"


def read_libsvm(*paths: str | Path) -> tuple[csr_matrix, np.ndarray]:
    """Pool LIBSVM files, in order, into a float64 CSR matrix and the labels as written.

    A file is plain text, which may come from a pipe, or compressed and named *.gz, *.bz2 or *.xz.
    Indices count from 1, unless any of the files uses index 0. A fault raises a ValueError that
    names the file, line and cause.
    """
    if not paths:
        raise InputError("read_libsvm needs at least one file")
    try:
        return _pooled(paths)
    except MemoryError:
        raise InputError(
            f"{', '.join(map(str, paths))}: the data does not fit in memory, "
            "at 12 bytes for each row and each non-zero; allow more memory, or use fewer rows"
        ) from None


def _pooled(paths: tuple[str | Path, ...]) -> tuple[csr_matrix, np.ndarray]:
    # These grow in place, where joining the blocks at the end would need twice the memory.
    values, indices, lengths, labels = (bytearray() for _ in range(4))
    rows, base, last_index = 0, 1, 0
    for path in paths:
        for block, block_labels in _blocks(path):
            rows += block.shape[0]
            if rows > MAX_ROWS:
                raise InputError(f"{path}: the data is beyond the limit of {MAX_ROWS:,} rows")
            base = int(block.indices.min(initial=base))
            last_index = int(block.indices.max(initial=last_index))
            block.eliminate_zeros()  # only now: a written zero counts for the base and the width
            values += block.data.tobytes()
            indices += block.indices.astype(np.int32).tobytes()
            lengths += np.diff(block.indptr).astype(np.int32).tobytes()
            labels += block_labels.tobytes()

    columns = np.frombuffer(indices, np.int32)
    columns -= base
    indptr = np.append(0, np.frombuffer(lengths, np.int32).cumsum(dtype=np.int64))
    shape = (rows, last_index + 1 - base)
    return csr_matrix((np.frombuffer(values), columns, indptr), shape), np.frombuffer(labels)


def _blocks(path: str | Path) -> Iterator[tuple[csr_matrix, np.ndarray]]:
    """The file's rows, a block at a time, so that a fault stops the reading at once."""
    rows = 0
    for first_line, text in line_blocks(path):
        try:
            block, labels = _parse(text)
        except (ValueError, OverflowError):
            for number, line in enumerate(text.split(b"\n"), first_line):
                _check(line, f"{path}, line {number}")
            raise
        yield block, labels
        rows += len(labels)
    if not rows:
        raise InputError(f"{path}: the file is empty: it holds no rows")


def _parse(text: bytes) -> tuple[csr_matrix, np.ndarray]:
    """scikit-learn's reader, without the faults that it lets through."""
    from sklearn.datasets import load_svmlight_file  # here, since it is slow to load

    try:
        block, labels = load_svmlight_file(io.BytesIO(text), zero_based=True)
    except ValueError:  # LIBSVM's own reader also takes a space after the colon, and hexadecimal
        text = HEXADECIMAL.sub(lambda x: b"%r" % float.fromhex(x[0].decode()), text)
        text = re.sub(rb":[ \t]+", b":", text)
        block, labels = load_svmlight_file(io.BytesIO(text), zero_based=True)
    if block.shape[1] > MAX_INDEX + 1:
        raise ValueError(f"an index is beyond the limit of {MAX_INDEX:,} features")
    if not (np.isfinite(block.data).all() and np.isfinite(labels).all()):
        raise ValueError("a label or a value is not a finite number")
    if (b"_" in text or b"qid" in text) and OVERLOOKED.search(text):
        raise ValueError("a number has an underscore, or a qid runs into a pair")
    return block, labels


def _check(line: bytes, where: str) -> None:
    try:
        _parse(line)
    except (ValueError, OverflowError) as error:
        why = re.sub("could not convert string to float: b(.*)", r"\1 is not a number", str(error))
        cause = f"is not a row of 'label index:value ...' ({why[:100].rstrip('.')})"
        if line.lstrip().startswith(b"<"):
            cause = "is HTML or XML, not LIBSVM data"
        elif re.search(rb"[\0-\x08]", line):
            cause = f"is not UTF-8 text. Unpack an archive. For a spreadsheet or a table, {TARGET}"
        elif not re.search(rb"^[-+]?[\d.]+\s+\w+:", line) and re.search(rb"[,;|\t]", line):
            cause = f"looks like CSV, not LIBSVM data. If the file is a table, {TARGET}"
        raise InputError(f"{where}: {line[:40].decode(errors='replace')!a} {cause}") from None
