"""Where a dataset's files are on disk, and what can be told of them without parsing."""

import hashlib
import itertools
import re
from pathlib import Path
from urllib.parse import urlsplit

from repass.data.text import line_blocks, require_file
from repass.errors import InputError
from repass.plans.datasets import File, Source

DOWNLOADS = Path("results", "downloads")


def slug(name: str) -> str:
    """A user's text as a file name that no other text shares."""
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,40}", name):
        return name
    digest = hashlib.sha256(name.encode()).hexdigest()[:8]
    return f"{re.sub('[^a-z0-9]+', '-', name.lower())[:40].strip('-')}-{digest}".lstrip("-")


def location(file: File) -> Path:
    """Only LIBSVM's own files are known by their bare names."""
    if not file.is_url:
        return Path(file.source).expanduser()
    url = urlsplit(file.source)
    name = Path(url.path)
    if url.hostname != "www.csie.ntu.edu.tw" or not re.fullmatch(r"[\w.-]+", name.name):
        name = Path(slug(file.source) + re.sub(r"[^\w.]", "", name.suffix))
    return DOWNLOADS / name.name


def count_rows(name: str, source: Source, enough: float) -> int:
    """A dataset's rows, counted no further than `enough`. Downloads and tables pass uncounted."""
    paths, limit = [location(file) for file in source.files if not file.is_url], int(enough) + 1
    for path in paths:
        try:
            require_file(path)
        except InputError as error:
            raise InputError(f"dataset {name}: {error}") from None
    if source.rows or source.target is not None or len(paths) < len(source.files):
        return source.rows or limit
    lines = (line for path in paths for _, text in line_blocks(path) for line in text.splitlines())
    filled = (line for line in lines if line.partition(b"#")[0].strip())
    if not (rows := sum(1 for _ in itertools.islice(filled, limit))):
        raise InputError(f"{', '.join(map(str, paths))}: there are no rows.")
    return rows
