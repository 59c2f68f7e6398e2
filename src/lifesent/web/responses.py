"""JSON, with the headers that keep a browser from storing it or taking it for anything else."""

import json
from collections.abc import Mapping
from typing import Any

from starlette.responses import JSONResponse

from lifesent.export.cells import as_json

PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
_ENCODER = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=as_json)


class Json(JSONResponse):
    """In ASCII, which can hold half of a surrogate pair, as some exports do."""

    def __init__(self, content: Any, status_code: int = 200, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(content, status_code, {**PRIVATE, **(headers or {})})

    def render(self, content: Any) -> bytes:
        return _ENCODER.encode(content).encode()
