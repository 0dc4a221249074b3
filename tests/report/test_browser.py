"""The article and its supplement in Chromium, alone in their folder."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from scipy.stats import t
from simulated_summaries import AWKWARD, CLOSING

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
OFFLINE += ["--disable-quic", "--no-first-run", "--disable-gpu"]
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser(find_browser):
    path = find_browser("chromium", "google-chrome", "chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def visit(browser, address):
    contexts, faults = [], []

    def visit(place="report.html", width=1280, **options):
        size = {"width": width, "height": 800}
        contexts.append(browser.new_context(viewport=size, offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: faults.append(said.text))
        page.on("request", lambda asked: asked.url.startswith(address) or faults.append(asked.url))
        page.goto(address + place)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def sweep(page):
    return page.locator("[data-explorer=sweep]")


def values(page):
    return [row.locator("td").all_inner_texts() for row in sweep(page).locator("tbody tr").all()]


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize(("name", "charts"), [("report.html", 2), ("supplement.html", 0)])
def test_the_page_fits_and_is_accessible(visit, name, charts, width):
    page = visit(name, width)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    expect(page.locator(".chart .points")).to_have_count(charts)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
    edges = page.locator("[data-verdict]").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().right)"
    )
    assert len(edges) >= 15 and max(edges) <= width
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()


def test_the_contents_are_in_reach_on_a_phone(visit):
    page = visit("report.html#references", width=390)
    expect(page.locator(".to-contents")).to_be_in_viewport()
    page.click(".to-contents")
    page.click("nav >> text=Method")
    expect(page.get_by_role("heading", name="Method")).to_be_in_viewport()


def test_a_verdict_leads_to_its_tests_and_back_by_keyboard(visit):
    page = visit("report.html#verdict-w2")
    tests = page.locator(".claim:has(#w2) table").first
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(tests).to_be_in_viewport()
    page.reload()
    expect(tests).to_be_in_viewport()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("tr:has(#verdict-w2)")).to_be_in_viewport()


def test_a_verdict_leads_to_each_of_its_figures_and_back(visit):
    page = visit()
    page.click("tr:has(#verdict-w2) a[href]")
    evidence = {
        "Wang et al.'s Figure 7": "figure7",
        "Wang et al.'s Figure 7, continued": "figure7_permutation",
        "Wang et al.'s Table 4": "table4",
        "Wang et al.'s Table 5": "table5",
    }
    for label, name in evidence.items():
        page.locator(".claim:has(#w2)").get_by_role("link", name=label, exact=True).click()
        figure = page.locator(f"figure:has(#wang2016-{name})")
        expect(figure).to_be_in_viewport()
        figure.get_by_role("link", name="W2").click()
        expect(page.locator("h3:has(#w2)")).to_be_in_viewport()
    page.locator(".claim:has(#w2)").get_by_role("link", name="Back to the verdicts").click()
    expect(page.locator("tr:has(#verdict-w2)")).to_be_in_viewport()


def test_on_a_phone_a_figure_grows_and_a_cut_table_says_so(visit):
    page = visit("supplement.html", width=390)
    figure = page.locator("figure:has(#wang2016-figure2)")
    figure.get_by_role("button", name="Enlarge").click()
    assert figure.locator("img").bounding_box()["width"] > 700
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    expect(page.locator("figure:has(#wang2016-table4) .cut")).to_have_count(1)
    expect(page.locator("figure:has(#wang2016-figure7) .cut")).to_have_count(0)


def test_on_a_phone_a_claims_link_is_large_enough_to_tap(visit):
    boxes = [a.bounding_box() for a in visit(width=390).locator(".cards a[href]").all()]
    assert len(boxes) == 15 and min(min(box["width"], box["height"]) for box in boxes) >= 44


def test_a_changed_verdict_leads_to_its_rows(visit):
    page = visit("supplement.html")
    page.click("[href='#w4-under-intercept']")
    for each in (page, visit("supplement.html#w4-under-intercept")):
        rows = each.locator("p:has(#w4-under-intercept) + .scroll")
        expect(rows).to_be_in_viewport()
        expect(rows).to_contain_text("fails")


def test_a_reload_keeps_the_place_and_what_is_unfolded(visit):
    page = visit("supplement.html#choices")
    page.locator("summary").last.click()
    choice = page.get_by_text("Samples are nested")
    choice.scroll_into_view_if_needed()
    page.wait_for_function("history.state.open.at(-1)")
    page.reload()
    expect(choice).to_be_in_viewport()


def test_the_explorer_gives_exact_values_and_its_choices_are_a_link(visit):
    page = visit()
    own = sweep(page)
    own.get_by_label("Dataset").select_option(CLOSING)
    own.get_by_label("Budget T").select_option("1,000")
    for label in ("<i>$1_$", "iid", "permutation", "last iterate"):
        own.get_by_label(label, exact=True).press("Space")
    own.get_by_role("slider").press("ArrowLeft")

    error = 100 * (0.1 + 20 / 1000 + 0.1 * 0.25**2 - 0.01)  # as simulated, with a stderr of 0.1
    low, high = t.interval(0.95, 499, error, 0.1)
    numbers = ["0.75", f"{error:.3f}", f"{low:.3f} to {high:.3f}", "0.001", "0.25", "500"]
    expected = [["SVRG, iid, tail average", *numbers]]
    assert values(page) == expected
    page.click("nav >> text=Method")
    page.wait_for_url("**/*?*#method")
    page.reload()
    assert values(page) == values(visit(page.url.rpartition("/")[2])) == expected


def test_a_click_on_the_chart_holds_its_value(visit):
    page = visit("report.html#sweep")
    points = sweep(page).locator(".points circle")
    expect(points).to_have_count(16)
    points.nth(1).click(force=True)
    points.nth(2).hover(force=True)
    assert {row[1] for row in values(page)} == {"0.5"}
    assert "sweep.at=0.5&" in page.url


def test_names_stay_text_in_the_charts(visit):
    own = sweep(visit())
    assert own.locator("[name$=Dataset] option").all_inner_texts() == [AWKWARD, CLOSING]
    expect(own.locator(".legend")).to_contain_text("<i>$1_$")
    expect(own.locator("svg path[stroke='#E69F00']").first).to_be_attached()  # SVRG's own colour
    expect(own.locator("b, i, img")).to_have_count(0)


def test_choices_that_match_nothing_are_harmless(visit):
    page = visit("report.html?sweep.Dataset=gone&sweep.Sampling=iid&sweep.at=x&passes.at=x#sweep")
    expect(sweep(page)).to_contain_text("No curve was measured")
    for label in ("SVRG", "last iterate", "tail average"):
        sweep(page).get_by_label(label).check()
    assert len(values(page)) == 2


def test_without_javascript_all_can_be_read_and_printed(visit):
    page = visit(java_script_enabled=False)
    expect(page.locator(".unexplored")).to_be_visible()
    page.click("tr:has(#verdict-w2) a[href]")
    page.click(".claim:has(#w2) summary >> nth=0")
    expect(page.locator(".claim:has(#w2) table").first).to_be_visible()
    page.emulate_media(media="print")
    assert all(table.is_visible() for table in page.locator("table").all())
    expect(page.locator("nav")).to_be_hidden()


@pytest.mark.parametrize("name", ["report.html", "supplement.html"])
def test_no_table_is_cut_off_in_print(visit, name):
    page = visit(name, width=658)  # A4, less its margins
    page.emulate_media(media="print")
    over = "all => all.filter(each => each.scrollWidth > each.clientWidth + 1).length"
    assert page.locator("body, .scroll").evaluate_all(over) == 0


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize(("name", "label"), [("table4", "Table 4"), ("figure2", "Figure 2")])
def test_a_link_to_a_figure_or_table_lands_on_its_title(visit, name, label, width):
    page = visit(width=width)
    page.locator(f".links [href$=wang2016-{name}]").click()
    title = page.locator("figure strong", has_text=f"Wang et al.'s {label}.")
    expect(title).to_be_in_viewport(ratio=1)
    assert 45 < title.bounding_box()["y"] < 100  # just under the phone's bar


@pytest.mark.parametrize("width", [390, 1280])
def test_back_keeps_the_place_although_a_link_has_unfolded_a_claim_above(visit, width):
    page = visit("supplement.html", width)
    for link in (
        page.locator("[href='#w4-under-intercept']"),  # within the page
        page.locator(".claim:has(#w5)").get_by_role("link", name="Back to the verdicts"),
    ):
        page.locator(".claim:has(#w2) summary").first.click()
        link.evaluate("link => link.scrollIntoView({block: 'center'})")
        place = link.bounding_box()["y"]
        with page.expect_navigation():
            link.click()
        page.go_back()
        expect(link).to_be_in_viewport()
        assert link.bounding_box()["y"] == pytest.approx(place, abs=2)


def test_on_a_phone_a_table_keeps_its_header_and_the_names_of_its_rows(visit):
    page = visit("supplement.html#wang2016-table4", width=390)
    page.set_viewport_size({"width": 390, "height": 260})  # so that six rows overflow it
    box = page.locator("figure:has(#wang2016-table4) .cut")
    box.evaluate("box => { box.scrollIntoView(); box.scrollTo(1e4, 1e4) }")
    assert min(box.evaluate("box => [box.scrollLeft, box.scrollTop]")) > 0
    last = box.locator("tbody tr").last.locator("td")
    for cell in (box.locator("th").last, last.nth(0), last.nth(1)):
        expect(cell).to_be_in_viewport(ratio=0.9)
    assert last.first.get_attribute("data-group") == CLOSING


@pytest.mark.parametrize("width", [390, 1280])
def test_a_click_shows_its_value_although_the_table_is_off_the_screen(visit, width):
    page = visit("report.html#sweep", width)
    point = sweep(page).locator(".points circle").nth(1)
    point.evaluate("point => point.scrollIntoView({block: 'end'})")
    point.click(force=True)
    expect(sweep(page).locator("table")).not_to_be_in_viewport()
    readout = sweep(page).locator(".readout")
    expect(readout).to_be_in_viewport(ratio=1)
    expect(readout).to_contain_text("at c = 0.5: 11.000")
