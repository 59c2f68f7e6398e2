"""What the routes share: one workspace, its model, its jobs, and what is kept to answer quickly."""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import Depends, Request

from lifesent.analysis.listener import SILENT
from lifesent.analysis.model_choice import ModelChoice
from lifesent.errors import LifesentError
from lifesent.export.cells import as_json
from lifesent.report.live.views import LiveViews
from lifesent.topics.teachers.chat import NO_LLM, Llm
from lifesent.topics.teachers.chat.server import connected
from lifesent.web.faults import as_fault, fault_of
from lifesent.web.jobs import Jobs
from lifesent.web.model import CurrentModel, Predictor
from lifesent.workspace.database import (
    Workspace,
    changing_workspace,
    is_workspace,
    reading_workspace,
    temporary_workspace,
)
from lifesent.workspace.imports.stored import stored_imports
from lifesent.workspace.label_queue import LabelQueue
from lifesent.workspace.stored_lessons import create_workspace
from lifesent.workspace.uploads import MOST_UPLOADS, Upload, preview_upload

T = TypeVar("T")


class Service:
    """The folder becomes a workspace when something is first stored in it."""

    def __init__(self, folder: Path, first_choice: ModelChoice, llm: Llm = NO_LLM) -> None:
        self.llm = llm
        with connected(llm, SILENT) as chat:
            self.llm_host = chat.host if chat else None
        self.folder = folder.resolve()
        self.model = CurrentModel(self.folder, first_choice)
        self.predictor = Predictor(self.model)
        self.jobs = Jobs(self.folder, after_each=self.model.expire)
        self.views = LiveViews()
        self.label_queue = LabelQueue()
        # A preview reads its file through, so it is kept.
        self._previews = lru_cache(MOST_UPLOADS)(self._read_preview)
        # Changes may wait long for an import, and must not take up the threads that answer other requests.
        self._one_writer = CapacityLimiter(1)

    def reading(self) -> AbstractContextManager[Workspace]:
        """The workspace as it is now, or an empty one."""
        return reading_workspace(self.folder) if is_workspace(self.folder) else temporary_workspace()

    def create(self) -> None:
        """Make the workspace, unless it exists."""
        create_workspace(self.folder, self.model.first_choice)

    async def change(self, work: Callable[[Workspace], T]) -> T:
        """Do short work in one transaction, once any job or command has finished with the workspace."""

        def in_transaction() -> T:
            self.create()
            with changing_workspace(self.folder) as workspace:
                return work(workspace)

        return await to_thread.run_sync(in_transaction, limiter=self._one_writer)

    def preview(self, upload: Upload) -> dict[str, Any]:
        """How it will be read. With an `error` in place of the rows, if `add` would stop."""
        with self.reading() as workspace:
            # They decide how it is read too.
            origins = json.dumps([one.origin for one in stored_imports(workspace)])
        return upload.to_json() | self._previews(upload.path, json.dumps(upload.answers), origins)

    def _read_preview(self, path: Path, answers: str, _origins: str) -> dict[str, Any]:
        try:
            preview = preview_upload(Upload(path, json.loads(answers)), self.model.scorer())
        except LifesentError as error:
            return {"error": fault_of(error, self.folder).model_dump(), "warnings": []}
        warnings = [as_fault(warning, self.folder, "warning").model_dump() for warning in preview["warnings"]]
        return as_json(preview | {"error": None, "warnings": warnings})


async def _service(request: Request) -> Service:
    return request.app.state.service


Served = Annotated[Service, Depends(_service)]
