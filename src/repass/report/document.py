"""The article and its supplement, as the Markdown from which their pages are made."""

import os
import re
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from repass.report.catalogue import FEATURED, SUPPLEMENT, numbered
from repass.report.claims import case_in_words, footnoted, in_our_names, judged_claims
from repass.report.draw import draw_item, write_text
from repass.report.folder import DATASETS
from repass.report.items.passes import risk_trends
from repass.report.page import PAGES, page
from repass.report.results import Results
from repass.report.text import MARKDOWN, caption
from repass.report.worth import ladder_in, worth_in
from repass.settings.model import Settings
from repass.settings.overlays import DEFAULTS, layered

MOST_PROCESSES = 8  # more would wait for the slowest figure
_ANCHOR = re.compile(r'<a id="([^"]+)"></a>')
_SECTION = re.compile(r'(?m)^## <a id="(.+?)"></a>(.+)$')


def redraw(folder: Path) -> None:
    """Make everything again from the summary CSVs."""
    run = Results(folder)
    items = [item for item in run.items() if set(item.files) <= set(run.files())]
    with ProcessPoolExecutor(min(os.cpu_count() or 1, MOST_PROCESSES)) as pool:
        modules, names = [item.module for item in items], [item.name for item in items]
        list(pool.map(partial(draw_item, folder), modules, names))
    write_report(folder)


def write_report(folder: Path) -> None:
    run = Results(folder)
    for name, text in documents(run).items():
        write_text(folder / name, text)
        write_text(folder / PAGES[name], page(run, text))


def documents(run: Results) -> dict[str, str]:
    """The Markdown of the article and of its supplement, by the name of its file."""
    values = _values(run)
    apart = set(SUPPLEMENT) <= values["files"]
    article = MARKDOWN.get_template("study.md" if run.is_study else "article.md").render(values)
    supplement = MARKDOWN.get_template("supplement.md").render(values, apart=apart)
    texts = [article, supplement] if apart else [f"{article}\n{supplement}"]
    named = dict(zip(PAGES, texts, strict=False))
    homes = {anchor: name for name, text in named.items() for anchor in _ANCHOR.findall(text)}
    return {name: _finished(name, text, homes) for name, text in named.items()}


def _finished(name: str, text: str, homes: dict[str, str]) -> str:
    """With its contents, and with each link to an anchor sent to the file that has it."""

    def link(found: re.Match) -> str:
        home = homes.get(found[1], name)
        return f"]({home * (home != name)}#{found[1]}"

    entries = "\n".join(f"- [{title}](#{anchor})" for anchor, title in _SECTION.findall(text))
    text = re.sub(r"\]\(#([^ )]+)", link, text.replace("\n<!-- sections -->\n", f"\n{entries}\n"))
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def _values(run: Results) -> dict[str, Any]:
    return {
        "run": run,
        "lei": run.settings.lei2018,
        "wang": run.settings.wang2016,
        "datasets": run.read(DATASETS).drop_duplicates("dataset"),
        "claims": judged_claims(run),
        "worth": worth_in(run) if run.has("beyond/reuse") else None,
        "ladder": ladder_in(run) if run.has("beyond/ladder") else None,
        "defaults": Settings.model_validate(layered(*DEFAULTS)),
        "shown": numbered(run.items()),
        "featured": FEATURED,
        "caption": partial(caption, run=run),
        "case": partial(case_in_words, run),
        "in_our_names": partial(in_our_names, run),
        "risks": partial(risk_trends, run),
        "files": set(run.files()),
        "footnoted": footnoted,
    }
