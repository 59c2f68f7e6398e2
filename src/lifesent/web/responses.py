"""JSON and pages, with the headers that keep a browser from storing them or taking them for anything else."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader
from starlette.responses import HTMLResponse, JSONResponse

from lifesent.analysis.listener import counted
from lifesent.export.cells import as_json
from lifesent.export.escaping import as_paragraphs
from lifesent.export.html import rendering
from lifesent.report.trends.periods import in_words
from lifesent.topics.teachers.chat.clauses import MOST_BYTES
from lifesent.web.service import Service

PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=as_json)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_PAGE_HEADERS = {**PRIVATE, "Content-Security-Policy": _POLICY, "Referrer-Policy": "same-origin"}


class Json(JSONResponse):
    """In ASCII, which can hold half of a surrogate pair, as some exports do."""

    def __init__(self, content: Any, status_code: int = 200, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(content, status_code, {**PRIVATE, **(headers or {})})

    def render(self, content: Any) -> bytes:
        return _ENCODER.encode(content).encode()


def page(service: Service | None, template: str, **values: Any) -> HTMLResponse:
    """A template of that name, filled in."""
    values["workspace"] = service.folder.name if service else ""
    if service:
        values |= {"llm": service.llm, "llm_host": service.llm_host, "llm_kilobytes": MOST_BYTES // 1000}
    html = _environment().get_template(f"{template}.html").render(values)
    return HTMLResponse(html.encode(errors="backslashreplace"), headers=_PAGE_HEADERS)


@cache
def _environment() -> Environment:
    """The report's, for other templates, and with a review's paragraphs kept."""
    environment = rendering.environment().overlay(
        loader=PackageLoader("lifesent.web"),
        finalize=lambda value: as_paragraphs(value) if type(value) is str else value,
    )
    # New dictionaries, since an overlay shares them with the original.
    environment.filters = environment.filters | {"counted": counted, "in_words": in_words, "number": "{:,}".format}
    environment.globals = environment.globals | {"query": lambda **values: urlencode(values, errors="replace")}
    return environment
