import re
import shutil
from html.parser import HTMLParser

from simulated_summaries import AWKWARD

from repass.report.catalogue import items_for
from repass.report.document import write_report
from repass.report.results import Results

FILES = ("report.html", "README.md")


class Page(HTMLParser):
    def __init__(self, folder):
        super().__init__()
        self.tags, self.ids, self.links, self.sources, self.text = set(), [], [], [], ""
        html = (folder / "report.html").read_text(encoding="utf-8")
        self.feed(html[html.index("<main>") : html.index("</main>")])

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        for name, found in {"id": self.ids, "href": self.links, "src": self.sources}.items():
            found += [value for key, value in attributes if key == name]

    def handle_data(self, data):
        self.text += data


def test_both_files_have_the_same_links_and_each_leads_somewhere(drawn):
    page, markdown = Page(drawn), (drawn / "README.md").read_text(encoding="utf-8")
    assert set(re.findall(r"\]\((.+?)\)", markdown)) == set(page.links)
    assert re.findall(r' id="(.+?)"', markdown) == page.ids
    assert len(set(page.ids)) == len(page.ids)
    for link in page.links:
        local = not link.startswith("https://arxiv.org/")
        assert link[1:] in page.ids if link[0] == "#" else (drawn / link).is_file() == local


def test_every_item_is_shown_once_and_the_page_holds_its_pictures(drawn):
    page, items = Page(drawn), items_for(Results(drawn).settings)
    for item in items:
        assert set(item.files) <= set(page.links)
        assert item.name.replace("/", "-") in page.ids
    assert len(page.sources) == sum(item.is_figure for item in items)
    assert all(source.startswith("data:image/png") for source in page.sources)


def test_the_sections_come_in_an_articles_order(drawn):
    order = "beyond-overview question method verdicts lei2018 wang2016 beyond explore limits"
    order = [*order.split(), "references", "advice", "evidence", "choices", "tuning", "provenance"]
    assert [anchor for anchor in Page(drawn).ids if anchor in order] == order


def test_no_markdown_is_left_unrendered(drawn):
    assert not re.findall(r"\*\*|\]\(|^ *[|#]|\\|\bnan\b", Page(drawn).text, re.MULTILINE)


def test_an_awkward_name_stays_text(drawn):
    page = Page(drawn)
    assert AWKWARD in page.text
    assert "b" not in page.tags
    assert "<b>" not in (drawn / "report.html").read_text(encoding="utf-8")
    markdown = (drawn / "README.md").read_text(encoding="utf-8")
    assert r"| my data\_50%\&\<b\><span>\$</span>x<span>\$</span>.txt |" in markdown
    assert "<b>" not in re.sub(r"`.*?`", "", markdown)


def test_the_report_is_the_same_in_any_folder(drawn, tmp_path):
    copy = shutil.copytree(drawn, tmp_path / "copy", ignore=shutil.ignore_patterns(*FILES))
    write_report(copy)
    for file in FILES:
        assert (copy / file).read_bytes() == (drawn / file).read_bytes()
