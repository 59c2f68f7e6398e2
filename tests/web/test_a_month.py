"""An analyst's month, in Chromium."""

import pytest
from playwright.sync_api import expect

from support.app import serving
from support.command import finish, start, write_csv
from support.pages import DESKTOP, PHONE, cut_off, expect_news, press, serious_faults, unfold, visiting

pytestmark = pytest.mark.xdist_group("browser")
MARKUP = "The login is awful <marquee onstart=alert(1)> & terrible."


def check(page):
    unfold(page)
    assert (cut_off(page), serious_faults(page)) == ([], [])


def open_page(page, name):
    page.get_by_role("navigation", name="Pages", exact=True).get_by_role("link", name=name).click()
    expect(page.locator("[aria-current]")).to_have_text(name)


def choose_file(page, path):
    open_page(page, "Exports")
    page.wait_for_load_state()
    page.locator("#file").set_input_files(path)
    expect(page.locator("h1")).to_have_text(path.name)
    page.wait_for_load_state()


def add_exports(page, exports):
    choose_file(page, exports / "spring.csv")
    expect(page.locator("tbody tr")).to_have_count(5)
    check(page)
    press(page, "Add these reviews")
    expect_news(page, "now holds 320 reviews")
    choose_file(page, exports / "autumn.csv")
    press(page, "Add these reviews")
    expect_news(page, "160 new, 80 already there")


def settle_and_remove_an_unclear_export(page, exports):
    choose_file(page, exports / "unclear.csv")
    check(page)
    page.locator("#question select[name=scale]").select_option(label="1-10")
    press(page, "Read it that way")
    press(page, "Add these reviews")
    expect(page.locator("#unclear_overlap")).to_be_focused()
    check(page)
    press(page, "Overlap: different")
    expect_news(page, "Added unclear.csv")
    open_page(page, "Exports")
    check(page)
    press(page, "Remove unclear.csv")
    expect_news(page, "now holds 480 reviews")


def go_from_a_complaint_to_its_reviews(page):
    open_page(page, "Report")
    check(page)
    page.get_by_role("combobox", name="Period", exact=True).select_option(label="Q4 2025")
    expect(page.locator(".headline")).to_contain_text("of 120 reviews from 1 October 2025")
    count = page.locator("#fix .count").first
    size = int(count.inner_text().split()[0])
    count.click()
    expect(page.locator("h1")).to_contain_text(f"{size} reviews complain of")
    expect(page.locator("#listed li:has(.clause.complaint):has(mark)")).to_have_count(min(size, 25))
    check(page)
    press(page, "Not about cannot log in")
    expect_news(page, "Marked a review as not about")
    assert int(page.locator("h1").inner_text().split()[0]) < size


def compare_two_apps(page):
    open_page(page, "Report")
    expect_news(page, "Learned from your marks")
    unfold(page)
    page.locator("#compared").select_option("By app")
    for side, app in enumerate(("Basket for iPhone", "Basket for Android")):
        page.locator(".sides:not([hidden]) select").nth(side).select_option(label=app)
    expect(page.locator(".headline")).to_contain_text("Against")


def edit_topics(page):
    open_page(page, "Topics")
    check(page)
    page.locator(".items h3 a").first.click()
    page.get_by_label("Name").fill("cannot sign in")
    check(page)
    press(page, "Save")
    expect_news(page, "Renamed")
    open_page(page, "Topics")
    unfold(page)
    page.get_by_label("Name", exact=True).fill("rain")
    press(page, "Add and count")
    expect_news(page, "Added the topic")


def label_and_learn(page):
    open_page(page, "Teach")
    expect(page.locator("#tally")).to_contain_text("0 labelled")
    check(page)
    for key, labelled in (("1", 1), ("s", 1), ("1", 2), ("u", 1), ("2", 2)):
        shown = page.locator("#asking").get_attribute("data-review")
        page.keyboard.press(key)
        expect(page.locator("#asking")).not_to_have_attribute("data-review", shown)
        expect(page.locator("#tally")).to_contain_text(f"{labelled} labelled")
    press(page, "Learn the labels")
    expect_news(page, "Learned 2 labels")
    check(page)


@pytest.mark.parametrize(("viewport", "theme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
def test_a_month(browser, workspace, exports, tmp_path, viewport, theme):
    with serving(workspace) as app, visiting(browser, app.printed_address, viewport, color_scheme=theme) as page:
        page.on("dialog", lambda question: question.accept())
        check(page)
        add_exports(page, exports)
        settle_and_remove_an_unclear_export(page, exports)
        go_from_a_complaint_to_its_reviews(page)
        compare_two_apps(page)
        edit_topics(page)
        label_and_learn(page)

    with serving(workspace) as app, visiting(browser, app.printed_address, viewport, color_scheme=theme) as page:
        expect(page.locator("#fix")).to_contain_text("cannot sign in")
        with page.expect_download() as started:
            page.get_by_role("link", name="Download the page").click()
        assert finish(start("report", workspace, "-o", tmp_path / "theirs.html")).status == 0
        assert started.value.path().read_bytes() == (tmp_path / "theirs.html").read_bytes()
        open_page(page, "Teach")
        expect(page.locator("#tally")).to_contain_text("2 labelled")
        press(page, "Undo this lesson")
        expect_news(page, "undone")


def test_an_empty_workspace_offers_the_example_and_text_stays_text(browser, app, tmp_path):
    with visiting(browser, app.printed_address) as page:
        press(page, "Try the example")
        press(page, "Add these reviews")
        expect(page.locator("#trend")).to_contain_text("Worse")
        choose_file(page, write_csv(tmp_path / "a&b.csv", [(MARKUP, 1)] * 3, ("text", "stars")))
        press(page, "Add these reviews")
        expect_news(page, "Added a&b.csv")
        page.goto(f"{app.address}/reviews?search=onstart")
        expect(page.locator("#listed li").first).to_contain_text("<marquee onstart")
        assert page.locator("marquee").count() == 0
