"""What all neural methods share: targets, training, calibration and saving."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Self, TypeVar

import numpy as np

from lifesent.corpus.review import Review, labels_of
from lifesent.errors import LifesentError, require_extra
from lifesent.methods.contract import Method, Setting, Task
from lifesent.methods.decision import best_threshold, fit_logistic, sigmoid
from lifesent.methods.neural.network_inputs import NetworkInputs
from lifesent.methods.neural.network_settings import NetworkSettings, TrainingSettings
from lifesent.methods.neural.targets import class_weights, training_targets
from lifesent.methods.table import create
from lifesent.storage.bundle import State
from lifesent.text.tokenizer import Tokenizer
from lifesent.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    from lifesent.methods.neural.networks.network import Network

TrainingT = TypeVar("TrainingT", bound=TrainingSettings)
NetworkT = TypeVar("NetworkT", bound=NetworkSettings)


class NeuralMethod(Method[TrainingT]):
    """A subclass says how to turn reviews into arrays and which network reads them."""

    network_: Network
    calibration_: np.ndarray
    """A slope for each column of `scores`, then an intercept."""

    def __init__(self, settings: TrainingT, seed: int = 0, tokenizer: Tokenizer | None = None) -> None:
        super().__init__(settings, seed, tokenizer)
        self.sequential = self.sequential or settings.carry_weights
        self.importance_: dict[str, np.ndarray] = {}
        """With `ewc`, the sum of the past domains' Fisher information."""

    def runs_in(self, setting: Setting) -> bool:
        return super().runs_in(setting) or (setting == "replay" and self.sequential)

    @abstractmethod
    def prepare(self, task: Task) -> None:
        """Fit whatever `encode` and `build` need, such as a vocabulary."""

    @abstractmethod
    def encode(self, reviews: Sequence[Review], *, training: bool = False) -> NetworkInputs: ...

    @abstractmethod
    def build(self) -> Network:
        """An untrained network."""

    def fit(self, task: Task) -> Self:
        require_extra("neural", "torch")
        from lifesent.methods.neural.networks.remedies import Past
        from lifesent.methods.neural.networks.training import train

        settings = self.settings
        self.prepare(task)
        if not (self.sequential and hasattr(self, "network_")):
            self._build()
        reviews, targets, weights = training_targets(task, settings, self._new_teacher, self.seed)
        if reviews:
            examples = replace(self.encode(reviews, training=True), reviews={"targets": targets, "weights": weights})
            held_out = self._labelled(task.validation, balanced_as=task.train)
            past = Past(self.importance_, self._labelled(task.replayed, task.replayed) if task.replayed else None)
            # A run with carried weights trains a hundred times, for seconds each: checkpoints would fill the disk.
            checkpoints = None if settings.carry_weights else task.checkpoints
            train(self.network_, examples, held_out, settings, self.seed, checkpoints, past)
            if settings.ewc and self.sequential:
                self._consolidate(examples)
        self.calibrate(task)
        return self

    def _labelled(self, reviews: Sequence[Review], balanced_as: Sequence[Review]) -> NetworkInputs:
        """With their labels as targets, and any class weights taken from `balanced_as`."""
        labels = labels_of(reviews)
        weights = class_weights(labels_of(balanced_as), self.settings.class_weights)[labels]
        return replace(self.encode(reviews), reviews={"targets": labels, "weights": weights})

    def _consolidate(self, examples: NetworkInputs) -> None:
        from lifesent.methods.neural.networks.remedies import fisher_information

        added = fisher_information(self.network_, examples, self.settings, self.seed)
        self.importance_ = {name: self.importance_.get(name, 0) + values for name, values in added.items()}

    def calibrate(self, task: Task) -> None:
        self.calibration_ = np.array([1.0, 0.0])
        if self.settings.calibrate and task.validation:
            self.calibrate_on(self.scores(task.validation), labels_of(task.validation))

    def calibrate_on(self, scores: np.ndarray, labels: np.ndarray) -> None:
        average = np.append(np.full(scores.shape[1], 1 / scores.shape[1]), 0.0)
        self.calibration_ = fit_logistic(scores, labels, prior=average)
        self.threshold_ = best_threshold(self._probabilities(scores), labels)

    def scores(self, reviews: Sequence[Review]) -> np.ndarray:
        """Uncalibrated log-odds, (reviews, 1)."""
        from lifesent.methods.neural.networks.network import predict

        return predict(self.network_, self.encode(reviews), self.settings)[:, None]

    def predict_proba(self, reviews: Sequence[Review]) -> np.ndarray:
        return self._probabilities(self.scores(reviews))

    def _probabilities(self, scores: np.ndarray) -> np.ndarray:
        return sigmoid(scores @ self.calibration_[:-1] + self.calibration_[-1])

    def gpus(self) -> dict[int, str]:
        require_extra("neural", "torch")
        from lifesent.methods.neural.networks.devices import gpus_for

        return gpus_for(self.settings)

    def trains_in_bfloat16(self) -> bool:
        require_extra("neural", "torch")
        from lifesent.methods.neural.networks.devices import trains_in_bfloat16

        return trains_in_bfloat16(self.settings)

    @classmethod
    def uses_extra_text(cls, settings: TrainingT) -> bool:
        return settings.is_taught and (settings.unlabelled or settings.augment > 0)

    def get_state(self) -> State:
        weights = self.network_.get_weights()
        return {"weights": weights, "calibration": self.calibration_, "importance": self.importance_}

    def set_state(self, state: State) -> None:
        require_extra("neural", "torch")
        self._build()
        self.network_.set_weights(state["weights"])
        self.calibration_ = state["calibration"]
        self.importance_ = state["importance"]

    def _build(self) -> None:
        from lifesent.methods.neural.networks.devices import seeded

        with seeded(self.seed):
            self.network_ = self.build()

    def _new_teacher(self) -> Method:
        return create(str(self.settings.teacher), self.settings.teacher_settings, self.seed, self.tokenizer)


