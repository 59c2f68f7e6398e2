"""A loopback stand-in for the Hugging Face hub, which serves one folder as every repository."""

import hashlib
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

REVISION = "a" * 40


class _Files(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.requests.append((self.path, self.headers["User-Agent"]))
        if self.server.refusals:
            self.send_error(self.server.refusals.pop())
            return b""
        file = self.server.folder / self.path.rpartition("/")[2]
        if not file.is_file():
            self.send_error(404)
            return b""
        content = self.server.damage(file.name, file.read_bytes())
        self.send_response(200)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", hashlib.sha256(content).hexdigest())
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def do_GET(self):
        self.server.downloads.append(self.path)
        self.wfile.write(self.do_HEAD())

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(folder, damage=lambda name, content: content, refusals=()):
    """`refusals` are the statuses with which the first requests are answered."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Files) as server:
        server.folder, server.damage, server.downloads = Path(folder), damage, []
        server.refusals, server.requests = list(refusals), []
        server.address = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
