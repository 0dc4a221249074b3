"""The report's closing sections: our choices, the limits of the tuning, and provenance."""

from pathlib import Path

import pandas as pd

from repass.report.catalogue import CURVES, DATASETS, OPTIMA
from repass.report.choices import CHOICES, choices_table
from repass.report.content import Block, Code, Folded, Heading, Link, Table, links, text
from repass.report.results import PROVENANCE, provenance_of, read, titles_of
from repass.report.wording import MISSING, percent, solver_name

CELL = ["dataset", "solver", "sampling", "budget", "c"]


def choices() -> list[Block]:
    blocks: list[Block] = [
        Heading(2, "Our protocol choices", "choices"),
        text(
            "We lack lei2018's supplement, and wang2016's tables, figures and displayed equations. "
            "These choices fill the gaps. This run's value of each setting is under Provenance."
        ),
    ]
    for scope, listed in CHOICES.items():
        blocks += [Heading(3, scope), choices_table(listed)]
    return blocks


def tuning(folder: Path) -> list[Block]:
    titles = titles_of(folder, "wang2016")
    curves = read(folder, CURVES)
    optimal = read(folder, OPTIMA)[CELL].dropna().assign(optimal=1)
    cells = curves.merge(optimal, how="left", on=CELL).fillna({"optimal": 0})
    return [
        Heading(2, "Limits of the tuning", "tuning"),
        text(
            f"The sweep has {len(cells):,} cells: one for each dataset, solver, sampling, budget "
            "and c that fits. Each takes the best configuration on its solver's grid."
        ),
        links(Link(CURVES, CURVES), lead="Every cell's choice is in "),
        Heading(3, "Hyperparameters on a grid's edge"),
        *_edges(cells, titles),
        Heading(3, "Diverged configurations"),
        *_divergence(cells, titles),
    ]


def _edges(cells: pd.DataFrame, titles: dict[str, str]) -> list[Block]:
    cells = cells.assign(on_edge=(cells["lambda_edge"] != "") | (cells["step_edge"] != ""))
    if not cells["on_edge"].any():
        return [text("No cell chose a value on the edge of its grid.")]
    rows = []
    for dataset, title in titles.items():
        by_solver = cells[cells["dataset"] == dataset].groupby("solver", sort=False)
        for index, (solver, own) in enumerate(by_solver):
            shares = [
                percent((own[f"{name}_edge"] == edge).mean(), 1) if own[name].any() else MISSING
                for name in ("lambda", "step")
                for edge in ("low", "high")
            ]
            optima = own.loc[own["optimal"] == 1, "on_edge"]
            tally = f"{optima.sum()} of {len(optima)}"
            rows.append(["" if index else title, solver_name(solver), *shares, tally])
    header = ["Dataset", "Solver", "Least λ", "Greatest λ", "Least step", "Greatest step", "Optima"]
    return [
        text(
            f"{percent(cells['on_edge'].mean(), 1)} of the cells chose a value on an edge, where a "
            "wider grid might do better. The table gives the share of cells at each edge, and how "
            "many of the cells with an optimal c are on one."
        ),
        Table(header, rows, "llrrrrr"),
    ]


def _divergence(cells: pd.DataFrame, titles: dict[str, str]) -> list[Block]:
    rows = [
        [
            titles[dataset],
            solver_name(solver),
            f"{own['diverged'].sum():,}",
            f"{(own['diverged'] > 0).sum():,} of {len(own):,}",
            f"{own['error'].isna().sum():,}",
        ]
        for (dataset, solver), own in cells.groupby(["dataset", "solver"], sort=False)
        if own["diverged"].any()
    ]
    if not rows:
        return [text("No configuration's weights overflowed in any repeat.")]
    header = ["Dataset", "Solver", "Configurations", "Cells with any", "Cells with no other"]
    return [
        text(
            "A configuration diverged if its weights overflowed in any repeat. It is never chosen."
        ),
        Table(header, rows, "llrrr"),
    ]


def provenance(folder: Path) -> list[Block]:
    datasets = read(folder, DATASETS).drop_duplicates("dataset").to_dict("records")
    data = [
        [row["dataset"], row["files"], f"{row['rows']:,}", Code(row["sha256"])] for row in datasets
    ]
    settings = [
        [Code(key), Code(value)] for key, value in provenance_of(folder, "settings").items()
    ]
    packages = list(provenance_of(folder, "packages").items())
    return [
        Heading(2, "Provenance", "provenance"),
        Folded(
            "Data",
            [Table(["Dataset", "Files", "Rows", "SHA-256 of the prepared arrays"], data, "llrl")],
        ),
        Folded("Settings", [Table(["Key", "Value"], settings, "ll")]),
        Folded("Package versions", [Table(["Package", "Version"], packages, "ll")]),
        links(Link(DATASETS, DATASETS), Link(PROVENANCE, PROVENANCE), lead="Data: "),
    ]
