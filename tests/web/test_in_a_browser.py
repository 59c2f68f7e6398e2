"""Back, the keyboard, a phone and other ways of using the app, in Chromium. The tests share one server."""

import re

import pytest
from playwright.sync_api import expect

from lifesent import SentimentClassifier
from support.app import serving
from support.command import write_csv
from support.example_export import write_example_export
from support.pages import DESKTOP, PHONE, cut_off, expect_news, press, serious_faults, unfold, visiting

pytestmark = [pytest.mark.xdist_group("browser"), pytest.mark.filterwarnings("ignore::UserWarning")]
LONG_APP, LONG_TOPIC = "com.example.banking.mobile.android.retail.customers", "login_" * 8 + "xx"
TEXTS = (
    "The AI is terrible, and I said it again.",
    "Awful: I waited for the mail.",
    "It doesn’t work, which is terrible.",
    "It doesn't\nwork at all, and is awful.",
    "The refunds are terrible ❤️AI",
    "Terrible and awful, this is the worst 这个AI客服很差",
    "The CAFÉ is terrible (c++ too).",
    "The cafés are awful, at 50% off.",
)
FOUND = {
    "AI": 3,
    "ai said": 1,
    "doesn't": 2,
    "“doesn’t work”": 2,
    "refunds": 1,
    "caf": 0,
    "café": 1,
    "cafe\u0301*": 2,
    "客服": 1,
    "c++": 1,
    "50%": 1,
    "5_%": 0,
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A workspace whose second export has 250 products, long names, and the `TEXTS`."""
    folder, model = tmp_path_factory.mktemp("app"), SentimentClassifier.load()
    rows = [("2025-12-01", 5, f"Excellent, I love it, all {n} times.", f"item {n // 2:03}", "web") for n in range(500)]
    rows += [("2025-12-02", 1, text, "item 249", LONG_APP) for text in TEXTS]
    more = write_csv(folder / "more.csv", rows, ("date", "stars", "review", "product", "app"))
    topics = {LONG_TOPIC: "login, AI", "delivery": "driver"}
    model.add(write_example_export(folder / "year.csv", monthly=40), folder / "kept", topics=topics)
    model.add(more, folder / "kept")
    model.report(folder / "kept", output=folder / "report.html")
    return folder


@pytest.fixture(scope="module")
def app(folder):
    with serving(folder / "kept") as app:
        yield app


@pytest.fixture
def page(browser, app):
    with visiting(browser, app.printed_address, DESKTOP, base_url=app.address) as page:
        page.on("dialog", lambda question: question.accept())
        yield page
    app.json("DELETE /v1/labels")


def menu(page, name):
    return page.get_by_role("combobox", name=name, exact=True)


def chosen(page, name):
    return menu(page, name).locator("option:checked")


def labels(app):
    return [one["label"] for one in app.json("GET /v1/labels")["labels"]]


def wait_for_a_review(page):
    expect(page.locator("#asking")).to_have_attribute("aria-busy", "false")


def test_back_and_forward_show_what_the_address_says(page):
    menu(page, "Period").select_option(label="Q1 2025")
    expect(page.locator(".headline")).to_contain_text("of 120 reviews")
    page.go_back()
    expect(chosen(page, "Period")).to_have_text("Any")
    expect(page.get_by_label("From")).to_have_value("")
    page.go_forward()
    expect(chosen(page, "Period")).to_have_text("Q1 2025")
    page.get_by_role("link", name="Read the reviews").first.click()
    expect(page.locator("h1")).to_have_text("120 reviews")
    expect(chosen(page, "Period")).to_have_text("Q1 2025")
    menu(page, "Period").select_option(label="February 2025")
    expect(page.locator("h1")).to_have_text("40 reviews")
    page.go_back()
    expect(page.locator("h1")).to_have_text("120 reviews")
    expect(chosen(page, "Period")).to_have_text("Q1 2025")


def test_an_arrow_key_in_a_menu_waits_for_enter_and_the_focus_stays(page):
    page.goto("/reviews")
    requests = []
    page.on("request", lambda request: request.resource_type in ("document", "fetch") and requests.append(request.url))
    unfold(page)
    for name in ("It also belongs to", "Period"):
        menu(page, name).first.focus()
        page.keyboard.press("ArrowDown")
        page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("40 reviews")
    expect(menu(page, "Period")).to_be_focused()
    assert [one for one in requests if "/reviews" in one] == [page.url]


def test_any_product_and_any_days_can_be_chosen(page):
    page.goto("/reviews")
    menu(page, "product").fill("m 249")
    expect(page.locator("#values option")).to_have_count(1)
    menu(page, "product").fill(page.locator("#values option").get_attribute("value"))
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("10 reviews")
    for end in ("From", "To"):
        page.get_by_label(end, exact=True).fill("2025-12-01")
    press(page, "Apply")
    expect(page.locator("h1")).to_have_text("2 reviews")


def test_the_app_and_the_one_file_page_search_alike(browser, app, folder):
    assert {search: app.json("GET /v1/reviews", params={"search": search})["total"] for search in FOUND} == FOUND
    with visiting(browser, f"{(folder / 'report.html').as_uri()}#reviews?") as page:
        for search, reviews in FOUND.items():
            page.locator("#search").fill(search)
            assert page.locator("#listed li").count() == reviews, search


def test_a_printed_list_says_where_it_stops(browser, folder):
    with visiting(browser, f"{(folder / 'report.html').as_uri()}#reviews?") as page:
        page.get_by_label("To", exact=True).fill("2025-03-31")
        page.emulate_media(media="print")
        expect(page.get_by_text("The first 50 of 120 reviews are listed.")).to_be_visible()


def test_a_double_click_labels_one_review(page, app):
    page.goto("/teach")
    wait_for_a_review(page)
    button = page.get_by_role("button", name="Unhappy")
    button.click()
    expect(page.locator("#tally")).to_contain_text("1 labelled")
    wait_for_a_review(page)
    # The second click of a double click, after a quick answer to the first.
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    wait_for_a_review(page)
    assert labels(app) == ["negative"]


def test_an_undo_that_fails_is_tried_again_on_the_same_label(page, app):
    page.goto("/teach")
    for key in "12":
        wait_for_a_review(page)
        page.keyboard.press(key)
    wait_for_a_review(page)
    assert labels(app) == ["negative", "positive"]
    page.evaluate("() => { const real = fetch; fetch = async () => { fetch = real; throw new Error(); }; }")
    page.keyboard.press("u")
    expect_news(page, "does not answer")
    page.keyboard.press("u")
    wait_for_a_review(page)
    assert labels(app) == ["negative"]


def test_labels_are_listed_and_discarded_and_a_notice_is_dismissed(page, app):
    app.json("POST /v1/labels", {"labels": [{"review": n, "sentiment": "negative"} for n in (481, 482, 483)]}, 201)
    page.goto("/labels")
    page.locator("#labels li", has_text="all 1 times").get_by_role("button", name="Discard").click()
    expect(page.locator("#labels .said")).to_have_text([re.compile("all 2 times"), re.compile("all 0 times")])
    press(page, "Dismiss")
    expect(page.locator("#news")).to_be_empty()
    press(page, "Discard all")
    expect(page.locator("h1")).to_have_text("0 labels")


def test_a_long_review_is_shown_whole_and_the_next_from_its_start(page):
    page.set_viewport_size(PHONE)
    shortlist = {"reviews": [{"review": 1, "text": "It goes on and on. " * 300}], "labels": {}}
    page.route("**/v1/shortlist", lambda route: route.fulfill(json=shortlist))
    page.goto("/teach")
    wait_for_a_review(page)
    assert page.locator("#text").evaluate("text => text.scrollHeight <= text.clientHeight")
    expect(page.get_by_role("button", name="Skip")).to_be_in_viewport()
    page.evaluate("scrollTo(0, 2000)")
    page.keyboard.press("s")
    expect(page.locator("#about")).to_be_in_viewport()


@pytest.mark.parametrize(
    "address",
    ["/?where=app=web&where=app={0}&compare=app=web&compare=app={0}&by=app", "/reviews?where=app={}", "/topics/1"],
)
def test_long_names_fit_a_phone(page, address):
    page.set_viewport_size(PHONE)
    page.goto(address.format(LONG_APP))
    unfold(page)
    assert LONG_TOPIC in page.content() and cut_off(page) == []


def test_a_comparison_keeps_its_headings_on_a_phone(page):
    page.set_viewport_size(PHONE)
    page.goto("/?compare=2025-Q1&compare=2025-Q4")
    for heading in ("Complaint", "Praise"):
        expect(page.locator("figcaption").get_by_text(heading, exact=True)).to_be_visible()


def complaints(app):
    return {topic["name"]: topic["complaints"] for topic in app.json("GET /v1/topics")["topics"]}


def test_a_topic_is_reworded_and_deleted_and_both_are_undone(page, app):
    before = complaints(app)
    page.goto("/topics")
    page.get_by_role("link", name="delivery", exact=True).click()
    page.get_by_label("Words that always show it").fill("delivery, refund")
    press(page, "Save")
    expect_news(page, "Changed “delivery”. Complaints of “delivery”")
    after = complaints(app)
    assert after["delivery"] > before["delivery"] and after[LONG_TOPIC] == before[LONG_TOPIC]
    press(page, "Delete")
    expect_news(page, "Deleted")
    assert complaints(app).keys() == before.keys() - {"delivery"}
    press(page, "Undo")
    expect_news(page, "Undone: Deleted")
    unfold(page)
    press(page, "Undo")
    expect_news(page, "Undone: Changed")
    assert complaints(app) == before


def test_a_count_is_checked_by_keyboard_and_its_marks_are_discarded(page, app):
    def answer(keys):
        for key in keys:
            wait_for_a_review(page)
            page.keyboard.press(key)
        wait_for_a_review(page)

    before = complaints(app)
    page.goto("/topics/2/check")
    answer("cnsnu")
    assert sorted(str(one["kind"]) for one in app.json("GET /v1/topics/2/marks")["marks"]) == ["None", "complaint"]
    assert serious_faults(page) == []
    press(page, "Learn from these")
    expect(page.locator(".kicker")).to_contain_text("Step 2")
    sample = app.json("GET /v1/topics/2/sample")["clauses"][:8]
    answer([(one["kind"] or "no")[0] for one in sample])
    press(page, "Show how accurate")
    counted = sum(bool(one["kind"]) for one in sample)
    expect(page.locator("#accuracy")).to_contain_text(f"you agreed with {counted}. So about 100%")
    expect(page.locator("#accuracy")).to_contain_text("misses about 0 reviews")
    press(page, "Dismiss")
    press(page, "Discard all")
    expect_news(page, "Learned from your marks")
    assert complaints(app) == before


def test_a_lesson_says_what_it_set_aside_and_its_undo_restores_the_topics(page, app):
    before = app.json("GET /v1/topics")
    app.json("POST /v1/labels", {"labels": [{"review": 481 + n, "sentiment": "negative"} for n in range(30)]}, 201)
    page.goto("/teach")
    unfold(page)
    press(page, "Learn them even if")
    expect_news(page, "Learned")
    (lesson,) = app.json("GET /v1/lessons")["lessons"]
    assert lesson["set_aside"]
    expect_news(page, f"Learned {30 - lesson['set_aside']} of 30 labels, with {lesson['set_aside']} set aside")
    press(page, "Undo this lesson")
    expect_news(page, "undone")
    assert app.json("GET /v1/topics") == before


def test_an_export_can_be_tagged_as_it_is_added(page, app, tmp_path):
    upload = app.upload(write_csv(tmp_path / "rival.csv", [("The rival is dreadful.", 1)], ("text", "stars")))
    page.goto(f"/add/{upload}")
    page.get_by_label("Tags").fill("company = Rival, Inc., region=North")
    assert serious_faults(page) == []
    page.keyboard.press("Enter")
    expect_news(page, "Added rival.csv")
    assert app.json("GET /v1/imports")["imports"][-1]["tags"] == {"company": "Rival, Inc.", "region": "North"}
