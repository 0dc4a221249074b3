"""What a job depends on besides its settings and input files, as text for Snakemake to compare."""

import functools
import hashlib
import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from repass.data.text import require_file
from repass.plans.kinds import Repeated
from repass.sources import ROOT, syntax_digest, with_imports

COMPUTING = ("numpy", "scipy", "numba", "llvmlite", "scikit-learn")
PRESENTING = (*COMPUTING, "pandas", "matplotlib", "jinja2")

_version = functools.cache(version)


@functools.cache
def code(script: str, *loaded: Path, libraries: tuple[str, ...] = COMPUTING) -> str:
    """A script's source with all that it imports or loads by name, and its libraries' versions."""
    files = with_imports(ROOT / f"workflow/scripts/{script}.py", *loaded)
    return " ".join([syntax_digest(files), *(f"{name}={_version(name)}" for name in libraries)])


@functools.cache
def content(path: Path) -> str:
    """A user's file is tracked by this, since its replacement may have an older date."""
    require_file(path)
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def plain(value: Any) -> Any:
    """As lists and dicts, since Snakemake compares no other objects."""
    return json.loads(json.dumps(value, default=_fields))


def fingerprint(*values: Any) -> str:
    """A name that only equal values share."""
    text = json.dumps(values, sort_keys=True, default=_fields)
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _fields(section: BaseModel) -> dict:
    """Without the keys that only say which jobs there are."""
    jobs = {"datasets", *Repeated.model_fields} if isinstance(section, Repeated) else None
    return section.model_dump(exclude=jobs)
