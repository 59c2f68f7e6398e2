"""What the app refuses. Every request goes to the test's own server, on loopback."""

import http.client
import socket

import pytest

from lifesent.web import limits
from support.app import serving
from support.command import finish, start

pytestmark = pytest.mark.xdist_group("app")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("safety")


@pytest.fixture(scope="module")
def app(folder):
    with serving(folder / "workspace") as app:
        yield app


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Host": "shop.example"}, "other_host"),
        ({"Host": "localhost.shop.example"}, "other_host"),
        ({"Origin": "https://shop.example"}, "other_site"),
        ({"Origin": "null"}, "other_site"),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"}, "other_site"),
    ],
)
def test_another_name_or_another_sites_page_changes_nothing(app, headers, code):
    assert app.json("POST /v1/example", status=403, headers=headers)["code"] == code
    assert app.json("GET /v1/uploads") == {"uploads": []}


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"texts": ["Fine."] * (limits.TEXTS + 1)}, "too_large"),
        ({"text": "Fine."}, "bad_request"),
        ({"texts": "a secret review"}, "bad_request"),
    ],
)
def test_a_bad_batch_is_refused_with_its_code_and_without_its_text(app, body, code):
    response = app.ask("POST /v1/predict", 422, json=body)
    assert response.json()["code"] == code and "secret" not in response.text


@pytest.mark.parametrize(
    ("path", "limit"), [("/v1/predict", limits.BODY_BYTES), ("/v1/uploads?name=a.csv", limits.UPLOAD_BYTES)]
)
def test_a_body_beyond_the_limit_is_refused_before_it_is_sent(app, path, limit):
    connection = http.client.HTTPConnection(app.address.removeprefix("http://"), timeout=10)
    connection.request("POST", path, headers={"Content-Length": limit + 1, "Content-Type": "application/json"})
    response = connection.getresponse()
    assert response.status == 413 and b"too_large" in response.read()
    connection.close()


def test_a_files_name_is_no_path_and_no_path_is_shown(app, folder):
    upload = app.json("POST /v1/uploads", status=201, params={"name": "../../../escaped.csv"}, data=b"%PDF-1.7\x00")
    assert upload["file"] == "escaped.csv" and not (folder / "escaped.csv").exists()
    preview = app.ask(f"GET /v1/uploads/{upload['id']}")
    assert preview.json()["error"]["code"] and str(folder) not in preview.text
    app.json(f"DELETE /v1/uploads/{upload['id']}")
    assert not list(folder.rglob("escaped.csv"))


def refusal(*arguments, **options):
    result = finish(start("serve", *arguments, "--no-browser", **options))
    assert result.status == 1 and result.err.count("\n") == 1, result.err
    return result.err


def test_what_stops_it_from_starting_is_one_line_with_the_remedy(tmp_path):
    assert "LIFESENT_TOKEN" in refusal("--host", "0.0.0.0", cwd=tmp_path)
    assert "[app]" in refusal(before="sys.modules['fastapi'] = None", cwd=tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "--port" in refusal("--port", busy.getsockname()[1], cwd=tmp_path)
    assert "16 characters" in refusal(before="os.environ['LIFESENT_TOKEN'] = 'short'", cwd=tmp_path)
    assert not list(tmp_path.iterdir())
