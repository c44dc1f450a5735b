import csv
import re
import shutil
from xml.etree import ElementTree

import pytest

from tweetspacy.corpus.report import write_report
from tweetspacy.report.page import WRITTEN_ROWS
from tweetspacy.study import Cases, StudyOptions

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
playwright = pytest.importorskip("playwright.sync_api")

MARKUP = "</script><b>bold</b><!--"
FORMULA = "=1+1"
ARABIC = "#خليك_بالبيت"


@pytest.fixture(scope="module")
def opened(annotated, month, tmp_path_factory):
    odd = [
        {"text": f"{MARKUP} {FORMULA} {ARABIC} #covid n{i}", "source": MARKUP} for i in range(40)
    ]
    odd += [f"left{i % 100} right{i % 100} m{i}" for i in range(800)]
    cases = Cases({None: {f"2020-03-{day:02}": day**2 for day in range(1, 32)}})
    options = StudyOptions(title=MARKUP, regions={MARKUP: ["GB"]}, cases=cases)
    path = tmp_path_factory.mktemp("page") / "report.html"
    assert write_report(annotated(month + odd), path, options) == []
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])
        page, events = browser.new_page(offline=True), []
        page.on("pageerror", lambda error: events.append(str(error)))
        page.on("console", lambda message: events.append(message.text))
        page.on(
            "request",
            lambda r: r.url.startswith(("file:", "data:", "blob:")) or events.append(r.url),
        )
        page.set_default_timeout(120_000)
        page.goto(path.as_uri())
        yield page, events
        browser.close()


@pytest.fixture
def page(opened):
    """The report, which must log no error and ask for no other file."""
    page, events = opened
    yield page
    assert events == []


def card(page, title):
    return page.locator(".card", has=page.get_by_role("heading", name=title, exact=True))


def saved(page, title, kind):
    with page.expect_download() as download:
        card(page, title).get_by_role("button", name=kind, exact=True).click()
    return download.value.path()


def test_every_chart_is_drawn(page):
    shapes = page.evaluate(
        "[...document.querySelectorAll('.chart')].map(c => c.querySelectorAll('path').length)"
    )
    assert len(shapes) >= 15 and min(shapes) >= 2
    assert card(page, "World map").locator("path").count() > 200


def test_text_never_becomes_markup(page):
    assert page.locator("h1").inner_text() == MARKUP
    sources = card(page, "Sources")
    sources.locator('path[fill="#24629c"]').last.hover()
    playwright.expect(sources.locator(".tip")).to_contain_text(MARKUP)
    assert page.locator("b:text-is('bold')").count() == 0


def test_tables_sort_search_and_unfold(page):
    table = card(page, "Patterns")
    table.get_by_role("button", name="count").click()
    counts = [
        int(text) for text in table.locator("tbody:visible td:nth-child(3)").all_inner_texts()
    ]
    assert counts == sorted(counts, reverse=True) and counts[0] > counts[-1]
    table.get_by_role("searchbox").fill("WASH hand")
    assert all("wash" in text for text in table.locator("tbody:visible").all_inner_texts())
    table.locator("tbody:visible .unfold").first.click()
    assert "wash hand" in table.locator("blockquote:visible").first.inner_text()
    table.get_by_role("searchbox").fill("")


def test_every_rule_is_found(page):
    table = card(page, "Rules")
    for number in (0, 50, 98, 99):
        table.get_by_role("searchbox").fill(f"left{number} right{number}")
        assert f"left{number}\t" in table.locator("table").inner_text()
    table.get_by_role("searchbox").fill("")
    assert int(table.locator("output").inner_text().split()[2]) > WRITTEN_ROWS


def test_menus_choose_what_is_drawn(page):
    card(page, "World map").get_by_role("combobox").select_option("informative")
    assert re.search(r"informative: [\d.]+%", card(page, "World map").locator("svg").text_content())
    pair = card(page, "Two countries side by side").locator("svg").text_content()
    assert "United Kingdom" in pair and "United States" in pair


def test_charts_and_tables_are_saved(page):
    assert MARKUP[:12] in "".join(
        ElementTree.parse(saved(page, "Sources", "SVG")).getroot().itertext()
    )
    assert saved(page, "World map", "PNG").read_bytes().startswith(b"\x89PNG")
    with saved(page, "Patterns", "CSV").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert 0 < float(rows[0]["support"]) < 1
    assert not any(row["items"].startswith("=") for row in rows)
    assert f"'{FORMULA}" in saved(page, "Words", "CSV").read_text("utf-8")
    assert ARABIC in saved(page, "Hashtags", "CSV").read_text("utf-8")


def test_it_fits_a_phone_and_prints(page):
    page.set_viewport_size({"width": 360, "height": 720})
    fits = "() => [...document.querySelectorAll('.chart svg')].every(s => s.clientWidth < 360)"
    page.wait_for_function(fits)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    numbers = card(page, "Emotion words by country").locator("svg text").all_text_contents()
    assert sum(bool(re.fullmatch(r"\d+\.\d\d", text)) for text in numbers) == 20
    table = card(page, "Patterns")
    table.locator(".unfold").last.click()
    table.locator(".scroll").evaluate("box => box.scrollLeft = 1000")
    quote = table.locator("blockquote:visible").last.bounding_box()
    assert quote["x"] >= 0 and quote["x"] + quote["width"] <= 360
    assert page.pdf().startswith(b"%PDF")
    page.emulate_media(media="print")
    assert table.locator("output").is_visible()
    assert card(page, "All the correlations").locator(".unprinted").is_visible()
    page.emulate_media(media="screen")
    page.set_viewport_size({"width": 1280, "height": 720})
