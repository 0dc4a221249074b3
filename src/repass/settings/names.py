"""The names and the paths in settings."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


def composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def is_word(name: str, also: str = "-") -> bool:
    """In any script, and short enough to name a file. To `re`, a combining mark is no letter."""
    rest = "".join(c for c in name[1:] if unicodedata.category(c)[0] != "M" and c not in JOINERS)
    return bool(re.fullmatch(rf"\w[\w{also}]*", name[:1] + rest)) and len(name.encode()) <= 255


def rewritten(
    value: Any, path: Callable = str, solver: Callable = str, keys: tuple = ("", "")
) -> Any:
    """Settings with their names composed, and each path and solver put through its function."""
    if isinstance(value, dict):
        inner = {key: rewritten(each, path, solver, (keys[1], key)) for key, each in value.items()}
        return {composed(str(key)): each for key, each in inner.items()}
    if isinstance(value, list):
        return [rewritten(each, path, solver, keys) for each in value]
    if (keys[0] == "extra_solvers" or keys[1] == "estimator") and isinstance(value, str):
        return solver(value)
    if keys[1] in ("files", "source") and type(value) in (str, int, float):
        return path(str(value))
    in_the_data = keys[1] in ("target", "positive")  # these must match what is on disk
    return composed(value) if isinstance(value, str) and not in_the_data else value
