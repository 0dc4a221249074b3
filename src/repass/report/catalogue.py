"""The files of a figures folder: its summaries, its figures and tables, and the report."""

import re
from collections import Counter
from importlib import import_module
from pkgutil import iter_modules

from repass.report import items
from repass.report.folder import ADVICE, CLAIMS, DATASETS, PROVENANCE, TARGETS
from repass.report.item import Item
from repass.settings.model import PAPERS, Settings

ARTICLE, SUPPLEMENT = ("report.html", "README.md"), ("supplement.html", "supplement.md")
REPORT = (*ARTICLE, *SUPPLEMENT)
FEATURED = [  # in the article itself, in its order
    f"beyond/{name}" for name in ("ladder", "prediction", "reuse", "overview", "table_verdicts")
]


def items_for(settings: Settings) -> list[Item]:
    """The items that a run with these settings can make, in the report's order."""
    modules = [module.name for module in iter_modules(items.__path__, f"{items.__name__}.")]
    every = [item._replace(module=name) for name in modules for item in import_module(name).ITEMS]
    made = [item for item in every if item.when(settings)]
    return sorted(made, key=lambda item: item.place)


def numbered(shown: list[Item]) -> dict[str, Item]:
    """By name, with their labels. One that a paper has keeps the paper's number."""
    by_name, counts = {item.name: item for item in shown}, Counter[str]()
    for name in [*FEATURED, *(name for name in by_name if name not in FEATURED)]:
        if not (item := by_name.get(name)):
            continue
        if own := re.fullmatch(r"(.+'s (?:Figure|Table) .+?): (.+)", item.title):
            by_name[name] = item._replace(label=own[1], title=own[2])
        else:
            series = ("Figure " if item.is_figure else "Table ") + "S" * (name not in FEATURED)
            counts[series] += 1
            by_name[name] = item._replace(label=f"{series}{counts[series]}")
    return by_name


def summaries_for(settings: Settings) -> list[str]:
    """Those that the items draw on, and those that only the report's text reads."""
    drawn_on = {source for item in items_for(settings) for source in item.sources}
    swept = [ADVICE, TARGETS] if settings.wang2016.datasets else []
    return sorted({PROVENANCE, DATASETS, CLAIMS, *swept, *drawn_on})


def files_for(settings: Settings) -> list[str]:
    drawn = [file for item in items_for(settings) for file in item.files]
    return [*summaries_for(settings), *drawn, *REPORT]


def papers_files(settings: Settings) -> list[str]:
    """Both papers' figures, tables and verdicts, without our own studies."""
    own = [item for item in items_for(settings) if item.folder in PAPERS]
    return [*(file for item in own for file in item.files), CLAIMS]
