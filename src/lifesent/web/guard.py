"""Who may ask: on this machine, anything but another site's page; from elsewhere, whoever has the token."""

import re
import secrets
from base64 import b64decode
from contextlib import suppress
from ipaddress import ip_address

from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from lifesent.web import limits
from lifesent.web.faults import Fault
from lifesent.web.responses import fault_response

_HOST_AND_PORT = re.compile(r"(?:\[(.*)\]|([^:]*))(?::\d+)?")
_TOO_LARGE = (
    f"The request is too large. A file may have {limits.UPLOAD_BYTES / 1e6:g} MB, and any other request "
    f"{limits.BODY_BYTES / 1e6:g} MB. `lifesent add` takes a file of any size."
)
_Headers = dict[bytes, bytes]


def is_loopback(host: str) -> bool:
    """Whether it can only mean this machine. No name is looked up."""
    with suppress(ValueError):
        return host.lower() == "localhost" or ip_address(host).is_loopback
    return False


class Guard:
    """Refuses a request before any of its body is read."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token and token.encode()
        self._accepted_host = b"localhost"
        """The last one. Parsing each afresh would take a tenth of a prediction's time."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        refusal = self._refusal(scope["method"], headers) or _refusal_of_size(scope["path"], headers)
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, method: str, headers: _Headers) -> Response | None:
        if self._token and not secrets.compare_digest(_given_token(headers), self._token):
            fault = Fault(code="needs_token", message="Give the token as a bearer token, or as the password.")
            return fault_response(fault, 401, {"WWW-Authenticate": 'Basic realm="lifesent", charset="UTF-8"'})
        # Another site can point its own name at this machine, but it cannot know a token.
        if not (self._token or self._is_local(headers.get(b"host", b""))):
            return fault_response(Fault(code="other_host", message="Use the address that lifesent printed."), 403)
        if _is_from_another_site(headers) and not (method == "GET" and headers.get(b"sec-fetch-dest") == b"document"):
            return fault_response(Fault(code="other_site", message="Another site's page may only link here."), 403)
        return None

    def _is_local(self, host: bytes) -> bool:
        if host != self._accepted_host:
            parts = _HOST_AND_PORT.fullmatch(host.decode("latin-1"))
            if not (parts and is_loopback(parts[1] or parts[2] or "")):
                return False
            self._accepted_host = host
        return True


def _refusal_of_size(path: str, headers: _Headers) -> Response | None:
    """The server reads no more of a body than its stated length."""
    if b"transfer-encoding" in headers:
        return fault_response(Fault(code="needs_length", message="Send the body with its Content-Length."), 411)
    if int(headers.get(b"content-length", 0)) > (limits.UPLOAD_BYTES if path == "/v1/uploads" else limits.BODY_BYTES):
        return fault_response(Fault(code="too_large", message=_TOO_LARGE), 413)
    return None


def _given_token(headers: _Headers) -> bytes:
    """A browser asks its user for a password, and sends that."""
    scheme, _, given = headers.get(b"authorization", b"").partition(b" ")
    if scheme.lower() == b"basic":
        with suppress(ValueError):
            return b64decode(given).partition(b":")[2]
    return given if scheme.lower() == b"bearer" else b""


def _is_from_another_site(headers: _Headers) -> bool:
    """A program that is no browser sends neither header. Another port of this machine is another site."""
    if headers.get(b"sec-fetch-site", b"none") not in (b"same-origin", b"none"):
        return True
    if b"origin" not in headers or headers.get(b"sec-fetch-site") == b"same-origin":
        return False
    return headers[b"origin"].partition(b"://")[2] != headers.get(b"host")
