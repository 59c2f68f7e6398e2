"""Label one review at a time, learn the labels, and see what each lesson changed."""

from datetime import datetime
from pathlib import Path

from fastapi import APIRouter
from starlette.responses import Response

from lifesent.web.pages.layout import page
from lifesent.web.service import Served
from lifesent.workspace.imports.stored import stored_imports
from lifesent.workspace.label_queue import reviews_to_label
from lifesent.workspace.stored_lessons import CURRENT_MODEL, list_lessons

router = APIRouter()


@router.get("/teach")
def teach(service: Served) -> Response:
    with service.reading() as workspace:
        has_reviews, lessons = bool(stored_imports(workspace)), list_lessons(workspace)[::-1]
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
        moment=datetime.fromisoformat,
    )


def _model_folder(folder: Path, model: str | None) -> Path | None:
    """As seen from beside the workspace, if a lesson made it. The link is the name that lasts."""
    if not (model and Path(model).is_relative_to(folder)):
        return None
    return (folder / CURRENT_MODEL if (folder / CURRENT_MODEL).is_symlink() else Path(model)).relative_to(folder.parent)
