"""What the routes share: one workspace, its model, its jobs, and what is kept to answer quickly."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import Depends, Request

from lifesent.analysis.model_choice import ModelChoice
from lifesent.report.live.views import LiveViews
from lifesent.web.current_model import CurrentModel
from lifesent.web.jobs import Jobs
from lifesent.web.predicting import Predictor
from lifesent.web.previews import Previews
from lifesent.workspace.database import (
    Workspace,
    changing_workspace,
    is_workspace,
    reading_workspace,
    temporary_workspace,
)
from lifesent.workspace.label_queue import LabelQueue
from lifesent.workspace.stored_lessons import create_workspace

T = TypeVar("T")


class Service:
    """The folder becomes a workspace when something is first stored in it."""

    def __init__(self, folder: Path, first_choice: ModelChoice) -> None:
        self.folder = folder.resolve()
        self.model = CurrentModel(self.folder, first_choice)
        self.predictor = Predictor(self.model)
        self.jobs = Jobs(self.folder, after_each=self.model.expire)
        self.previews = Previews(self.folder, self.model)
        self.views = LiveViews()
        self.label_queue = LabelQueue()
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


async def _service(request: Request) -> Service:
    return request.app.state.service


Served = Annotated[Service, Depends(_service)]
