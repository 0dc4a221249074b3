"""Writing the figures, the tables and the report into a folder of summary CSVs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from matplotlib.figure import Figure

from repass.files import replacing
from repass.report import decomposition, epochs, passes, recycling, theorems
from repass.report.catalogue import DATASETS, FIGURE, ITEMS, Item, items_for
from repass.report.content import Heading, text
from repass.report.document import TITLE, document
from repass.report.latex import to_latex
from repass.report.markdown import to_markdown
from repass.report.page import to_html
from repass.report.results import read, settings_of, titles_of
from repass.report.style import journal_style, save
from repass.report.tables import tabulate
from repass.summaries import write_summary

# Each takes its item's sources in order, with the titles by dataset in place of datasets.csv.
PLOTS: dict[str, Callable[..., Figure]] = {
    "lei2018/figure1": passes.hinge_risk,
    "lei2018/figure1_error": passes.misclassification,
    "lei2018/theorem3": theorems.theorem3,
    "lei2018/theorem4": theorems.theorem4,
    "lei2018/theorem8": theorems.theorem8,
    "lei2018/theorem10": theorems.theorem10,
    "lei2018/geometry": theorems.geometry,
    "wang2016/figure1": decomposition.decomposition,
    "wang2016/figure2": recycling.one_budget,
    "wang2016/figure3": partial(recycling.time_to_target, "sdca"),
    "wang2016/figure4": partial(recycling.time_to_target, "sag"),
    "wang2016/figure5": epochs.inside_epochs,
    "wang2016/figure6": epochs.example,
    "wang2016/figure7": recycling.every_budget,
}


def redraw(folder: Path) -> None:
    """Make everything again from the summary CSVs."""
    for item in items_for(settings_of(folder)):
        draw_item(folder, item.name)
    write_report(folder)


def draw_item(folder: Path, name: str) -> None:
    """Write one figure or table, in each of its formats."""
    item = next(item for item in ITEMS if item.name == name)
    if item.suffixes == FIGURE:
        with journal_style():
            save(plot(folder, item), folder / name)
    else:
        numbers, table, caption = tabulate(folder, item)
        write_summary(numbers, folder / f"{name}.csv")
        _write(folder / f"{name}.md", to_markdown([Heading(1, item.title), text(caption), table]))
        _write(folder / f"{name}.tex", to_latex(table, caption))


def plot(folder: Path, item: Item) -> Figure:
    inputs = [
        titles_of(folder, item.paper) if source == DATASETS else read(folder, source)
        for source in item.sources
    ]
    return PLOTS[item.name](*inputs)


def write_report(folder: Path) -> None:
    """Write report.html and README.md."""
    blocks = document(folder)
    _write(folder / "report.html", to_html(TITLE, blocks))
    _write(folder / "README.md", to_markdown(blocks))


def _write(path: Path, content: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(content, encoding="utf-8", newline="\n")
