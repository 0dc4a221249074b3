"""Checking that a data file is the one that was meant."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from repass.data.dataset import sha256_of
from repass.data.libsvm import read_libsvm
from repass.data.text import require_file
from repass.errors import InputError


def verify(path: Path, read: Callable = read_libsvm, **checksums: str | None) -> None:
    """Raise an InputError unless the file has each checksum given: sha256, md5 or parsed_sha256."""
    for kind, expected in checksums.items():
        if expected and (found := checksum(path, kind, read)) != expected.lower():
            raise InputError(f"{path}: wrong checksum: its {kind} is {found}, not {expected}")


def checksum(path: Path, kind: str, read: Callable = read_libsvm) -> str:
    """`parsed_sha256` is of the numbers in the file, whatever their spelling and spacing."""
    require_file(path)
    if kind == "parsed_sha256":
        matrix, labels = read(path)
        indptr, indices = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32)
        return sha256_of(np.array(matrix.shape, np.int64), indptr, indices, matrix.data, labels)
    with path.open("rb") as stream:
        digest = hashlib.file_digest(stream, lambda: hashlib.new(kind, usedforsecurity=False))
    return digest.hexdigest()
