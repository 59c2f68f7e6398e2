"""Whatever reads or changes the workspace needs the token. Every request goes to the test's own server, on loopback."""

import re
import signal
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from support.app import App, serving
from support.command import start
from support.pages import serious_faults

pytestmark = pytest.mark.xdist_group("app")
FIXED = "a-token-for-this-test"
OPEN = {"/v1/predict", "/v1/explain", "/v1/health"}
AS_A_BROWSER = {"Accept": "text/html"}


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("token") / "secret-project") as app:
        yield app


def test_only_predictions_explanations_and_the_health_check_are_open(app):
    paths = app.json("GET /openapi.json", signed=False)["paths"]
    assert set(paths) > OPEN
    for path in paths.keys() - OPEN:
        for method in paths[path]:
            request = f"{method.upper()} {re.sub('{.*?}', '1', path)}"
            assert app.json(request, status=401, signed=False)["code"] == "needs_token"
    for path in ("/v1/predict", "/v1/explain"):
        app.json(f"POST {path}", {"texts": ["Fine."]}, signed=False)
    app.json("GET /v1/health", signed=False)


@pytest.mark.parametrize("path", ["/", "/reviews", "/topics", "/teach", "/add", "/add/1", "/?token=stale"])
def test_a_page_says_where_to_find_the_token(app, path):
    page = app.ask(f"GET {path}", 401, signed=False, headers=AS_A_BROWSER)
    assert "address that it printed" in page.text and "Basic" not in page.headers["WWW-Authenticate"]


def test_no_refusal_names_the_workspace(app):
    for path, status, host in (("/", 401, "localhost"), ("/", 403, "shop.example"), ("/v1/predict", 405, "localhost")):
        page = app.ask(f"GET {path}", status, signed=False, headers=AS_A_BROWSER | {"Host": host})
        assert "secret-project" not in page.text
    assert "secret-project" in app.ask("GET /add").text


@pytest.mark.parametrize("given", ["Bearer", "Bearer wrong", "Bearer é", "Basic !", "Basic /w==", "Basic Og=="])
def test_a_wrong_token_is_refused(app, given):
    app.ask("GET /v1/imports?token=%FF", 401, signed=False, headers={"Authorization": given})


def test_the_token_in_an_address_is_exchanged_for_a_cookie_that_does_not_hold_it(app):
    answer = app.ask(f"GET /reviews?search=late&token={app.token}", 303, signed=False, allow_redirects=False)
    assert answer.headers["Location"] == "/reviews?search=late"
    assert "HttpOnly" in answer.headers["Set-Cookie"] and app.token not in str(answer.headers)
    app.ask("GET /v1/imports", signed=False, cookies=answer.cookies)
    app.ask(f"GET /v1/imports?token={app.token}", signed=False, allow_redirects=False)
    # A page on another port of this machine makes the browser send the cookie too.
    app.ask("POST /v1/example", 403, signed=False, cookies=answer.cookies, headers={"Origin": "http://127.0.0.1:1"})


def test_a_fixed_token_is_not_printed_and_other_names_need_it_for_everything(tmp_path, monkeypatch):
    monkeypatch.setenv("LIFESENT_TOKEN", FIXED)
    with serving(cwd=tmp_path) as fixed:
        assert FIXED not in fixed.line
        fixed.ask("GET /v1/health", signed=False)
        fixed.ask("GET /v1/health", 401, signed=False, headers={"Host": "reviews.example"})
        fixed.ask("GET /v1/imports", headers={"Host": "reviews.example"})
        assert "Basic" in fixed.ask("GET /add", 401, signed=False, headers=AS_A_BROWSER).headers["WWW-Authenticate"]
        fixed.ask("GET /add", signed=False, auth=("", FIXED))


# In place of a browser, it prints what the browser would have been given.
_SHOW_WHAT_IS_OPENED = "import webbrowser; webbrowser.open = lambda address: print(address, flush=True)"


def test_the_browser_is_signed_in_without_the_token_among_its_arguments(browser, app, tmp_path):
    with start("serve", "--port", 0, before=_SHOW_WHAT_IS_OPENED, cwd=tmp_path) as process, browser.new_page() as page:
        try:
            second, opened = App(process), process.stdout.readline().strip()
            file = Path(urlsplit(opened).path)
            assert second.token != app.token and second.token not in opened and not file.stat().st_mode & 0o077
            page.goto(app.address)
            expect(page.locator("h1")).to_contain_text("needs its token")
            assert serious_faults(page) == []
            page.goto(app.printed_address)
            page.goto(opened, wait_until="commit")
            page.wait_for_url(f"{second.address}/add")
            assert page.goto(f"{app.address}/add").status == 200, "the second server signed the browser out"
        finally:
            process.send_signal(signal.SIGINT)
    assert not file.exists()
