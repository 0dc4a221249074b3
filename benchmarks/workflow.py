"""Time the everyday jobs of one or more checkouts, each through its own ./run.

    python benchmarks/workflow.py . ../an-older-checkout

Times are seconds on the clock, without the install. Each checkout starts in a new folder with no
compiled solvers. A repeat of the sweep is in core-seconds for all four solvers, from the prepared
data to the stored errors, less a run with nothing to do.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

SOLVERS = ("pegasos", "sdca", "sag", "svrg")
REPEATS = 25


def write_table(path: Path) -> None:
    """600 rows of 10 columns, with noisy labels."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(600, 10))
    y = X @ rng.normal(size=10) + rng.normal(size=600) > 0
    np.savetxt(path, np.c_[X, y], "%.4g", ",", header=",".join("abcdefghijy"), comments="")


def timings(checkout: Path, folder: Path) -> Iterator[tuple[str, float]]:
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "kernels")}

    def on_the_clock(*arguments: str) -> float:
        start = time.perf_counter()
        command = [str(checkout / "run"), *arguments]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr)
        return time.perf_counter() - start

    def core_seconds(*arguments: str) -> float:
        before = sum(os.times()[2:4])
        on_the_clock(*arguments)
        return sum(os.times()[2:4]) - before

    on_the_clock("--help")  # installs
    yield "demo, the first time", on_the_clock("demo")
    shutil.rmtree(folder / "results")
    yield "demo, solvers compiled", on_the_clock("demo")
    yield "a run with nothing to do", min(on_the_clock("demo") for _ in range(3))
    shutil.copytree(checkout / "figures", folder / "figures")
    yield "redraw", on_the_clock("redraw")
    write_table(folder / "table.csv")  # its dense rows take the kernels that the demo compiled
    yield "study of 600 rows", on_the_clock("study", "table.csv", "--target", "y")

    for dataset in ("a9a", "covtype"):
        for out, repeats in (("compiling", 1), ("timed", REPEATS)):
            plan = f"wang2016={{datasets: [{dataset}], repeats: {repeats}, block: {repeats}}}"
            config = ["--config", f"out={out}", "lei2018={datasets: []}", plan]
            blocks = [f"results/{out}/sweep/{dataset}/{solver}/0.npz" for solver in SOLVERS]
            on_the_clock(f"results/{out}/prepared/{dataset}.npz", *config)
            busy = core_seconds(*blocks, *config)
        yield (
            f"a repeat of the sweep on {dataset}",
            (busy - core_seconds(*blocks, *config)) / REPEATS,
        )


if __name__ == "__main__":
    for checkout in sys.argv[1:]:
        with tempfile.TemporaryDirectory() as folder:
            for job, seconds in timings(Path(checkout).resolve(), Path(folder)):
                print(f"{checkout}\t{job}\t{seconds:.3g}", flush=True)
