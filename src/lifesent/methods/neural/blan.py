"""BLAN (Wang et al., COLING 2020), and nBLAN: the same network without lifelong attention."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, TypeVar

import numpy as np
from pydantic import Field

from lifesent.config import Config, Count
from lifesent.corpus.review import Review
from lifesent.knowledge.knowledge_base import KnowledgeBase
from lifesent.knowledge.lifelong_attention import Scaling, SentenceRule, sentence_weights, target_counts, word_weights
from lifesent.knowledge.patterns import MinRatio
from lifesent.methods.contract import Task
from lifesent.methods.explanation import Attention
from lifesent.methods.neural.base import WordNetworkMethod
from lifesent.methods.neural.network_inputs import NetworkInputs
from lifesent.methods.neural.network_settings import NblanSettings
from lifesent.storage.bundle import State
from lifesent.text.vocabulary import RaggedText

if TYPE_CHECKING:
    from lifesent.methods.neural.networks.blan_network import BlanNetwork


class BlanSettings(NblanSettings):
    lifelong: Literal["both", "words", "sentences"] = "both"
    """The levels at which lifelong attention is added."""
    sentence_rule: SentenceRule = "product"
    scaling: Scaling = "sum"
    """`sum` is Eq. 2. `mean` divides it by the number of domains, and `log` also takes its logarithm for Eq. 5."""
    ratio_folds: Count = 1
    """Above 1, a training review reads target ratios that were counted without it."""
    min_support: Annotated[int, Field(ge=0)] | None = None
    """In place of the knowledge base's. 0 turns the pattern filter off."""
    min_ratio: MinRatio | None = None
    """In place of the knowledge base's."""


NblanT = TypeVar("NblanT", bound=NblanSettings)
BlanT = TypeVar("BlanT", bound=BlanSettings)


class Nblan(WordNetworkMethod[NblanT]):
    Settings: ClassVar[type[Config]] = NblanSettings
    network_: BlanNetwork

    def build(self) -> BlanNetwork:
        from lifesent.methods.neural.networks.blan_network import BlanNetwork

        return BlanNetwork(self.table_, self.settings, self.word_inputs)

    @property
    def word_inputs(self) -> int:
        """How many numbers each word brings beside its vector."""
        return 0


class Blan(Nblan[BlanT]):
    Settings: ClassVar[type[Config]] = BlanSettings
    supported = ("alone", "knowledge", "pooled")
    uses_knowledge = True

    knowledge_: KnowledgeBase
    targets_: list[str]
    """The domains whose reviews trained the network."""

    def prepare(self, task: Task) -> None:
        super().prepare(task)
        earlier = getattr(self, "targets_", []) if self.sequential else []
        known = self.knowledge_ if earlier else task.knowledge or KnowledgeBase()
        self.knowledge_ = known.with_min_ratio(self.settings.min_ratio).learn(task.train)
        self.targets_ = sorted({*earlier, *(review.domain for review in task.train)})

    def target_of(self, review: Review) -> str:
        """Whose knowledge a review reads. A network trained on one domain has learned to read only that one's."""
        return self.targets_[0] if len(self.targets_) == 1 else review.domain

    def encode(self, reviews: Sequence[Review], *, training: bool = False) -> NetworkInputs:
        examples = super().encode(reviews)
        text = self.knowledge_.vocabulary.encode(reviews)
        values = np.empty((len(text.ids), 2 + self.word_inputs))
        for positions, table in self._word_tables(reviews, text, self.settings.ratio_folds if training else 1):
            values[positions] = table[text.ids[positions]]
        alpha, words, sentences = values[:, :2], {}, {}
        if reviews and self.settings.lifelong != "sentences":
            words["lifelong"] = word_weights(alpha, text, self.settings.scaling)
        if reviews and self.settings.lifelong != "words":
            sentences["lifelong"] = sentence_weights(alpha, text, self.settings.sentence_rule)
        if self.word_inputs:
            words["inputs"] = values[:, 2:]
        return replace(examples, words=_single(words), sentences=_single(sentences))

    def _word_tables(
        self, reviews: Sequence[Review], text: RaggedText, folds: int
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        targets = [self.target_of(review) for review in reviews]
        past = {target: self.past_table(target) for target in set(targets)}
        for target, positions, counts in target_counts(self.knowledge_, reviews, targets, text, folds):
            table = self.word_table(past[target], counts)
            table[:, :2] /= self._divisor(target)
            yield positions, table

    def _divisor(self, target: str) -> int:
        """What Eq. 2 is divided by. Undivided, it grows with the domains until one word takes all the attention."""
        return 1 if self.settings.scaling == "sum" else len(self.knowledge_.past_of(target)) + 1

    def past_table(self, target: str) -> np.ndarray:
        return self.knowledge_.past_ratios(target, self.settings.min_support)

    def word_table(self, past: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """For each word of the knowledge base, Eq. 2 and then any further inputs."""
        return past + self.knowledge_.ratios_of(counts)

    def attention(self, review: Review) -> Attention:
        from lifesent.methods.neural.networks.blan_network import attend

        examples = self.encode([review])
        return _for_display(review, *attend(self.network_, examples, self.settings))

    def lifelong_attention(self, review: Review) -> Attention:
        text = self.knowledge_.vocabulary.encode([review])
        target = self.target_of(review)
        alpha = self.knowledge_.word_attention(target, self.settings.min_support)[text.ids] / self._divisor(target)
        words = word_weights(alpha, text, self.settings.scaling)
        return _for_display(review, words, sentence_weights(alpha, text, self.settings.sentence_rule))

    def get_state(self) -> State:
        return {**super().get_state(), "knowledge": self.knowledge_.get_state(), "targets": self.targets_}

    def set_state(self, state: State) -> None:
        self.knowledge_, self.targets_ = KnowledgeBase.from_state(state["knowledge"]), state["targets"]
        super().set_state(state)


def _single(arrays: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    return {name: values.astype(np.float32) for name, values in arrays.items()}


def _for_display(review: Review, words: np.ndarray, sentences: np.ndarray) -> Attention:
    ends = np.cumsum([len(sentence) for sentence in review.sentences], dtype=np.int64)
    return Attention(np.split(words, ends)[:-1], sentences[: len(ends)])