class WordNetworkMethod(NeuralMethod[NetworkT]):
    """A network that reads word vectors."""

    uses_vectors = True
    vocabulary_: Vocabulary
    table_: np.ndarray
    """The vectors before any tuning, one row an id."""

    @property
    def reads_only_training_words(self) -> bool:
        """Whether the vocabulary is the task's alone. One network for all domains needs every word at once."""
        return self.settings.min_count > 0 and not self.settings.carry_weights

    def remember(self, task: Task) -> Self:
        settings = self.settings
        self.settings = settings.model_copy(update={"epochs": settings.past_epochs or settings.epochs})
        try:
            return self.fit(task)
        finally:
            self.settings = settings

    def prepare(self, task: Task) -> None:
        if self.sequential and hasattr(self, "vocabulary_"):
            return
        if task.vectors is None:
            raise LifesentError(f"{type(self).__name__} needs word vectors. Put some in the task.")
        if self.reads_only_training_words:
            self.vocabulary_ = Vocabulary.from_reviews(task.train, self.settings.min_count)
        else:
            self.vocabulary_ = task.vectors.vocabulary
        # Half precision is how vectors are stored, so a reloaded model predicts exactly as this one.
        self.table_ = task.vectors.table_for(self.vocabulary_, self.seed).astype(np.float16)

    def encode(self, reviews: Sequence[Review], *, training: bool = False) -> NetworkInputs:
        return NetworkInputs(self.vocabulary_.encode(reviews))

    def get_state(self) -> State:
        return {**super().get_state(), "words": self.vocabulary_.words, "vectors": self.table_}

    def set_state(self, state: State) -> None:
        self.vocabulary_, self.table_ = Vocabulary(state["words"]), state["vectors"]
        super().set_state(state)
