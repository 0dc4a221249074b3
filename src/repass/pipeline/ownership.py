"""Which files of a figures folder repass wrote. It removes or replaces no others."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from repass.errors import InputError
from repass.files import replacing
from repass.report.catalogue import files_for
from repass.report.results import Results

PUBLISHED = Path("figures")
LEDGER = Path("results/.written.json")  # by folder, the files that its latest run writes


def check_free(folder: Path, names: Iterable[str]) -> None:
    """Refuse to write these files if someone else's is in the way."""
    for name in sorted(set(names) - _written(folder)):
        if (path := (folder / name).absolute()).exists():
            raise InputError(f"the run would replace {path}, which repass did not write. Move it.")


def take_over(folder: Path, names: Iterable[str]) -> None:
    """Record the files that the run will write, and remove those of ours that it will not."""
    names = set(names)
    check_free(folder, names)
    for name in _written(folder) - names:
        (folder / name).unlink(missing_ok=True)
    with replacing(LEDGER) as scratch:
        scratch.write_text(json.dumps(_ledger() | {str(folder): sorted(names)}))


def _ledger() -> dict[str, list[str]]:
    return json.loads(LEDGER.read_bytes()) if LEDGER.exists() else {}


def _written(folder: Path) -> set[str]:
    """A folder that came with a clone, or from an earlier release, is in no ledger."""
    names = set(_ledger().get(str(folder), []))
    with suppress(ValueError, KeyError):  # there is no provenance.csv, or it is not ours
        names |= set(files_for(Results(folder).settings))
    return names
