import json
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from repass.summaries import write_summary


def main(
    inputs: list[Path], outputs: list[Path], settings: dict, driver: dict, libraries: list[str]
) -> None:
    """The libraries' versions are read here, since a job may have an environment of its own."""
    versions = driver | {name: version(name) for name in libraries}
    rows = [("settings", *pair) for pair in _dotted(settings)]
    rows += [("packages", *pair) for pair in versions.items()]
    write_summary(pd.DataFrame(rows, columns=["section", "key", "value"]), outputs[0])


def _dotted(settings: dict, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{key}.")
        elif key != "block":  # how the work was cut up changes no result
            yield f"{prefix}{key}", json.dumps(value, ensure_ascii=False)
