"""Follow and cancel long work, and see that the server is up."""

import asyncio
import time
from typing import Annotated

from fastapi import APIRouter, Query

from lifesent.web import limits
from lifesent.web.jobs import Job
from lifesent.web.responses import Json
from lifesent.web.service import Served

router = APIRouter(tags=["jobs"])
_POLL_SECONDS = 0.05


def accepted(job: Job) -> Json:
    """The answer of a route that starts one."""
    return Json(job.model_dump(), 202, {"Location": f"/v1/jobs/{job.id}"})


@router.get("/health")
async def health(service: Served) -> Json:
    """`status` is "ok" once the model is open. `jobs` counts the unfinished ones."""
    return Json({"status": "ok", "jobs": len(service.jobs.unfinished())})


@router.get("/jobs")
async def list_jobs(service: Served) -> Json:
    """Under `jobs`, the latest, oldest first."""
    return Json({"jobs": [job.model_dump() for job in service.jobs.all()]})


@router.get("/jobs/{job}", response_model=Job)
async def read_job(job: str, service: Served, wait: Annotated[float, Query(ge=0, le=limits.WAIT_SECONDS)] = 0) -> Json:
    """With `wait`, the answer comes when the job is over, or after that many seconds."""
    until = time.monotonic() + wait
    while not service.jobs.find(job).is_over and time.monotonic() < until:
        await asyncio.sleep(_POLL_SECONDS)
    return Json(service.jobs.find(job).model_dump())


@router.delete("/jobs/{job}", response_model=Job)
def cancel_job(job: str, service: Served) -> Json:
    """Ask it to stop. It ends as `cancelled` with nothing changed or, if it was storing its change, as `done`."""
    return Json(service.jobs.cancel(job).model_dump())
