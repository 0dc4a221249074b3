"""Core-seconds for a repeat of wang2016's sweep through Snakemake, against the first release.

Each side runs one block of repeats, of the size in its own config.yaml, for all four solvers. It
goes from the prepared data to the stored errors, with its kernels compiled. A run with nothing to
do is subtracted, since the full run starts Snakemake only once. The last column is the largest
difference in a cell's mean error, over the repeats that both sides ran.
"""

import io
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from benchmarks.measuring import judged, print_table
from benchmarks.protocol import SWEEP
from repass.sources import ROOT

TARGET = 2
RELEASE = "8bc303b"
HOME = ROOT / "results/benchmark"  # keeps the release's kernels, and both sides' downloads
BLOCKS = {RELEASE: 25, "now": SWEEP.block}
SIDES = {
    RELEASE: (HOME / "release/src", "repass.cli"),
    "now": (ROOT / "src", "repass.pipeline.cli"),
}


def core_seconds(side: str, out: str, targets: list[str], sweep: str) -> float:
    source, module = SIDES[side]
    command = [sys.executable, "-c", f"from {module} import main; main()", "run"]
    command += [f"results/{out}/{target}" for target in targets]
    command += ["--config", f"out={out}", "lei2018={datasets: []}", f"wang2016={{{sweep}}}"]
    environment, before = os.environ | {"PYTHONPATH": str(source)}, os.times()
    run = subprocess.run(command, cwd=HOME / side, env=environment, capture_output=True, text=True)
    if run.returncode:
        sys.exit(run.stderr)
    return sum(os.times()[2:4]) - sum(before[2:4])


def measure(side: str, dataset: str, repeats: int) -> tuple[float, list[NDArray]]:
    """The time of a repeat, and each solver's errors."""
    sweep = f"datasets: [{dataset}], repeats: {repeats}, block: {repeats}"
    blocks = [f"sweep/{dataset}/{solver}/0.npz" for solver in SWEEP.solvers]
    out = HOME / side / "results/timed"
    shutil.rmtree(out, ignore_errors=True)
    core_seconds(side, out.name, ["prepared/ready"], sweep)
    busy, idle = (core_seconds(side, out.name, blocks, sweep) for _ in range(2))
    shared = min(BLOCKS.values())
    return (busy - idle) / repeats, [np.load(out / block)["error"][:shared] for block in blocks]


def _rows() -> Iterator[tuple]:
    for dataset in SWEEP.datasets:
        (old, before), (new, after) = (measure(side, dataset, BLOCKS[side]) for side in SIDES)
        changes = [np.nan_to_num(a - b).mean(axis=0) for a, b in zip(after, before, strict=True)]
        yield (
            dataset,
            old,
            new,
            judged(old / new, TARGET),
            float(max(abs(c).max() for c in changes)),
        )


def unpack_release() -> None:
    if not (HOME / "release").exists():
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(HOME / "release", filter="data")


def main() -> None:
    unpack_release()
    for side in SIDES:
        (HOME / side).mkdir(exist_ok=True)
        for dataset in ("svmguide1", "a9a"):  # to compile the kernels, for dense and binary rows
            measure(side, dataset, 1)
    print_table(["dataset", *SIDES, "ratio", "errors differ by"], _rows())
