"""A run's folder of summary CSVs, which is all that a figure or table knows."""

import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from repass.errors import InputError
from repass.report.upgrade import upgrade
from repass.solvers.facts import Facts
from repass.summaries import read_summary

PROVENANCE, DATASETS, ADVICE = "provenance.csv", "datasets.csv", "advice.csv"
CURVES, OPTIMA, TARGETS = "wang2016/curves.csv", "wang2016/optima.csv", "wang2016/targets.csv"
CLAIMS, PASSES = "claims.csv", "lei2018/figure1.csv"
STRATEGIES, AVERAGING = "beyond/strategies.csv", "beyond/averaging.csv"
VARIANTS, CONTROLS = "beyond/variants.csv", "beyond/controls.csv"
ROBUSTNESS, COMPARISONS = "beyond/robustness.csv", "beyond/comparisons.csv"
REUSE, LEARNERS = "beyond/reuse.csv", "beyond/reuse_learners.csv"
LADDER_DATASETS, LADDER_LEARNERS = "beyond/ladder_datasets.csv", "beyond/ladder_learners.csv"
PREDICTION_SCORES, SINGLE_PASS = "beyond/prediction_scores.csv", "beyond/reuse_single_pass.csv"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._frames: dict[str, pd.DataFrame] = {}
        formats = self._as_written(PROVENANCE).query("section == 'format'")["value"]
        self.version = int(next(iter(formats), 1))
        self.metric = self.recorded("metric").get("label", "misclassification rate")
        self.solvers = self.recorded("solvers")

    @cached_property
    def is_study(self) -> bool:
        """A study is of the user's data alone, so its claims name none of the papers' datasets."""
        settings = self.recorded("settings")
        own, named = settings["wang2016"]["datasets"], settings["claims"]["L2"]["datasets"]
        return bool(own) and set(named) <= set(own) and not settings["synthetic"]

    def read(self, source: str) -> pd.DataFrame:
        if source not in self._frames:
            self._frames[source] = upgrade(source, self._as_written(source), self.version)
        return self._frames[source].copy()

    def _as_written(self, source: str) -> pd.DataFrame:
        if not (file := self.path / source).is_file():
            raise InputError(f"{file} is missing. Run the pipeline to make it.")
        return read_summary(file)

    def section(self, name: str) -> dict[str, str]:
        """A section of provenance.csv, as it is written."""
        rows = self.read(PROVENANCE)[["section", "key", "value"]].to_numpy()
        return {key: value for section, key, value in rows if section == name}

    def recorded(self, name: str) -> dict[str, Any]:
        """A section whose values are JSON, nested as in config.yaml."""
        nested: dict[str, Any] = {}
        for key, value in self.section(name).items():
            *parents, last = key.split(".")
            level = nested
            for parent in parents:
                level = level.setdefault(parent, {})
            level[last] = json.loads(value)
        return nested

    def datasets(self, paper: str) -> pd.DataFrame:
        return self.read(DATASETS).query("paper == @paper")

    def titles(self, paper: str) -> dict[str, str]:
        """The title of each of a paper's datasets, in the order of the settings."""
        return self.datasets(paper).set_index("dataset")["title"].to_dict()

    def facts(self, solver: str) -> Facts:
        facts = Facts(**self.solvers.get(solver, {}))
        return facts._replace(label=facts.label or solver)

    def labels(self, solvers: Iterable[str]) -> dict[str, str]:
        return {solver: self.facts(solver).label for solver in solvers}

    def facts_with_options(self, solver: str) -> Facts:
        """What a solver says of its curves holds only for its default options."""
        options = self.recorded("settings")["wang2016"].get("options", {}).get(solver, {})
        if any(getattr(_built_in(solver), key, None) != options[key] for key in options):
            return self.facts(solver)._replace(note="", plain_sgd_from=None)
        return self.facts(solver)

    def shown_budget(self, dataset: str) -> int:
        """The budget of Figure 2, or 0 if no sample fits."""
        shown = self.read(OPTIMA).query("dataset == @dataset")
        return max(shown["budget"][shown["in_figure2"].astype(bool)], default=0)


def _built_in(solver: str) -> type | None:
    from repass.solvers.finding import built_in, load_solver  # slow, and seldom needed

    return load_solver(built_in()[solver]) if solver in built_in() else None
