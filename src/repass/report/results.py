"""A run's folder together with its settings, which is all that the report knows."""

from pathlib import Path

import pandas as pd
from pydantic import ValidationError

from repass.errors import InputError
from repass.report.catalogue import items_for
from repass.report.folder import CURVES, OPTIMA, PROVENANCE, STRATEGIES, Folder
from repass.report.item import Item
from repass.settings.model import Settings
from repass.settings.overlays import DEFAULTS, layered


class Results(Folder):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.packages = self.section("packages")
        self.has_averaging = "beyond.repeats" in self.section("settings")
        try:  # the defaults supply the keys that change no result, which are not recorded
            self.settings = Settings.model_validate(layered(*DEFAULTS, self.recorded("settings")))
        except ValidationError as error:
            raise InputError(f"{path / PROVENANCE} has unusable settings: {error}") from None
        # A study is of the user's data alone, so its claims name none of the papers' datasets.
        own = set(self.settings.wang2016.datasets)
        named = set(self.settings.claims.L2.datasets)
        self.is_study = bool(own) and named <= own and not self.settings.synthetic

    def items(self) -> list[Item]:
        every = items_for(self.settings)
        return [item for item in every if self.has_averaging or item.folder != "beyond"]

    def against_fresh(self, strategy: str, equal: str = "evaluations") -> pd.DataFrame:
        """One way to spend a budget: a row for each dataset and budget, with its gain."""
        if not (self.has_averaging and self.settings.wang2016.datasets):
            return pd.DataFrame()
        return self.read(STRATEGIES).query("strategy == @strategy and equal == @equal")

    def cells(self) -> pd.DataFrame:
        """The sweep's cells, marked if their c is `optimal` and if they are tuned `on_edge`."""
        optimal = self.read(OPTIMA)[["dataset", "solver", "sampling", "budget", "c"]].dropna()
        cells = self.read(CURVES).merge(optimal, how="left", indicator=True)
        on_edge = (cells["lambda_edge"] != "") | (cells["step_edge"] != "")
        return cells.assign(optimal=cells["_merge"] == "both", on_edge=on_edge)
