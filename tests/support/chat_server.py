"""A stand-in for a chat model's server on loopback, and model-written reviews whose topics it knows."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

import pandas as pd

from lifesent.topics.teachers.chat.checks import OWN_CLAUSES

KEY = "sk-stand-in-0123456789"
SAID = {
    "parcels come late": ("The courier was terribly late", "Awful delay before my parcel came"),
    "zips break": ("The useless zip broke", "Horrible zipper that jammed"),
    "refunds are refused": ("They rudely refused my refund", "Terrible, I never got my money back"),
    "soft fabric": ("I love the soft fabric", "Wonderful, cosy material"),
    "dye runs": ("The awful dye stained my skin", "Terrible colour bleeding"),
}
USUAL = list(SAID)[:4]
_ENDS = [
    "on Monday",
    "this winter",
    "once again",
    "for my son",
    "as usual",
    "in town",
    "after a wash",
    "last time",
    "at work",
    "today",
]


def reviews(count=120, topics=USUAL, seed=0):
    random, rows = Random(seed), []
    for number in range(count):
        topic = topics[number % len(topics)]
        text = f"{random.choice(SAID[topic])} {random.choice(_ENDS)}, item {seed}x{number}."
        rows.append({"text": text, "stars": 5 if topic == "soft fabric" else 1})
    return pd.DataFrame(rows)


def clauses_in(prompt):
    return {int(number): text for number, text in re.findall(r"(?m)^(\d+)\. (.*)", prompt)}


def good_entries(prompt):
    clauses, entries = clauses_in(prompt), []
    for name, said in (OWN_CLAUSES | SAID).items():
        own = [number for number, text in clauses.items() if any(one in text for one in said)]
        if own and ("Add the topics" in prompt or f"\n- {name}" in prompt):
            side = "praise" if name == "soft fabric" else "complaint"
            entries.append({"name": name, "side": side, "subject": "", "words": ["item", "refund"], "clauses": own})
    return entries


def good_reply(prompt):
    return json.dumps({"topics": good_entries(prompt)})


def completion(content, finish_reason="stop", **message):
    choice = {"index": 0, "finish_reason": finish_reason, "message": {"content": content, **message}}
    return 200, {"choices": [choice], "usage": {"total_tokens": 100}}


def refusal(status, message):
    return status, {"error": {"message": message}}


class ChatServer(ThreadingHTTPServer):
    """`answer` takes a request's body, and gives a status and a body. Whatever is `queued` is used first, once."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.requests, self.queued = [], []
        self.answer = self.answer_well

    @staticmethod
    def answer_well(request):
        return completion(good_reply(prompt_of(request)))

    @property
    def prompts(self):
        return list(map(prompt_of, self.requests))


def prompt_of(request):
    return request["messages"][0]["content"]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, request = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(request)
        status, body = (server.queued.pop(0) if server.queued else server.answer)(request)
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        # The client may have given up.
        with suppress(OSError):
            self.send_response(status)
            self.send_header("Content-Type", "text/html" if isinstance(body, bytes) else "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Retry-After-Ms", "1")
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def chat_serving(monkeypatch):
    with ChatServer() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://{server.host}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
