"""Which of our source files a piece of code depends on.

Neither Numba's cache nor Snakemake notices an edit to an imported module. Both are keyed on this.
"""

import ast
import functools
import hashlib
from pathlib import Path

PACKAGE = Path(__file__).parent


def source_digest(*files: Path) -> str:
    """A hash of these files and of all our files that they import, directly or not."""
    found: set[Path] = set()
    pending = set(files)
    while pending:
        found |= pending
        pending = {module for file in pending for module in _imports(file)} - found
    hashes = sorted(hashlib.sha256(file.read_bytes()).digest() for file in found)
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:16]


@functools.cache
def _imports(file: Path) -> set[Path]:
    names = []
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    ours = [name.split(".")[1:] for name in names if name.startswith("repass.")]
    paths = {PACKAGE.joinpath(*parts).with_suffix(".py") for parts in ours}
    paths |= {file.with_name(f"{name}.py") for name in names}  # a script imports its neighbours
    return {path for path in paths if path.is_file()}
