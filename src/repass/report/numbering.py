"""What each figure and table is called, and which of them the article itself shows."""

import re
from collections import Counter
from typing import NamedTuple

from repass.report.item import Item

FEATURED = (  # in the article's order
    "beyond/ladder",
    "beyond/prediction",
    "beyond/reuse",
    "beyond/overview",
    "beyond/table_verdicts",
)
_OF_A_PAPER = re.compile(r"(.+'s (?:Figure|Table) .+?): (.)(.*)")


class Numbered(NamedTuple):
    item: Item
    label: str  # such as "Figure 2", "Table S1" or "Wang et al.'s Figure 7"
    title: str
    featured: bool


def numbered(items: list[Item]) -> dict[str, Numbered]:
    """By name. One that a paper has keeps the paper's number."""
    by_name, counts, every = {item.name: item for item in items}, Counter[str](), {}
    for name in filter(by_name.__contains__, dict.fromkeys([*FEATURED, *by_name])):
        item, featured = by_name[name], name in FEATURED
        if own := _OF_A_PAPER.fullmatch(item.title):
            every[name] = Numbered(item, own[1], own[2].upper() + own[3], featured)
        else:
            series = ("Figure " if item.is_figure else "Table ") + "S" * (not featured)
            counts[series] += 1
            every[name] = Numbered(item, f"{series}{counts[series]}", item.title, featured)
    return every
