import base64
import re
import shutil
from html.parser import HTMLParser

import pytest
from simulated_summaries import AWKWARD

from repass.report.catalogue import items_for
from repass.report.document import write_report
from repass.report.results import Results

PAGES = {"report.html": "README.md", "supplement.html": "supplement.md"}
FILES = (*PAGES, *PAGES.values())


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.ids, self.links, self.sources, self.text = set(), [], [], [], ""
        html = path.read_text(encoding="utf-8")
        self.feed(html[html.index("<main>") : html.index("</main>")])

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        for name, found in {"id": self.ids, "href": self.links, "src": self.sources}.items():
            found += [value for key, value in attributes if key == name]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def pages(drawn):
    return {name: Page(drawn / name) for name in PAGES}


@pytest.mark.parametrize("name", PAGES)
def test_a_page_has_the_links_of_its_markdown_and_each_leads_somewhere(drawn, pages, name):
    page, markdown = pages[name], (drawn / PAGES[name]).read_text(encoding="utf-8")
    for html, source in PAGES.items():
        markdown = markdown.replace(f"]({source}", f"]({html}")
    assert set(re.findall(r"\]\((.+?)\)", markdown)) == set(page.links)
    assert re.findall(r' id="(.+?)"', markdown) == page.ids
    assert len(set(page.ids)) == len(page.ids)
    for link in page.links:
        file, _, anchor = link.partition("#")
        assert (drawn / (file or name)).is_file() or link.startswith("https://arxiv.org/")
        assert not anchor or anchor in pages[file or name].ids


def test_every_item_is_shown_once_and_its_picture_is_unchanged(drawn, pages):
    for item in items_for(Results(drawn).settings):
        (page,) = (page for page in pages.values() if item.name.replace("/", "-") in page.ids)
        assert set(item.files) <= set(page.links)
        if item.is_figure:
            picture = base64.b64encode((drawn / f"{item.name}.png").read_bytes()).decode()
            assert f"data:image/png;base64,{picture}" in page.sources


def test_the_articles_figures_and_tables_are_numbered_in_order(drawn):
    for name, prefix in [("README.md", ""), ("supplement.md", "S")]:
        text = (drawn / name).read_text(encoding="utf-8")
        for kind in ("Figure", "Table"):
            numbers = re.findall(rf"</a>\*\*{kind} (\w+)\.", text)
            assert numbers and numbers == [f"{prefix}{n + 1}" for n in range(len(numbers))]


def test_the_article_links_to_each_figure_and_table_of_the_papers(drawn, pages):
    names = [item.name for item in items_for(Results(drawn).settings)]
    numbered = [name for name in names if re.search(r"(figure|table)\d$", name)]
    assert len(numbered) == 9
    for name in numbered:
        assert f"supplement.html#{name.replace('/', '-')}" in pages["report.html"].links


def test_no_markdown_is_left_unrendered(pages):
    for page in pages.values():
        assert not re.findall(r"\*\*|\]\(|^ *[|#]|\\|\bnan\b", page.text, re.MULTILINE)


def test_an_awkward_name_stays_text(drawn, pages):
    for name, page in pages.items():
        assert AWKWARD in page.text
        assert "b" not in page.tags
        assert "<b>" not in (drawn / name).read_text(encoding="utf-8")
        assert "<b>" not in re.sub(r"`.*?`", "", (drawn / PAGES[name]).read_text(encoding="utf-8"))
    markdown = (drawn / "supplement.md").read_text(encoding="utf-8")
    assert r"| my data\_50%\&\<b\><span>\$</span>x<span>\$</span>.txt |" in markdown


def test_the_report_is_the_same_in_any_folder(drawn, tmp_path):
    copy = shutil.copytree(drawn, tmp_path / "copy", ignore=shutil.ignore_patterns(*FILES))
    write_report(copy)
    for file in FILES:
        assert (copy / file).read_bytes() == (drawn / file).read_bytes()
