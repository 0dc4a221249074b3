"""The content of the report, which report.html and README.md both show."""

from pathlib import Path
from typing import Any

from repass.report import appendix
from repass.report.advice import ADVICE, advice_for
from repass.report.captions import captions, gisette_note
from repass.report.catalogue import FIGURE, Item, items_for
from repass.report.claims import CLAIMS, verdicts
from repass.report.content import (
    Block,
    Bullets,
    Folded,
    Heading,
    Link,
    Listing,
    Notice,
    Picture,
    links,
    text,
)
from repass.report.results import read, settings_of
from repass.report.tables import tabulate
from repass.report.wording import counted

TITLE = "Reusing training data: two papers, replicated"
PAPERS = {
    "lei2018": "Lei and Tang, Stochastic Composite Mirror Descent: Optimal Bounds with High "
    "Probabilities, NeurIPS 2018",
    "wang2016": "Wang, Wang and Srebro, Reducing Runtime by Recycling Samples, arXiv:1602.02136",
}
FORMATS = {"pdf": "PDF", "png": "PNG", "csv": "CSV", "md": "Markdown", "tex": "LaTeX"}


def document(folder: Path) -> list[Block]:
    settings = settings_of(folder)
    swept = bool(settings["wang2016"]["datasets"])
    body = [
        *verdicts(read(folder, CLAIMS)),
        *(_advice(folder) if swept else []),
        *_results(folder, settings),
        *appendix.choices(),
        *(appendix.tuning(folder) if swept else []),
        *appendix.provenance(folder),
    ]
    sections = [block for block in body if isinstance(block, Heading) and block.level == 2]
    contents = links(*(Link(section.text, f"#{section.anchor}") for section in sections))
    return [Heading(1, TITLE), *_introduction(settings), contents, *body]


def _introduction(settings: dict[str, Any]) -> list[Block]:
    lines = []
    for paper, citation in PAPERS.items():
        datasets, repeats = settings[paper]["datasets"], settings[paper]["repeats"]
        run = (
            f"{counted(repeats, 'repeat')} on {', '.join(datasets)}" if datasets else "no datasets"
        )
        lines.append(f"{paper}: {citation}. This run: {run}.")
    note = gisette_note(settings)
    return [
        text("Does it hurt, or help, to train on the same rows again?"),
        Bullets(lines),
        *([Notice(note)] if note else []),
    ]


def _advice(folder: Path) -> list[Block]:
    blocks: list[Block] = [
        Heading(2, "Advice", "advice"),
        text(
            "What to run on a budget of T gradient evaluations. Fresh samples are the best solver "
            "on T rows, each seen once. Gains are in percentage points of test error. The errors "
            "and gains are those of a choice made on half of the repeats, measured on the other."
        ),
    ]
    every = advice_for(folder)
    for advice in every:
        call: list[Block] = [text(advice.lead), Listing(advice.call)] if advice.call else []
        own = [Bullets(advice.budgets), *call, text(advice.caveats)]
        blocks += (
            [Folded(advice.dataset, own)] if len(every) > 1 else [Heading(3, advice.dataset), *own]
        )
    return [*blocks, links(Link(ADVICE, ADVICE), lead="Data: ")]


def _results(folder: Path, settings: dict[str, Any]) -> list[Block]:
    figure_captions = captions(settings)
    blocks: list[Block] = []
    for paper, citation in PAPERS.items():
        items = [item for item in items_for(settings) if item.paper == paper]
        if items:
            blocks += [Heading(2, paper, paper), text(f"{citation}. Every number below is ours.")]
        for item in items:
            blocks.append(Heading(3, item.title, item.name.replace("/", "-")))
            if item.suffixes == FIGURE:
                blocks += [
                    Picture(f"{item.name}.png", item.title),
                    text(figure_captions[item.name]),
                ]
            else:
                _, table, caption = tabulate(folder, item)
                blocks += [text(caption), table]
            blocks.append(_downloads(item))
    return blocks


def _downloads(item: Item) -> Block:
    files = [Link(FORMATS[suffix], f"{item.name}.{suffix}") for suffix in item.suffixes]
    sources = [source for source in item.sources if source.startswith(item.paper)]
    data = [Link(Path(source).name, source) for source in sources if item.suffixes == FIGURE]
    return links(*files, *data)
