"""JSON and downloads, with the headers that keep a browser from taking them for anything else."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from starlette.responses import JSONResponse, Response

from lifesent.export.cells import as_json
from lifesent.web.faults import Fault

PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=as_json)


class Json(JSONResponse):
    """In ASCII, which can hold half of a surrogate pair, as some exports do."""

    def __init__(self, content: Any, status_code: int = 200, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(content, status_code, {**PRIVATE, **(headers or {})})

    def render(self, content: Any) -> bytes:
        return _ENCODER.encode(content).encode()


def fault_response(fault: Fault, status: int | None = None, headers: Mapping[str, str] | None = None) -> Json:
    """With the status of its code, unless another is given."""
    return Json(fault.model_dump(), status or fault.status, headers)


def download(content: bytes, name: str, media_type: str) -> Response:
    """A file for the browser to save."""
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='', errors='replace')}"
    return Response(content, headers={**PRIVATE, "Content-Disposition": disposition}, media_type=media_type)
