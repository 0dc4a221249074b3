"""The cache of compiled kernels, on a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import repass

ONE_STEP = """
import numpy as np
from repass.solvers.losses import SmoothedHinge
from repass.solvers.pegasos import Pegasos
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order

rows = Rows.from_arrays(np.array([0, 1]), np.array([0]), np.array([1.0]), [1.0], 1)
solver = Pegasos(rows, SmoothedHinge(), Order(1, "cyclic", 0), 1.0)
solver.run(1)
print(solver.weights().item())
"""


def test_a_kernel_is_compiled_again_only_after_an_edit_to_what_it_imports(tmp_path):
    package = tmp_path / "repass"
    shutil.copytree(Path(repass.__file__).parent, package, ignore=lambda *_: ["__pycache__"])
    environment = os.environ | {"NUMBA_DEBUG_CACHE": "1", "NUMBA_CACHE_DIR": str(tmp_path / "kept")}

    def weight_and_whether_compiled():
        command = [sys.executable, "-c", ONE_STEP]
        log = subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)
        return float(log.splitlines()[-1]), "data saved" in log

    assert weight_and_whether_compiled() == (1, True)

    with (package / "solvers/sag.py").open("a") as unrelated:
        unrelated.write("# Pegasos does not import this file.\n")
    assert weight_and_whether_compiled() == (1, False)

    with (package / "solvers/losses.py").open("a") as imported:
        imported.write("SmoothedHinge.slope = lambda self, a, y: a - 3.0 * y\n")
    assert weight_and_whether_compiled() == (3, True)
