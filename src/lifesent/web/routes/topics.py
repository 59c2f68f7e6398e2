"""List the topics, edit one, mark its reviews, check its count, and undo any of that."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import RedirectResponse, Response

from lifesent.report.question import Question
from lifesent.report.shares import Share
from lifesent.topics.lists import checked_topic
from lifesent.topics.topic import ROUGH_BELOW, Side, Topic
from lifesent.web import limits
from lifesent.web.jobs import Job
from lifesent.web.responses import Json, page
from lifesent.web.routes.fields import Body, Number, NumberInPath, Short
from lifesent.web.routes.jobs import accepted
from lifesent.web.service import Served, Service
from lifesent.workspace import topic_checks, topic_edits, topic_history
from lifesent.workspace.database import Workspace
from lifesent.workspace.queries.reviews import Reviews
from lifesent.workspace.stored_topics import TopicRow, topic_row, topic_rows

router = APIRouter(tags=["topics"])
pages = APIRouter(include_in_schema=False)
_SHOWN = 5
"""Of the latest edits, and of a topic's clauses."""
Phrases = Annotated[list[Short], Field(max_length=limits.TEXTS)]


class Wording(Body):
    words: Phrases = Field([])
    exclusions: Phrases = Field([])
    examples: Phrases = Field([])
    side: Side | None = Field(None, description="Null counts both complaints and praise.")


class NewTopic(Wording):
    """A name will do."""

    name: Short


class TopicChange(Wording):
    """What is left out stays as it is."""

    name: Short | None = None
    hidden: bool | None = None


class Merger(Body):
    into: Number


class Belonging(Body):
    """Null says that the review is not about the topic."""

    kind: Side | None
    span: tuple[Number, Number] | None = Field(None, description="A clause's `start` and `stop`, to mark it alone.")


class Tallies(BaseModel):
    """Of a fair sample: how many that count were right, how many near misses belong, and what those stand for."""

    right: Number = 0
    wrong: Number = 0
    missed: Number = 0
    left_out: Number = 0
    among: Number = 0


InACheck = Annotated[bool, Query(description="The marks of one check are undone together.")]


@router.get("/topics")
def list_topics(service: Served) -> Json:
    """Under `topics`, hidden ones too, with the number of reviews that complain of each and that praise it."""
    with _reading(service) as reviews:
        return Json({"topics": _counted_topics(reviews)})


@router.post("/topics", status_code=202, response_model=Job)
def add_topic(given: NewTopic, service: Served) -> Json:
    """Count another topic, now and in later exports. It reads every review, so it is a job."""
    name = checked_topic(Topic(given.name, ())).name
    service.create()
    return accepted(service.jobs.start("count_topic", f"Counting “{name}”", **given.model_dump() | {"name": name}))


@router.post("/topics/recount", status_code=202, response_model=Job)
def learn_from_marks(service: Served) -> Json:
    """Learn from the latest marks, which moves other reviews like the marked ones."""
    service.create()
    return accepted(service.jobs.start("learn_marks", "Learning from your marks"))


@router.patch("/topics/{topic}", responses={202: {"model": Job}})
async def change_topic(topic: NumberInPath, given: TopicChange, service: Served) -> Json:
    """Any change, even an empty one, keeps it for good and ends its being new. Other words make it a job."""
    changes = given.model_dump(exclude_unset=True, exclude={"name"} if given.name is None else None)
    known = (await run_in_threadpool(_row, service, topic)).topic
    if topic_edits.is_reworded(known, changes):
        return accepted(service.jobs.start("reword_topic", f"Counting “{known.name}”", topic=topic, changes=changes))
    return await _edited(service, partial(topic_edits.change_topic, topic_id=topic, **changes), id=topic)


@router.delete("/topics/{topic}")
async def delete_topic(topic: NumberInPath, service: Served) -> Json:
    """With its marks. It is not found again."""
    return await _edited(service, partial(topic_edits.delete_topic, topic_id=topic), id=topic)


@router.post("/topics/{topic}/merge")
async def merge_topics(topic: NumberInPath, given: Merger, service: Served) -> Json:
    """It becomes a part of another topic, and keeps its words, exceptions and marks."""
    return await _edited(service, partial(topic_edits.merge_topics, topic_id=topic, into=given.into), id=given.into)


@router.delete("/topics/{topic}/parts/{part}", status_code=202, response_model=Job)
def split_topic(topic: NumberInPath, part: NumberInPath, service: Served) -> Json:
    """Make a part that was merged into it a topic again."""
    name = _row(service, topic).topic.name
    return accepted(service.jobs.start("split", f"Splitting “{name}”", topic=topic, part=part))


@router.put("/topics/{topic}/reviews/{review}")
async def mark_review(
    topic: NumberInPath, review: NumberInPath, given: Belonging, service: Served, check: InACheck = False
) -> Json:
    """Say that a review complains of the topic, praises it, or is not about it. That holds at once."""
    mark = partial(
        topic_edits.mark_review, edition=review, topic_id=topic, side=given.kind, span=given.span, is_check=check
    )
    return await _edited(service, mark, id=topic, review=review, kind=given.kind)


