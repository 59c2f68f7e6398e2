"""Drop in an export, see how it will be read, and settle what is unclear."""

import json
from datetime import date
from typing import Any, NamedTuple, get_args

from fastapi import APIRouter
from starlette.responses import RedirectResponse, Response

from lifesent.errors import LifesentError
from lifesent.web import limits
from lifesent.web.api.imports import READING_FIELDS
from lifesent.web.faults import field_label, value_label
from lifesent.web.pages.layout import page
from lifesent.web.service import Served
from lifesent.workspace import uploads
from lifesent.workspace.database import is_workspace
from lifesent.workspace.imports.stored import list_imports

router = APIRouter()
_OFTEN_CHANGED = ("text_column", "rating_column", "scale", "date_column", "label_column", "domain_column")


class Field(NamedTuple):
    """One reading option in the form. With no `choices` it is typed."""

    name: str
    label: str
    hint: str
    choices: dict[str, str]
    """Each value as JSON, with its text."""
    value: Any
    detected: str


@router.get("/add")
def imports(service: Served) -> Response:
    listed = list_imports(service.folder) if is_workspace(service.folder) else []
    waiting = uploads.list_uploads(service.folder)
    return page(service, "add", imports=listed[::-1], waiting=waiting, day=date.fromisoformat, limits=limits)


@router.get("/add/{wanted}")
def preview(wanted: str, service: Served) -> Response:
    try:
        upload = uploads.find_upload(service.folder, wanted)
    except LifesentError:
        return RedirectResponse("/add")
    found = service.preview(upload)
    with service.reading() as workspace:
        twin = uploads.earlier_import_of(workspace, upload)
    remedies = found["error"]["options"] if found["error"] else []
    others = [one.id for one in uploads.list_uploads(service.folder) if one.id != upload.id]
    return page(
        service,
        "preview",
        upload=found,
        twin=twin,
        questions=[_question(remedy) for remedy in remedies if remedy["name"] in READING_FIELDS],
        fields=[_field(name, found) for name in dict.fromkeys([*_OFTEN_CHANGED, *READING_FIELDS])],
        afterwards=f"/add/{others[0]}" if others else "/",
        day=date.fromisoformat,
    )


def _question(remedy: dict[str, Any]) -> Field:
    name = remedy["name"]
    offered = remedy["choices"] or ([] if remedy["value"] is None else [remedy["value"]])
    return Field(name, field_label(name), _hint(name), _as_choices(offered or _fixed_choices(name)), None, "")


def _field(name: str, found: dict[str, Any]) -> Field:
    given = found["answers"].get("options", {}).get(name)
    offered = found.get("columns", []) if name.endswith("_column") else _fixed_choices(name)
    if name in ("sheet", "records_key"):
        remedies = (remedy for warning in found["warnings"] for remedy in warning["options"])
        offered = [choice for remedy in remedies if remedy["name"] == name for choice in remedy["choices"]]
    if (offered and given is not None) or isinstance(given, list):
        offered = [given, *offered]
    detected = found.get("text_columns" if name == "text_column" else name) if given is None else None
    return Field(name, field_label(name), _hint(name), _as_choices(offered), given, _text_of(detected or ""))


def _hint(name: str) -> str:
    hint = str(READING_FIELDS[name].description).removesuffix("; repeatable")
    return hint[0].upper() + hint[1:]


def _fixed_choices(name: str) -> list[Any]:
    kind = get_args(READING_FIELDS[name].annotation)[0]
    return [True, False] if kind is bool else list(get_args(kind))


def _as_choices(values: list[Any]) -> dict[str, str]:
    return {json.dumps(value): _text_of(value) for value in values}


def _text_of(value: Any) -> str:
    return " + ".join(value) if isinstance(value, list) else value_label(value)
