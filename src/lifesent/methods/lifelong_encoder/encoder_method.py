"""`lifelong-encoder`: `lifelong-linear`, corrected by a ridge head on a frozen encoder. It keeps no text."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import asdict, replace
from itertools import compress
from typing import Any, Self

import numpy as np
from pydantic import Field

from lifesent.config import Config
from lifesent.corpus.review import Review, labels_of
from lifesent.errors import LifesentError
from lifesent.methods.abilities import Domain, Learned, Lesson, Standing
from lifesent.methods.contract import Method, Task, log_odds
from lifesent.methods.decision import sigmoid
from lifesent.methods.explanation import Explanation
from lifesent.methods.lifelong_encoder.head import Head
from lifesent.methods.lifelong_encoder.neutrality import Neutrality
from lifesent.methods.lifelong_encoder.stack import Stack
from lifesent.methods.lifelong_linear.ledger import UNSEEN
from lifesent.methods.lifelong_linear.lessons import checked_lesson, distinct_rows_by_domain
from lifesent.methods.lifelong_linear.linear_method import LifelongLinear
from lifesent.methods.lifelong_linear.linear_settings import LifelongSettings
from lifesent.storage.bundle import State
from lifesent.text.encoders.adapters import Adapter
from lifesent.text.encoders.aspects import Aspect, Passage
from lifesent.text.encoders.revisions import ENGLISH
from lifesent.text.fingerprints import fingerprints
from lifesent.text.language.foreign import not_english
from lifesent.text.tokenizer import Tokenizer

MAIN, FOREIGN = "main", "foreign"
"""The heads: for `encoder`, and for any `multilingual_encoder`. Each review has one, to learn and to be scored."""


class StackedSettings(Config):
    encoder: str = ENGLISH
    """A BERT's name on the Hugging Face hub, or its folder."""
    adapter: str | None = None
    """What is merged into its weights: one of the package's adapters, or a folder."""
    multilingual_encoder: str | None = None
    """The one for reviews that are not English. Without it, `encoder` reads them all."""
    multilingual_adapter: str | None = None
    """The same as `adapter`, for that one."""
    max_tokens: int = Field(128, ge=8, le=512)
    """A longer review keeps its start and its end."""
    aspect_reach: float | None = Field(2.0, gt=0)
    """Where a label is about an aspect, a token's weight halves with every so many tokens from it. None ignores it."""
    ridge: float = Field(10.0, gt=0)
    """The penalty on a head's squared weights."""
    encoded_share: float = Field(1.0, gt=0, le=1)
    """The share of the validation reviews that is encoded: those that the linear model doubts most."""
    max_removable_domains: int = Field(64, ge=0)
    """How many taught domains keep sums of their own, which take 1.2 MB each."""
    linear: LifelongSettings = Field(default_factory=LifelongSettings)


