"""Without Snakemake's record of the settings behind each result, a stale one would pass."""

import hashlib
from pathlib import Path
from typing import Any

from repass.errors import InputError
from repass.pipeline.guard import RESULTS

NOTE = RESULTS / ".records"  # which database has the records. With no note, they are in files.


class Records:
    """Where a run in `folder` with these options of Snakemake's would look."""

    def __init__(self, options: Any, folder: Path = Path()) -> None:
        self.folder, self.note = folder, ""
        self.store: Path | None = Path(".snakemake/metadata")
        if options.persistence_backend.name == "DB":
            url = options.persistence_backend_db_url or "sqlite:///.snakemake/metadata.db"
            in_file = url.startswith("sqlite:///")
            self.store = Path(url.removeprefix("sqlite:///").split("?")[0]) if in_file else None
            # A database keeps records by the folder's full path. Its URL may hold a password.
            self.note = hashlib.sha256(ascii([url, str(folder.resolve())]).encode()).hexdigest()

    def check(self) -> None:
        results, note = self.folder / RESULTS, self.folder / NOTE
        built = sorted({str(path.parents[1]) for path in results.glob("**/prepared/*.npz")})
        noted = note.read_text() if note.exists() else ""
        if not built:
            return
        if noted and noted != self.note:
            raise InputError(
                f"the records of {results}/ are in a database. Give --persistence-backend db, with"
                " the URL and in the folder that made them, or build in another folder."
            )
        if self.store and not (self.folder / self.store).exists() and noted == self.note:
            lost = self.store if noted else "the .snakemake folder that was beside results/"
            raise InputError(
                f"old results cannot be trusted without {lost}. Put that back, or delete"
                f" {', '.join(built)}."
            )
        if noted != self.note:
            raise InputError(
                f"the records of {results}/ are in files, where a database would not find them."
                " Leave out --persistence-backend db, or build in another folder."
            )

    def leave_note(self) -> None:
        if self.note:
            (self.folder / NOTE).write_text(self.note)
        else:
            (self.folder / NOTE).unlink(missing_ok=True)
