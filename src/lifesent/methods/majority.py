"""The floor for every other method: always answer with the commoner class."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from lifesent.config import Config
from lifesent.corpus.review import Review, labels_of
from lifesent.methods.contract import Method, Task
from lifesent.storage.bundle import State


class Majority(Method[Config]):
    """Gives every review the smoothed share of positive training reviews."""

    Settings = Config
    p_positive_ = 0.5

    def fit(self, task: Task) -> Self:
        self.p_positive_ = float((labels_of(task.train).sum() + 0.5) / (len(task.train) + 1))
        return self

    def predict_proba(self, reviews: Sequence[Review]) -> np.ndarray:
        return np.full(len(reviews), self.p_positive_)

    def get_state(self) -> State:
        return {"p_positive": self.p_positive_}

    def set_state(self, state: State) -> None:
        self.p_positive_ = state["p_positive"]
