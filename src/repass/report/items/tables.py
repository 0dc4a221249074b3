"""wang2016's tables: the rows of a summary that each one shows, and how it shows them."""

from functools import partial
from math import isnan
from typing import Any

import pandas as pd

from repass.report.folder import DATASETS, OPTIMA, Folder
from repass.report.item import TABLE, Item, Table, swept
from repass.solvers.pegasos import Pegasos
from repass.solvers.sag import SAG
from repass.solvers.sdca import SDCA
from repass.solvers.solver import Solver
from repass.solvers.svrg import SVRG
from repass.wording import MISSING, number, percent

INCOMPLETE = "†"


def _datasets(folder: Folder) -> tuple[pd.DataFrame, Table]:
    datasets = folder.datasets("wang2016")
    shares = ["density", "positive_share", "twin_share"]
    rows = [
        [row["title"], f"{row['rows']:,}", f"{row['features']:,}"]
        + [percent(row[share], 1) for share in shares]
        for row in datasets.to_dict("records")
    ]
    header = ["Dataset", "Rows", "Features", "Density", "Positive", "Twins"]
    return datasets[["dataset", "rows", "features", *shares]], Table(header, rows, "lrrrrr")


def _optima(solver: str, sampling: str, folder: Folder) -> pd.DataFrame:
    optima = folder.read(OPTIMA).query("solver == @solver").drop(columns="in_figure2")
    return optima[optima["sampling"] == sampling] if sampling else optima


def _optimal_c(solver: str, sampling: str, folder: Folder) -> tuple[pd.DataFrame, Table]:
    """With no sampling named, all are side by side, which leaves no room for standard errors."""
    optima = _optima(solver, sampling, folder)
    samplings = list(optima["sampling"].unique())
    if sampling:
        header = ["Optimal c", "Range", "Error (%)", "At c = 1 (%)"]
    else:
        header = [
            name for each in samplings for name in (f"Optimal c, {each}", "Range", "Error", "Fresh")
        ]

    rows = []
    for dataset, title in folder.titles("wang2016").items():
        by_budget = optima[optima["dataset"] == dataset].groupby("budget")
        for index, (budget, group) in enumerate(by_budget):
            mark = "" if group["complete"].all() else INCOMPLETE
            cells = ["" if index else title, f"{mark}{budget:,}"]
            for best in group.set_index("sampling").reindex(samplings).to_dict("records"):
                cells += _where_best(best) + _errors(best, bool(sampling))
            rows.append(cells)
    return optima, Table(["Dataset", "T", *header], rows, "l" + "r" * (len(header) + 1))


def _where_best(best: dict[str, Any]) -> list[str]:
    low, high = best["c_low"], best["c_high"]
    span = MISSING if isnan(low) else f"{low:g}" if low == high else f"{low:g}–{high:g}"
    return [MISSING if isnan(best["c"]) else f"{best['c']:g}", span]


def _errors(best: dict[str, Any], with_stderr: bool) -> list[str]:
    return [
        number(100 * best[error], ".2f")
        + (f" ± {100 * best[stderr]:.2f}" if with_stderr and not isnan(best[stderr]) else "")
        for error, stderr in (("error", "stderr"), ("fresh_error", "fresh_stderr"))
    ]


def _table(key: str, place: int, solver: type[Solver], sampling: str = "") -> Item:
    lead = f"Wang et al.'s Table {key}: " * key.isdigit()
    title = f"{lead}{solver.facts.label}'s optimal c" + (f", {sampling}" if sampling else "")
    case, sources = (solver.name, sampling), (OPTIMA, DATASETS)
    values = {"solver": solver.name, "sampling": sampling, "rows": partial(_optima, *case)}
    make = partial(_optimal_c, *case)
    return Item(
        f"wang2016/table{key}",
        title,
        place,
        sources,
        swept(*case),
        make,
        TABLE,
        caption_values=values,
    )


TITLE2 = "Wang et al.'s Table 2: the datasets"
ITEMS = [
    _table("1", 223, SDCA),
    Item("wang2016/table2", TITLE2, 226, (DATASETS,), swept(), _datasets, TABLE),
    _table("3", 280, SAG, "iid"),
    _table("4", 282, SVRG, "iid"),
    _table("5", 284, SVRG, "permutation"),
    _table("_sgd", 290, Pegasos),
    _table("_sag_permutation", 292, SAG, "permutation"),
]
