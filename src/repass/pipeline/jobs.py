"""What a rule tells its job, which is also what decides whether the job runs again."""

import functools
import hashlib
import json
import re
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from repass.data.location import location
from repass.plans.datasets import Source
from repass.plans.kinds import Repeated, Section
from repass.sources import ROOT, digest, with_imports

COMPUTING = ("numpy", "scipy", "numba", "llvmlite", "scikit-learn")
PRESENTING = (*COMPUTING, "pandas", "matplotlib", "jinja2")


def job(
    script: str, loads: Iterable[Path] = (), packages: tuple[str, ...] = COMPUTING, **settings: Any
) -> str:
    """All that a job depends on besides its input files, as the one text that Snakemake compares.

    That is its settings, the source of its script and of all that it imports (with any files that
    it `loads` by name), and the versions of `packages`.
    """
    code = _code(script, tuple(loads), packages)
    told = {"script": script, "code": code, "settings": settings}
    text = json.dumps(told, sort_keys=True, default=_plain)
    # Snakemake would take a name's {a} for a wildcard. JSON's own braces never look like one.
    return re.sub(r'\{(?!["}])', r"\\u007b", text)


def fingerprint(*settings: Any) -> str:
    """A name that only equal settings share."""
    text = json.dumps(settings, sort_keys=True, default=_plain)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def preparing(name: str, source: Source) -> str:
    contents = [content(location(file)) for file in source.files if not file.is_url]
    plain = source.model_dump(exclude={"title", "advice"})
    return job("prepare", name=name, source=plain, contents=contents)


@functools.cache
def _code(script: str, loads: tuple[Path, ...], packages: tuple[str, ...]) -> tuple[str, dict]:
    files = with_imports(ROOT / f"workflow/scripts/{script}.py", *loads)
    return digest(files), {package: version(package) for package in packages}


def _plain(section: Section) -> dict:
    """Without the keys that only say which jobs there are."""
    jobs = {"datasets", *Repeated.model_fields} if isinstance(section, Repeated) else None
    return section.model_dump(exclude=jobs)


def named(wildcards: Any, input: Any, output: Any) -> str:
    """The job's files that have names. Snakemake does not compare a param that is made of these."""
    return json.dumps({**input, **output})


@functools.cache
def content(path: Path) -> str:
    """A user's file is tracked by this, since its replacement may have an older date."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def blocks(section: Repeated) -> range:
    """Only whole blocks are computed, so that more repeats never redo the earlier ones."""
    return range(-(-section.repeats // section.block))


def repeats_in(section: Repeated, block: str) -> list[int]:
    return list(range(int(block) * section.block, (int(block) + 1) * section.block))
