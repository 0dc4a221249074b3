import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

# No deadline: a kernel's first call compiles it.
settings.register_profile("repass", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("repass")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        slow = [t for t in items if t.get_closest_marker("slow") or "mirror" in t.fixturenames]
        config.hook.pytest_deselected(items=slow)
        items[:] = [test for test in items if test not in slow]


@pytest.fixture(scope="session")
def mirror():
    """The folder of real LIBSVM files."""
    folder = os.environ.get("LIBSVM_MIRROR")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs LIBSVM_MIRROR set to a folder")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def find_browser():
    def find(*names):
        if path := next(filter(None, map(shutil.which, names)), None):
            return path
        give_up = pytest.fail if os.environ.get("REPASS_NEEDS_BROWSER") else pytest.skip
        give_up(f"the report's browser tests need {' or '.join(names)} on PATH")

    return find
