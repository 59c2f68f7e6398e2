"""`lifesent serve` in a process of its own, on a free port of loopback."""

import os
import re
import signal
import subprocess
from contextlib import contextmanager

import requests

from support.command import start


class App:
    def __init__(self, process):
        self.process = process
        line = process.stderr.readline()
        found = re.search(r"(http://[^/]+)/(?:\?token=(\w+))?", line)
        assert found, line + process.stderr.read()
        self.line, self.printed_address, self.address = line, found[0], found[1]
        self.token = found[2] or os.environ["LIFESENT_TOKEN"]

    def ask(self, request, status=200, signed=True, **options):
        """`request` is such as "GET /v1/health". `options` are those of `requests`."""
        method, path = request.split(" ", 1)
        with requests.Session() as session:
            session.trust_env = False
            if signed:
                session.headers["Authorization"] = f"Bearer {self.token}"
            response = session.request(method, self.address + path, timeout=90, **options)
        assert response.status_code == status, response.text
        return response

    def json(self, request, body=None, status=200, **options):
        return self.ask(request, status, json=body, **options).json()

    def job(self, request, body=None):
        """The job that a request starts, once it is over."""
        return self.json(f"GET /v1/jobs/{self.json(request, body, 202)['id']}?wait=60")

    def upload(self, path):
        return self.json("POST /v1/uploads", status=201, params={"name": path.name}, data=path.read_bytes())["id"]

    def add(self, path):
        job = self.job("POST /v1/imports", {"upload": self.upload(path)})
        assert job["state"] == "done", job
        return job["result"]


@contextmanager
def serving(*arguments, **options):
    """Afterwards it must have logged nothing."""
    process = start("serve", *arguments, "--port", 0, "--no-browser", **options)
    try:
        yield App(process)
    finally:
        process.send_signal(signal.SIGINT)
        try:
            logged = "".join(process.communicate(timeout=30))
        except subprocess.TimeoutExpired:
            process.kill()
            raise
    assert not logged, logged
