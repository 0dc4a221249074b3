"""The one way from a dataset's entry in the settings to the dataset."""

from repass.data.bundled import load_bundled
from repass.data.checksums import verify
from repass.data.dataset import Dataset
from repass.data.libsvm import read_libsvm
from repass.data.location import location
from repass.data.prepare import prepare
from repass.data.text import require_file
from repass.plans.datasets import Source


def load_dataset(name: str, source: Source) -> Dataset:
    """Download what is missing, then verify, read, pool and prepare the files."""
    paths = [location(file) for file in source.files]
    for file, path in zip(source.files, paths, strict=True):
        checksums = file.model_dump(exclude={"source"})
        if file.is_url:
            from repass.data.download import download  # like `read_table`, it is slow to import

            download(file.source, path, advice=source.advice, **checksums)
        else:
            require_file(path)
            verify(path, **checksums)
    if source.target is not None:
        from repass.data.table import read_table

        X, y = read_table(*paths, target=source.target, decimal=source.decimal)
    else:
        X, y = read_libsvm(*paths) if paths else load_bundled(name)
    origin = ", ".join(map(str, paths)) or name
    steps = source.model_dump(include={"scale", "unit_rows", "intercept", "drop_twins", "positive"})
    return prepare(X, y, name=origin, **steps)._replace(name=name)
