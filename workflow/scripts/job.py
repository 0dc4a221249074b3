"""How every job runs: it calls its script's `main`, under a lock, a log and its receipts.

`main` gets the wildcards, inputs, outputs and params that it names, in the types that it declares.
The arrays in `data` and `splits` are loaded for it, and those that it returns are saved.
"""

import fcntl
import gc
import inspect
import os
import runpy
import signal
import sys
import time
import traceback
from pathlib import Path
from typing import Any, NoReturn

gc.set_threshold(100_000)  # imports leave no garbage, and looking for it slows them
signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a job without a traceback
# The scripts' names must not hide a user's modules. Under conda, repass itself is not installed.
sys.path[:] = [folder for folder in sys.path if not folder.endswith("workflow/scripts")]
sys.path.append(str(Path(__file__).parents[2] / "src"))


def call(main: Any, known: dict[str, Any], outputs: list[str]) -> None:
    from pydantic import TypeAdapter

    from repass.pipeline import archive

    def argument(name: str, parameter: inspect.Parameter) -> Any:
        if name == "data":
            return archive.load_prepared(known[name])
        if name == "splits":
            return archive.load_splits(known[name], known["repeats"])
        return TypeAdapter(parameter.annotation).validate_python(known[name])

    arrays = main(*(argument(*each) for each in inspect.signature(main).parameters.items()))
    if arrays is not None:
        archive.save(Path(outputs[0]), arrays)


def run(job: Any) -> NoReturn:
    from repass.errors import InputError
    from repass.pipeline.lock import JOBS_LOCK
    from repass.pipeline.receipts import Receipts

    params, log_file, status = dict(job.params), Path(job.log[0]).absolute(), 0
    known = {**job.wildcards, **job.input, **job.output, **params, **params.get("job", {})}
    inputs = [file for file in job.input if file != known.get("outdated")]
    with log_file.open("w", errors="replace") as log, Path(JOBS_LOCK).open("a+") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        print({key: params[key] for key in params if key != "code"}, file=log, flush=True)
        try:
            receipts = Receipts(job.config["out"])
            with receipts.issued(list(job.output), inputs, params, known.get("downloads", [])):
                call(runpy.run_path(params["code"]["script"])["main"], known, job.output)
            print(f"done in {time.process_time():.1f} s of CPU time", file=log)
        except Exception as error:
            traceback.print_exc(file=log)
            message = error if isinstance(error, InputError) else f"{error!r}. See {log_file}"
            print(f"\nrepass: {message}", file=sys.stderr, flush=True)
            status = 1
    sys.stdout.flush()
    os._exit(status)  # taking the modules apart would be a tenth of a short job


run(globals()["snakemake"])
