"""Runs one job: calls `main(inputs, outputs, **settings)` in one of the scripts beside this."""

import argparse
import fcntl
import importlib
import json
import os
import signal
import sys
import time
import traceback
from pathlib import Path

sys.path.append(os.environ["REPASS_PATH"])  # a conda environment has the dependencies, not repass

from repass.errors import InputError


def run() -> int:
    # Ctrl-C ends a job outright: NumPy's import would report a KeyboardInterrupt as its own fault.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    parser = argparse.ArgumentParser()
    parser.add_argument("job", type=json.loads)
    parser.add_argument("log", type=Path)
    parser.add_argument("--in", dest="inputs", nargs="*", type=Path)
    parser.add_argument("--out", dest="outputs", nargs="*", type=Path)
    call = parser.parse_args()

    with call.log.open("w") as log, Path("results", ".jobs.lock").open("a+") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)  # see rules/guard.smk
        print(json.dumps(call.job, indent=1), file=log, flush=True)
        started = time.perf_counter()
        try:
            script = importlib.import_module(call.job["script"])
            script.main(call.inputs, call.outputs, **call.job["settings"])
        except Exception as error:
            traceback.print_exc(file=log)
            message = str(error) if isinstance(error, InputError) else f"{error!r}. See {call.log}."
            Path("results", f".error-{os.getpid()}").write_text(message, encoding="utf-8")
            return 1
        print(f"done in {time.perf_counter() - started:.1f} s", file=log)
    return 0


if __name__ == "__main__":
    sys.exit(run())
