"""What every method is handed, and what it must offer."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Generic, Literal, Self, TypeVar

import numpy as np

from lifesent.config import Config
from lifesent.corpus.review import CLASS_NAMES, Review
from lifesent.storage.bundle import State, save_bundle
from lifesent.text.tokenizer import Tokenizer

if TYPE_CHECKING:
    from lifesent.knowledge.knowledge_base import KnowledgeBase
    from lifesent.text.vectors import WordVectors

Setting = Literal["alone", "knowledge", "replay", "pooled"]
SettingsT = TypeVar("SettingsT", bound=Config)


@dataclass(frozen=True)
class Task:
    """All that a method may see in one call. A setting is enforced by what is left out of it."""

    train: Sequence[Review]
    """Labelled reviews of one domain, or of all domains when pooled. May be empty or of one class."""
    validation: Sequence[Review] = ()
    """Labelled reviews for early stopping, calibration and thresholds. May be empty."""
    unlabelled: Callable[[], Sequence[Review]] = tuple
    """Loads further text without labels, never that of a validation or test review."""
    knowledge: KnowledgeBase | None = None
    """The stored counts of past domains, for methods with `uses_knowledge`."""
    vectors: WordVectors | None = None
    """Word vectors, for methods with `uses_vectors`."""
    checkpoints: Path | None = None
    """A folder in which slow training may keep its progress, keyed by its inputs."""
    replayed: Sequence[Review] = ()
    """In the `replay` setting, the training reviews that were kept of past domains."""
    neutral_train: Sequence[Review] = ()
    """In a corpus that scores a neutral class, its training reviews. A method with two classes ignores them."""
    neutral_validation: Sequence[Review] = ()


class Method(ABC, Generic[SettingsT]):
    """A sentiment classifier. The constructor only stores settings; learned state ends in an underscore."""

    addresses: ClassVar[Mapping[str, str]]
    """The name table, which `methods.table` supplies. A model is saved under its name there."""
    Settings: ClassVar[type[Config]]
    classes: tuple[str, ...] = CLASS_NAMES
    """The names of the columns of `class_probabilities`. They include negative and positive."""
    supported: ClassVar[tuple[Setting, ...]] = ("alone", "pooled")
    sequential: bool = False
    """Whether `fit` adds a domain to what the model knows, keeping no text, instead of starting afresh."""
    uses_knowledge: ClassVar[bool] = False
    uses_vectors: ClassVar[bool] = False
    reads_raw_text: ClassVar[bool] = False
    """Whether it reads `Review.text` alone, so that new text needs no tokeniser."""

    def __init__(self, settings: SettingsT, seed: int = 0, tokenizer: Tokenizer | None = None) -> None:
        self.settings = settings
        self.seed = seed
        self.tokenizer = tokenizer or Tokenizer()
        self.threshold_ = 0.5
        self.reads_titles = True
        """Whether a file's titles are put before the texts that it is given."""

    @abstractmethod
    def fit(self, task: Task) -> Self:
        """Learn the task."""

    def remember(self, task: Task) -> Self:
        """Learn a past domain that will not be predicted. A sequential method may do less here than in `fit`."""
        return self.fit(task)

    @abstractmethod
    def predict_proba(self, reviews: Sequence[Review]) -> np.ndarray:
        """The probability that each review is positive, shape (n,). Reviews may come from unseen domains."""

    def class_probabilities(self, reviews: Sequence[Review]) -> np.ndarray:
        """Probabilities with a column for each of `classes`. A method with more than two overrides this."""
        p_positive = self.predict_proba(reviews)
        return np.column_stack([1 - p_positive, p_positive])

    def decide(self, p_positive: np.ndarray) -> np.ndarray:
        """Labels for probabilities. Ties are positive."""
        return (p_positive >= self.threshold_).astype(np.int64)

    def predict(self, reviews: Sequence[Review]) -> np.ndarray:
        return self.decide(self.predict_proba(reviews))

    def finds_neutral(self, reviews: Sequence[Review]) -> np.ndarray:
        """Which reviews it calls neutral, having learned that class from `Task.neutral_train`."""
        return np.zeros(len(reviews), dtype=bool)

    def word_contributions(self, review: Review) -> np.ndarray:
        """How far each of `review.tokens` moves the log-odds towards positive: by default, the loss on removing it."""
        variants = [review]
        for index, sentence in enumerate(review.sentences):
            for position in range(len(sentence)):
                shorter = [*sentence[:position], *sentence[position + 1 :]]
                sentences = [*review.sentences[:index], shorter, *review.sentences[index + 1 :]]
                text = " ".join(token for kept in sentences for token in kept)
                variants.append(Review(review.domain, review.row, text, [kept for kept in sentences if kept]))
        scores = log_odds(self.predict_proba(variants))
        return scores[0] - scores[1:]

    def read(self, texts: Sequence[str], domain: str = "") -> list[Review]:
        """New raw texts as reviews that this model can predict."""
        return [
            Review(domain, row, text, () if self.reads_raw_text else self.tokenizer.split(text))
            for row, text in enumerate(texts)
        ]

    def runs_in(self, setting: Setting) -> bool:
        """Whether it can be run in this setting."""
        return setting in self.supported or (setting == "knowledge" and self.sequential)

    def gpus(self) -> dict[int, str]:
        """The names of this machine's GPUs that it may train on, by number."""
        return {}

    def trains_in_bfloat16(self) -> bool:
        """Whether it would on this machine's processor. That changes its results slightly."""
        return False

    @classmethod
    def uses_extra_text(cls, settings: SettingsT) -> bool:
        """Whether it reads `Task.unlabelled`, augmented text or outside reviews, which its row of results must say."""
        return False

    def corpora_read(self) -> set[str]:
        """The public corpora that a part of it was trained on beforehand. It cannot be tested on those."""
        return set()

    @abstractmethod
    def get_state(self) -> State:
        """Everything learned, apart from `threshold_`."""

    @abstractmethod
    def set_state(self, state: State) -> None:
        """Restore what `get_state` gave."""

    @classmethod
    def method_name(cls) -> str:
        """Its name in the name table."""
        names = {address: name for name, address in cls.addresses.items()}
        return names[f"{cls.__module__}:{cls.__name__}"]

    def export(self) -> State:
        """The whole model, as `lifesent.methods.table.restore` reads it."""
        return {
            "method": self.method_name(),
            "settings": self.settings.model_dump(),
            "seed": self.seed,
            "tokenizer": self.tokenizer.model_dump(),
            "threshold": self.threshold_,
            "titles": self.reads_titles,
            "learned": self.get_state(),
        }

    def save(self, folder: Path, *, compress: bool = False) -> None:
        save_bundle(folder, "model", self.export(), compress=compress)


def log_odds(p_positive: np.ndarray) -> np.ndarray:
    """The logit, kept finite for probabilities of 0 and 1."""
    clipped = np.clip(p_positive, 1e-15, 1 - 1e-15)
    return np.log(clipped) - np.log1p(-clipped)
