"""List the topics, edit one, add one, and say whether a review belongs to one."""

from functools import partial
from typing import Any

from fastapi import APIRouter
from pydantic import Field
from starlette.responses import Response

from lifesent.report.question import Question
from lifesent.topics.lists import checked_topic
from lifesent.topics.topic import Side, Topic
from lifesent.web.jobs import Job
from lifesent.web.responses import Json, page
from lifesent.web.routes.fields import Body, Number, NumberInPath, Short, Shorts
from lifesent.web.routes.jobs import accepted
from lifesent.web.service import Served, Service
from lifesent.workspace import topic_edits
from lifesent.workspace.database import Workspace
from lifesent.workspace.selection import Selection
from lifesent.workspace.stored_topics import topic_rows

router = APIRouter(tags=["topics"])
pages = APIRouter(include_in_schema=False)


class NewTopic(Body):
    """A name will do."""

    name: Short
    words: Shorts = Field([])
    exclusions: Shorts = Field([])
    examples: Shorts = Field([])


class TopicChange(Body):
    name: Short | None = None
    hidden: bool | None = None


class Merger(Body):
    into: Number


class Belonging(Body):
    """Null says that the review is not about the topic."""

    kind: Side | None


@router.get("/topics")
def list_topics(service: Served) -> Json:
    """Under `topics`, hidden ones too, with the number of reviews that complain of each and that praise it."""
    return Json({"topics": counted_topics(service)})


@router.post("/topics", status_code=202, response_model=Job)
def add_topic(given: NewTopic, service: Served) -> Json:
    """Count another topic, now and in later exports. It reads every review, so it is a job."""
    name = checked_topic(Topic(given.name, ())).name
    service.create()
    return accepted(service.jobs.start("count_topic", f"Counting “{name}”", **given.model_dump() | {"name": name}))


@router.patch("/topics/{topic}")
async def change_topic(topic: NumberInPath, given: TopicChange, service: Served) -> Json:
    """Rename, hide or show it. Any change, even an empty one, keeps it for good and ends its being new."""

    def change(workspace: Workspace) -> None:
        topic_edits.keep_topic(workspace, topic)
        if given.name is not None:
            topic_edits.rename_topic(workspace, topic, given.name)
        if given.hidden is not None:
            topic_edits.hide_topic(workspace, topic, hidden=given.hidden)

    await service.change(change)
    return Json({"id": topic})


@router.post("/topics/{topic}/merge")
async def merge_topics(topic: NumberInPath, given: Merger, service: Served) -> Json:
    """Another topic takes its words and reviews, and it is gone."""
    await service.change(partial(topic_edits.merge_topics, topic_id=topic, into=given.into))
    return Json({"id": given.into})


@router.put("/topics/{topic}/reviews/{review}")
async def mark_review(topic: NumberInPath, review: NumberInPath, given: Belonging, service: Served) -> Json:
    """Say that a review complains of the topic, praises it, or is not about it."""
    await service.change(partial(topic_edits.mark_review, edition=review, topic_id=topic, side=given.kind))
    return Json({"id": topic, "review": review, "kind": given.kind})


def counted_topics(service: Service) -> list[dict[str, Any]]:
    """Those with the most complaints first. A hidden one counts nothing."""
    with service.reading() as workspace:
        rows, current = topic_rows(workspace), service.views.reviews(workspace, Question())

        def reviews(kind: Side, topic: Topic) -> int:
            return len(current.behind(Selection(kind=kind, topic=topic.name)))

        topics = [
            {"id": row.id, **row.topic._asdict(), "hidden": row.is_hidden, "new": row.is_new}
            | {"complaints": reviews("complaint", row.topic), "praise": reviews("praise", row.topic)}
            for row in rows
        ]
    return sorted(topics, key=lambda topic: (-topic["complaints"], -topic["praise"], topic["name"]))


@pages.get("/topics")
def topics_page(service: Served) -> Response:
    return page(service, "topics", topics=counted_topics(service))
