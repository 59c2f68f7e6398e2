"""Send an export, see how it will be read, settle what is unclear, and add it. List the imports, and remove one."""

import json
import os
from datetime import date
from typing import Annotated, Any, NamedTuple, get_args

from fastapi import APIRouter, Query, Request
from pydantic import Field, create_model
from starlette.concurrency import run_in_threadpool
from starlette.responses import RedirectResponse, Response

from lifesent.errors import LifesentError
from lifesent.reading import ReadOptions
from lifesent.web import limits
from lifesent.web.faults import field_label, value_label
from lifesent.web.jobs import Job
from lifesent.web.responses import Json, page
from lifesent.web.routes.fields import Body, NumberInPath, Short, Shorts
from lifesent.web.routes.jobs import accepted
from lifesent.web.service import Served, Service
from lifesent.workspace import uploads
from lifesent.workspace.database import is_workspace
from lifesent.workspace.imports.stored import Overlap, find_import, list_imports

router = APIRouter(tags=["imports"])
pages = APIRouter(include_in_schema=False)
_OFTEN_CHANGED = ("text_column", "rating_column", "scale", "date_column", "label_column", "domain_column")
READING_FIELDS = {name: field for name, field in ReadOptions.model_fields.items() if name != "max_unpacked_mb"}
"""The limit on unpacking is not for a request to raise."""
_A_FILE = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
_YEAR_3000 = 32_503_680_000

_definitions: dict[str, Any] = {name: (field.annotation, field) for name, field in READING_FIELDS.items()}
Options = create_model("Options", __base__=Body, __doc__="The command's flags for reading.", **_definitions)


class Answers(Body):
    """What `lifesent add` takes beside the file."""

    options: Options | None = None
    domain: Short | None = None
    keep: Shorts = Field([])
    tag: dict[Short, Short] = Field({}, max_length=limits.LISTED)


class ToAdd(Body):
    upload: Short
    overlap: Overlap | None = Field(None, description="The answer to a job that failed with `unclear_overlap`.")


@router.post("/uploads", status_code=201, openapi_extra={"requestBody": _A_FILE})
async def upload_file(
    request: Request,
    service: Served,
    name: Annotated[Short, Query(description="Its suffix helps to tell the format.")],
    modified: Annotated[int | None, Query(ge=0, le=_YEAR_3000, description="In seconds since 1970.")] = None,
) -> Json:
    """The body is the file itself. It waits in the workspace until it is added or discarded."""
    await run_in_threadpool(service.create)
    with uploads.receiving_upload(service.folder, name) as (upload, stream):
        async for chunk in request.stream():
            stream.write(chunk)
    if modified:
        # Dates such as "2 months ago" count from it.
        os.utime(upload.path, (modified, modified))
    return Json(upload.to_json(), 201)


@router.post("/example", status_code=201)
def upload_example(service: Served) -> Json:
    """Make an upload of the bundled example: model-written reviews of a made-up app."""
    service.create()
    return Json(uploads.upload_example(service.folder).to_json(), 201)


@router.get("/uploads")
def list_uploads(service: Served) -> Json:
    """Under `uploads`, the files that are waiting."""
    return Json({"uploads": [upload.to_json() for upload in uploads.list_uploads(service.folder)]})


@router.get("/uploads/{upload}")
def preview_upload(upload: str, service: Served) -> Json:
    """How it will be read, with its first `rows`. If that is unclear, `error` has the options that settle it."""
    return Json(service.preview(uploads.find_upload(service.folder, upload)))


@router.put("/uploads/{upload}")
def answer_for_upload(upload: str, answers: Answers, service: Served) -> Json:
    """Say how it is to be read, in place of any earlier answers. Gives the new preview."""
    return Json(service.preview(_idle_upload(service, upload).answered(answers.model_dump(exclude_none=True))))


@router.delete("/uploads/{upload}")
def discard_upload(upload: str, service: Served) -> Json:
    """Delete it without adding it."""
    _idle_upload(service, upload).discard()
    return Json({"discarded": upload})


@router.post("/imports", status_code=202, response_model=Job)
def add_import(given: ToAdd, service: Served) -> Json:
    """Add an upload. The job's result is that of `lifesent add`."""
    upload = uploads.find_upload(service.folder, given.upload)
    return accepted(
        service.jobs.start(
            "add", f"Adding {upload.path.name}", upload=upload.id, overlap=given.overlap, llm=service.llm
        )
    )


@router.get("/imports")
def imports(service: Served) -> Json:
    """As `lifesent imports` lists them."""
    return Json({"imports": list_imports(service.folder) if is_workspace(service.folder) else []})


@router.delete("/imports/{number}", status_code=202, response_model=Job)
def remove_import(number: NumberInPath, service: Served) -> Json:
    """Erase what only this import holds. The job's result is that of `lifesent remove`."""
    with service.reading() as workspace:
        found = find_import(workspace, number)
    return accepted(service.jobs.start("remove", f"Removing {found.file}", number=found.id))


def _idle_upload(service: Service, wanted: str) -> uploads.Upload:
    if any(job.arguments.get("upload") == wanted for job in service.jobs.unfinished()):
        raise LifesentError("That file is being added. Cancel that first.", code="upload_in_use")
    return uploads.find_upload(service.folder, wanted)


class FormField(NamedTuple):
    """One reading option in the form. With no `choices` it is typed."""

    name: str
    label: str
    hint: str
    choices: dict[str, str]
    """Each value as JSON, with its text."""
    value: Any
    detected: str


@pages.get("/add")
def exports_page(service: Served) -> Response:
    listed = list_imports(service.folder) if is_workspace(service.folder) else []
    waiting = uploads.list_uploads(service.folder)
    return page(service, "add", imports=listed[::-1], waiting=waiting, day=date.fromisoformat, limits=limits)


@pages.get("/add/{wanted}")
def preview_page(wanted: str, service: Served) -> Response:
    try:
        upload = uploads.find_upload(service.folder, wanted)
    except LifesentError:
        return RedirectResponse("/add")
    found = service.preview(upload)
    with service.reading() as workspace:
        twin = uploads.was_added_before(workspace, upload)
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


def _question(remedy: dict[str, Any]) -> FormField:
    name = remedy["name"]
    offered = remedy["choices"] or ([] if remedy["value"] is None else [remedy["value"]])
    return FormField(name, field_label(name), _hint(name), _as_choices(offered or _fixed_choices(name)), None, "")


def _field(name: str, found: dict[str, Any]) -> FormField:
    given = found["answers"].get("options", {}).get(name)
    offered = found.get("columns", []) if name.endswith("_column") else _fixed_choices(name)
    if name in ("sheet", "records_key"):
        remedies = (remedy for warning in found["warnings"] for remedy in warning["options"])
        offered = [choice for remedy in remedies if remedy["name"] == name for choice in remedy["choices"]]
    if (offered and given is not None) or isinstance(given, list):
        offered = [given, *offered]
    detected = found.get("text_columns" if name == "text_column" else name) if given is None else None
    return FormField(name, field_label(name), _hint(name), _as_choices(offered), given, _text_of(detected or ""))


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