@router.get("/topics/{topic}/marks")
def list_marks(topic: NumberInPath, service: Served) -> Json:
    """Under `marks`, each with its `review`, its `kind`, and the `start` and `stop` of any clause."""
    with service.reading() as workspace:
        return Json({"marks": [one._asdict() for one in topic_checks.listed_marks(workspace, topic)]})


@router.delete("/topics/{topic}/marks")
async def discard_marks(
    topic: NumberInPath,
    service: Served,
    review: Number | None = None,
    start: Number | None = None,
    check: InACheck = False,
) -> Json:
    """All of them, or the one on a `review`, or on its clause at `start`. Counts follow at the next recount."""
    discard = partial(topic_edits.discard_marks, topic_id=topic, edition=review, start=start, is_check=check)
    return await _edited(service, discard, id=topic)


@router.get("/topics/{topic}/doubtful")
def doubtful_clauses(
    topic: NumberInPath, service: Served, limit: Annotated[int, Query(ge=1, le=limits.LISTED)] = 5
) -> Json:
    """Under `clauses`, those whose marks would teach most. Ask again after marking them."""
    with service.reading() as workspace:
        return Json({"clauses": [one._asdict() for one in topic_checks.clauses_to_teach(workspace, topic, limit)]})


@router.get("/topics/{topic}/sample")
def fair_sample(topic: NumberInPath, service: Served) -> Json:
    """Under `clauses`, random reviews that count as their `kind`, and some `among` so many that nearly count."""
    with _reading(service) as reviews:
        clauses, among = topic_checks.fair_sample(reviews, topic)
    return Json({"clauses": [one._asdict() for one in clauses], "among": among})


@router.get("/topic-edits")
def list_edits(service: Served) -> Json:
    """Under `edits`, the latest first. `has_unlearned_marks` says that a recount is due."""
    with service.reading() as workspace:
        edits, is_due = topic_history.list_edits(workspace), bool(workspace.setting("has_unlearned_marks"))
    return Json({"edits": [edit._asdict() for edit in edits], "has_unlearned_marks": is_due})


@router.delete("/topic-edits/{edit}", status_code=202, response_model=Job)
def undo_edit(edit: NumberInPath, service: Served) -> Json:
    """Undo the latest change to the topics or their marks."""
    with service.reading() as workspace:
        topic_history.check_undoable(workspace, edit)
    return accepted(service.jobs.start("undo", "Undoing the change", edit=edit))


@contextmanager
def _reading(service: Service) -> Iterator[Reviews]:
    with service.reading() as workspace:
        yield service.views.reviews(workspace, Question())


def _counted_topics(reviews: Reviews) -> list[dict[str, Any]]:
    """Those with the most complaints first. A hidden one counts nothing."""
    counts = reviews.count_topics()
    topics: list[dict[str, Any]] = [
        {"id": row.id, **row.topic._asdict(), "hidden": row.is_hidden, "new": row.is_new}
        | {"agreement": row.agreement, "rough": row.agreement is not None and row.agreement < ROUGH_BELOW}
        | {"complaints": counts["complaint", row.id], "praise": counts["praise", row.id]}
        for row in topic_rows(reviews.workspace)
    ]
    return sorted(topics, key=lambda topic: (-topic["complaints"], -topic["praise"], topic["name"]))


def _row(service: Service, topic: int) -> TopicRow:
    with service.reading() as workspace:
        return topic_row(workspace, topic)


async def _edited(service: Service, edit: Callable[[Workspace], None], **answer: object) -> Json:
    """The answer also has a `summary`, and the number of the `edit` by which to undo it."""

    def work(workspace: Workspace) -> topic_history.Edit:
        edit(workspace)
        return topic_history.list_edits(workspace, 1)[0]

    number, said = await service.change(work)
    return Json(answer | {"edit": number, "summary": said})


@pages.get("/topics")
def topics_page(service: Served) -> Response:
    with _reading(service) as reviews:
        topics, edits = _counted_topics(reviews), topic_history.list_edits(reviews.workspace, _SHOWN)
    return page(service, "topics", topics=topics, edits=edits)


@pages.get("/topics/{topic:int}")
def topic_page(topic: NumberInPath, service: Served, tallies: Annotated[Tallies, Query()]) -> Response:
    with _reading(service) as reviews:
        topics = {one["id"]: one for one in _counted_topics(reviews)}
        if topic not in topics:
            return RedirectResponse("/topics")
        parts = [row for row in topic_edits.parts_of(reviews.workspace, topic) if row.id != topic]
        marks = topic_checks.listed_marks(reviews.workspace, topic)
        quotes = topic_checks.some_counted(reviews, topic, _SHOWN)
    return page(
        service,
        "topic",
        topic=topics.pop(topic),
        others=[one for one in topics.values() if not one["hidden"]],
        parts=parts,
        marks=marks,
        quotes=quotes,
        right=Share(tallies.right, tallies.right + tallies.wrong),
        missed=Share(tallies.missed, tallies.missed + tallies.left_out),
        among=tallies.among,
    )


@pages.get("/topics/{topic:int}/check")
def check_page(topic: NumberInPath, service: Served, measure: bool = False) -> Response:
    return page(service, "check", row=_row(service, topic), is_measuring=measure)
