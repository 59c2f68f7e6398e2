"""The pages of `report` and `explain`, in Chromium."""

import pytest

from lifesent import SentimentClassifier
from tools.browser import find_browser, open_browser
from tools.example_export import write_example_export

pytestmark = [
    pytest.mark.skipif(not find_browser(), reason="neither Chromium nor Chrome is on PATH"),
    pytest.mark.xdist_group("browser"),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    export = write_example_export(folder / f"{'long_name' * 9}.csv", monthly=40)
    with export.open("a", encoding="utf-8") as file:
        file.write(f"2025-12-01,{'W' * 200},Ann,5,The login is awful <img src=x> and terrible {'a' * 150}\r\n")
    model = SentimentClassifier.load()
    model.report(export, output=folder / "report.html")
    model.explain_reviews(export, output=folder / "explain.html")
    return folder


@pytest.fixture(scope="module")
def browser():
    with open_browser() as browser:
        yield browser


@pytest.mark.parametrize("width", [1280, 360])
@pytest.mark.parametrize("name", ["report", "explain"])
def test_a_page_has_no_error_no_request_and_no_sideways_scroll(browser, folder, name, width):
    address, complaints, requests = (folder / f"{name}.html").as_uri(), [], []
    with browser.new_page(viewport={"width": width, "height": 800}) as page:
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error.message))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        too_wide = page.locator("html, .scroll").evaluate_all(
            "all => all.filter(e => e.scrollWidth > e.clientWidth).length"
        )
        assert page.locator("article").first.is_visible()
    assert (complaints, requests, too_wide) == ([], [address], 0)


def test_the_report_works_with_a_keyboard_and_on_paper(browser, folder):
    with browser.new_page() as page:
        page.goto((folder / "report.html").as_uri())
        for key in ("Tab", "Tab", "Enter", "Tab", "Enter"):
            page.keyboard.press(key)
        assert page.locator("#trend details table").is_visible()
        page.emulate_media(media="print")
        assert page.locator("#trend polyline").is_visible() and not page.locator("nav").is_visible()
