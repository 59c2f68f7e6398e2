"""Who may ask: whoever has the token, but never another site's page. On loopback, anybody may have texts labelled."""

import os
import re
import secrets
from base64 import b64decode
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import Scope

from lifesent.errors import LifesentError
from lifesent.web import limits
from lifesent.web.responses import PRIVATE

TOKEN_VARIABLE = "LIFESENT_TOKEN"
"""Other users of a machine can read a command's arguments, but not its environment."""
_SHORTEST_TOKEN = 16
_OPEN_ON_LOOPBACK = ("/v1/predict", "/v1/explain", "/v1/health", "/openapi.json")
_STYLES = ("/report.css", "/static/app.css")
"""The page that asks for the token needs them."""
_HOST_AND_PORT = re.compile(r"(?:\[(.*)\]|([^:]*))(?::\d+)?")
_NEEDS_TOKEN = "This needs the token. Open the address that `lifesent serve` printed, or send it as a bearer token."
_Headers = dict[bytes, bytes]


class Guard:
    """For a server that listens on `host`. The token is the environment's, or else a new one."""

    def __init__(self, host: str) -> None:
        fixed = os.environ.get(TOKEN_VARIABLE)
        self.token, self.is_fixed = fixed or secrets.token_hex(24), bool(fixed)
        self._on_loopback = _is_loopback(host)
        # A browser sends a host's cookies to all its ports, so ours holds no token, and is void after a restart.
        self._cookie = secrets.token_hex(24)
        remedy = f"Set {TOKEN_VARIABLE} to a secret of at least {_SHORTEST_TOKEN} characters."
        if len(self.token) < _SHORTEST_TOKEN:
            raise LifesentError(f"the token is short enough to guess. {remedy}", code="weak_token")
        if not (fixed or self._on_loopback):
            raise LifesentError(f"other machines could reach the app at {host!r}. {remedy}", code="needs_token")

    def check(self, scope: Scope) -> Response | None:
        """Refuse a request before any of its body is read, or give the answer that signs a browser in."""
        headers, path = dict(scope["headers"]), scope["path"]
        is_local = self._on_loopback and _names_loopback(headers.get(b"host", b""))
        # Another site can point its own name at this machine. A proxy has a name too, and comes with a fixed token.
        if not (is_local or self.is_fixed):
            raise LifesentError("Use the address that lifesent printed.", code="other_host")
        is_link = scope["method"] == "GET" and headers.get(b"sec-fetch-dest") == b"document"
        if _is_from_another_site(headers) and not is_link:
            raise LifesentError("Another site's page may only link here.", code="other_site")
        _check_size(path, headers)
        if (is_local and path in _OPEN_ON_LOOPBACK) or path in _STYLES:
            return None
        return self._check_token(HTTPConnection(scope), headers)

    def _check_token(self, request: HTTPConnection, headers: _Headers) -> Response | None:
        # Named by the port, so that two servers do not sign each other's browser out.
        cookie_name = f"lifesent-{request.scope['server'][1]}"
        if not (
            _is_secret(request.query_params.get("token", ""), self.token)
            or _is_secret(_token_in(headers), self.token)
            or _is_secret(request.cookies.get(cookie_name, ""), self._cookie)
        ):
            raise LifesentError(_NEEDS_TOKEN, code="needs_token")
        if "token" not in request.query_params or request.url.path.startswith("/v1/"):
            return None
        # No page is shown at an address with the token, which keeps it out of bookmarks and Referer headers.
        without_token = request.url.remove_query_params("token").replace(scheme="", netloc="")
        response = RedirectResponse(without_token, 303, PRIVATE)
        response.set_cookie(cookie_name, self._cookie, httponly=True, samesite="lax")
        return response


def _is_secret(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), os.fsencode(secret))


def _token_in(headers: _Headers) -> str:
    """A program sends a bearer token. A browser asks its user for a password, and sends that."""
    scheme, _, given = headers.get(b"authorization", b"").partition(b" ")
    with suppress(ValueError):
        if scheme.lower() == b"basic":
            return b64decode(given).decode().partition(":")[2]
        if scheme.lower() == b"bearer":
            return given.decode()
    return ""


def _is_loopback(host: str) -> bool:
    """Whether it can only mean this machine. No name is looked up."""
    with suppress(ValueError):
        return host.lower() == "localhost" or ip_address(host).is_loopback
    return False


@lru_cache(8)
def _names_loopback(host_header: bytes) -> bool:
    """Parsing each afresh would take a tenth of a prediction's time."""
    parts = _HOST_AND_PORT.fullmatch(host_header.decode("latin-1"))
    return parts is not None and _is_loopback(parts[1] or parts[2] or "")


def _check_size(path: str, headers: _Headers) -> None:
    """The server reads no more of a body than its stated length."""
    if b"transfer-encoding" in headers:
        raise HTTPException(411)
    if int(headers.get(b"content-length", 0)) > (limits.UPLOAD_BYTES if path == "/v1/uploads" else limits.BODY_BYTES):
        raise HTTPException(413)


def _is_from_another_site(headers: _Headers) -> bool:
    """A program that is no browser sends neither header. Another port of this machine is another site."""
    if site := headers.get(b"sec-fetch-site"):
        return site not in (b"same-origin", b"none")
    return b"origin" in headers and headers[b"origin"].partition(b"://")[2] != headers.get(b"host")
