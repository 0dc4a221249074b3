"""A run's folder together with its settings, which is all that the report knows."""

from pathlib import Path

import pandas as pd
from pydantic import ValidationError

from repass.errors import InputError
from repass.report.catalogue import files_for, items_for
from repass.report.folder import COMPARISONS, CURVES, OPTIMA, PROVENANCE, Folder
from repass.report.item import Item
from repass.report.layout import where
from repass.report.upgrade import files_of_format
from repass.settings.model import Settings
from repass.settings.overlays import DEFAULTS, layered


class Results(Folder):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.packages = self.section("packages")
        try:  # the defaults supply the keys that change no result, which are not recorded
            self.settings = Settings.model_validate(layered(*DEFAULTS, self.recorded("settings")))
        except ValidationError as error:
            raise InputError(f"{path / PROVENANCE} has unusable settings: {error}") from None

    def files(self) -> list[str]:
        """Those of the whole run. Any other file in the folder is its user's."""
        return files_of_format(files_for(self.settings), self.version)

    def items(self) -> list[Item]:
        """Those that the pages show. A table needs no file of its own for that."""
        ours = set(self.files())
        return [
            item
            for item in items_for(self.settings)
            if ours >= set(item.sources) and (ours >= set(item.files) or not item.is_figure)
        ]

    def has(self, name: str) -> bool:
        return any(item.name == name for item in self.items())

    def compared(self, recycled: str, single: str, equal: str = "evaluations") -> pd.DataFrame:
        """Recycling against a single pass, with these outputs and every solver on both sides."""
        if not self.has("beyond/table_comparisons"):
            return pd.DataFrame()
        solvers = " ".join(self.settings.averaged_solvers)
        asked = self.read(COMPARISONS).dropna(subset="gain_low")
        return where(asked, solvers=solvers, recycled=recycled, single=single, equal=equal)

    def cells(self) -> pd.DataFrame:
        """The sweep's cells, marked if their c is `optimal` and if they are tuned `on_edge`."""
        optimal = self.read(OPTIMA)[["dataset", "solver", "sampling", "budget", "c"]].dropna()
        cells = self.read(CURVES).merge(optimal, how="left", indicator=True)
        on_edge = (cells["lambda_edge"] != "") | (cells["step_edge"] != "")
        return cells.assign(optimal=cells["_merge"] == "both", on_edge=on_edge)
