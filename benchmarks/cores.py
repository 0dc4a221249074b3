"""Seconds for the demo on one core and on two, with the kernels compiled.

Two copies of a bare kernel loop, in turn and then at once, show what the hardware allows the sweep.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from benchmarks.measuring import best_seconds, judged, print_table
from benchmarks.protocol import load
from benchmarks.training import SAMPLE, train

TARGET = 1.8


def demo(cores: int) -> None:
    command = [str(Path(sys.executable).with_name("repass")), "run", "demo", "--cores", str(cores)]
    with tempfile.TemporaryDirectory() as folder:
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if run.returncode:
        sys.exit(run.stderr)


def _loop(_: int) -> None:
    data = load("a9a")
    train(data, "sdca", data.rows.head(SAMPLE), 1500 * SAMPLE)


def two_loops(cores: int) -> None:
    with ProcessPoolExecutor(cores, get_context("fork")) as workers:
        list(workers.map(_loop, range(2)))


def main() -> None:
    if len(os.sched_getaffinity(0)) < 2:
        sys.exit("This part needs two cores.")
    _loop(0)  # so that the workers inherit the data and the kernel

    bare = best_seconds({cores: partial(two_loops, cores) for cores in (1, 2)}, rounds=3)
    demo(2)  # compiles the kernels
    whole = best_seconds({cores: partial(demo, cores) for cores in (1, 2)}, rounds=1)
    rows = [
        ("demo", round(whole[1]), round(whole[2]), judged(whole[1] / whole[2], TARGET)),
        ("bare kernel", bare[1], bare[2], f"{bare[1] / bare[2]:.2f}×"),
    ]
    print_table(["work", "1 core", "2 cores", "ratio"], rows)
