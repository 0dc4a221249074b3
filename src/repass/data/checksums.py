"""Checking that a data file is the one that was meant."""

import hashlib
from pathlib import Path

import numpy as np

from repass.data.dataset import sha256_of
from repass.data.libsvm import read_libsvm
from repass.errors import InputError


def verify(
    path: Path,
    *,
    sha256: str | None = None,
    md5: str | None = None,
    parsed_sha256: str | None = None,
) -> None:
    """Raise an InputError unless the file has every checksum that is given."""
    for kind, expected in {"sha256": sha256, "md5": md5, "parsed_sha256": parsed_sha256}.items():
        if expected and (found := checksum(path, kind)) != expected.lower():
            raise InputError(f"{path}: wrong checksum: its {kind} is {found}, not {expected}")


def checksum(path: Path, kind: str) -> str:
    """`parsed_sha256` is of the numbers in the file, whatever their spelling and spacing."""
    if kind == "parsed_sha256":
        matrix, labels = read_libsvm(path)
        indptr, indices = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32)
        return sha256_of(np.array(matrix.shape, np.int64), indptr, indices, matrix.data, labels)
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(
                stream, lambda: hashlib.new(kind, usedforsecurity=False)
            ).hexdigest()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
