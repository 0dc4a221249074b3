"""Runs one job: `main` of its script, given its settings, inputs and outputs by name."""

import fcntl
import gc
import json
import os
import runpy
import signal
import sys
import time
import traceback
from pathlib import Path


def run(job: dict, files: dict, log_file: Path) -> int:
    from pydantic import validate_call

    from repass.errors import InputError
    from repass.pipeline.guard import JOBS_LOCK, RESULTS
    from repass.sources import ROOT

    with log_file.open("w", errors="replace") as log, JOBS_LOCK.open("a+") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        print(json.dumps(job, indent=1), file=log, flush=True)
        started = time.perf_counter()
        try:
            main = runpy.run_path(str(ROOT / f"workflow/scripts/{job['script']}.py"))["main"]
            validate_call(main)(**job["settings"], **files)  # its annotations give JSON its types
        except Exception as error:
            traceback.print_exc(file=log)
            message = str(error) if isinstance(error, InputError) else f"{error!r}. See {log_file}."
            (RESULTS / f".error-{os.getpid()}").write_bytes(message.encode(errors="replace"))
            return 1
        print(f"done in {time.perf_counter() - started:.1f} s", file=log)
    return 0


if __name__ == "__main__":
    # Ctrl-C ends a job outright: NumPy's import would report a KeyboardInterrupt as its own fault.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.path.append(str(Path(__file__).parents[2]))  # conda has the dependencies, but not repass
    gc.set_threshold(100_000)  # imports leave no garbage, and looking for it slows them
    job, files = map(json.loads, sys.stdin)  # an argument may have only 128 kB
    status = run(job, files, Path(sys.argv[1]))
    sys.stdout.flush()
    os._exit(status)  # taking the modules apart would take a tenth of a short job
