"""Have a chat model teach the topics: by a prompt to copy and a reply to paste, or by the app's own model."""

from typing import Annotated

from fastapi import APIRouter, Query
from starlette.responses import Response

from lifesent.errors import LifesentError
from lifesent.topics.teachers.chat.lessons import as_listed
from lifesent.topics.teachers.chat.reply import LONGEST_REPLY
from lifesent.topics.teachers.chat.teacher import Task
from lifesent.topics.topic import ROUGH_BELOW
from lifesent.web import limits
from lifesent.web.jobs import Job
from lifesent.web.responses import Json, page
from lifesent.web.routes.fields import Body, at_most
from lifesent.web.routes.jobs import accepted
from lifesent.web.service import Served, Service
from lifesent.workspace.chat_topics import task_of

router = APIRouter(tags=["topics"])
pages = APIRouter(include_in_schema=False)
Language = Annotated[str, Query(max_length=limits.SHORT_TEXT)]
_EXAMPLES = 2


class Pasted(Body):
    """As it was copied from the chat."""

    reply: Annotated[str, at_most(LONGEST_REPLY)]


@router.get("/chat/prompt")
def read_prompt(service: Served, language: Language = "") -> Json:
    """Under `prompt`, what to paste into a chat. `language` is that of the topics' names."""
    return Json({"prompt": _task(service).prompt(language).text})


@router.post("/chat/preview")
def preview_reply(given: Pasted, service: Served) -> Json:
    """Under `topics`, those that a reply would give. Nothing is changed."""
    topics = [
        {"name": lesson.topic.name, "side": lesson.topic.side, "clauses": len(lesson.labelled)}
        | {"is_rough": (lesson.agreement or 0) < ROUGH_BELOW, "examples": as_listed(lesson).examples[:_EXAMPLES]}
        for lesson in _task(service).answered(given.reply)
    ]
    return Json({"topics": topics})


@router.post("/chat/reply", status_code=202, response_model=Job)
def use_reply(given: Pasted, service: Served) -> Json:
    """Its topics replace those that nobody has edited."""
    return accepted(service.jobs.start("teach_topics", "Learning the chat's topics", reply=given.reply))


@router.post("/chat/ask", status_code=202, response_model=Job)
def ask_model(service: Served) -> Json:
    """The same by the model that the app was started with. No request can name another, or its address."""
    if not service.llm.model:
        raise LifesentError("The app has no chat model.", "Start it with {llm}.", code="no_llm")
    return accepted(service.jobs.start("teach_topics", f"Asking {service.llm.model}", llm=service.llm))


@pages.get("/chat")
def chat_page(service: Served, language: Language = "") -> Response:
    return page(service, "chat", prompt=_task(service).prompt(language))


def _task(service: Service) -> Task:
    with service.reading() as workspace:
        return task_of(workspace, service.model.scorer())
