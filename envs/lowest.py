"""Print the dependencies at the lower bounds that pyproject.toml gives them, for pip."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
for dependency in project["project"]["dependencies"]:
    print(dependency.replace(">=", "=="))
