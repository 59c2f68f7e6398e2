"""Look at a page in Chromium. The `browser` fixture is in conftest.py."""

import re
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=30_000)
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 844}

_CUT_OFF = """() => {
    const shown = document.querySelector("dialog[open]") ?? document.body;
    const walker = document.createTreeWalker(shown, NodeFilter.SHOW_TEXT);
    const range = document.createRange(), cut = [];
    while (walker.nextNode()) {
        const node = walker.currentNode, parent = node.parentElement;
        // A phone hides a table's head, and repeats it beside each figure.
        if (!node.data.trim() || !parent.checkVisibility() || parent.closest(".wide thead")) continue;
        range.selectNodeContents(node);
        const text = range.getBoundingClientRect();
        const box = parent.closest("td, th, figure, article, li, section, dialog, body").getBoundingClientRect();
        const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
        if (text.left < left - 1 || text.right > right + 1) cut.push(node.data);
    }
    const root = document.documentElement;
    return root.scrollWidth > root.clientWidth ? [...cut, "(the page scrolls sideways)"] : cut;
}"""


@contextmanager
def visiting(browser, address, viewport=DESKTOP, **options):
    """The open page. Afterwards, it must have logged nothing, and asked for nothing outside its own address.

    A browser logs whatever the content security policy refuses. `options` are those of playwright's `new_page`.
    """
    complaints, requests = [], []
    with browser.new_page(viewport=viewport, reduced_motion="reduce", **options) as page:
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error.message))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        yield page
    assert complaints == []
    assert [one for one in requests if not one.startswith(re.split("[?#]", address)[0])] == []


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def expect_news(page, words):
    """In the app."""
    expect(page.locator("#news")).to_contain_text(words)


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")


def cut_off(page):
    """The texts that run out of their box or off the screen."""
    return page.evaluate(_CUT_OFF)


def serious_faults(page):
    """What axe calls serious or critical: each rule, with the first element that breaks it."""
    # Preloading reads the styles again, in ways that a strict policy refuses.
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    return [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")]
