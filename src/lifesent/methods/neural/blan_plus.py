"""BLAN with its knowledge as input too, stacked with `lifelong-linear`."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field

from lifesent.config import Count
from lifesent.corpus.review import NEGATIVE, POSITIVE, Review, labels_of
from lifesent.knowledge.lifelong_attention import SentenceRule
from lifesent.methods.contract import Task, log_odds
from lifesent.methods.lifelong_linear.linear_method import LifelongLinear
from lifesent.methods.lifelong_linear.linear_settings import LifelongSettings
from lifesent.methods.neural.blan import Blan, BlanSettings
from lifesent.storage.bundle import State

_KNOWLEDGE_INPUTS = 3
_RECENT_VALIDATION_REVIEWS = 1000


class BlanPlusSettings(BlanSettings):
    knowledge_inputs: bool = True
    """Whether each word brings its log-ratio in the target and in the past, and the past domains' vote."""
    stack: bool = True
    """Whether the linear model's score is combined with the network's."""
    linear: LifelongSettings = Field(default_factory=lambda: LifelongSettings(calibrated=False))

    sentence_rule: SentenceRule = "geometric-mean"
    ratio_folds: Count = 5
    class_weights: bool = True
    calibrate: bool = True
    averaging: Annotated[float, Field(ge=0, lt=1)] = 0.998
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.25
    learning_rate: Annotated[float, Field(gt=0)] = 0.002
    min_count: Annotated[int, Field(ge=0)] = 0

    def for_training(self) -> dict[str, Any]:
        return {key: value for key, value in super().for_training().items() if key not in ("stack", "linear")}


class BlanPlus(Blan[BlanPlusSettings]):
    """Each `fit` adds to the network's weights, the knowledge base and the linear model."""

    Settings = BlanPlusSettings
    sequential = True

    linear_: LifelongLinear | None = None
    held_out_: np.ndarray | None = None
    """Recent validation reviews' scores, with the label as the last column. One domain's are too few to stack on."""

    @property
    def word_inputs(self) -> int:
        return _KNOWLEDGE_INPUTS if self.settings.knowledge_inputs else 0

    def fit(self, task: Task) -> Self:
        if self.settings.stack:
            self.linear_ = (self.linear_ or LifelongLinear(self.settings.linear, self.seed)).fit(task)
        return super().fit(task)

    def past_table(self, target: str) -> np.ndarray:
        attention, knowledge = super().past_table(target), self.knowledge_
        if not self.word_inputs:
            return attention
        past = knowledge.past_of(target)
        counts = sum((knowledge.counts(name) for name in past), np.zeros_like(knowledge.counts(target)))
        votes = knowledge.votes(past)
        balance = (votes[:, POSITIVE] - votes[:, NEGATIVE]) / (len(past) + 1)
        return np.column_stack([attention, np.log(knowledge.ratios_of(counts)[:, POSITIVE]), 2 * balance])

    def word_table(self, past: np.ndarray, counts: np.ndarray) -> np.ndarray:
        own = self.knowledge_.ratios_of(counts)
        inputs = [past[:, 2:], np.log(own[:, POSITIVE])] if self.word_inputs else []
        return np.column_stack([past[:, :2] + own, *inputs])

    def scores(self, reviews: Sequence[Review]) -> np.ndarray:
        network = super().scores(reviews)
        return np.column_stack([network, log_odds(self.linear_.predict_proba(reviews))]) if self.linear_ else network

    def calibrate(self, task: Task) -> None:
        fresh = np.column_stack([self.scores(task.validation), labels_of(task.validation)])
        rows = fresh if self.held_out_ is None else np.concatenate([self.held_out_, fresh])
        self.held_out_ = rows[-max(len(fresh), _RECENT_VALIDATION_REVIEWS) :]
        used = self.held_out_ if self.settings.calibrate else rows[:0]
        self.calibrate_on(used[:, :-1], used[:, -1])

    def get_state(self) -> State:
        return {**super().get_state(), "linear": self.linear_ and self.linear_.get_state(), "held_out": self.held_out_}

    def set_state(self, state: State) -> None:
        super().set_state(state)
        self.held_out_ = state["held_out"]
        if state["linear"]:
            self.linear_ = LifelongLinear(self.settings.linear, self.seed)
            self.linear_.set_state(state["linear"])
