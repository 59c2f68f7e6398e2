"""A report on the workspace or a part of it, in each format, and the reviews behind its counts."""

import tempfile
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field
from starlette.responses import Response

from lifesent.analysis.listener import SILENT
from lifesent.analysis.sources import Source
from lifesent.errors import LifesentError
from lifesent.export.cells import as_json
from lifesent.report.flat_tables import as_plain_values
from lifesent.report.live.listing import list_reviews
from lifesent.report.live.views import live_sides
from lifesent.report.question import Question
from lifesent.report.reporting import Targets, report_reviews
from lifesent.report.review_filter import ReviewFilter
from lifesent.report.trends.periods import Unit
from lifesent.web import limits
from lifesent.web.api.fields import Number, Short, Shorts
from lifesent.web.responses import PRIVATE, Json
from lifesent.web.service import Served, Service
from lifesent.workspace.database import Workspace
from lifesent.workspace.imports.stored import stored_imports
from lifesent.workspace.selection import selection_of
from lifesent.workspace.verdicts import Judge

router = APIRouter(tags=["reports"])
_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Narrowing(BaseModel):
    """Which reviews. A review must meet all of it."""

    where: Shorts = Field([], description="COLUMN=VALUE")
    since: Short = Field("", description="A day, month, quarter or year: 2024-03-05, 2024-03, 2024-Q1 or 2024.")
    until: Short = ""
    topic: Short = ""
    search: Short = Field("", description='Words, or "a phrase".')
    judge_by: Judge = "stars"

    def values_by_column(self) -> dict[str, list[str]]:
        asked: dict[str, list[str]] = {}
        for column, _, value in (cell.partition("=") for cell in self.where):
            asked.setdefault(column.replace("%3D", "="), []).append(value)
        return asked


class View(Narrowing):
    """The options of `lifesent report`, and a topic or a search."""

    by: Shorts = []
    period: Unit | None = None
    compare: list[Short] = Field(
        [], max_length=2, description="Two periods, or two of COLUMN=VALUE, of topic:NAME or of search:WORDS."
    )

    def question(self) -> Question:
        selection = selection_of(self.values_by_column(), self.since or None, self.until or None)
        selection = selection._replace(topic=self.topic, search=self.search.strip())
        return Question(self.by, None, self.judge_by, self.period, selection, live_sides(self.compare))

    def query(self, prefix: str = "") -> str:
        """Its address's query, with a prefix before each key."""
        return urlencode({prefix + key: value for key, value in self.model_dump(exclude_defaults=True).items()}, True)


class ReviewsWanted(Narrowing):
    verdict: Literal["unhappy", "neutral", "happy", "unreadable", "empty text"] | None = None
    kind: Literal["complaint", "praise"] | None = None
    offset: Number = 0
    limit: int = Field(50, ge=1, le=limits.PAGE_REVIEWS)


@router.get("/report")
def report(service: Served, view: Annotated[View, Query()]) -> Json:
    """The JSON of `lifesent report`."""
    with service.reading() as workspace:
        _check_has_reviews(workspace)
        return Json(as_json(as_plain_values(service.views.findings(workspace, view.question()))))


@router.get("/report.html", response_class=Response, responses={200: {"content": {"text/html": {}}}})
def report_page(service: Served, view: Annotated[View, Query()]) -> Response:
    """The one-file page, as `lifesent report` writes it."""
    return _written(service, view, ".html", "text/html")


@router.get("/report.xlsx", response_class=Response, responses={200: {"content": {_WORKBOOK: {}}}})
def report_workbook(service: Served, view: Annotated[View, Query()]) -> Response:
    """The workbook, as `lifesent report` writes it."""
    return _written(service, view, ".xlsx", _WORKBOOK)


@router.get("/reviews")
def reviews(service: Served, wanted: Annotated[ReviewsWanted, Query()]) -> Json:
    """The `total` that meet the filter, and some of those `reviews`, newest first, with mentions and words' parts."""
    scorer, part = service.model.scorer(), slice(wanted.offset, wanted.offset + wanted.limit)
    review_filter = ReviewFilter.parse(urlencode(wanted.model_dump(exclude_defaults=True), True))
    with service.reading() as workspace:
        evidence = service.views.evidence(workspace, Question(judge=wanted.judge_by))
        total, listed = list_reviews(workspace, evidence, scorer, review_filter, part)
    return Json({"total": total, "reviews": [review.to_json() for review in listed]})


def _check_has_reviews(workspace: Workspace) -> None:
    if not stored_imports(workspace):
        raise LifesentError("The workspace holds no reviews yet. Add an export.", code="empty_workspace")


def _written(service: Service, view: View, suffix: str, media_type: str) -> Response:
    with service.reading() as workspace:
        _check_has_reviews(workspace)
    with tempfile.TemporaryDirectory(prefix="lifesent-") as scratch:
        file = Path(scratch, f"report{suffix}")
        report_reviews(Source(service.folder), None, SILENT, view.question(), Targets(file))
        name = quote(service.folder.name + suffix, safe="", errors="replace")
        headers = PRIVATE | {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(file.read_bytes(), headers=headers, media_type=media_type)
