"""Negative, positive and neutral, from two lifelong models: one for a review's side, one for whether it takes any."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, Self

import numpy as np

from lifesent.config import Config
from lifesent.corpus.review import CLASS_NAMES, NEGATIVE, NEUTRAL, POSITIVE, Review, labels_of
from lifesent.methods.abilities import Cascades, Domain, Learned, Lesson, Standing
from lifesent.methods.contract import Method, Task, log_odds
from lifesent.methods.decision import fit_logistic, sigmoid
from lifesent.methods.explanation import Explanation
from lifesent.methods.lifelong_linear import lessons
from lifesent.methods.table import create, restore
from lifesent.storage.bundle import State
from lifesent.text.fingerprints import fingerprints
from lifesent.text.tokenizer import Tokenizer

_PRIOR = (1.0, 0.0, 0.0)


class ThreeClasses(Method[Config]):
    """Two lifelong models: `polarity_` tells positive from negative, and `neutrality_` tells neutral from both.

    For `neutrality_`, a review that takes a side is "positive" and a neutral one "negative".
    """

    Settings = Config
    classes = (*CLASS_NAMES, "neutral")
    sequential = True
    reads_raw_text = True

    def __init__(self, settings: Config, seed: int = 0, tokenizer: Tokenizer | None = None) -> None:
        super().__init__(settings, seed, tokenizer)
        self.polarity_: Any = create("lifelong-linear")
        self.neutrality_: Any = create("lifelong-linear")
        self.blend_ = np.array(_PRIOR)
        """For the log-odds of taking a side: the weights of the two `_clues`, and an intercept."""

    def with_parts(self, polarity: Method[Any], neutrality: Method[Any]) -> Self:
        model = copy(self)
        model.polarity_, model.neutrality_ = polarity, neutrality
        return model

    def fit(self, task: Task) -> Self:
        """Learn the task, in which a review without a label is neutral."""
        train, validation = ([one for one in part if one.label is not None] for part in (task.train, task.validation))
        self.polarity_.fit(replace(task, train=train, validation=validation))
        self.neutrality_.fit(replace(task, train=as_sided(task.train), validation=as_sided(task.validation)))
        self.threshold_ = self.polarity_.threshold_
        clues = _clues(self.predict_proba(task.validation), _thorough(self.neutrality_).predict_proba(task.validation))
        self.blend_ = fit_logistic(clues, labels_of(as_sided(task.validation)), np.array(_PRIOR))
        return self

    def predict_proba(self, reviews: Sequence[Review]) -> np.ndarray:
        """The probability of positive, given that the review takes a side."""
        return _thorough(self.polarity_).predict_proba(reviews)

    def class_probabilities(self, reviews: Sequence[Review]) -> np.ndarray:
        return self.score_texts([review.text for review in reviews], [review.domain for review in reviews])[0]

    def expect(self, characters: int) -> None:
        """Load the compiled loops now, if this much text will repay it."""
        self.polarity_.expect(characters)
        self.neutrality_.expect(characters)

    def score_texts(self, texts: Sequence[str], domains: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """A column for each of `classes`, and why it cannot read a text."""
        sides, unread = _thorough(self.polarity_).score_texts(texts, domains)
        clues = _clues(sides[:, POSITIVE], _thorough(self.neutrality_).score_texts(texts, domains)[0][:, POSITIVE])
        p_sided = sigmoid((clues * self.blend_[:-1]).sum(axis=1) + self.blend_[-1])
        return np.column_stack([sides * p_sided[:, np.newaxis], 1 - p_sided]), unread

    def explain(self, text: str, domain: str = "") -> Explanation:
        """The explanation of the log-odds of positive against negative."""
        return _thorough(self.polarity_).explain(text, domain)

    def score_covariance(self, texts: Sequence[str]) -> np.ndarray:
        """That of positive against negative."""
        return self.polarity_.score_covariance(texts)

    def learn(self, texts: Sequence[str], labels: Sequence[int] | np.ndarray, domain: str | Sequence[str]) -> Learned:
        """As `LifelongLinear.learn`, with the label NEUTRAL too."""
        lesson = lessons.checked_lesson(texts, labels, domain, self.classes)
        prints = fingerprints(texts)
        by_domain = lessons.distinct_rows_by_domain(lesson.domains, prints)
        standings = [self.standing(prints[rows], lesson.labels[rows], name) for name, rows in by_domain.items()]
        distinct = lessons.part(lesson, [row for rows in by_domain.values() for row in rows])

        # This one reads every row, so it is the one to fail if an encoder cannot be opened.
        made_permanent = self.neutrality_.learn(*_sidedness(distinct)).made_permanent
        for name, rows in by_domain.items():
            self.polarity_.withdraw([texts[row] for row in rows if lesson.labels[row] == NEUTRAL], name)
        made_permanent += self.polarity_.learn(*_sided(distinct)).made_permanent
        for name in made_permanent:
            self.make_permanent(name)

        new, corrected = (sum(int(getattr(one, mask).sum()) for one in standings) for mask in ("new", "corrected"))
        empty = int(np.count_nonzero(prints == 0))
        return Learned(
            new, len(texts) - new - corrected - empty, corrected, empty, tuple(dict.fromkeys(made_permanent))
        )

    def withdraw(self, texts: Sequence[str], domain: str) -> None:
        self.polarity_.withdraw(texts, domain)
        self.neutrality_.withdraw(texts, domain)

    def make_permanent(self, domain: str) -> None:
        self.polarity_.make_permanent(domain)
        self.neutrality_.make_permanent(domain)

    def standing(self, fingerprints: np.ndarray, labels: np.ndarray, domain: str) -> Standing:
        """Which of these distinct rows the domain has already learned, in either part."""
        sided = labels != NEUTRAL
        whether = self.neutrality_.standing(fingerprints, sided.astype(np.int64), domain)
        which = self.polarity_.standing(fingerprints[sided], labels[sided], domain)
        has_side = ~self.polarity_.standing(fingerprints, np.full(len(labels), NEGATIVE), domain).new

        corrected, set_aside, due = (
            whether.corrected | (has_side & ~sided),
            whether.set_aside.copy(),
            whether.due.copy(),
        )
        corrected[sided] |= which.corrected
        set_aside[sided] = which.set_aside
        due[sided] |= which.due
        return Standing(whether.new & ~has_side, corrected, set_aside, due | corrected)

    def rehearse(self, lessons: Iterable[Lesson]) -> Self:
        model = self
        for lesson in lessons:
            sided = [_sided(lesson)] if (lesson.labels != NEUTRAL).any() else []
            model = model.with_parts(model.polarity_.rehearse(sided), model.neutrality_.rehearse([_sidedness(lesson)]))
        return model

    def forget(self, domain: str) -> None:
        """Take out all that `learn` has added to a domain."""
        taught = [part for part in (self.polarity_, self.neutrality_) if domain in part.taught_domains()]
        for part in taught or [self.polarity_]:
            part.forget(domain)

    def domains(self) -> list[Domain]:
        """The learned domains, oldest first. Neutral reviews count only among the removable ones."""
        listed = {one.name: one for one in self.polarity_.domains()}
        for one in self.neutrality_.domains():
            known = listed.get(one.name, Domain(one.name, 0, 0, 0))
            listed[one.name] = known._replace(removable=max(known.removable, one.removable))
        return list(listed.values())

    def has_domain(self, name: str) -> bool:
        return self.polarity_.has_domain(name) or self.neutrality_.has_domain(name)

    def taught_domains(self) -> list[str]:
        return list(dict.fromkeys([*self.polarity_.taught_domains(), *self.neutrality_.taught_domains()]))

    def taught_fingerprints(self) -> np.ndarray:
        return np.union1d(self.polarity_.taught_fingerprints(), self.neutrality_.taught_fingerprints())

    def get_state(self) -> State:
        return {"polarity": self.polarity_.export(), "neutrality": self.neutrality_.export(), "blend": self.blend_}

    def set_state(self, state: State) -> None:
        self.polarity_, self.neutrality_ = restore(state["polarity"]), restore(state["neutrality"])
        self.blend_ = state["blend"]


def as_sided(reviews: Iterable[Review]) -> list[Review]:
    """The reviews relabelled for `neutrality_`: 0 if neutral, and 1 if positive or negative."""
    return [replace(review, label=int(review.label is not None)) for review in reviews]


def _thorough(part: Any) -> Any:
    """The part with any encoder reading every review, as the linear model can be sure of a mixed one."""
    if not isinstance(part, Cascades):
        return part
    part = copy(part)
    part.encodes_all = True
    return part


def _clues(p_positive: np.ndarray, p_sided: np.ndarray) -> np.ndarray:
    """Two features: the log-odds that a review is not neutral, and how clearly it is positive or negative."""
    return np.column_stack([log_odds(p_sided), np.log1p(np.abs(log_odds(p_positive)))])


def _sidedness(lesson: Lesson) -> Lesson:
    return lesson._replace(labels=(lesson.labels != NEUTRAL).astype(np.int64))


def _sided(lesson: Lesson) -> Lesson:
    return lessons.part(lesson, np.flatnonzero(lesson.labels != NEUTRAL).tolist())
