import fcntl
import os
import shutil

import pytest
from tiny_workflow import Project, copy_tree


@pytest.fixture(scope="session")
def base(tmp_path_factory):
    """A finished run on one core, made once for all of xdist's workers. Only read it."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    with (shared / "base.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (shared / "base.done").exists():
            shutil.rmtree(shared / "base", ignore_errors=True)
            project = Project(shared / "base")
            (project.folder / "output.txt").write_text(project.call(*project.command()), "utf-8")
            (shared / "base.done").touch()
    return Project(shared / "base")


@pytest.fixture
def fresh(tmp_path):
    return Project(tmp_path / "a project")


@pytest.fixture
def finished(base, tmp_path):
    return base.copy(tmp_path / "finished")


@pytest.fixture
def source(finished, tmp_path):
    """The package that `finished` now runs on: a copy, free to edit."""
    finished.tree = copy_tree(tmp_path / "tree")
    return finished.tree / "src" / "repass"
