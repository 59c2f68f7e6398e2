"""The teacher that works offline: it clusters the clauses' vectors, and names the clusters."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress, filterfalse
from typing import NamedTuple

import numpy as np

from lifesent.analysis.listener import Listener
from lifesent.text.language.foreign import not_english
from lifesent.topics.matching import Matcher, is_small_word
from lifesent.topics.sampling import LEAST_REVIEWS, Said
from lifesent.topics.teachers.catalogue import catalogue
from lifesent.topics.teachers.clusters import clusters_of
from lifesent.topics.teachers.naming import Name, english_name, foreign_name, has_a_subject, telling_words
from lifesent.topics.teachers.space import Space, chances, contrasted, encoded, leans, own_shares
from lifesent.topics.topic import OPPOSITE, Lesson, Side, Topic
from lifesent.topics.vectors import unit, word_vectors
from lifesent.topics.words import Worded, stems_of, words_of

_MOST_CLUSTERS, _MOST_TOPICS, _CLAUSES_NAMED = 48, 32, 120
_SLIGHT_CHANCE, _FAIR_CHANCE = 0.15, {"complaint": 0.55, "praise": 0.3}
"""That a cluster's clauses name an issue. Even specific praise is much like the vague kind."""
_WORTH_OF_MERIT, _MERIT_ENOUGH = 4, 1.2
"""A small cluster with a clear name is worth more than a larger one with a vague name."""
_TWINS = 1.4
"""The cosine of two names plus that of their clusters."""
_LIKE_A_HEADING, _USED_SUBJECT = 0.6, 0.003
"""For a near heading to lend its subject: their cosine, and the share of the clauses that have the subject's word."""
_MOST_WORDS, _NEAR, _LEAST_PRECISION, _LEAST_RECALL = 5, 0.45, 0.85, 0.1
_FEW_EXAMPLES = 12
"""More, as a chat model's list has, teach better by themselves than with the clauses that are like them."""
_LIKE_THE_EXAMPLES, _LIKE_THE_CENTRE, _LIKE_A_NAME = 0.5, 0.7, 0.6
"""A topic that is given by its name alone may be broad, as "service" is."""


class Reader:
    """A sample as vectors. The table reads English, and with `has_encoder` the encoder reads other languages."""

    def __init__(self, said: Said, listener: Listener, *, has_encoder: bool) -> None:
        self.said, self.has_encoder, self._listener = said, has_encoder, listener
        self.worded = Worded(said.sample.texts)
        self.is_encoded = said.is_foreign & has_encoder
        self.is_read = self.is_encoded | ~said.is_foreign

    @cached_property
    def vectors(self) -> np.ndarray:
        """Zeros for a clause that nothing can read."""
        return self.vectors_of(self.worded, self.is_encoded) * self.is_read[:, np.newaxis]

    def vectors_of(self, texts: Worded, is_encoded: np.ndarray) -> np.ndarray:
        vectors = word_vectors().of(texts)
        if is_encoded.any():
            vectors[is_encoded] = encoded(list(compress(texts.texts, is_encoded)), self._listener)
        return vectors


