"""The live report, and the reviews behind its counts."""

from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request
from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.responses import RedirectResponse, Response

from lifesent.errors import LifesentError
from lifesent.export.html.rendering import render_body
from lifesent.report.answer import scope
from lifesent.report.live.listing import list_reviews
from lifesent.report.report_page import lay_out
from lifesent.report.review_filter import ReviewFilter
from lifesent.web.api.reports import View
from lifesent.web.faults import fault_of
from lifesent.web.pages import filter_menus
from lifesent.web.pages.layout import page
from lifesent.web.service import Served
from lifesent.workspace.imports.stored import stored_imports
from lifesent.workspace.stored_topics import shown_topics

router = APIRouter()
PAGE_SIZE = 25
_OF_THE_VIEW = "in_"
"""Before the keys that say which report a list of reviews comes from, since a filter has the same keys."""
_LISTS = ("where", "by", "compare")
_LAST_PAGE = 10**9


@router.get("/")
def report(service: Served, view: Annotated[View, Query()]) -> Response:
    with service.reading() as workspace:
        if not stored_imports(workspace):
            return RedirectResponse("/add")
        bar = filter_menus.of_report(service.views.menus(workspace), view)
        try:
            findings = service.views.findings(workspace, view.question())
        except LifesentError as error:
            # The menus stay, so that the choice can be changed.
            return page(service, "report", view=view, bar=bar, body=None, fault=fault_of(error, service.folder))
    reviews_at = f"/reviews?{view.query(_OF_THE_VIEW)}&".replace("?&", "?")
    return page(service, "report", view=view, bar=bar, body=render_body(lay_out(findings), reviews_at), fault=None)


@router.get("/reviews")
def reviews(
    request: Request, service: Served, number: Annotated[int, Query(alias="page", ge=1, le=_LAST_PAGE)] = 1
) -> Response:
    view, wanted, scorer = _view_of(request), ReviewFilter.parse(request.url.query), service.model.scorer()
    question, first = view.question(), PAGE_SIZE * (number - 1)
    with service.reading() as workspace:
        if not stored_imports(workspace):
            return RedirectResponse("/add")
        evidence = service.views.evidence(workspace, question)
        total, listed = list_reviews(workspace, evidence, scorer, wanted, slice(first, first + PAGE_SIZE))
        menus, topics = service.views.menus(workspace), shown_topics(workspace)

    def address(wanted: ReviewFilter = wanted, number: int = 1) -> str:
        parts = (view.query(_OF_THE_VIEW), wanted.query, urlencode({"page": number} if number > 1 else {}))
        return f"/reviews?{'&'.join(filter(None, parts))}"

    last_page = max(1, -(-total // PAGE_SIZE))
    if number > last_page:
        return RedirectResponse(address(number=last_page))
    return page(
        service,
        "reviews",
        view=view,
        scope=scope(question.selection),
        wanted=wanted,
        bar=filter_menus.of_reviews(menus, wanted, question, view.query(_OF_THE_VIEW)),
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


def _view_of(request: Request) -> View:
    given: dict[str, Any] = {}
    for name in View.model_fields:
        if values := request.query_params.getlist(_OF_THE_VIEW + name):
            given[name] = values if name in _LISTS else values[-1]
    try:
        return View(**given)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None
