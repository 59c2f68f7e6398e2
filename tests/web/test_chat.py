"""A chat model's topics in the app."""

import pytest
from playwright.sync_api import expect

from support.app import serving
from support.chat_server import KEY, USUAL, good_reply, reviews
from support.pages import PHONE, cut_off, serious_faults, visiting

MARKUP = "<img src=x onerror=alert> zips"


@pytest.fixture
def export(tmp_path):
    reviews().to_csv(tmp_path / "may.csv", index=False)
    return tmp_path / "may.csv"


def counts(app):
    return {one["name"]: one["complaints"] + one["praise"] for one in app.json("GET /v1/topics")["topics"]}


def test_the_app_asks_only_the_model_that_it_was_started_with(workspace, export, chat):
    with serving(workspace, "--llm", "big") as app:
        assert chat.host in app.process.stderr.readline()
        assert chat.host in app.ask(f"GET /add/{app.upload(export)}").text
        assert not chat.requests
        app.add(export)
        assert counts(app) == dict.fromkeys(USUAL, 30)
        assert app.job("POST /v1/chat/ask", {"llm": "other"})["state"] == "done"
        assert {request["model"] for request in chat.requests} == {"big"}
        assert KEY not in app.ask("GET /v1/jobs").text + app.ask("GET /chat").text


@pytest.mark.xdist_group("browser")
def test_copy_paste_preview_and_undo(chat, app, export, browser):
    app.add(export)
    before = counts(app)
    assert app.json("POST /v1/chat/ask", status=422)["code"] == "no_llm"
    assert app.json("POST /v1/chat/preview", {"reply": "Sorry."}, 422)["code"] == "bad_reply"
    with visiting(browser, app.printed_address, PHONE, permissions=["clipboard-read", "clipboard-write"]) as page:
        page.goto(f"{app.address}/topics")
        page.get_by_role("link", name="chat model").click()
        page.wait_for_load_state()
        page.get_by_role("button", name="Copy the prompt").click()
        expect(page.locator("#news")).to_contain_text("copied")
        prompt = page.evaluate("navigator.clipboard.readText()")
        assert prompt == app.json("GET /v1/chat/prompt")["prompt"]
        page.get_by_label("The whole reply").fill(f"```json\n{good_reply(prompt)}\n```".replace("zips break", MARKUP))
        page.get_by_role("button", name="Preview").click()
        expect(page.locator("#proposed")).to_contain_text(MARKUP, timeout=30_000)
        # The prompt scrolls within its box.
        assert (counts(app), set(cut_off(page)) - {prompt}, serious_faults(page)) == (before, set(), [])
        page.get_by_role("button", name="Use these topics").click()
        expect(page.locator("#news")).to_contain_text("Learned 4 topics", timeout=60_000)
        assert counts(app) == {MARKUP if name == "zips break" else name: 30 for name in USUAL}
        page.get_by_role("button", name="Undo").first.click()
        expect(page.locator("main")).not_to_contain_text(MARKUP, timeout=60_000)
    assert (counts(app), chat.requests) == (before, [])
