"""Label and explain texts. None of this needs a workspace, or stores anything."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from lifesent.analysis.listener import Listener
from lifesent.analysis.scoring import Scorer
from lifesent.reading import clean_text
from lifesent.report.explanation import explain_review
from lifesent.web import limits
from lifesent.web.responses import Json
from lifesent.web.routes.fields import Body, Review, Short, at_most
from lifesent.web.service import Served, Service

router = APIRouter(tags=["texts"])


class Texts(Body):
    texts: list[Review | None] = Field(max_length=limits.TEXTS, examples=[["Broke in a week.", "Not bad at all."]])
    domain: Short | None = None


class TextsToExplain(Body):
    texts: list[Annotated[str, at_most(limits.EXPLAINED_CHARACTERS)]] = Field(max_length=limits.EXPLAINED_TEXTS)
    domain: Short | None = None


class Row(BaseModel):
    text: str | None
    sentiment: Literal["negative", "neutral", "positive"] | None
    p_positive: float | None
    p_neutral: float | None = Field(None, description="Only from a model with three classes.")
    note: str


class Rows(BaseModel):
    rows: list[Row]
    warnings: list[str] = Field([], description="Only if there is one, as for a domain that the model lacks.")


class _Warnings(Listener):
    def __init__(self) -> None:
        self.heard: list[str] = []

    def warn(self, message: str) -> None:
        self.heard.append(message)


@router.post("/predict", response_model=Rows)
async def predict(given: Texts, request: Request) -> Json:
    """The rows of `lifesent predict`, one for each text, in order."""
    # FastAPI takes a fifth of a prediction's time to solve a dependency.
    service: Service = request.app.state.service
    scorer = await service.predictor.scorer()
    answer: dict[str, Any] = {"rows": await service.predictor.predict(scorer, given.texts, given.domain)}
    if given.domain:
        warnings = _Warnings()
        Scorer(scorer.model, given.domain, listener=warnings).advise_on_domain()
        answer |= {"warnings": warnings.heard} if warnings.heard else {}
    return Json(answer)


@router.post("/explain")
def explain(given: TextsToExplain, service: Served) -> Json:
    """Under `reviews`, each text as `lifesent explain TEXT` gives it in JSON, or null for a blank one."""
    current = service.model.scorer()
    scorer = Scorer(current.model, given.domain, current.threshold)
    explained = [
        explain_review(text, scorer).reviews[0].to_json() if clean_text(text) else None for text in given.texts
    ]
    return Json({"reviews": explained})
