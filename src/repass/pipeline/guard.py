"""One run at a time in results/. The system drops a lock when its process dies."""

import fcntl
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from repass.errors import InputError

RESULTS = Path("results")
RUN_LOCK = RESULTS / ".run.lock"
JOBS_LOCK = RESULTS / ".jobs.lock"  # shared by the running jobs


def take_lock(folder: Path = Path()) -> IO | None:
    """The open lock, or None if another run has it."""
    (folder / RESULTS).mkdir(parents=True, exist_ok=True)
    lock = (folder / RUN_LOCK).open("a")
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        return None
    with (folder / JOBS_LOCK).open("a") as jobs:
        try:
            fcntl.flock(jobs, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print("Waiting for the jobs of a killed run to end.", file=sys.stderr)
            fcntl.flock(jobs, fcntl.LOCK_EX)
    return lock


def busy(folder: Path = Path()) -> str:
    return f"another run is using {folder / RESULTS}/. Try again when it ends."


@contextmanager
def claimed(folder: Path, used: Callable[[], bool]) -> Iterator[None]:
    """Hold the folder's lock. Unless it is `used` in the end, remove what came of the attempt."""
    place = folder.absolute()
    records, logs = place / ".snakemake", place / ".snakemake/log"
    paths = [place / JOBS_LOCK, place / RUN_LOCK, place / RESULTS, place, *place.parents]
    try:
        new = [path for path in paths if not path.exists()]
        lock = take_lock(place)
    except OSError as error:
        raise InputError(f"cannot write to {folder / RESULTS}/: {error.strerror}.") from None
    if not lock:
        raise InputError(busy(folder))
    had_records, old_logs = records.exists(), set(logs.glob("*"))
    with lock:
        try:
            yield
        finally:
            if not used():
                if not had_records:
                    shutil.rmtree(records, ignore_errors=True)
                for path in [*set(logs.glob("*")) - old_logs, *new]:
                    with suppress(OSError):  # someone else has put something there
                        path.rmdir() if path.is_dir() else path.unlink()
