"""What every page shares: its frame, its policy, and the report's styles."""

from functools import cache
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.responses import HTMLResponse, Response

from lifesent.analysis.listener import counted
from lifesent.export.escaping import as_paragraphs
from lifesent.export.html.rendering import stylesheet
from lifesent.report.trends.periods import in_words
from lifesent.web.responses import PRIVATE
from lifesent.web.service import Service

router = APIRouter()
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {**PRIVATE, "Content-Security-Policy": _POLICY, "Referrer-Policy": "same-origin"}


def page(service: Service | None, template: str, **values: Any) -> HTMLResponse:
    """A template of that name, filled in."""
    values["workspace"] = service.folder.name if service else ""
    html = _environment().get_template(f"{template}.html").render(values)
    return HTMLResponse(html.encode(errors="backslashreplace"), headers=_HEADERS)


@router.get("/report.css")
def report_styles() -> Response:
    return Response(stylesheet(), media_type="text/css")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("lifesent.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: as_paragraphs(value) if type(value) is str else value,
    )
    environment.filters |= {"counted": counted, "in_words": in_words, "number": "{:,}".format}
    environment.globals["query"] = lambda **values: urlencode(values, errors="replace")
    return environment
