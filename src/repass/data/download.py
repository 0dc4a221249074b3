"""Getting a data file from the mirror or from upstream, whole and verified or not at all."""

import os
import shutil
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from repass.data.dataset import Dataset
from repass.data.libsvm import read_libsvm
from repass.data.location import location
from repass.data.reading import read_dataset, verify
from repass.data.transfer import fetch, say
from repass.errors import InputError
from repass.files import replacing
from repass.plans.datasets import Source

LIBSVM_SITE = "www.csie.ntu.edu.tw/~cjlin/libsvmtools/datasets/"


def load_dataset(name: str, source: Source) -> Dataset:
    """Download what is missing, then verify, read, pool and prepare the files."""
    for file in source.files:
        if file.is_url:
            download(file.source, location(file), source.advice, **file.checksums)
    return read_dataset(name, source)


def download(url: str, target: Path, advice: str = "", **checksums: str | None) -> None:
    """Make `target` a good copy of `url`, with no connection if it is one already."""
    name = unquote(PurePosixPath(urlsplit(url).path).name) or target.name
    if target.exists():
        try:
            return _check(target, checksums)
        except InputError as error:
            # A download is checked before it lands, so someone else put this here.
            raise InputError(f"{error}. Move that file away to download it again.") from None

    # A file name alone does not identify the data at somebody else's URL.
    mirrorable = any(checksums.values()) or url.partition("://")[2].startswith(LIBSVM_SITE)
    failures = []
    for source in [*(_in_mirror(name) if mirrorable else []), url]:
        say(name, f"fetching {source}")
        try:
            with replacing(target) as scratch:
                _copy(source, scratch, name)
                _check(scratch, checksums)
        except InputError as error:
            cause = str(error).removeprefix(str(scratch)).lstrip(":, ")
            say(name, f"failed: {cause}")
            failures.append(f"  {source}: {cause}")
        else:
            return say(name, f"{target.stat().st_size / 1e6:.1f} MB, verified")

    remedy = (
        f"Set LIBSVM_MIRROR to a folder or base URL that holds {name}, or save it as {target}."
        if mirrorable
        else f"Save it as {target}. (LIBSVM_MIRROR serves other sites' files only by checksum.)"
    )
    lines = [f"Could not download {name}:", *failures, remedy, advice, "./run demo needs no data."]
    raise InputError("\n".join(filter(None, lines)))


def _in_mirror(name: str) -> list[str | Path]:
    mirror = os.environ.get("LIBSVM_MIRROR")
    if not mirror:
        return []
    if mirror.lower().startswith(("http://", "https://")):
        return [f"{mirror.rstrip('/')}/{quote(name)}"]
    folder = unquote(urlsplit(mirror).path) if mirror.startswith("file://") else mirror
    return [Path(folder).expanduser() / name]


def _copy(source: str | Path, path: Path, name: str) -> None:
    try:
        if isinstance(source, Path):
            shutil.copyfile(source, path)
        else:
            fetch(source, path, name)
    except OSError as error:
        raise InputError(error.strerror or str(error)) from None


def _check(path: Path, checksums: dict[str, str | None]) -> None:
    if any(checksums.values()):
        verify(path, read_libsvm, **checksums)
    else:
        read_libsvm(path)  # the only way left to tell data from an error page or half an archive
