"""The cache of compiled kernels never serves one that is out of date."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

import repass
from repass.solvers.rows import Rows
from repass.solvers.scoring import mean_loss

ONE_STEP = """
import numpy as np
from repass.solvers.losses import SmoothedHinge
from repass.solvers.pegasos import Pegasos
from repass.solvers.rows import Rows
from repass.solvers.sampling import Order

rows = Rows(np.uint64([0, 1]), np.uint32([0]), np.ones(1), np.ones(1), 1)
solver = Pegasos(rows, SmoothedHinge(), Order(1, "cyclic", 0), 1.0)
solver.run(1)
print(solver.weights().item())
"""


@pytest.mark.slow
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

    # This edit undoes itself once Python has loaded it, so its kernel must not be kept.
    source = (package / "solvers/losses.py").read_text("utf-8") + "EDITED = True\n"
    undo = f"import pathlib; pathlib.Path(__file__).write_text({source!r}, 'utf-8')"
    (package / "solvers/losses.py").write_text(
        source.replace("- 3.0 * y", "- 5.0 * y") + undo, "utf-8"
    )
    assert weight_and_whether_compiled() == (5, False)
    assert weight_and_whether_compiled() == (3, True)


@pytest.mark.slow
@pytest.mark.parametrize(("suffix", "kept"), [("nbi", 0), ("nbc", 0), ("nbc", 100)])
def test_a_cut_off_file_is_compiled_and_saved_again(tmp_path, suffix, kept):
    environment = os.environ | {"NUMBA_DEBUG_CACHE": "1", "NUMBA_CACHE_DIR": str(tmp_path)}

    def log():
        return subprocess.check_output([sys.executable, "-c", ONE_STEP], env=environment, text=True)

    log()
    (file,) = tmp_path.rglob(f"*.{suffix}")
    os.truncate(file, kept)
    mended, later = log(), log()
    assert "data saved" in mended and mended.endswith("\n1.0\n")
    assert "data saved" not in later and later.endswith("\n1.0\n")


@pytest.mark.slow
@pytest.mark.parametrize("disk", ["read-only", "full"])
def test_kernels_run_where_nothing_can_be_cached(tmp_path, disk):
    package = tmp_path / "repass"
    shutil.copytree(Path(repass.__file__).parent, package, ignore=lambda *_: ["__pycache__"])
    blocked, script = package / "solvers/__pycache__", ONE_STEP
    if disk == "read-only":
        blocked.touch()  # not even root can make a folder here
    else:
        script = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)){ONE_STEP}"
    folders = dict.fromkeys(["NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "HOME"], str(blocked))
    command = [sys.executable, "-B", "-c", script]
    assert float(subprocess.check_output(command, cwd=tmp_path, env=os.environ | folders)) == 1
    assert not list(tmp_path.rglob("*.nbc"))


OUTSIDE = {
    "helper.py": """
from repass.solvers.compiling import inlined

@inlined
def target(y):
    return 1.0 * y
""",
    "my_loss.py": """
from typing import NamedTuple
from helper import target

class Mine(NamedTuple):
    curvature: float = 1.0

    def slope(self, a, y):
        return a - 2.0 * target(y)
""",
}
OUTSIDE_KERNEL = """
from mine.deep.helper import target
from repass.solvers.compiling import kernel

@kernel
def doubled(y):
    return 2.0 * target(y)

print(doubled(1.0))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "edited", "old", "new"),
    [
        ("loss", "my_loss.py", "2.0 * target", "(5.0 + 1.0) * target"),
        ("loss", "helper.py", "1.0 * y", "(2.0 + 1.0) * y"),
        ("kernel", "mine/deep/helper.py", "1.0 * y", "(2.0 + 1.0) * y"),
    ],
)
def test_an_edit_outside_the_package_takes_effect(tmp_path, script, edited, old, new):
    with_mine = ONE_STEP.replace("SmoothedHinge()", "__import__('my_loss').Mine()")
    (tmp_path / "mine/deep").mkdir(parents=True)
    files = OUTSIDE | {"mine/deep/helper.py": OUTSIDE["helper.py"]}
    for name, text in (files | {"loss": with_mine, "kernel": OUTSIDE_KERNEL}).items():
        (tmp_path / name).write_text(text)

    def result():
        return float(subprocess.check_output([sys.executable, script], cwd=tmp_path))

    assert result() == 2
    (tmp_path / edited).write_text(files[edited].replace(old, new))
    assert result() == 6


def test_a_loss_redefined_in_one_process_takes_effect():
    rows = Rows(np.uint64([0, 1]), np.uint32([0]), np.ones(1), np.ones(1), 1)
    for height in (1.0, 2.0):  # as in a notebook, where a class has no file
        cell = {"NamedTuple": NamedTuple}
        exec(f"class Mine(NamedTuple):\n k: float\n def value(s, a, y): return a + {height}", cell)
        assert mean_loss(rows, cell["Mine"](1.0), np.zeros((1, 1))) == height


@pytest.mark.slow
def test_kernels_are_cached_after_pip_install_with_a_target(tmp_path):
    libs = tmp_path / "libs"
    libs.mkdir()
    entries = [*Path(np.__file__).parents[1].iterdir(), Path(repass.__file__).parent]
    for name, entry in {entry.name: entry for entry in entries}.items():
        (libs / name).symlink_to(entry)
    environment = os.environ | {"PYTHONPATH": str(libs), "NUMBA_CACHE_DIR": str(tmp_path / "kept")}
    assert float(subprocess.check_output([sys.executable, "-c", ONE_STEP], env=environment)) == 1
    assert list((tmp_path / "kept").rglob("*.nbc"))
