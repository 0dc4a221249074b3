"""Time the everyday jobs of one or more checkouts, each through its own ./run.

    python benchmarks/workflow.py . ../an-older-checkout --jobs quick study

Times leave the install out. Each job starts in a new folder, with no results and no compiled
solvers. The real files come from the folder that LIBSVM_MIRROR names.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

STUDIED = Path(os.environ.get("LIBSVM_MIRROR", ""), "svmguide1.t").absolute()
JOBS = {
    "demo": ["demo"],
    "redraw": ["redraw"],
    "study": ["study", str(STUDIED)],
    "quick": ["quick"],
    "papers": ["gisette-1k", "papers"],
    "gisette-1k": ["gisette-1k"],
}


def timed(command: list[str], folder: Path) -> str:
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "kernels")}
    clock, before = time.perf_counter(), os.times()
    subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=True)
    after = os.times()
    cpu = after.children_user + after.children_system
    cpu -= before.children_user + before.children_system
    return f"{time.perf_counter() - clock:.1f} s on the clock\t{cpu:.1f} s of CPU time"


def measure(checkout: Path, job: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, command = Path(name), [str(checkout / "run"), *JOBS[job]]
        timed([command[0], "--help"], folder)  # installs
        shutil.copytree(checkout / "figures", folder / "figures")
        print(checkout, job, timed(command, folder), sep="\t", flush=True)
        if job == "demo":
            print(checkout, "nothing to do", timed(command, folder), sep="\t", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+", type=Path)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=["demo", "redraw"])
    asked = parser.parse_args()
    for job in asked.jobs:
        for checkout in asked.checkouts:
            measure(checkout.resolve(), job)
