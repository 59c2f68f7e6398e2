"""The routes put together, behind the guard, with every error in one shape."""

from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from lifesent.errors import LifesentError
from lifesent.web.api import imports, jobs, reports, teaching, texts, topics
from lifesent.web.faults import Fault, fault_of
from lifesent.web.guard import Guard
from lifesent.web.pages import add, edit, explore, layout, teach
from lifesent.web.responses import Json, fault_response
from lifesent.web.service import Service

_HTTP_FAULTS = {
    404: Fault(code="not_found", message="There is nothing at this address."),
    405: Fault(code="wrong_method", message="This address does not take that method. See /openapi.json."),
}
_UNREADABLE = Fault(code="bad_request", message="The body cannot be read. Send JSON in UTF-8.")
_FAULTS_NAMED = 3


def create_app(service: Service, token: str | None = None) -> FastAPI:
    """Without a token, it answers only to loopback's names."""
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
    )
    for kind in (LifesentError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    app.state.service = service
    for routes in (texts, imports, reports, topics, teaching, jobs):
        app.include_router(routes.router, prefix="/v1", responses={"4XX": {"model": Fault, "description": "Refused"}})
    for page in (layout, explore, add, edit, teach):
        app.include_router(page.router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("lifesent.web", "static")]))
    app.add_middleware(_LastResort)
    app.add_middleware(Guard, token=token)
    return app


class _LastResort:
    """Answers for any other exception. The server would log its message, which may quote a review."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._app(scope, receive, send)
        except ClientDisconnect:
            return
        except Exception as error:
            await _refuse(Request(scope), error)(scope, receive, send)


def _refuse(request: Request, error: Exception) -> Response:
    status = headers = None
    if isinstance(error, HTTPException):
        fault, status, headers = _HTTP_FAULTS.get(error.status_code, _UNREADABLE), error.status_code, error.headers
    elif isinstance(error, RequestValidationError):
        fault = _invalid(error)
    else:
        fault = fault_of(error, request.app.state.service.folder)
    if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
        return layout.fault_page(request.app.state.service, fault, status or fault.status)
    return fault_response(fault, status, headers)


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
