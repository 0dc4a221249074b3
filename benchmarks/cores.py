"""Seconds for the pipeline to go from the files to curves.csv, on one core and on two.

This is the whole sweep with 8 repeats, with the kernels compiled. Two copies of a bare kernel
loop, in turn and then at once, show what the hardware allows.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import yaml

from benchmarks.measuring import best_seconds, judged, print_table
from benchmarks.protocol import SWEEP, downloaded, load
from benchmarks.training import SAMPLE, train

TARGET = 1.8
REPEATS = 8


def pipeline(repeats: int, cores: int, files: list[Path]) -> None:
    command = [str(Path(sys.executable).with_name("repass")), "run", "--cores", str(cores)]
    command += ["results/full/figures/wang2016/curves.csv", "--configfile", "sweep.yaml"]
    settings = {"lei2018": {"datasets": []}, "wang2016": {"repeats": repeats, "block": repeats}}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sweep.yaml").write_text(yaml.safe_dump(settings))
        Path(folder, "results/downloads").mkdir(parents=True)
        for file in files:
            shutil.copy(file, folder / file)
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if run.returncode:
        sys.exit(run.stderr)


def _loop(_: int) -> None:
    data = load("a9a")
    train(data, "sdca", data.rows.head(SAMPLE), 3000 * SAMPLE)


def two_loops(cores: int) -> None:
    with ProcessPoolExecutor(cores, get_context("fork")) as workers:
        list(workers.map(_loop, range(2)))


def main() -> None:
    if len(os.sched_getaffinity(0)) < 2:
        sys.exit("This part needs two cores.")
    files = [file for name in SWEEP.datasets for file in downloaded(name)]
    pipeline(1, 2, files)  # compiles the kernels
    _loop(0)  # so that the workers inherit the data and the kernel

    bare = best_seconds({cores: partial(two_loops, cores) for cores in (1, 2)}, rounds=3)
    whole = best_seconds({cores: partial(pipeline, REPEATS, cores, files) for cores in (1, 2)}, 2)
    rows = [
        ("pipeline", round(whole[1]), round(whole[2]), judged(whole[1] / whole[2], TARGET)),
        ("bare kernel", bare[1], bare[2], f"{bare[1] / bare[2]:.2f}×"),
    ]
    print_table(["work", "1 core", "2 cores", "ratio"], rows)
