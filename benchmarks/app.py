"""`lifesent serve` on loopback: single texts beside an empty FastAPI route, and the pages of a large workspace."""

import asyncio
import json
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import quote

import requests

from benchmarks.common import Figures, best_seconds, run_lifesent, write_export
from tools.serving import serving

STORED, REQUESTS, LABELS = 100_000, 4000, 20
CLIENTS = {"one_client": 1, "sixteen_clients": 16}
TEXT = {"texts": ["The kettle boils quickly, but the lid broke within a week."]}
_EMPTY_ROUTE = """
import socket, sys, fastapi, uvicorn
app = fastapi.FastAPI()
@app.post("/v1/predict")
async def nothing(): return {}
listening = socket.create_server(("127.0.0.1", 0))
listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
print("at", f"http://127.0.0.1:{listening.getsockname()[1]}/", file=sys.stderr, flush=True)
uvicorn.Server(uvicorn.Config(app, access_log=False, log_level="error")).run([listening])
"""


class Server:
    def __init__(self, address: str) -> None:
        self.address, _, token = address.rstrip("/").partition("/?token=")
        self._session = requests.Session()
        self._session.headers["Authorization"] = f"Bearer {token}"
        self._session.trust_env = False

    def ask(self, method: str, path: str, **options: Any) -> requests.Response:
        response = self._session.request(method, self.address + path, **options)
        response.raise_for_status()
        return response

    def seconds(self, path: str) -> float:
        return self.ask("GET", path).elapsed.total_seconds()


def measure() -> Figures:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        run_lifesent("add", write_export(folder / "stored.csv", range(STORED)), "--to", folder / "workspace")
        more = write_export(folder / "more.csv", range(STORED, STORED + STORED // 4))
        serve = ("-m", "lifesent", "serve", str(folder / "workspace"), "--port", "0", "--no-browser")
        with serving(*serve) as ours, serving("-c", _EMPTY_ROUTE) as peers:
            app, empty = Server(ours), Server(peers)
            figures = {"pages": _pages(app), "next_label_seconds": _next_label(app)}
            figures |= {name: _single_texts(app, empty, clients) for name, clients in CLIENTS.items()}
            return {"app": figures | {"during_an_import": _during_an_import(app, more)}}


def views(workspace: Path, checkout: Path) -> Figures:
    """The times of a workspace's pages, served by the code of a checkout."""
    with serving("-m", "lifesent", "serve", workspace, "--port", "0", "--no-browser", checkout=checkout) as address:
        return _pages(Server(address))


def _pages(app: Server) -> Figures:
    """Each view is asked for once, so none comes from a cache. The first also loads the workspace."""
    first = app.seconds("/")
    topic = quote(app.ask("GET", "/v1/topics").json()["topics"][0]["name"])
    views = {
        "by_quarter": "/?period=quarter",
        "period": "/?since=2024-Q4",
        "group": "/?where=product%3Dclothing",
        "topic": f"/?topic={topic}",
        "search": "/?search=refund",
        "comparison": "/?compare=2024-Q3&compare=2024-Q4",
        "reviews": f"/reviews?kind=complaint&topic={topic}",
        "topics": "/v1/topics",
        "later_reviews": "/v1/reviews?verdict=unhappy&offset=5000",
    }
    seconds = {name: app.seconds(path) for name, path in views.items()}
    return {"first_seconds": first, "seconds": seconds, "slowest_seconds": max(seconds.values())}


def _next_label(app: Server) -> float:
    """The slowest, from storing one label to having the next review."""
    review, times = app.ask("GET", "/v1/shortlist").json()["reviews"][0], []
    for _ in range(LABELS):
        start = time.perf_counter()
        app.ask("POST", "/v1/labels", json={"labels": [{"review": review["review"], "sentiment": "negative"}]})
        review = app.ask("GET", "/v1/shortlist").json()["reviews"][0]
        times.append(time.perf_counter() - start)
    return max(times)


def _single_texts(app: Server, empty: Server, clients: int) -> Figures:
    seconds = best_seconds({"ours": partial(_flood, app, clients), "peer": partial(_flood, empty, clients)})
    rates = {f"{name}_per_second": REQUESTS / spent for name, spent in seconds.items()}
    return rates | {"ratio": seconds["peer"] / seconds["ours"]}


def _flood(server: Server, clients: int) -> None:
    """With bare sockets, since a library's client is slower than either server and would hide their difference."""
    host, body = server.address.removeprefix("http://"), json.dumps(TEXT)
    headers = f"Host: {host}\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    request = f"POST /v1/predict HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode()

    async def client() -> None:
        reader, writer = await asyncio.open_connection(*host.split(":"))
        for _ in range(REQUESTS // clients):
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 200"), head
            await reader.readexactly(int(head.partition(b"content-length: ")[2].split()[0]))
        writer.close()

    async def together() -> None:
        await asyncio.gather(*(client() for _ in range(clients)))

    asyncio.run(together())


def _during_an_import(app: Server, export: Path) -> Figures:
    upload = app.ask("POST", "/v1/uploads", params={"name": export.name}, data=export.read_bytes()).json()["id"]
    job, waits = app.ask("POST", "/v1/imports", json={"upload": upload}).json(), []
    while job["state"] in ("waiting", "running"):
        waits.append(app.ask("POST", "/v1/predict", json=TEXT).elapsed.total_seconds())
        job = app.ask("GET", f"/v1/jobs/{job['id']}").json()
    assert job["state"] == "done", job
    return {"predictions": len(waits), "median_ms": 1000 * median(waits), "slowest_ms": 1000 * max(waits)}
