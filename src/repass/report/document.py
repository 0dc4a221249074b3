"""The article, as the Markdown that is README.md and from which report.html is made."""

import os
import re
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from repass.report.advice import advice_for
from repass.report.choices import choices_for
from repass.report.claims import case_in_words, findings, footnoted
from repass.report.draw import draw_item, write_text
from repass.report.folder import DATASETS
from repass.report.page import page
from repass.report.results import Results
from repass.report.text import MARKDOWN, caption
from repass.settings.overlays import DEFAULTS, layered

MOST_PROCESSES = 8  # more would wait for the slowest figure


def redraw(folder: Path) -> None:
    """Make everything again from the summary CSVs."""
    items = Results(folder).items()
    with ProcessPoolExecutor(min(os.cpu_count() or 1, MOST_PROCESSES)) as pool:
        modules, names = [item.module for item in items], [item.name for item in items]
        list(pool.map(partial(draw_item, folder), modules, names))
    write_report(folder)


def write_report(folder: Path) -> None:
    run = Results(folder)
    text = article(run)
    write_text(folder / "README.md", text)
    write_text(folder / "report.html", page(run, text))


def article(run: Results) -> str:
    datasets = run.read(DATASETS).drop_duplicates("dataset")
    prepared = run.recorded("prepared")
    for flag, column in {"scale": "scaled", "intercept": "intercept"}.items():
        prepared[flag] = list(datasets["dataset"][datasets[column]])
    text = MARKDOWN.get_template("study.md" if run.is_study else "article.md").render(
        run=run,
        lei=run.settings.lei2018,
        wang=run.settings.wang2016,
        datasets=datasets,
        claims=findings(run),
        advice=advice_for(run) if run.settings.wang2016.datasets else [],
        choices=choices_for(run.settings, prepared, run.has_averaging),
        our_variants=layered(*DEFAULTS)["variants"],
        unshown={item.name: item for item in run.items()},
        caption=partial(caption, run=run),
        case=partial(case_in_words, run),
        footnoted=footnoted,
        sections=re.compile(r'(?m)^## <a id="(.+?)"></a>(.+)$').findall,
    )
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"
