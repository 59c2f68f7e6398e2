"""The workspace's model, kept open and replaced when a lesson or the command changes it."""

import threading
import time
from pathlib import Path

from lifesent.analysis.listener import SILENT
from lifesent.analysis.model_choice import ModelChoice
from lifesent.analysis.models import folder_of
from lifesent.analysis.scoring import Scorer
from lifesent.workspace.database import is_workspace, reading_workspace
from lifesent.workspace.stored_scores import stored_choice

_TRUSTED_SECONDS = 1.0
"""Looking at the workspace takes longer than a prediction, so predictions look only this often."""


class CurrentModel:
    """Threads may share one. `first_choice` holds while the folder is no workspace."""

    def __init__(self, folder: Path, first_choice: ModelChoice) -> None:
        self._folder, self.first_choice = folder, first_choice
        self._opening = threading.Lock()
        self._version: object = None
        self._trusted_until = 0.0
        self.scorer()

    def scorer(self) -> Scorer:
        """As it is at this moment."""
        with self._opening:
            choice = self.choice()
            index = folder_of(choice.model or "packaged") / "model.json"
            version = choice, index.stat().st_mtime_ns if index.exists() else None
            if version != self._version:
                self._scorer, self._version = choice.scorer(None, SILENT), version
            self._trusted_until = time.monotonic() + _TRUSTED_SECONDS
            return self._scorer

    def recent_scorer(self) -> Scorer | None:
        """At once, or None if it is time to look again."""
        return self._scorer if time.monotonic() < self._trusted_until else None

    def expire(self) -> None:
        """Make the next prediction look again."""
        with self._opening:
            self._trusted_until = 0.0

    def choice(self) -> ModelChoice:
        """How it is opened."""
        if not is_workspace(self._folder):
            return self.first_choice
        with reading_workspace(self._folder) as workspace:
            return stored_choice(workspace)
