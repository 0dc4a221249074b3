"""wang2016's tables: the rows of a summary that each one shows, and how it shows them."""

from functools import partial
from math import isnan
from typing import Any

import pandas as pd

from repass.report.folder import DATASETS, OPTIMA, Folder
from repass.report.item import TABLE, Item, Table, swept
from repass.wording import number, percent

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
    header = ["Optimal c", "Range", "Error (%)", "At c = 1 (%)"]
    if not sampling:
        columns = ["Optimal c, {}", "Range", "Error", "Fresh"]
        header = [column.format(each) for each in samplings for column in columns]
    rows = []
    for dataset, title in folder.titles("wang2016").items():
        by_budget = optima[optima["dataset"] == dataset].groupby("budget")
        for index, (budget, group) in enumerate(by_budget):
            mark = "" if group["complete"].all() else INCOMPLETE
            cells = ["" if index else title, f"{mark}{budget:,}"]
            for best in group.set_index("sampling").reindex(samplings).to_dict("records"):
                cells += _cells(best, bool(sampling))
            rows.append(cells)
    return optima, Table(["Dataset", "T", *header], rows, "l" + "r" * (len(header) + 1))


def _cells(best: dict[str, Any], with_stderr: bool) -> list[str]:
    span = "–".join(dict.fromkeys(number(best[end], "g") for end in ("c_low", "c_high")))
    errors = [
        number(100 * best[error], ".2f")
        + (f" ± {100 * best[stderr]:.2f}" if with_stderr and not isnan(best[stderr]) else "")
        for error, stderr in (("error", "stderr"), ("fresh_error", "fresh_stderr"))
    ]
    return [number(best["c"], "g"), span, *errors]


def _table(key: str, solver: str, label: str, sampling: str = "") -> Item:
    lead = f"Wang et al.'s Table {key}: " * key.isdigit()
    title = f"{lead}{label}'s optimal c" + (f", {sampling}" if sampling else "")
    values = {"solver": solver, "sampling": sampling, "rows": partial(_optima, solver, sampling)}
    when, make = swept(solver, sampling), partial(_optimal_c, solver, sampling)
    name, place = f"wang2016/table{key}", 223 if key == "1" else 280
    return Item(name, title, place, (OPTIMA, DATASETS), when, make, TABLE, caption_values=values)


TITLE2 = "Wang et al.'s Table 2: The datasets"
ITEMS = [
    _table("1", "sdca", "SDCA"),
    Item("wang2016/table2", TITLE2, 226, (DATASETS,), swept(), _datasets, TABLE),
    _table("3", "sag", "SAG", "iid"),
    _table("4", "svrg", "SVRG", "iid"),
    _table("5", "svrg", "SVRG", "permutation"),
    _table("_sgd", "pegasos", "SGD"),
    _table("_sag_permutation", "sag", "SAG", "permutation"),
]
