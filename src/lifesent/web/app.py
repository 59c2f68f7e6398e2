"""The routes put together behind the guard, with every error in one shape, and served until the process is stopped."""

import socket
from collections.abc import Callable
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from lifesent.web import limits
from lifesent.web.faults import Fault, fault_of
from lifesent.web.guard import Guard
from lifesent.web.responses import Json, page
from lifesent.web.routes import chat, imports, jobs, reports, teaching, texts, topics
from lifesent.web.service import Service

_TOO_LARGE = (
    f"The request is too large. A file may have {limits.UPLOAD_BYTES / 1e6:g} MB, and any other request "
    f"{limits.BODY_BYTES / 1e6:g} MB. `lifesent add` takes a file of any size."
)
_HTTP_FAULTS = {
    404: Fault(code="not_found", message="There is nothing at this address."),
    405: Fault(code="wrong_method", message="This address does not take that method. See /openapi.json."),
    411: Fault(code="needs_length", message="Send the body with its Content-Length."),
    413: Fault(code="too_large", message=_TOO_LARGE),
}
_UNREADABLE = Fault(code="bad_request", message="The body cannot be read. Send JSON in UTF-8.")
_FAULTS_NAMED = 3
_GRACE_SECONDS = 5


def serve(service: Service, guard: Guard, listening: socket.socket, when_ready: Callable[[], object]) -> None:
    """An unfinished job is cancelled at the end, which leaves the workspace as it was."""

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            when_ready()

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            # First, since requests may be waiting for one.
            service.jobs.cancel_all()
            await super().shutdown(sockets)

    # An address may hold a search or the token, so none is logged.
    config = uvicorn.Config(
        _create_app(service, guard),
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


def _create_app(service: Service, guard: Guard) -> FastAPI:
    app = FastAPI(
        title="lifesent",
        version=version("lifesent"),
        summary="Label reviews, keep them in a workspace, report on them, and teach the model.",
        # FastAPI's pages load scripts from another host, and its telemetry would send errors to one.
        docs_url=None,
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
        default_response_class=Json,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={RequestValidationError: _refuse, HTTPException: _refuse},
    )
    app.state.service, app.state.guard = service, guard
    for routes in (texts, imports, reports, topics, chat, teaching, jobs):
        app.include_router(routes.router, prefix="/v1", responses={"4XX": {"model": Fault, "description": "Refused"}})
    for routes in (imports, reports, topics, chat, teaching):
        app.include_router(routes.pages)
    app.mount("/static", StaticFiles(packages=[("lifesent.web", "static")]))
    app.add_middleware(_guarded, guard)
    return app


def _guarded(app: ASGIApp, guard: Guard) -> ASGIApp:
    """It also answers for every exception. The server would log its message, which may quote a review."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await (guard.check(scope) or app)(scope, receive, send)
        except ClientDisconnect:
            return
        except Exception as error:
            refusal = await _refuse(Request(scope), error)
            await refusal(scope, receive, send)

    return answer


async def _refuse(request: Request, error: Exception) -> Response:
    status, headers, is_fixed = None, None, request.app.state.guard.is_fixed
    if isinstance(error, HTTPException):
        fault, status, headers = _HTTP_FAULTS.get(error.status_code, _UNREADABLE), error.status_code, error.headers
    elif isinstance(error, RequestValidationError):
        fault = _invalid(error)
    else:
        fault = fault_of(error, request.app.state.service.folder)
    if is_locked := fault.code == "needs_token":
        # Basic makes a browser ask for a password, which only somebody with a fixed token would know.
        headers = {"WWW-Authenticate": 'Basic realm="lifesent", charset="UTF-8"' if is_fixed else "Bearer"}
    response: Response = Json(fault.model_dump())
    if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
        # Without the workspace's name, since whoever asks may lack the token.
        response = page(None, "locked" if is_locked else "fault", fault=fault, is_fixed=is_fixed)
    response.status_code = status or fault.status
    response.headers.update(headers or {})
    return response


def _invalid(error: RequestValidationError) -> Fault:
    """It names the fields, and never repeats their values."""
    faults = error.errors()[:_FAULTS_NAMED]
    if isinstance(error.body, bytes) or faults[0]["type"] == "json_invalid":
        return Fault(code="bad_request", message="The body must be JSON, with Content-Type: application/json.")
    sentences = [
        f"{'.'.join(map(str, fault['loc'][1:] or fault['loc']))}: {fault['msg'].removeprefix('Value error, ')}."
        for fault in faults
    ]
    is_too_large = any(fault["type"].endswith("too_long") for fault in faults)
    return Fault(code="too_large" if is_too_large else "bad_request", message=" ".join(sentences))
