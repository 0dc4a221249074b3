import os
from pathlib import Path

import pytest
from hypothesis import settings

# No deadline: a kernel's first call compiles it.
settings.register_profile("repass", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("repass")


@pytest.fixture(scope="session")
def mirror():
    """The folder of real LIBSVM files."""
    folder = os.environ.get("LIBSVM_MIRROR")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs LIBSVM_MIRROR set to a folder")
    return Path(folder).resolve()
