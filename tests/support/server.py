"""A loopback HTTP server whose replies a test writes in advance."""

import socket
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from lifesent.storage import fetching


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    cut_at: int | None = None
    """Announce the whole body, but hang up after this many bytes."""
    retry_after: int | None = None
    wait_for: threading.Event | None = None
    """Send nothing until this is set."""


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.replies = {}
        self.requests = []

    def offer(self, name, *replies):
        """Give these replies in turn, repeating the last. Returns their address."""
        self.replies[name] = [reply if isinstance(reply, Reply) else Reply(reply) for reply in replies]
        return f"{self.address}/{name}"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.removeprefix("/")
        self.server.requests.append(name)
        replies = self.server.replies.get(name, [Reply(status=404)])
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        if reply.wait_for and not reply.wait_for.wait(timeout=30):
            return
        try:
            self.send_response(reply.status)
            self.send_header("Content-Length", str(len(reply.body)))
            if reply.retry_after:
                self.send_header("Retry-After", str(reply.retry_after))
            self.end_headers()
            self.wfile.write(reply.body[: reply.cut_at])
        except ConnectionError:
            pass

    def log_message(self, *_):
        pass


@contextmanager
def serving(monkeypatch):
    """A running server, which downloads reach with no mirror, proxy or pause in the way."""
    _go_direct(monkeypatch)
    with Server() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def dead_address(monkeypatch):
    """The address of a port that is held but never answers, as when there is no network."""
    _go_direct(monkeypatch)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def _go_direct(monkeypatch):
    monkeypatch.delenv("LIFESENT_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(fetching, "BACKOFF_SECONDS", 0)