class BuiltIn:
    """A `Teacher`."""

    def __init__(self, said: Said, listener: Listener, *, has_encoder: bool) -> None:
        self._reader = Reader(said, listener, has_encoder=has_encoder)

    def propose(self, side: Side) -> list[Lesson]:
        """As `Teacher.propose`."""
        return _Search(self._reader, side).lessons()

    def label(self, topics: Sequence[Topic]) -> list[Lesson]:
        """As `Teacher.label`. A topic without examples has only its words to go by."""
        sample = self._reader.said.sample
        return [
            Lesson(one, sample, self._like(one) if 0 < len(one.examples) <= _FEW_EXAMPLES else ()) for one in topics
        ]

    def _like(self, topic: Topic) -> list[int]:
        """The clauses near the point halfway between its examples and the sample's own clauses about it."""
        reader, space = self._reader, self._space
        is_foreign = not_english(topic.examples) | (2 * reader.is_encoded.sum() > len(reader.worded))
        examples = space.moved(reader.vectors_of(Worded(topic.examples), is_foreign & reader.has_encoder))
        given = unit(examples.sum(axis=0))
        # Nearness to one example would let a topic drift to another issue in a month that lacks its own.
        is_near = (space.vectors @ given >= _LIKE_THE_EXAMPLES) | Matcher([topic.words]).found_in(reader.worded)[:, 0]
        likeness = space.vectors @ unit(given + space.vectors[is_near].sum(axis=0) / (is_near.sum() + LEAST_REVIEWS))
        is_about = likeness >= (_LIKE_A_NAME if len(topic.examples) == 1 else _LIKE_THE_CENTRE)
        if topic.side:
            is_about &= reader.said.sides[topic.side]
        return sorted(np.flatnonzero(is_about).tolist(), key=lambda place: -likeness[place])

    @cached_property
    def _space(self) -> Space:
        return Space(self._reader.vectors)


class _Cluster(NamedTuple):
    members: np.ndarray
    """Places among one side's clauses, the most typical first."""
    centre: np.ndarray
    is_english: bool


