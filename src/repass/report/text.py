"""The templates, and how a value enters one. In Markdown, every value is escaped."""

import json
import re
from collections.abc import Iterable
from functools import partial

import jinja2
from markupsafe import Markup

from repass import wording
from repass.report.folder import Folder
from repass.report.item import Item, Table
from repass.wording import listed, worded

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#@!]")


def escaped(value: object) -> Markup:
    if isinstance(value, Markup):
        return value
    text = _MARKUP.sub(r"\\\g<0>", re.sub(r"[\r\n]", " ", str(value)))
    text = re.sub(r"^(\d*)([-+.)] )", r"\1\\\2", text)  # or it could start a list
    return Markup(text.replace(r"\$", r"<span>\$</span>"))  # GitHub finds mathematics regardless


def _code(text: str) -> Markup:
    fits_backticks = not re.search(r"[`|\r\n]", text)
    return Markup(f"`{text}`" if fits_backticks else f"<code>{escaped(str(text))}</code>")


def markdown_table(table: Table) -> Markup:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(map(escaped, cells))} |"

    rule = ["--:" if side == "r" else "---" for side in table.align]
    return Markup("\n".join(map(line, [table.header, rule, *table.rows])))


PLAIN = jinja2.Environment(
    loader=jinja2.PackageLoader("repass.report"),
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    undefined=jinja2.StrictUndefined,
)
for _name in ("counted", "interval", "listed", "number", "percent", "rough"):
    PLAIN.filters[_name] = getattr(wording, _name)
PLAIN.filters |= {"share": partial(worded, "{:%}"), "thousands": "{:,}".format}

MARKDOWN = PLAIN.overlay(autoescape=True, finalize=escaped)
MARKDOWN.filters = PLAIN.filters | {"code": _code, "from_json": json.loads}
MARKDOWN.globals["markdown_table"] = markdown_table
MARKDOWN.filters["line"] = lambda lines: Markup(" ".join(lines.split()))
MARKDOWN.filters["listed"] = lambda items: Markup(listed(map(escaped, items)))


def caption(item: Item, run: Folder) -> str:
    """As one line of plain text, since a table's goes into LaTeX too."""
    own = PLAIN.from_string(item.caption) if item.caption else PLAIN.get_template(item.caption_file)
    text = own.render(run=run, name=item.name.split("/")[-1], **item.caption_values)
    return " ".join(text.split())
