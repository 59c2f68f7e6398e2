"""The options that say which model scores reviews."""

from pathlib import Path
from typing import NamedTuple

from lifesent.analysis.additions import Accurate
from lifesent.analysis.listener import Listener
from lifesent.analysis.models import folder_of, open_model
from lifesent.analysis.scoring import Scorer


class ModelChoice(NamedTuple):
    """How a model is opened. A workspace remembers it, so that next month's export is scored like this month's."""

    model: str | None = None
    accurate: Accurate = False
    classes: int | None = None
    threshold: float | None = None

    def scorer(self, domain: str | None, listener: Listener) -> Scorer:
        """Open it."""
        return Scorer(open_model(self.model, self.accurate, self.classes).model, domain, self.threshold, listener)

    def over(self, other: "ModelChoice") -> "ModelChoice":
        """With the other's settings where it has none. A model that is named starts afresh."""
        if self.model:
            return self
        threshold = other.threshold if self.threshold is None else self.threshold
        return ModelChoice(other.model, self.accurate or other.accurate, self.classes or other.classes, threshold)

    def from_anywhere(self) -> "ModelChoice":
        """The same, whatever folder a later command is run in."""
        if self.model and folder_of(self.model) == Path(self.model):
            return self._replace(model=str(Path(self.model).absolute()))
        return self