class _Search:
    """For the topics of one side."""

    def __init__(self, reader: Reader, side: Side) -> None:
        self._reader, self._side = reader, side
        is_own = reader.said.sides[side]
        self._places = np.flatnonzero(is_own & reader.is_read)
        self._own, others = (
            Worded(list(compress(reader.worded.texts, mask)))
            for mask in (is_own & reader.is_read, reader.said.sides[OPPOSITE[side]])
        )
        self._is_encoded, vectors = reader.is_encoded[self._places], reader.vectors[self._places]
        self._chances = chances(vectors, side)
        self._shares = own_shares(self._own, others)
        self._space = Space(np.where(self._is_encoded[:, np.newaxis], vectors, contrasted(self._own, self._shares)))
        known = catalogue()
        self._headings, self._subjects = known.headings[known.sides == side], known.subjects[known.sides == side]
        self._centres = self._space.moved(known.centres[known.sides == side])

    def lessons(self) -> list[Lesson]:
        """The weightiest first. A cluster without a name is dropped, and one with a twin's name joins that twin."""
        groups = clusters_of(self._space.vectors, self._chances, self._centres) if len(self._places) else []
        groups = sorted((group for group in groups if self._reviews(group) >= LEAST_REVIEWS), key=self._weight)
        clusters = map(self._cluster, reversed(groups[-_MOST_CLUSTERS:]))
        named = [(name, cluster) for cluster in clusters if (name := self._name(cluster))]

        def worth(pair: tuple[Name, _Cluster]) -> float:
            name, cluster = pair
            return self._weight(cluster.members) * np.exp(_WORTH_OF_MERIT * min(name.merit, _MERIT_ENOUGH))

        parts: dict[str, list[_Cluster]] = {}
        for (text, _), cluster in sorted(named, key=worth, reverse=True):
            twins = (other for other, (first, *_) in parts.items() if _are_twins(text, cluster, other, first))
            parts.setdefault(next(twins, text), []).append(cluster)
        return [self._lesson(name, own) for name, own in list(parts.items())[:_MOST_TOPICS]]

    def _reviews(self, members: np.ndarray) -> int:
        return len(set(self._reader.said.reviews[self._places[members]]))

    def _weight(self, members: np.ndarray) -> float:
        return self._reviews(members) * self._chances[members].mean()

    def _cluster(self, members: np.ndarray) -> _Cluster:
        vectors = self._space.vectors[members]
        centre = unit(vectors.sum(axis=0))
        is_english = bool(self._is_encoded[members].mean() < 0.5)
        return _Cluster(members[np.argsort(-vectors @ centre, kind="stable")], centre, is_english)

    def _name(self, cluster: _Cluster) -> Name | None:
        def likeness_of(phrases: Sequence[str]) -> np.ndarray:
            vectors = self._reader.vectors_of(Worded(phrases), np.full(len(phrases), not cluster.is_english))
            return self._space.moved(vectors) @ cluster.centre

        chance = self._chances[cluster.members].mean()
        if chance < _SLIGHT_CHANCE or not leans(self._reader.vectors[self._places[cluster.members]], self._side):
            return None
        clauses = self._scrubbed(cluster)
        if not cluster.is_english:
            return foreign_name(clauses, likeness_of) if chance >= _FAIR_CHANCE[self._side] else None
        headings = dict(zip(self._headings.tolist(), self._centres @ cluster.centre, strict=True))
        name = english_name(clauses, self._side, headings, self._shares, likeness_of)
        # "The battery is awful" is mostly venting, but it does say where to look.
        return name if name and (chance >= _FAIR_CHANCE[self._side] or has_a_subject(name.text, self._side)) else None

    def _lesson(self, name: str, parts: list[_Cluster]) -> Lesson:
        whole = self._cluster(np.concatenate([part.members for part in parts]))
        subject = self._subject(name, parts[0])
        topic = Topic(name, self._sure_words(whole) if whole.is_english else (), subject, side=self._side)
        return Lesson(topic, self._reader.said.sample, self._places[whole.members].tolist())

    def _subject(self, name: str, cluster: _Cluster) -> str:
        """That of its heading, or of a near one if customers use the word: a cafe's breakfast is not about a hotel."""
        if name in self._headings:
            return str(self._subjects[self._headings == name][0])
        likeness = self._centres @ cluster.centre
        subject = str(self._subjects[likeness.argmax()])
        is_used = Matcher([[subject]]).found_in(self._own).mean() >= _USED_SUBJECT
        return subject if is_used and likeness.max() >= _LIKE_A_HEADING else name

    def _sure_words(self, cluster: _Cluster) -> tuple[str, ...]:
        """Its commonest words that mean what it does, and that are hardly used far from it in any form."""
        clauses = Worded(self._scrubbed(cluster))
        uses = clauses.has.sum(axis=0)
        common = np.argsort(-uses, kind="stable")[: (uses >= max(LEAST_REVIEWS, _LEAST_RECALL * len(clauses))).sum()]
        forms: dict[str, str] = {}
        for place in common:
            forms.setdefault(clauses.stems[place], clauses.words[place])
        words = telling_words(list(forms.values()))
        words = list(compress(words, unit(word_vectors().of_words(words)) @ cluster.centre >= _NEAR))
        has_word = Matcher([[word] for word in words]).found_in(self._own)
        nearby = has_word[self._space.vectors @ cluster.centre >= _NEAR].sum(axis=0)
        return tuple(compress(words, nearby >= _LEAST_PRECISION * has_word.sum(axis=0)))[:_MOST_WORDS]

    def _scrubbed(self, cluster: _Cluster) -> list[str]:
        """Some of its clauses, from the most typical to the least."""
        spread = cluster.members[:: 1 + len(cluster.members) // _CLAUSES_NAMED]
        return [self._reader.said.sample.pieces[place].scrubbed() for place in self._places[spread]]


def _are_twins(name: str, cluster: _Cluster, other_name: str, other: _Cluster) -> bool:
    """By their clauses and their names together. A name that has all of another's words is as good as the same."""
    stems, other_stems = ({*stems_of([*filterfalse(is_small_word, words_of(one))])} for one in (name, other_name))
    first, second = word_vectors().of(Worded([name, other_name])) * (cluster.is_english and other.is_english)
    likeness = 1 if stems <= other_stems or other_stems <= stems else first @ second
    return bool(name == other_name or likeness + cluster.centre @ other.centre >= _TWINS)
