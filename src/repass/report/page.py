"""report.html: the article with its pictures and its charts, all in one file."""

import base64
import io
import re
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from PIL import Image

from repass.report.explorers import explorers
from repass.report.results import Results
from repass.report.text import PLAIN

_VERDICT = re.compile(
    "<strong>((?:not )?reproduced|mixed|inconclusive|not tested|passes|fails)</strong>"
)


def page(run: Results, article: str) -> str:
    def picture(renderer: Any, tokens: list, at: int, *rest: Any) -> str:
        with Image.open(run.path / tokens[at].attrs["src"]) as image:  # a quarter of the bytes
            small = image.convert("RGB").quantize(96, Image.Quantize.FASTOCTREE)
        small.putpalette([255 if level > 250 else level for level in small.getpalette() or []])
        small.save(stream := io.BytesIO(), "PNG")
        source = f"data:image/png;base64,{base64.b64encode(stream.getvalue()).decode()}"
        tokens[at].attrs |= {"src": source, "width": small.width, "height": small.height}
        return renderer.image(tokens, at, *rest)

    def link(renderer: Any, tokens: list, at: int, *rest: Any) -> str:
        if title := tokens[at].attrs.get("title"):  # its text is a mere sign
            tokens[at].attrs["aria-label"] = title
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
        explorers=explorers(run),
    )
