"""A document as a page, with its pictures and its charts all in one file."""

import base64
import re
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from PIL import Image

from repass.report.explorers import explorers
from repass.report.results import Results
from repass.report.text import PLAIN

PAGES = {"README.md": "report.html", "supplement.md": "supplement.html"}
_VERDICT = re.compile(
    "<strong>((?:not )?reproduced|mixed|inconclusive|not tested|passes|fails"
    "|consistent with the theorem)</strong>"
)


def page(run: Results, article: str) -> str:
    def picture(renderer: Any, tokens: list, at: int, *rest: Any) -> str:
        path = run.path / tokens[at].attrs["src"]
        source = f"data:image/png;base64,{base64.b64encode(path.read_bytes()).decode()}"
        with Image.open(path) as image:
            tokens[at].attrs |= {"src": source, "width": image.width, "height": image.height}
        return renderer.image(tokens, at, *rest)

    def link(renderer: Any, tokens: list, at: int, *rest: Any) -> str:
        file, mark, anchor = tokens[at].attrs["href"].partition("#")
        tokens[at].attrs["href"] = PAGES.get(file, file) + mark + anchor
        return renderer.renderToken(tokens, at, *rest)

    markdown = MarkdownIt().enable("table")
    markdown.add_render_rule("image", picture)
    markdown.add_render_rule("link_open", link)
    markdown.add_render_rule("table_open", lambda *_: '<div class="scroll" tabindex="0"><table>')
    markdown.add_render_rule("table_close", lambda *_: "</table></div>\n")
    body = _VERDICT.sub(r'<strong data-verdict="\1">\1</strong>', markdown.render(article))
    return PLAIN.get_template("page/page.html").render(
        title=Markup(body.partition("\n")[0]).striptags(),
        body=body,
        explorers=explorers(run) if "<div data-explorer" in body else {},
    )
