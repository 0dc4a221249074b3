"""A pipeline's step, as code to print and as the object that the code makes."""

import importlib
from typing import Any, NamedTuple

HOMES = {  # the others are in `repass`
    "LogisticSAGA": "repass.advice.models",
    "RidgeSAGA": "repass.advice.models",
    "Normalizer": "sklearn.preprocessing",
    "StandardScaler": "sklearn.preprocessing",
    "SimpleImputer": "sklearn.impute",
    "TfidfVectorizer": "sklearn.feature_extraction.text",
}


class Call(NamedTuple):
    name: str
    arguments: dict[str, Any]

    def code(self) -> str:
        arguments = ", ".join(f"{key}={value!r}" for key, value in self.arguments.items())
        return f"{'' if self.name in HOMES else 'repass.'}{self.name}({arguments})"

    def make(self) -> Any:
        home = importlib.import_module(HOMES.get(self.name, "repass"))
        return getattr(home, self.name)(**self.arguments)


def imports_for(calls: list[Call]) -> str:
    lines = [f"from {HOMES[name]} import {name}" for name, _ in calls if name in HOMES]
    return "\n".join(["import repass", *lines, "from sklearn.pipeline import make_pipeline"])
