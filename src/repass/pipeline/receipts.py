"""What made each result. A result counts as current only while its receipt fits today's job.

A job writes its own receipts, so nothing rests on Snakemake's records, which can be lost or left
behind. A receipt covers those of the job's inputs, so that a change reaches all that follows it.
"""

import hashlib
import json
import os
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
        wanted = self._receipt(inputs, params)
        return all(self._read(output) == wanted for output in outputs)

    @contextmanager
    def issued(self, outputs: list[str], inputs: list[str], params: dict[str, Any]) -> Iterator:
        """Around a job's work. If that fails or is killed, its outputs have no receipt."""
        for output in outputs:
            self._path(output).unlink(missing_ok=True)
        _refuse_edits(params["code"]["dates"])
        yield
        _refuse_edits(params["code"]["dates"])
        receipt = self._receipt(inputs, params)
        for output in outputs:
            with replacing(self._path(output)) as scratch:
                scratch.write_text(receipt)

    def _receipt(self, inputs: Iterable[str], params: dict[str, Any]) -> str:
        settings = params | {"code": params["code"]["digest"]}
        made_from = [(file, self._read(file)) for file in inputs]
        return hashlib.sha256(json.dumps([settings, made_from]).encode()).hexdigest()

    def _read(self, result: str) -> str | None:
        path = self._path(result)
        return path.read_text() if path.exists() else None

    def _path(self, result: str) -> Path:
        return self.folder / f"{result}.sha256"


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
