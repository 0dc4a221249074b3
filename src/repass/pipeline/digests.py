"""What a job depends on besides its input files, as the plain values of its params."""

import functools
import hashlib
import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from repass.plans.kinds import Repeated
from repass.sources import ROOT, dates_as_read, syntax_digest, with_imports

COMPUTING = ("numpy", "scipy", "numba", "llvmlite", "scikit-learn")
PRESENTING = (*COMPUTING, "pandas", "matplotlib", "jinja2", "pillow")

_version = functools.cache(version)


@functools.cache
def code(script: str, *loaded: Path, libraries: tuple[str, ...] = COMPUTING) -> dict[str, Any]:
    """Of a script, all that it imports, the other files that it loads, and its libraries."""
    path = ROOT / f"workflow/scripts/{script}.py"
    files = with_imports(path, path.with_name("job.py"), *loaded)
    digest = " ".join([syntax_digest(files), *(f"{name}={_version(name)}" for name in libraries)])
    return {"script": str(path), "digest": digest, "dates": dates_as_read(files)}


def plain(value: Any) -> Any:
    """As lists and dicts, which a job can unpickle before it has found repass."""
    return json.loads(json.dumps(value, default=_fields))


def fingerprint(*values: Any) -> str:
    """A name that only equal values share."""
    text = json.dumps(values, sort_keys=True, default=_fields)
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _fields(section: BaseModel) -> dict:
    """Without the keys that only say which jobs there are."""
    jobs = {"datasets", *Repeated.model_fields} if isinstance(section, Repeated) else None
    return section.model_dump(exclude=jobs)
