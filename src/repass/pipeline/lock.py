"""One run at a time in results/. The system drops a lock when its process dies."""

import fcntl
import functools
import sys
from pathlib import Path
from typing import IO

from repass.errors import InputError

JOBS_LOCK = "results/.jobs.lock"  # shared by the running jobs


@functools.cache  # which also keeps the file open, and so locked
def lock(folder: Path) -> IO:
    """Hold the results in this absolute `folder` until the process ends."""
    results = folder / "results"
    results.mkdir(parents=True, exist_ok=True)
    run = (results / ".run.lock").open("a")
    if not _take(run):
        raise InputError(f"another run is using {results}/. Try again when it ends.")
    with (folder / JOBS_LOCK).open("a") as jobs:
        if not _take(jobs):
            print("Waiting for the jobs of a killed run to end.", file=sys.stderr)
            fcntl.flock(jobs, fcntl.LOCK_EX)
    return run


def _take(file: IO) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
