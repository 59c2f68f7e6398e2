"""Each way in which a chat model's server can fail."""

import json
import socket
import time
import traceback

import pytest

from lifesent.analysis.listener import SILENT
from lifesent.errors import LifesentError
from lifesent.storage.cache import cache_root
from lifesent.topics.teachers.chat import Llm, server
from lifesent.topics.teachers.chat.prompt import Prompt
from support.chat_server import KEY, completion, refusal, reviews

PROMPT = Prompt(reviews(12)["text"].tolist(), (), proposes=True)
PASSING = {
    "rate limit": (refusal(429, "Slow down"), "Slow down.*quota"),
    "server's fault": (refusal(503, "Loading model"), "Loading model"),
    "refusal": (completion(None, refusal="No."), "refused to answer"),
    "filtered": (completion("", "content_filter"), "refused to answer"),
    "cut off": (completion('{"topics": [{"na', "length"), "cut off"),
    "empty": (completion(None), "it is empty"),
    "id never sent": (completion(json.dumps([{"name": "zips", "clauses": [99]}])), "names clause 99"),
}
LASTING = {
    "wrong key": (refusal(401, f"Incorrect key {KEY[:12]}***"), r"\(Error code: 401\). Check OPENAI_API_KEY"),
    "wrong model": (refusal(404, f"No such model for {KEY}"), "No such model.*Check the model's name"),
    "bad request": (refusal(400, "The prompt exceeds the context"), "exceeds the context"),
    "redirect": (refusal(307, "Moved"), "307"),
    "a web page": ((200, b"<html>"), "does not answer as a chat server"),
    "no choices": ((200, {"choices": []}), "does not answer as a chat server"),
}


def ask():
    with server.connected(Llm("big"), SILENT) as connection:
        return [topic.name for topic in connection.ask(PROMPT)]


def test_it_asks_for_json_by_a_strict_schema(chat):
    assert "zips break" in ask()
    (request,) = chat.requests
    assert (request["model"], request["response_format"]["json_schema"]["strict"]) == ("big", True)


@pytest.mark.parametrize("fault", PASSING)
def test_a_passing_fault_gets_a_retry(chat, fault):
    chat.queued = [lambda _: PASSING[fault][0]]
    assert "zips break" in ask()
    assert len(chat.requests) == 2


@pytest.mark.parametrize("fault", PASSING | LASTING)
def test_a_lasting_fault_gets_one_message_without_the_key(chat, fault, caplog):
    caplog.set_level("DEBUG")
    answer, words = (PASSING | LASTING)[fault]
    chat.answer = lambda _: answer
    with pytest.raises(LifesentError, match=words) as caught:
        ask()
    assert KEY[:12] not in "".join(traceback.format_exception(caught.value)) + caplog.text
    assert len(chat.requests) <= 3


@pytest.mark.parametrize("lacking", ["response_format", "temperature"])
def test_a_server_that_lacks_a_setting_is_asked_without_it(chat, lacking):
    chat.answer = lambda request: refusal(400, "Unsupported") if lacking in request else chat.answer_well(request)
    assert "zips break" in ask()
    assert ("response_format" in chat.requests[-1]) == (lacking == "temperature")


def test_a_time_out(chat, monkeypatch):
    monkeypatch.setattr(server, "_WAIT_SECONDS", 0.05)
    chat.answer = lambda _: time.sleep(0.5) or completion("")
    with pytest.raises(LifesentError, match="did not answer in time"):
        ask()
    assert len(chat.requests) > 1


def test_no_server_is_named_without_the_password_in_its_address(chat, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://me:secret@{host}/v1")
        with pytest.raises(LifesentError, match=f"No chat server answers at {host}. Start it"):
            ask()


def test_a_local_server_is_not_reached_through_a_proxy(chat, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        assert "zips break" in ask()


@pytest.mark.parametrize(
    ("address", "key", "words"),
    [("", "", "No chat model's server is set"), ("127.0.0.1/v1", KEY, "no address"), (None, "sk-\nx", "no key has")],
)
def test_a_wrong_environment_is_refused_before_any_request(chat, monkeypatch, address, key, words):
    monkeypatch.setenv("OPENAI_API_KEY", key)
    if address is not None:
        monkeypatch.setenv("OPENAI_BASE_URL", address)
    with pytest.raises(LifesentError, match=words):
        server.Server(Llm("big"))


def test_a_finished_reply_outlasts_an_interruption_privately_and_goes_when_the_work_is_done(chat, open_umask):
    with pytest.raises(KeyboardInterrupt), server.connected(Llm("big"), SILENT) as connection:
        connection.ask(PROMPT)
        raise KeyboardInterrupt
    (kept,) = (cache_root() / "replies").iterdir()
    assert (kept.stat().st_mode & 0o077, KEY in kept.read_text()) == (0, False)
    assert "zips break" in ask()
    assert (len(chat.requests), kept.exists()) == (1, False)
