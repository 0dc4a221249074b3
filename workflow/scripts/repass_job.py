"""How every script runs. Import this first, since it prepares for the other imports."""

import fcntl
import gc
import inspect
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any, NoReturn

gc.set_threshold(100_000)  # imports leave no garbage, and looking for it slows them
signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a job without a traceback
# The scripts' names must not hide a user's modules. Under conda, repass itself is not installed.
sys.path[:] = [folder for folder in sys.path if not folder.endswith("workflow/scripts")]
sys.path.append(str(Path(__file__).parents[2] / "src"))


def run(main: Callable[..., None]) -> NoReturn:
    """Call `main` with the inputs, outputs and params that it names, as the types it gives them."""
    from pydantic import validate_call

    from repass.errors import InputError
    from repass.pipeline.lock import JOBS_LOCK

    snakemake = main.__globals__["snakemake"]
    params = dict(snakemake.params)
    known = {**snakemake.input, **snakemake.output, **params, **params.get("job", {})}
    known["config"] = snakemake.config
    arguments = {name: known[name] for name in inspect.signature(main).parameters}
    log_file, status = Path(snakemake.log[0]).absolute(), 0
    with log_file.open("w", errors="replace") as log, Path(JOBS_LOCK).open("a+") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        print({key: params[key] for key in params if key != "code"}, file=log, flush=True)
        try:
            with _receipts(snakemake):
                validate_call(main)(**arguments)
            print(f"done in {time.process_time():.1f} s of CPU time", file=log)
        except Exception as error:
            traceback.print_exc(file=log)
            message = error if isinstance(error, InputError) else f"{error!r}. See {log_file}"
            print(f"\nrepass: {message}", file=sys.stderr, flush=True)
            status = 1
    sys.stdout.flush()
    os._exit(status)  # taking the modules apart would be a tenth of a short job


def _receipts(snakemake: Any) -> AbstractContextManager:
    from repass.pipeline.receipts import Receipts

    params, outdated = dict(snakemake.params), snakemake.input.get("outdated")
    if "code" not in params:
        return nullcontext()
    inputs = [file for file in snakemake.input if file != outdated]
    return Receipts(snakemake.config["out"]).issued(list(snakemake.output), inputs, params)
