"""Fetching and reading a dataset in one call. The pipeline has a rule for each step instead."""

from repass.data.dataset import Dataset
from repass.data.download import download
from repass.data.location import location
from repass.data.reading import read_dataset
from repass.plans.datasets import Source


def load_dataset(name: str, source: Source) -> Dataset:
    """Download what is missing, then verify, read, pool and prepare the files."""
    for file in source.files:
        if file.is_url:
            download(file.source, location(file), source.advice, **file.checksums)
    return read_dataset(name, source)
