"""Which topics a clause is about, by its meaning, in any language that the encoder reads."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from lifesent.text.language.foreign import not_english
from lifesent.topics.assigning import ByWords
from lifesent.topics.matching import Topic
from lifesent.topics.space import Space, unit

NONE = -1
_LEAST_LIKENESS = 0.45
"""The cosine of a clause with the centre of a topic that has words to show what belongs."""
_LEAST_LIKENESS_TO_A_FAULT = 0.6
"""Words have found most of its English clauses, and what lies near is often another fault: "too large"."""
_LEAST_LIKENESS_TO_A_NAME = 0.25
_LEAST_TO_LEARN_FROM = 3000


class ByMeaning:
    """A clause is about the topics whose words it has, or else about the nearest that has examples."""

    def __init__(self, topics: Sequence[Topic], space: Space, *, encodes_all: bool = True) -> None:
        self._by_words, self._space = ByWords(topics), space
        self._encodes_all = encodes_all or len(space.clauses) < _LEAST_TO_LEARN_FROM
        self._in_sample = self._by_words.assign(space.clauses)
        self.centres = np.reshape([self._centre(*one) for one in enumerate(topics)], (-1, space.encoder.width))
        self._least = np.array(list(map(_least_likeness, topics)))
        is_found_fault = [topic.side == "complaint" and topic.examples == (topic.name,) for topic in topics]
        self._least_in_english = np.where(is_found_fault, _LEAST_LIKENESS_TO_A_FAULT, self._least)

    def assign(self, clauses: Sequence[str]) -> list[list[int]]:
        """As `Assigner.assign`."""
        assigned = self._by_words.assign(clauses)
        left = list(dict.fromkeys(clause for clause, places in zip(clauses, assigned, strict=True) if not places))
        encoded = [clause for clause in left if self._encodes_all or clause in self._space.rows]
        nearest = dict(zip(encoded, self._nearest(encoded).tolist(), strict=True))
        if guessed := [clause for clause in left if clause not in nearest]:
            nearest |= zip(guessed, self._student.topics(guessed).tolist(), strict=True)
        return [
            places or ([] if nearest[clause] == NONE else self._by_words.allowed(clause, [nearest[clause]]))
            for clause, places in zip(clauses, assigned, strict=True)
        ]

    def _centre(self, place: int, topic: Topic) -> np.ndarray:
        """Halfway between what the topic says of itself and the file's own clauses about it."""
        own = [row for row, places in enumerate(self._in_sample) if place in places]
        if _is_name_alone(topic):
            said, with_its_words = self._space.lexicon.meaning_of(topic.name)
            own = sorted({*own, *with_its_words})
        else:
            said = unit(self._space.of([topic.name, *topic.examples]).mean(axis=0))
        return unit(said + unit(self._space.vectors[own].sum(axis=0)))

    def _nearest(self, clauses: Sequence[str]) -> np.ndarray:
        if not len(self.centres):
            return np.full(len(clauses), NONE)
        vectors = self._space.of(clauses)
        likeness = vectors @ self.centres.T
        least = np.where(not_english(clauses)[:, None], self._least, self._least_in_english)
        likeness[likeness < least] = -1
        is_about = likeness.max(axis=1) > (vectors @ self._space.venting.T).max(axis=1, initial=0)
        return np.where(is_about, likeness.argmax(axis=1), NONE)

    @cached_property
    def _student(self) -> "_Student":
        topics = self._nearest(self._space.clauses)
        return _Student(self._space, self.centres, topics, np.array([not places for places in self._in_sample]))


class _Student:
    """A linear model of a clause's tokens, which has learned from the sample to stand in for the encoder."""

    def __init__(self, space: Space, centres: np.ndarray, topics: np.ndarray, is_left: np.ndarray) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.linear_model import Ridge
        from sklearn.model_selection import cross_val_predict

        self._encoder = space.encoder
        self._features = TfidfVectorizer(analyzer=self._tokens, min_df=2, sublinear_tf=True)
        features = self._features.fit_transform(space.clauses)
        likeness = space.vectors @ centres.T
        targets = likeness / 2 + np.equal.outer(topics, np.arange(len(centres))) / 2
        self._model: Any = Ridge(solver="sparse_cg").fit(features, targets)
        # Each topic gets as many clauses as the encoder gave it, or a file's growth would look like a trend.
        guessed = cross_val_predict(Ridge(solver="sparse_cg"), features, targets, cv=4).reshape(targets.shape)[is_left]
        self._least = np.full(len(centres), np.inf)
        for place in np.unique(topics[is_left & (topics != NONE)]):
            scores = np.sort(guessed[guessed.argmax(axis=1) == place, place])[::-1]
            self._least[place] = scores[: np.count_nonzero(topics[is_left] == place)].min(initial=np.inf)

    def topics(self, clauses: Sequence[str]) -> np.ndarray:
        scores = self._model.predict(self._features.transform(clauses)).reshape(len(clauses), -1)
        best = scores.argmax(axis=1)
        return np.where(scores.max(axis=1) >= self._least[best], best, NONE)

    def _tokens(self, clause: str) -> list[tuple[int, ...]]:
        ids = self._encoder.token_ids(clause.casefold())
        return [*zip(ids), *pairwise(ids)]


def _is_name_alone(topic: Topic) -> bool:
    return topic.words == (topic.name,) and bool(topic.examples) and not topic.side


def _least_likeness(topic: Topic) -> float:
    """A topic without examples counts by its words alone, as in the lists that earlier releases saved."""
    if not topic.examples:
        return np.inf
    return _LEAST_LIKENESS_TO_A_NAME if _is_name_alone(topic) else _LEAST_LIKENESS
