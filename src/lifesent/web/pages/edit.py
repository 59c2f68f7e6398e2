"""The topics, each with its counts and the ways to edit it."""

from fastapi import APIRouter
from starlette.responses import Response

from lifesent.web.api.topics import counted_topics
from lifesent.web.pages.layout import page
from lifesent.web.service import Served

router = APIRouter()


@router.get("/topics")
def topics(service: Served) -> Response:
    return page(service, "topics", topics=counted_topics(service))
