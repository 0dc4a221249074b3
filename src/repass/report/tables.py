"""wang2016's tables: the rows of a summary that each one shows, and how it shows them."""

from math import isnan
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from repass.analysis.statements import SVRG_NOTE
from repass.report.catalogue import OPTIMA, Item
from repass.report.content import Table
from repass.report.results import datasets_of, read, titles_of
from repass.report.wording import MISSING, percent, repeats_of, solver_name

INCOMPLETE = "†"


class Tabulated(NamedTuple):
    numbers: pd.DataFrame  # unrounded, for the CSV
    table: Table
    caption: str


def tabulate(folder: Path, item: Item) -> Tabulated:
    if item.sources[0] == OPTIMA:
        return _optimal_c(read(folder, OPTIMA), titles_of(folder, item.paper), item)
    return _datasets(datasets_of(folder, item.paper))


def _datasets(datasets: pd.DataFrame) -> Tabulated:
    shares = ["density", "positive_share", "twin_share"]
    rows = [
        [row["title"], f"{row['rows']:,}", f"{row['features']:,}"]
        + [percent(row[share], 1) for share in shares]
        for row in datasets.to_dict("records")
    ]
    return Tabulated(
        datasets[["dataset", "rows", "features", *shares]],
        Table(["Dataset", "Rows", "Features", "Density", "Positive", "Twins"], rows, "lrrrrr"),
        "The datasets, measured after pooling their files. Density is the share of entries that "
        "are not zero. Positive is the share of rows in the positive class. Twins is the share of "
        "test rows that have an identical row in the training pool.",
    )


def _optimal_c(optima: pd.DataFrame, titles: dict[str, str], item: Item) -> Tabulated:
    """One sampling's optima with their errors, or the samplings' optima side by side."""
    optima = optima[optima["solver"] == item.solver].drop(columns="in_figure2")
    if item.sampling:
        optima = optima[optima["sampling"] == item.sampling]
    samplings = list(optima["sampling"].unique())
    if item.sampling:
        header = ["Optimal c", "Range", "Error (%)", "At c = 1 (%)"]
    else:
        header = [name for sampling in samplings for name in (f"c, {sampling}", "Range")]

    rows = []
    for dataset, title in titles.items():
        by_budget = optima[optima["dataset"] == dataset].groupby("budget")
        for index, (budget, group) in enumerate(by_budget):
            mark = "" if group["complete"].all() else INCOMPLETE
            cells = ["" if index else title, f"{mark}{budget:,}"]
            for best in group.set_index("sampling").reindex(samplings).to_dict("records"):
                cells += _where_best(best) + (_errors(best) if item.sampling else [])
            rows.append(cells)
    table = Table(["Dataset", "T", *header], rows, "l" + "r" * (len(header) + 1))
    return Tabulated(optima, table, _caption(optima, item))


def _where_best(best: dict[str, Any]) -> list[str]:
    low, high = best["c_low"], best["c_high"]
    span = MISSING if isnan(low) else f"{low:g}" if low == high else f"{low:g}–{high:g}"
    return [MISSING if isnan(best["c"]) else f"{best['c']:g}", span]


def _errors(best: dict[str, Any]) -> list[str]:
    def with_stderr(error: float, stderr: float) -> str:
        if isnan(error):
            return MISSING
        return f"{100 * error:.2f}" + ("" if isnan(stderr) else f" ± {100 * stderr:.2f}")

    return [
        with_stderr(best["error"], best["stderr"]),
        with_stderr(best["fresh_error"], best["fresh_stderr"]),
    ]


def _caption(optima: pd.DataFrame, item: Item) -> str:
    sampling = f" with {item.sampling} sampling" if item.sampling else ""
    sentences = [
        f"The c that gives {solver_name(str(item.solver))}{sampling} its lowest mean test error "
        f"at each budget T, over {repeats_of(optima)}.",
        "Range spans the values of c that the data cannot tell from it.",
    ]
    if item.sampling:
        sentences.append("Errors are misclassification rates ± one standard error.")
    if not optima["complete"].all():
        sentences.append(
            f"{INCOMPLETE} The training pool is too small for the larger values of c, so the "
            "optimum is among those that fit."
        )
    if item.solver == "svrg":
        sentences.append(SVRG_NOTE)
    return " ".join(sentences)
