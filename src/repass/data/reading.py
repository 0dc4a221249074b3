"""From a dataset's entry in the settings to the dataset, once its files are on disk and checked."""

import functools
import hashlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

from repass.data.bundled import load_bundled
from repass.data.dataset import Dataset, sha256_of
from repass.data.libsvm import read_libsvm
from repass.data.location import location
from repass.data.prepare import prepare
from repass.data.text import require_file
from repass.errors import InputError
from repass.plans.datasets import Source


def read_dataset(name: str, source: Source) -> Dataset:
    """Verify, read, pool and prepare the files."""
    paths = [location(file) for file in source.files]
    read = functools.cache(read_libsvm)  # a checksum of the parsed numbers needs them too
    for file, path in zip(source.files, paths, strict=True):
        require_file(path)
        verify(path, read, **file.checksums)  # even a download may be saved by hand
    if source.target is not None:
        from repass.data.table import read_table  # here, since it is slow to import

        options = source.model_dump(include={"target", "decimal", "sheet", "kinds", "drop"})
        X, y = read_table(*paths, **options)
    else:
        X, y = read(*paths) if paths else load_bundled(name)
    origin = ", ".join(map(str, paths)) or name
    if source.features and X.shape != (source.rows, source.features):
        raise InputError(
            f"{origin}: {name} should have {source.rows} rows and {source.features} features, not"
            f" {X.shape[0]} and {X.shape[1]}. Move what is damaged away to download it again."
        )
    if source.above is not None:
        y = (y > source.above).astype(float)
    steps = source.model_dump(include={"scale", "unit_rows", "intercept", "drop_twins", "positive"})
    return prepare(X, y, name=origin, **steps)._replace(name=name)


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
