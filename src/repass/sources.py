"""Which source files a piece of code depends on.

Neither Numba's cache nor Snakemake notices an edit to an imported module. Both are keyed on this.
"""

import ast
import functools
import hashlib
import importlib.util
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

PACKAGE = Path(__file__).parent
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]


def with_imports(*files: Path) -> set[Path]:
    """These files and all that they import, directly or not, apart from other libraries."""
    found: set[Path] = set()
    pending = set(files)
    while pending:
        found |= pending
        pending = {module for file in pending for module in _read(file).imports} - found
    return found


def digest(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(sorted(_read(file).digest for file in files))).hexdigest()[:16]


def syntax_digest(files: Iterable[Path]) -> str:
    """As `digest`, but comments, docstrings and layout do not count."""
    return hashlib.sha256(b"".join(map(_syntax, sorted(files)))).hexdigest()[:16]


def dates_as_read(files: Iterable[Path]) -> dict[str, int]:
    """When each file had last been changed, as this process first read it."""
    return {str(file): _read(file).changed for file in files}


@functools.cache
def _syntax(file: Path) -> bytes:
    if file.suffix != ".py":
        return _read(file).digest
    return hashlib.sha256(repr(_outline(_read(file).tree)).encode()).digest()


def _outline(node: Any) -> Any:
    if isinstance(node, list):
        return [_outline(each) for each in node if not _does_nothing(each)]
    if isinstance(node, ast.AST):
        return type(node).__name__, *[_outline(getattr(node, field)) for field in node._fields]
    return node


def _does_nothing(node: Any) -> bool:
    """A docstring, or the `pass` or `...` that one may replace."""
    constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return constant or isinstance(node, ast.Pass)


class _Source(NamedTuple):
    digest: bytes
    imports: set[Path]
    tree: ast.AST
    changed: int  # its ctime


@functools.cache  # a later edit is not in the code that this process has loaded
def _read(file: Path) -> _Source:
    with file.open("rb") as stream:
        changed, content = file.stat().st_ctime_ns, hashlib.file_digest(stream, "sha256").digest()
    tree = ast.parse(file.read_bytes() if file.suffix == ".py" else "")
    stems = list(_imported(file, tree))
    paths = {path for stem in stems for path in (Path(f"{stem}.py"), stem / "__init__.py")}
    return _Source(content, set(filter(Path.is_file, paths)), tree, changed)


def _imported(file: Path, parent: ast.AST) -> Iterator[Path]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.Import):
            yield from (stem for alias in node.names for stem in _stems(file, alias.name))
        elif isinstance(node, ast.ImportFrom):
            for stem in _stems(file, node.module or "", node.level):
                yield from (stem, *(stem / alias.name for alias in node.names))
        elif isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test):
            continue
        elif not isinstance(node, ast.expr):
            yield from _imported(file, node)


def _stems(file: Path, module: str, level: int = 0) -> Iterator[Path]:
    """Where the module may be, without its suffix. Nothing is imported to find out."""
    top, *rest = module.split(".")
    if level:
        yield file.parents[level - 1].joinpath(top, *rest)
    elif top not in sys.stdlib_module_names and (spec := importlib.util.find_spec(top)):
        for home in map(Path, spec.submodule_search_locations or [str(spec.origin)]):
            in_site = {"site-packages", "dist-packages"} & set(home.parts)
            installed = in_site or (home.parent / "numba").is_dir()  # as by pip install --target
            if not installed or home == PACKAGE or file.is_relative_to(home):
                # A user's package may have code in each __init__.py on the way. Ours has none.
                depths = [len(rest)] if home == PACKAGE else range(len(rest) + 1)
                yield from (home.with_name(top).joinpath(*rest[:depth]) for depth in depths)
