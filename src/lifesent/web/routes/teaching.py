"""Store labels, take one back, learn them, see what each lesson changed, and undo one."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import Field
from starlette.responses import Response

from lifesent.errors import LifesentError
from lifesent.web import limits
from lifesent.web.jobs import Job
from lifesent.web.responses import Json, page
from lifesent.web.routes.fields import Body, Number, NumberInPath, Review, Short
from lifesent.web.routes.jobs import accepted
from lifesent.web.service import Served
from lifesent.workspace import stored_labels, stored_lessons
from lifesent.workspace.database import Workspace
from lifesent.workspace.imports.stored import stored_imports
from lifesent.workspace.label_queue import SHORTLISTED, reviews_to_label
from lifesent.workspace.stored_labels import Sentiment

router = APIRouter(tags=["teaching"])
pages = APIRouter(include_in_schema=False)
_LISTED = 100


class ReviewLabel(Body):
    """For a review in the workspace. A `sentiment` of null skips it."""

    review: Number
    sentiment: Sentiment | None


class TextLabel(Body):
    """For any other text, which the workspace then holds."""

    text: Review
    sentiment: Sentiment
    domain: Short | None = None


class Labels(Body):
    labels: list[ReviewLabel | TextLabel] = Field(max_length=limits.TEXTS)


class Lesson(Body):
    force: bool = Field(False, description="Learn the labels even if they seem to hurt.")
    afresh: bool = Field(False, description="Teach every stored label to the packaged model of this release.")


@router.get("/shortlist")
def shortlist(service: Served, limit: Annotated[int, Query(ge=1, le=SHORTLISTED)] = 1) -> Json:
    """Under `reviews`, those most worth labelling next, and under `labels`, how many there are so far."""
    scorer = service.model.scorer()
    with service.reading() as workspace:
        reviews = service.label_queue.upcoming(workspace, scorer, limit)
        return Json({"reviews": [one._asdict() for one in reviews], "labels": stored_labels.tally_labels(workspace)})


@router.get("/labels")
def list_labels(service: Served) -> Json:
    """Under `labels`, each text's latest, as rows that `lifesent learn` reads."""
    with service.reading() as workspace:
        return Json({"labels": stored_labels.labelled_texts(workspace)})


@router.post("/labels", status_code=201)
async def store_labels(given: Labels, service: Served) -> Json:
    """Store all of them or none, and give their `ids`. A text's latest label counts."""

    def store(workspace: Workspace) -> list[int | None]:
        classes = service.model.scorer().model.classes
        if any(one.sentiment not in (None, *classes) for one in given.labels):
            raise LifesentError("This model has no neutral class. Skip a review that is neither.", code="no_such_class")
        return [
            stored_labels.label_review(workspace, one.review, one.sentiment)
            if isinstance(one, ReviewLabel)
            else stored_labels.label_text(workspace, one.text, one.sentiment, one.domain)
            for one in given.labels
        ]

    return Json({"ids": await service.change(store)}, 201)


@router.delete("/labels")
async def discard_labels(service: Served) -> Json:
    """Take back all the labels that have not been learned, and all skips."""
    return Json({"discarded": await service.change(stored_labels.discard_labels)})


@router.delete("/labels/{label}")
async def take_back_label(label: NumberInPath, service: Served) -> Json:
    """Undo a label that has not been learned. Gives its review under `reviews`, as the shortlist would."""

    def take_back(workspace: Workspace) -> dict[str, Any]:
        edition = stored_labels.take_back_label(workspace, label)
        reviews = reviews_to_label(workspace, [edition] if edition else [])
        return {"reviews": [one._asdict() for one in reviews], "labels": stored_labels.tally_labels(workspace)}

    return Json(await service.change(take_back))


@router.post("/lessons", status_code=202, response_model=Job)
def learn(service: Served, given: Lesson | None = None) -> Json:
    """Check the labels, learn them and score the workspace again. The result is `lifesent learn`'s, with `changes`."""
    with service.reading() as workspace:
        stored_lessons.labels_to_learn(workspace)
    return accepted(service.jobs.start("learn", "Learning your labels", **(given or Lesson()).model_dump()))


@router.get("/lessons")
def list_lessons(service: Served) -> Json:
    """Under `lessons`, the oldest first."""
    with service.reading() as workspace:
        return Json({"lessons": stored_lessons.list_lessons(workspace)})


@router.delete("/lessons/{lesson}", status_code=202, response_model=Job)
def undo_lesson(lesson: NumberInPath, service: Served) -> Json:
    """Go back to the model from before the latest lesson. Its labels stay."""
    with service.reading() as workspace:
        stored_lessons.check_undoable(workspace, lesson)
    return accepted(service.jobs.start("unlearn", "Undoing the lesson", lesson=lesson))


@pages.get("/teach")
def teach_page(service: Served) -> Response:
    with service.reading() as workspace:
        has_reviews, lessons = bool(stored_imports(workspace)), stored_lessons.list_lessons(workspace)[::-1]
        now = {one["review"]: one["now"] for lesson in lessons[:1] for one in lesson["changes"]["examples"]}
        examples = [(review.text, now[review.review]) for review in reviews_to_label(workspace, list(now))]
    return page(
        service,
        "teach",
        has_reviews=has_reviews,
        lessons=lessons,
        examples=examples,
        classes=service.model.scorer().model.classes,
        model=_model_folder(service.folder, service.model.choice().model),
        learned=stored_lessons.learned_in_words,
        moment=datetime.fromisoformat,
    )


@pages.get("/labels")
def labels_page(
    service: Served, number: Annotated[int, Query(alias="page", ge=1, le=limits.LAST_PAGE)] = 1
) -> Response:
    with service.reading() as workspace:
        labels = stored_labels.listed_labels(workspace, slice(_LISTED * (number - 1), _LISTED * number))
        tally, learned = stored_labels.tally_labels(workspace), stored_labels.last_learned_label(workspace)
    has_more = tally["total"] > _LISTED * number
    return page(service, "labels", labels=labels, tally=tally, last_learned=learned, number=number, has_more=has_more)


def _model_folder(folder: Path, model: str | None) -> Path | None:
    """As seen from beside the workspace, if a lesson made it. The link is the name that lasts."""
    if not (model and Path(model).is_relative_to(folder)):
        return None
    link = folder / stored_lessons.CURRENT_MODEL
    return (link if link.is_symlink() else Path(model)).relative_to(folder.parent)
