"""Listen on an address, and serve until the process is told to stop."""

import os
import socket
from collections.abc import Callable

import uvicorn

from lifesent.errors import LifesentError
from lifesent.web.app import create_app
from lifesent.web.guard import is_loopback
from lifesent.web.service import Service

TOKEN_VARIABLE = "LIFESENT_TOKEN"
"""Other users of a machine can read a command's arguments, but not its environment."""
SHORTEST_TOKEN = 16
_GRACE_SECONDS = 5


def token_for(host: str) -> str | None:
    """The one in the environment. Stops unless it is safe to listen on this address."""
    token = os.environ.get(TOKEN_VARIABLE)
    remedy = f"Set {TOKEN_VARIABLE} to a secret of at least {SHORTEST_TOKEN} characters."
    if token and len(token) < SHORTEST_TOKEN:
        raise LifesentError(f"the token is short enough to guess. {remedy}", code="weak_token")
    if not (token or is_loopback(host)):
        raise LifesentError(f"other machines could read the reviews at {host!r}. {remedy}", code="needs_token")
    return token or None


def listen(host: str, port: int) -> socket.socket:
    """Port 0 is any free one."""
    listening = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    # Connections inherit this. Without it, each answer's body waits some 40 ms for its header to be acknowledged.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listening


def address_of(listening: socket.socket) -> str:
    """What a browser on this machine opens."""
    host, port, *_ = listening.getsockname()
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def serve(service: Service, listening: socket.socket, token: str | None, when_ready: Callable[[], object]) -> None:
    """An unfinished job is cancelled at the end, which leaves the workspace as it was."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            when_ready()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            # First, since requests may be waiting for one.
            service.jobs.cancel_all()
            await super().shutdown(sockets)

    # An address may hold a search, so none is logged.
    config = uvicorn.Config(
        create_app(service, token),
        access_log=False,
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_GRACE_SECONDS,
    )
    try:
        Server(config).run([listening])
    finally:
        service.jobs.cancel_all()
