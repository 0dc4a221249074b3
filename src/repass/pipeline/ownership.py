"""Which files of a figures folder repass wrote. It removes or replaces no others."""

import atexit
import json
from collections.abc import Iterable
from pathlib import Path

from repass.errors import InputError
from repass.files import replacing
from repass.report.results import Results

PUBLISHED = Path("figures")


def by_provenance(folder: Path) -> set[str]:
    """The files of the whole run that the folder's provenance.csv describes."""
    try:
        return set(Results(folder).files())
    except (ValueError, KeyError):  # there is no such file, or it is not ours
        return set()


def check_free(folder: Path, names: Iterable[str], ours: set[str]) -> None:
    """Refuse to write these files if someone else's is in the way."""
    for name in sorted(set(names) - ours):
        if (path := (folder / name).absolute()).exists():
            raise InputError(f"the run would replace {path}, which repass did not write. Move it.")


def make_room(folder: Path, names: list[str], ours: set[str]) -> None:
    """Check that these files are free, and remove those of ours that are no longer made."""
    check_free(folder, names, ours)
    for name in ours.difference(names):
        (folder / name).unlink(missing_ok=True)


def claim(folder: Path, names: list[str]) -> None:
    """A run may make only some files, so a ledger beside its folder lists those that it did."""
    folder = folder.absolute()
    ledger = folder.with_name(".written.json")

    def record(names: list[str]) -> None:
        with replacing(ledger) as scratch:
            scratch.write_text(json.dumps(names))

    ours = set(json.loads(ledger.read_bytes())) if ledger.exists() else by_provenance(folder)
    make_room(folder, names, ours)
    record(names)  # all of them for now, in case the run is killed
    atexit.register(lambda: record([name for name in names if (folder / name).exists()]))
