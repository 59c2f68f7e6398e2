"""The API gives the command's answers, and loses nothing."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from urllib.parse import parse_qs, urlsplit

import psutil
import pytest

from lifesent import SentimentClassifier
from support.app import serving
from support.command import finish, start, starter_rows, write_csv

pytestmark = pytest.mark.xdist_group("app")
TEXTS = ["Broke in a week.", "<b>Not bad</b> &amp; cheap", " ", "Dieses Gerät funktioniert überhaupt nicht"]


def command(*arguments):
    result = finish(start(*arguments))
    assert result.status == 0, result.err
    return result


def labels_for(domain):
    return {"labels": [{"text": text, "sentiment": label} for text, label in starter_rows(domain)[:30]]}


def test_texts_get_the_commands_answers_without_a_workspace(tmp_path):
    file = write_csv(tmp_path / "texts.csv", [(text, 1) for text in TEXTS], ("text", "n"))
    (empty := tmp_path / "empty").mkdir()
    with serving(cwd=empty) as app:
        assert app.json("GET /v1/health")["status"] == "ok"
        rows = app.json("POST /v1/predict", {"texts": TEXTS})["rows"]
        (explained,) = app.json("POST /v1/explain", {"texts": TEXTS[:1]})["reviews"]
        assert app.json("GET /v1/report", status=409)["code"] == "empty_workspace"
    theirs = map(json.loads, command("predict", file, "--json").out.splitlines())
    assert rows == [{key: value for key, value in row.items() if key != "n"} for row in theirs]
    assert [explained] == command("explain", TEXTS[0], "--json").json["reviews"]
    assert not list(empty.iterdir())


def test_imports_reports_and_lessons_are_the_commands(app, workspace, exports, tmp_path):
    app.add(exports / "spring.csv")
    assert app.add(exports / "autumn.csv")["reviews"] == 480
    assert app.json("GET /v1/imports") == command("imports", workspace, "--json").json
    narrowed = app.json("GET /v1/report", params={"since": "2025-Q3", "where": "app=Basket for iPhone"})
    flags = ("--since", "2025-Q3", "--where", "app=Basket for iPhone")
    assert narrowed == command("report", workspace, *flags, "--json").json
    command("report", workspace, "-o", tmp_path / "brief.md")
    assert app.ask("GET /v1/report.md").content == (tmp_path / "brief.md").read_bytes()
    for topic in narrowed["topics"]:
        wanted = {"since": "2025-Q3", "where": "app=Basket for iPhone", "kind": topic["kind"], "topic": topic["topic"]}
        assert app.json("GET /v1/reviews", params=wanted)["total"] == topic["reviews"]

    before = app.json("POST /v1/predict", {"texts": TEXTS})
    app.json("POST /v1/labels", labels_for("novels"), 201)
    lesson = app.job("POST /v1/lessons")["result"]
    theirs = SentimentClassifier.load()
    assert theirs.learn(write_csv(tmp_path / "novels.csv", starter_rows("novels")[:30]))["verdict"] == lesson["verdict"]
    after = app.json("POST /v1/predict", {"texts": TEXTS})
    for model in (theirs, SentimentClassifier.load(workspace / "model")):
        assert after["rows"][0]["p_positive"] == model.label(TEXTS)[0]["p_positive"]
    assert app.job(f"DELETE /v1/lessons/{lesson['lesson']}")["state"] == "done"
    assert app.json("POST /v1/predict", {"texts": TEXTS}) == before != after


def test_a_list_of_reviews_keeps_its_report_apart_from_its_filter(app, exports):
    app.add(exports / "spring.csv")
    both = ["app=Basket for iPhone", "app=Basket for Android"]
    beyond = {"in_where": both, "in_since": "2025-03", "since": "2025-05-01", "page": 999}
    total = app.json("GET /v1/report", params={"since": "2025-05-01", "where": both})["summary"]["reviews"]
    last = parse_qs(urlsplit(app.ask("GET /reviews", params=beyond).url).query)
    assert last == {"in_where": both, "in_since": ["2025-03"], "since": ["2025-05-01"], "page": [str(ceil(total / 25))]}
    assert "in_period" in app.json("GET /reviews?in_period=aeon", status=422)["message"]


def test_two_tabs_and_the_command_lose_no_label(app, workspace, exports):
    app.add(exports / "spring.csv")
    reviews = [one["review"] for one in app.json("GET /v1/shortlist?limit=20")["reviews"]]
    adding = start("add", exports / "autumn.csv", "--to", workspace)
    with ThreadPoolExecutor(4) as tabs:
        bodies = [{"labels": [{"review": review, "sentiment": "negative"}]} for review in reviews]
        list(tabs.map(lambda body: app.json("POST /v1/labels", body, 201), bodies))
    assert finish(adding).status == 0
    assert len(app.json("GET /v1/labels")["labels"]) == 20
    assert app.json("GET /v1/report")["summary"]["reviews"] == 480


def wait_for_progress(app, job):
    while not (found := app.json(f"GET /v1/jobs/{job['id']}"))["progress"]:
        assert found["state"] in ("waiting", "running"), found
        time.sleep(0.01)


@pytest.fixture
def large(tmp_path):
    rows = [(f"{text} ({n})", label) for n in range(400) for text, label in starter_rows("cameras")]
    return write_csv(tmp_path / "large.csv", rows)


def test_predictions_go_on_during_an_import_which_can_be_cancelled(app, large):
    job = app.json("POST /v1/imports", {"upload": app.upload(large)}, 202)
    wait_for_progress(app, job)
    assert app.json("POST /v1/predict", {"texts": TEXTS})["rows"][0]["sentiment"] == "negative"
    assert app.json(f"DELETE /v1/jobs/{job['id']}")["state"] == "running"
    assert app.json(f"GET /v1/jobs/{job['id']}?wait=60")["state"] == "cancelled"
    assert app.json("GET /v1/imports") == {"imports": []}
    assert [one["file"] for one in app.json("GET /v1/uploads")["uploads"]] == ["large.csv"]


@pytest.mark.parametrize("task", ["import", "lesson"])
def test_a_kill_leaves_the_old_state_or_the_new(workspace, exports, large, task):
    def state(app):
        lessons, imports = (len(app.json(f"GET /v1/{name}")[name]) for name in ("lessons", "imports"))
        reviews = app.json("GET /v1/report")["summary"]["reviews"]
        return lessons, imports, reviews, app.json("POST /v1/predict", {"texts": TEXTS})

    with serving(workspace) as app:
        app.add(exports / "spring.csv")
        app.json("POST /v1/labels", labels_for("novels"), 201)
        before = state(app)
        request = ("POST /v1/imports", {"upload": app.upload(large)}) if task == "import" else ("POST /v1/lessons", {})
        wait_for_progress(app, app.json(*request, 202))
        server = psutil.Process(app.process.pid)
        for process in (*server.children(), server):
            process.kill()
    with serving(workspace) as app:
        after = state(app)
        assert len(app.json("GET /v1/labels")["labels"]) == 30
        if after != before:
            assert task == "lesson" and after[0] == 1 and after[3] != before[3]
        else:
            assert app.job("POST /v1/lessons")["result"]["updated"]


def test_schemathesis_finds_no_server_error(app, exports, tmp_path):
    app.add(exports / "spring.csv")
    flags = ("--checks", "not_a_server_error", "--max-examples", 12, "--seed", 0, "--phases", "examples,fuzzing")
    # Each job is a process, and a removal would leave the other routes nothing to read.
    slow = ("--exclude-operation-id", "remove_import", "--exclude-operation-id", "read_job")
    run = [sys.executable, "-m", "schemathesis.cli", "run", f"{app.address}/openapi.json", *flags, *slow]
    run += ["--header", f"Authorization: Bearer {app.token}"]
    done = subprocess.run(list(map(str, run)), cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and "generated" in done.stdout, done.stdout[-4000:] + done.stderr