class LifelongEncoder(Method[StackedSettings]):
    """A linear model and an encoder. `fit` adds reviews for good; `learn` can be corrected or undone."""

    Settings = StackedSettings
    supported = ("alone", "knowledge", "pooled")
    sequential = True
    reads_raw_text = True

    def __init__(self, settings: StackedSettings, seed: int = 0, tokenizer: Tokenizer | None = None) -> None:
        super().__init__(settings, seed, tokenizer)
        self.linear_ = LifelongLinear(settings.linear, seed, tokenizer)
        encoders = {MAIN: settings.encoder, FOREIGN: settings.multilingual_encoder}
        adapters = {MAIN: settings.adapter, FOREIGN: settings.multilingual_adapter}
        self.heads_ = {
            role: Head(name, settings.max_tokens, settings.ridge, adapters[role])
            for role, name in encoders.items()
            if name
        }
        self.stacks_ = {role: Stack() for role in self.heads_}
        self.neutrality_ = Neutrality(self.heads_[MAIN].fork())
        self.encodes_all = False
        """Whether to ask the encoder even where the linear model is sure. It is not saved."""

    @classmethod
    def uses_extra_text(cls, settings: StackedSettings) -> bool:
        return bool(settings.adapter or settings.multilingual_adapter)

    def corpora_read(self) -> set[str]:
        adapters = filter(None, (self.settings.adapter, self.settings.multilingual_adapter))
        return {corpus for name in adapters for corpus in Adapter.named(name).corpora}

    def around(self, linear: Method[Any]) -> Self:
        """A copy that uses another linear model, which is shared and not copied."""
        if not isinstance(linear, LifelongLinear):
            found = f"An encoder can be added to lifelong-linear, and this model is {linear.method_name()}."
            raise LifesentError(found, "Leave out {accurate}.", code="no_encoder")
        model = self._fork(linear)
        model.settings = self.settings.model_copy(update={"linear": linear.settings})
        model.threshold_, model.reads_titles = linear.threshold_, linear.reads_titles
        return model

    def fit(self, task: Task) -> Self:
        self.linear_.fit(task)
        for head in (*self.heads_.values(), self.neutrality_.head):
            head.store = task.checkpoints and task.checkpoints / "vectors"
        for role, reviews in self._by_head(task.train):
            self.heads_[role].add(self._passages(reviews), labels_of(reviews))
        for role, reviews in self._by_head(task.validation):
            self.stacks_[role] = self.stacks_[role].extended(
                log_odds(self.linear_.predict_proba(reviews)),
                self.heads_[role].scores(self._passages(reviews)),
                labels_of(reviews),
                centre=float(log_odds(np.array(self.linear_.threshold_))),
                share=self.settings.encoded_share if role == MAIN else 1,
            )
        if task.validation:
            self.threshold_ = max(self.stacks_.values(), key=lambda stack: len(stack.labels)).threshold()
        self._fit_neutrality(task)
        return self

    def predict_proba(self, reviews: Sequence[Review]) -> np.ndarray:
        texts, domains = [review.text for review in reviews], [review.domain for review in reviews]
        return self._score(texts, domains, self._passages(reviews))[0][:, 1]

    def finds_neutral(self, reviews: Sequence[Review]) -> np.ndarray:
        found = np.array([review.domain in self.neutrality_.domains for review in reviews], dtype=bool)
        if asked := list(compress(reviews, found)):
            found[found.nonzero()] = self.neutrality_.finds(self._passages(asked), self.predict_proba(asked))
        return found

    def expect(self, characters: int) -> None:
        """Load the linear model's compiled loops now, if this much text will repay it."""
        self.linear_.expect(characters)

    def score_texts(self, texts: Sequence[str], domains: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The probabilities of both classes, and why it cannot read a text. The multilingual encoder reads any."""
        return self._score(texts, domains, texts)

    def explain(self, text: str, domain: str = "") -> Explanation:
        """The linear model's exact explanation, and how far the encoder moved its log-odds."""
        explanation = self.linear_.explain(text, domain)
        linear, stacked = (log_odds(model.score_texts([text], [domain])[0][0, 1]) for model in (self.linear_, self))
        return replace(explanation, encoder=float(stacked - linear))

    def score_covariance(self, texts: Sequence[str]) -> np.ndarray:
        """The linear model's."""
        return self.linear_.score_covariance(texts)

    def learn(self, texts: Sequence[str], labels: Sequence[int] | np.ndarray, domain: str | Sequence[str]) -> Learned:
        """As `LifelongLinear.learn`. If an encoder cannot be opened, nothing is changed."""
        lesson = checked_lesson(texts, labels, domain)
        pupil = self._fork(self.linear_)
        too_many = pupil._teach_heads(lesson)
        learned = self.linear_.learn(*lesson)
        self.heads_ = pupil.heads_
        made_permanent = tuple(dict.fromkeys([*too_many, *learned.made_permanent]))
        for name in made_permanent:
            self.make_permanent(name)
        return learned._replace(made_permanent=made_permanent)

    def withdraw(self, texts: Sequence[str], domain: str) -> None:
        """Take back those of these distinct rows that the domain has."""
        prints = fingerprints(texts)
        for head in self.heads_.values():
            if (known := head.labels_of(domain, prints) != UNSEEN).any():
                head.teach(domain, list(compress(texts, known)), prints[known], np.full(known.sum(), UNSEEN))
        self.linear_.withdraw(texts, domain)

    def make_permanent(self, domain: str) -> None:
        """Drop what would let a taught domain be forgotten."""
        self.linear_.make_permanent(domain)
        for head in self.heads_.values():
            head.make_permanent(domain)

    def standing(self, fingerprints: np.ndarray, labels: np.ndarray, domain: str) -> Standing:
        """The linear model's record of these rows. Those that the encoder's heads lack are still to be learned."""
        standing = self.linear_.standing(fingerprints, labels, domain)
        return standing._replace(due=standing.due | self._heads_lack(fingerprints, labels, domain))

    def rehearse(self, lessons: Iterable[Lesson]) -> Self:
        """A copy that has learned these new rows, and is only for predicting."""
        pupil = self._fork(self.linear_)

        def through_heads() -> Iterator[Lesson]:
            for lesson in lessons:
                pupil._teach_heads(lesson)
                yield lesson

        pupil.linear_ = self.linear_.rehearse(through_heads())
        return pupil

    def forget(self, domain: str) -> None:
        """Take out all that `learn` has added to a domain."""
        self.linear_.forget(domain)
        for head in self.heads_.values():
            head.forget(domain)

    def domains(self) -> list[Domain]:
        """The learned domains, oldest first."""
        return self.linear_.domains()

    def has_domain(self, name: str) -> bool:
        """Whether it has learned any review of this domain."""
        return self.linear_.has_domain(name)

    def taught_domains(self) -> list[str]:
        """The domains that `learn` has added to, oldest first."""
        return self.linear_.taught_domains()

    def has_taught_heads(self) -> bool:
        """Whether any head holds a domain that `learn` gave it."""
        return any(head.is_taught for head in self.heads_.values())

    def taught_fingerprints(self) -> np.ndarray:
        """The fingerprints of all the rows that `learn` has recorded."""
        return self.linear_.taught_fingerprints()

    def get_state(self) -> State:
        state = {
            "linear": self.linear_.get_state(),
            "heads": {role: head.get_state() for role, head in self.heads_.items()},
            "stacks": {role: asdict(stack) for role, stack in self.stacks_.items()},
        }
        return state | ({"neutrality": self.neutrality_.get_state()} if self.neutrality_.domains else {})

    def set_state(self, state: State) -> None:
        self.linear_.set_state(state["linear"])
        for role, head in self.heads_.items():
            head.set_state(state["heads"][role])
        self.stacks_ = {role: Stack(**stack) for role, stack in state["stacks"].items()}
        if "neutrality" in state:
            self.neutrality_ = self.neutrality_.restored(state["neutrality"])

    def _fit_neutrality(self, task: Task) -> None:
        domains = sorted({*self.neutrality_.domains, *(review.domain for review in task.neutral_train)})
        if train := [one for one in (*task.train, *task.neutral_train) if one.domain in domains]:
            self.neutrality_ = self.neutrality_.taught(self._passages(train), _sided(train), domains)
        if held_out := [one for one in (*task.validation, *task.neutral_validation) if one.domain in domains]:
            p_positive = self.predict_proba(held_out)
            self.neutrality_ = self.neutrality_.validated(self._passages(held_out), _sided(held_out), p_positive)

    def _passages(self, reviews: Sequence[Review]) -> list[Passage]:
        reach = self.settings.aspect_reach
        return [Aspect(one.text, one.aspect, reach) if one.aspect and reach else one.text for one in reviews]

    def _score(
        self, texts: Sequence[str], domains: Sequence[str], passages: Sequence[Passage]
    ) -> tuple[np.ndarray, np.ndarray]:
        """As `score_texts`. The linear model reads the texts, and the heads read the passages."""
        probabilities, unread = self.linear_.score_texts(texts, domains)
        foreign = self._foreign(texts)
        linear = log_odds(probabilities[:, 1])
        stacked = self._stacked(passages, linear, foreign, unread != 0)
        p_positive = np.where(stacked == linear, probabilities[:, 1], sigmoid(stacked))
        return np.column_stack([1 - p_positive, p_positive]), np.where(foreign, 0, unread)

    def _stacked(
        self, texts: Sequence[Passage], linear: np.ndarray, foreign: np.ndarray, unread: np.ndarray
    ) -> np.ndarray:
        """The combined log-odds. They stay the linear model's where the encoder is not asked."""
        doubted = self.stacks_[MAIN].doubts(linear) | unread | self.encodes_all
        # What the linear model makes of a language that it cannot read is only noise.
        opinion = np.where(foreign & unread, 0.0, linear)
        stacked = linear.copy()
        for role, asked in ((MAIN, doubted & ~foreign), (FOREIGN, foreign)):
            if asked.any():
                scores = self.heads_[role].scores(list(compress(texts, asked)))
                stacked[asked] = self.stacks_[role].log_odds(opinion[asked], scores)
        return stacked

    def _foreign(self, texts: Sequence[str]) -> np.ndarray:
        return not_english(texts) if FOREIGN in self.heads_ else np.zeros(len(texts), dtype=bool)

    def _by_head(self, reviews: Sequence[Review]) -> Iterator[tuple[str, list[Review]]]:
        for role, own in self._masks([review.text for review in reviews]):
            yield role, list(compress(reviews, own))

    def _masks(self, texts: Sequence[str]) -> list[tuple[str, np.ndarray]]:
        """Each head that has any of these texts, with a mask of them."""
        foreign = self._foreign(texts)
        return [(role, own) for role, own in ((MAIN, ~foreign), (FOREIGN, foreign)) if own.any()]

    def _heads_lack(self, fingerprints: np.ndarray, labels: np.ndarray, domain: str) -> np.ndarray:
        return np.all([head.labels_of(domain, fingerprints) != labels for head in self.heads_.values()], axis=0)

    def _teach_heads(self, lesson: Lesson) -> list[str]:
        """Teach each head its share of the rows. Gives the domains that can no longer be forgotten."""
        prints = fingerprints(lesson.texts)
        made_permanent = []
        for name, rows in distinct_rows_by_domain(lesson.domains, prints).items():
            rows = rows[self._heads_lack(prints[rows], lesson.labels[rows], name)]
            for role, own in self._masks([lesson.texts[row] for row in rows]):
                texts = [lesson.texts[row] for row in rows[own]]
                self.heads_[role].teach(name, texts, prints[rows[own]], lesson.labels[rows[own]])
            made_permanent += self._limit_heads()
        return made_permanent

    def _limit_heads(self) -> list[str]:
        limit = self.settings.max_removable_domains
        oldest = [name for head in self.heads_.values() for name in head.removable_domains()[::-1][limit:]]
        for name in oldest:
            for head in self.heads_.values():
                head.make_permanent(name)
        return oldest

    def _fork(self, linear: LifelongLinear) -> Self:
        twin = copy(self)
        twin.linear_, twin.stacks_ = linear, dict(self.stacks_)
        twin.heads_ = {role: head.fork() for role, head in self.heads_.items()}
        return twin


def _sided(reviews: Sequence[Review]) -> np.ndarray:
    return np.array([not review.is_neutral for review in reviews])
