"""From a dataset's entry in the settings to the dataset, once its files are on disk."""

import functools

from repass.data.bundled import load_bundled
from repass.data.checksums import verify
from repass.data.dataset import Dataset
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
