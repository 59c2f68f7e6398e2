"""A report on the workspace or a part of it, live and in each format, and the reviews behind its counts."""

import tempfile
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Query, Request
from pydantic import ConfigDict, Field
from starlette.responses import RedirectResponse, Response

from lifesent.analysis.listener import SILENT
from lifesent.analysis.sources import Source
from lifesent.errors import LifesentError
from lifesent.export.cells import as_json
from lifesent.export.html.rendering import render_body, stylesheet
from lifesent.report.live.listing import list_reviews
from lifesent.report.make_report import Targets, report_reviews
from lifesent.report.page.layout import lay_out
from lifesent.report.question import Question
from lifesent.report.sentences import scope
from lifesent.report.tables import as_plain_values
from lifesent.web import limits
from lifesent.web.faults import fault_of
from lifesent.web.responses import PRIVATE, Json, page
from lifesent.web.routes import narrowing
from lifesent.web.routes.fields import Number, Short
from lifesent.web.routes.narrowing import Narrowing, View
from lifesent.web.service import Served, Service
from lifesent.workspace.database import Workspace
from lifesent.workspace.imports.stored import stored_imports
from lifesent.workspace.selection import Selection

router = APIRouter(tags=["reports"])
pages = APIRouter(include_in_schema=False)
PAGE_SIZE = 25
_OF_THE_VIEW = "in_"
"""Before the keys that say which report a list of reviews comes from, since a filter has the same keys."""
_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class PagedView(View):
    model_config = ConfigDict(alias_generator=lambda name: _OF_THE_VIEW + name)
    number: int = Field(1, alias="page", ge=1, le=limits.LAST_PAGE, exclude=True)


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


@router.get("/report.md", response_class=Response, responses={200: {"content": {"text/markdown": {}}}})
def report_brief(service: Served, view: Annotated[View, Query()]) -> Response:
    """The brief, as `lifesent report` writes it."""
    return _written(service, view, ".md", "text/markdown")


@router.get("/reviews")
def reviews(service: Served, wanted: Annotated[ReviewsWanted, Query()]) -> Json:
    """The `total` that meet the filter, and some of those `reviews`, newest first, with mentions and words' parts."""
    scorer, part = service.model.scorer(), slice(wanted.offset, wanted.offset + wanted.limit)
    review_filter = Selection.parse(urlencode(wanted.model_dump(exclude_defaults=True), True))
    with service.reading() as workspace:
        in_view = service.views.reviews(workspace, Question(judge=wanted.judge_by))
        total, listed = list_reviews(in_view, scorer, review_filter, part)
    return Json({"total": total, "reviews": [review.to_json() for review in listed]})


@router.get("/values")
def column_values(service: Served, column: Short, search: Short = "") -> Json:
    """Under `values`, the first of a column's values that hold the letters of `search`."""
    with service.reading() as workspace:
        values, letters = service.views.menus(workspace).columns.get(column, []), search.strip().casefold()
    return Json({"values": [value for value in values if letters in value.casefold()][: narrowing.MOST_OPTIONS]})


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


@pages.get("/report.css")
def report_styles() -> Response:
    return Response(stylesheet(), media_type="text/css")


@pages.get("/")
def live_report_page(service: Served, view: Annotated[View, Query()]) -> Response:
    with service.reading() as workspace:
        if not stored_imports(workspace):
            return RedirectResponse("/add")
        bar = narrowing.of_report(service.views.menus(workspace), view)
        try:
            findings = service.views.findings(workspace, view.question())
        except LifesentError as error:
            # The menus stay, so that the choice can be changed.
            return page(service, "report", view=view, bar=bar, body=None, fault=fault_of(error, service.folder))
    reviews_at = f"/reviews?{view.query(_OF_THE_VIEW)}&".replace("?&", "?")
    return page(
        service, "report", view=view, bar=bar, body=render_body(lay_out(findings, reviews_at), reviews_at), fault=None
    )


@pages.get("/reviews")
def reviews_page(request: Request, service: Served, view: Annotated[PagedView, Query()]) -> Response:
    number, wanted, scorer = view.number, Selection.parse(request.url.query), service.model.scorer()
    question, first = view.question(), PAGE_SIZE * (number - 1)
    with service.reading() as workspace:
        if not stored_imports(workspace):
            return RedirectResponse("/add")
        in_view = service.views.reviews(workspace, question)
        total, listed = list_reviews(in_view, scorer, wanted, slice(first, first + PAGE_SIZE))
        menus, topics = service.views.menus(workspace), in_view.topics

    def address(wanted: Selection = wanted, number: int = 1, view: View = view) -> str:
        parts = (view.query(_OF_THE_VIEW), wanted.query, urlencode({"page": number} if number > 1 else {}))
        return f"/reviews?{'&'.join(filter(None, parts))}"

    last_page = max(1, -(-total // PAGE_SIZE))
    if number > last_page:
        return RedirectResponse(address(number=last_page))
    rest, in_menus = narrowing.within(view, wanted)
    return page(
        service,
        "reviews",
        view=view,
        scope=scope(question.selection),
        wanted=wanted,
        in_menus=in_menus,
        rest=rest,
        bar=narrowing.of_reviews(menus, in_menus, question, rest.query(_OF_THE_VIEW)),
        address=address,
        total=total,
        first=first,
        number=number,
        last_page=last_page,
        listed=listed,
        topics=dict(sorted(topics.items(), key=lambda item: item[1].name.casefold())),
        topic_ids={topic.name: number for number, topic in topics.items()},
        classes=scorer.model.classes,
    )
