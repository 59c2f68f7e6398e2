"""Send an export, say how it is to be read, and add it. List the imports, and remove one."""

import os
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import Field, create_model
from starlette.concurrency import run_in_threadpool

from lifesent.errors import LifesentError
from lifesent.reading import ReadOptions
from lifesent.web import limits
from lifesent.web.api.fields import Body, NumberInPath, Short, Shorts
from lifesent.web.api.jobs import accepted
from lifesent.web.jobs import Job
from lifesent.web.responses import Json
from lifesent.web.service import Served, Service
from lifesent.workspace import uploads
from lifesent.workspace.database import is_workspace
from lifesent.workspace.imports.stored import find_import, list_imports

router = APIRouter(tags=["imports"])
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
    return accepted(service.jobs.start("add", f"Adding {upload.path.name}", upload=upload.id))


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
