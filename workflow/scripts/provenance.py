from importlib.metadata import version
from pathlib import Path

import pandas as pd

from repass.summaries import write_summary


def main(provenance: Path, rows: list[tuple], drivers: dict, libraries: list[str]) -> None:
    """The libraries' versions are read here, since a job may have an environment of its own."""
    versions = drivers | {name: version(name) for name in libraries}
    rows += [("packages", *each) for each in versions.items()]
    write_summary(pd.DataFrame(rows, columns=["section", "key", "value"]), provenance)
