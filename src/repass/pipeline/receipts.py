"""What made each result. A result counts as current only while its receipt fits today's job.

A job writes its own receipts, so nothing rests on Snakemake's records, which can be lost or left
behind. A receipt covers those of the job's inputs, so that a change reaches all that follows it.
It also holds checksums of the result and of the downloads behind it, which others may replace.
"""

import hashlib
import json
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from repass.errors import InputError
from repass.files import replacing
from repass.settings.names import composed


class Receipts:
    """Those of the run with this `out`. They lie in its folder, to be moved or restored with it."""

    def __init__(self, out: object) -> None:
        self.folder = Path("results", composed(str(out)), ".receipts")

    def fit(self, outputs: Iterable[str], inputs: Iterable[str], params: dict[str, Any]) -> bool:
        job, receipts = self._job(inputs, params), map(self._read, outputs)
        return all(each and each["job"] == job and _intact(each["checksums"]) for each in receipts)

    @contextmanager
    def issued(self, outputs: list, inputs: list, params: dict, downloads: list) -> Iterator:
        """Around a job's work. If that fails or is killed, its outputs have no receipt."""
        for output in outputs:
            self._path(output).unlink(missing_ok=True)
        _refuse_edits(params["code"]["dates"])
        yield
        _refuse_edits(params["code"]["dates"])
        job = self._job(inputs, params)
        for output in outputs:
            checksums = {file: _checksum(file) for file in [output, *downloads]}
            with replacing(self._path(output)) as scratch:
                scratch.write_text(json.dumps({"job": job, "checksums": checksums}))

    def _job(self, inputs: Iterable[str], params: dict[str, Any]) -> str:
        settings = params | {"code": params["code"]["digest"]}
        made_from = [(file, self._read(file)) for file in inputs]
        return hashlib.sha256(json.dumps([settings, made_from]).encode()).hexdigest()

    def _read(self, result: str) -> dict | None:
        path = self._path(result)
        return json.loads(path.read_bytes()) if path.exists() else None

    def _path(self, result: str) -> Path:
        return self.folder / f"{result}.json"


def _intact(checksums: dict[str, list[int]]) -> bool:
    """A file may be deleted to free the disk. Snakemake makes it again if a job needs it."""
    return all(_checksum(file) == checksums[file] for file in checksums if Path(file).exists())


def _checksum(file: str) -> list[int]:
    if not zipfile.is_zipfile(file):
        return [zlib.crc32(Path(file).read_bytes())]
    with zipfile.ZipFile(file) as arrays:  # an .npz lists its own, which spares reading gigabytes
        return [each.CRC for each in arrays.infolist()]


def keep_older(results: Iterable[str], than: str) -> None:
    """Snakemake compares dates, and a wrong clock may have put a result's in the future."""
    limit = Path(than).stat().st_mtime - 1
    for result in filter(Path.exists, map(Path, results)):
        if result.stat().st_mtime > limit:
            os.utime(result, (limit, limit))


def _refuse_edits(dates: dict[str, int]) -> None:
    """A file's ctime also shows an edit that was undone."""
    for file, date in dates.items():
        if Path(file).stat().st_ctime_ns != date:
            raise InputError(f"{file} was changed during the run. Repeat the command.")
