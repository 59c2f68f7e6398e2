"""The pages of `report` and `explain`, in Chromium."""

import pytest
from playwright.sync_api import expect

from lifesent import SentimentClassifier
from support.example_export import write_example_export
from support.pages import DESKTOP, PHONE, cut_off, serious_faults, unfold, visiting

pytestmark = pytest.mark.xdist_group("browser")
screens = pytest.mark.parametrize(
    ("viewport", "theme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop-light", "phone-dark"]
)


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


@screens
@pytest.mark.parametrize("name", ["report", "explain"])
def test_a_page_cuts_nothing_off_and_has_no_serious_fault(browser, folder, name, viewport, theme):
    with visiting(browser, (folder / f"{name}.html").as_uri(), viewport, color_scheme=theme) as page:
        unfold(page)
        assert page.locator("article").first.is_visible()
        assert (cut_off(page), serious_faults(page)) == ([], [])


@screens
def test_a_topic_opens_onto_as_many_reviews_as_it_counts(browser, folder, viewport, theme):
    with visiting(browser, (folder / "report.html").as_uri(), viewport, color_scheme=theme) as page:
        count = page.locator("#fix .count").first
        size = int(count.inner_text().split()[0])
        count.click()
        page.locator("#listed li").first.wait_for()
        assert page.locator("#found").inner_text() == f"{size} reviews"
        assert (cut_off(page), serious_faults(page)) == ([], [])
        while page.locator("#more").is_visible():
            page.locator("#more").click()
        assert page.locator("#listed li").count() == page.locator("#listed li:has(mark.complaint)").count() == size


def test_the_reviews_can_be_searched(browser, folder):
    with visiting(browser, (folder / "report.html").as_uri()) as page:
        page.get_by_role("link", name="Read the reviews").first.click()
        page.locator("#search").fill('"is awful" login')
        expect(page.locator("#listed li")).to_have_count(1)
        expect(page.locator("#listed li")).to_contain_text("a" * 150)


def test_the_report_reads_without_scripts_and_prints_what_is_folded(browser, folder):
    with visiting(browser, (folder / "report.html").as_uri(), java_script_enabled=False) as page:
        expect(page.locator("#fix")).to_contain_text("cannot log in")
        folded = page.locator("details:not([open]) table").first
        expect(folded).to_be_hidden()
        page.emulate_media(media="print")
        assert folded.evaluate("table => table.checkVisibility()")
