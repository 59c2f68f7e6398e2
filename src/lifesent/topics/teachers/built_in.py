"""The teacher that works offline: it gathers clauses under known headings, clusters the rest, and names them all."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property, partial
from heapq import nlargest
from itertools import compress, filterfalse, starmap
from typing import NamedTuple

import numpy as np

from lifesent.analysis.listener import Listener
from lifesent.text.language.foreign import not_english
from lifesent.topics.matching import Matcher, is_small_word
from lifesent.topics.sampling import LEAST_REVIEWS, Said
from lifesent.topics.teachers.catalogue import catalogue
from lifesent.topics.teachers.clusters import FEW, clusters_of, under_headings
from lifesent.topics.teachers.naming import Name, english_name, foreign_name, is_echoed, telling_words
from lifesent.topics.teachers.space import Space, chances, encoded, have_phrases, leanings
from lifesent.topics.topic import Lesson, Side, Topic
from lifesent.topics.vectors import unit, word_vectors
from lifesent.topics.words import Worded, stems_of, words_of

_MOST_CLUSTERS, _MOST_TOPICS, _CLAUSES_NAMED = 48, 32, 120
_FAIR_CHANCE, _OF_A_FEW = {"complaint": 0.72, "praise": 0.54}, 0.75
"""That a cluster's clauses name an issue. Even specific praise is much like the vague kind."""
_IN_PHRASES, _LIKE_ITS_EXAMPLES, _NOISE = 0.2, 0.93, 0.6
"""To bear out a heading: the share of the clauses that have its phrases, and their cosine with its examples."""
_TWINS = 1.3
"""The cosine of two names plus that of their clusters."""
_LIKE_A_HEADING, _USED_SUBJECT = 0.6, 0.003
"""For a near heading to lend its subject: their cosine, and the share of the clauses that have the subject's word."""
_MOST_WORDS, _NEAR, _LEAST_PRECISION, _LEAST_RECALL = 5, 0.45, 0.85, 0.1
_FEW_EXAMPLES = 13
"""A saved topic's twelve, and its name. More, as a chat model's list has, teach better by themselves."""
_LIKE_THE_EXAMPLES, _LIKE_THE_CENTRE, _LIKE_THE_SAVED, _LIKE_A_NAME = 0.5, 0.7, 0.62, 0.6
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
    """It is made for one sample of reviews."""

    def __init__(self, said: Said, listener: Listener, *, has_encoder: bool) -> None:
        self._reader = Reader(said, listener, has_encoder=has_encoder)
        self._search = cache(partial(_Search, self._reader))

    def propose(self, side: Side) -> list[Lesson]:
        """The topics that it sees among the complaints, or among the praise. The largest comes first."""
        return self._search(side).lessons()

    def label(self, topics: Sequence[Topic]) -> list[Lesson]:
        """A lesson for each of a person's topics, which is the same whichever others are given with it."""
        return [Lesson(one, self._reader.said.sample, self._labelled(one)) for one in topics]

    def _labelled(self, topic: Topic) -> list[int]:
        """A topic without examples has only its words to go by."""
        if not 0 < len(topic.examples) <= _FEW_EXAMPLES:
            return []
        if topic.side and len(topic.examples) > LEAST_REVIEWS:
            return self._search(topic.side).again(topic) or self._like(topic)
        return self._like(topic)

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
    heading: int | None = None
    """The place of the common heading that gathered it, if its clauses bear that out."""


class _Search:
    """For the topics of one side."""

    def __init__(self, reader: Reader, side: Side) -> None:
        self._reader, self._side, self._known = reader, side, catalogue().of(side)
        self._places = np.flatnonzero(reader.said.sides[side])
        self._own = Worded(list(compress(reader.worded.texts, reader.said.sides[side])))
        self._is_foreign, self._vectors = reader.said.is_foreign[self._places], reader.vectors[self._places]
        self._chances = chances(self._vectors, side)
        self._space = Space(self._vectors)
        self._centres = self._space.moved(self._known.centres)
        self._has_phrase = np.zeros((len(self._own), len(self._centres)), dtype=bool)
        if foreign := list(compress(self._own.texts, self._is_foreign)):
            self._has_phrase[self._is_foreign] = have_phrases(Worded(foreign), self._known.phrases)
        self._chances[self._has_phrase.any(axis=1)] = 1
        self._is_under = under_headings(self._space.vectors, self._chances, self._centres, self._known.is_common)
        self._is_under |= self._has_phrase

    def again(self, topic: Topic) -> list[int]:
        """The places in the sample of a saved topic's clauses, drawn together as they were when it was found."""
        if (gathered := self._is_under[:, self._known.headings == topic.name]).any():
            return self._places[gathered[:, 0]].tolist()
        vectors = word_vectors().of(Worded(topic.examples)) * ~not_english(topic.examples)[:, np.newaxis]
        examples = self._space.moved(vectors)
        # Without this, a small topic would take the clauses of a common complaint that is near it.
        is_shared = under_headings(examples, chances(vectors, self._side), self._centres, self._known.is_common)
        is_free = ~self._is_under[:, ~is_shared.any(axis=0)].any(axis=1)
        return self._places[is_free & (self._space.vectors @ unit(examples.sum(axis=0)) >= _LIKE_THE_SAVED)].tolist()

    def lessons(self) -> list[Lesson]:
        """The weightiest first. A cluster without a name is dropped, and one with a twin's name joins that twin."""
        named = [(name, cluster) for cluster in self._clusters() if (name := self._name(cluster))]
        named.sort(key=lambda pair: -self._weight(pair[1].members) * pair[0].worth)
        if not named:
            return []
        names, clusters = [name.text for name, _ in named], [cluster for _, cluster in named]
        twins, parts = _twins(names, clusters), defaultdict[int, list[_Cluster]](list)
        for place, cluster in enumerate(clusters):
            parts[next((first for first in parts if twins[place, first]), place)].append(cluster)
        return [self._lesson(names[first], own) for first, own in list(parts.items())[:_MOST_TOPICS]]

    def _clusters(self) -> list[_Cluster]:
        """The weightiest. Common headings gather their clauses first, and only the rest are clustered."""
        # A heading that few clauses come under may have taken them from an issue that the catalogue lacks.
        gathering = np.flatnonzero(self._is_under.sum(axis=0) >= LEAST_REVIEWS).tolist()
        rest = np.flatnonzero(~self._is_under[:, gathering].any(axis=1) & self._vectors.any(axis=1))
        groups: list[tuple[np.ndarray, int | None]] = [(np.flatnonzero(self._is_under[:, at]), at) for at in gathering]
        groups += [(rest[group], None) for group in clusters_of(self._space.vectors[rest], self._chances[rest])]
        groups = [group for group in groups if self._reviews(group[0]) >= LEAST_REVIEWS]
        return list(starmap(self._cluster, nlargest(_MOST_CLUSTERS, groups, lambda group: self._weight(group[0]))))

    def _reviews(self, members: np.ndarray) -> int:
        return len(set(self._reader.said.reviews[self._places[members]].tolist()))

    def _weight(self, members: np.ndarray) -> float:
        return self._reviews(members) * self._chances[members].mean()

    def _cluster(self, members: np.ndarray, heading: int | None = None) -> _Cluster:
        vectors = self._space.vectors[members]
        centre = unit(vectors.sum(axis=0))
        is_english = bool(self._is_foreign[members].mean() < 0.5)
        cluster = _Cluster(members[np.argsort(-vectors @ centre, kind="stable")], centre, is_english)
        is_borne_out = heading is not None and self._bears_out(cluster, heading)
        return cluster._replace(heading=heading) if is_borne_out else cluster

    def _bears_out(self, cluster: _Cluster, heading: int) -> bool:
        """By its phrases in another language, or in English by both its examples and its words."""
        if not cluster.is_english:
            return bool(self._has_phrase[cluster.members, heading].mean() >= _IN_PHRASES)
        # The centre of a few clauses is a rough one.
        is_alike = self._centres[heading] @ cluster.centre >= _LIKE_ITS_EXAMPLES - _NOISE / len(cluster.members)
        return is_alike and is_echoed(self._known.headings[heading], [self._own.texts[one] for one in cluster.members])

    def _name(self, cluster: _Cluster) -> Name | None:
        def likeness_of(phrases: Sequence[str]) -> np.ndarray:
            vectors = self._reader.vectors_of(Worded(phrases), np.full(len(phrases), not cluster.is_english))
            return self._space.moved(vectors) @ cluster.centre

        if cluster.heading is not None:
            return Name(self._known.headings[cluster.heading])
        # Of a few reviews, even "the battery is awful" is worth showing.
        needed = _FAIR_CHANCE[self._side] * (_OF_A_FEW if len(self._own) <= FEW else 1)
        is_fair = self._chances[cluster.members].mean() >= needed
        if not is_fair or leanings(self._vectors[cluster.members], self._side).mean() < 0:
            return None
        clauses = self._scrubbed(cluster)
        if not cluster.is_english:
            return foreign_name(clauses, likeness_of) if self._reader.has_encoder else None
        headings = dict(zip(self._known.headings.tolist(), self._centres @ cluster.centre, strict=True))
        return english_name(clauses, self._side, headings, likeness_of)

    def _lesson(self, name: str, parts: list[_Cluster]) -> Lesson:
        whole = self._cluster(np.unique(np.concatenate([part.members for part in parts])))
        words = self._sure_words(whole) if whole.is_english else ()
        topic = Topic(name, words, self._subject(name, parts[0]), side=self._side)
        return Lesson(topic, self._reader.said.sample, self._places[whole.members].tolist())

    def _subject(self, name: str, cluster: _Cluster) -> str:
        """That of its heading, or of a near one if customers use the word: a cafe's breakfast is not about a hotel."""
        if name in self._known.headings:
            return str(self._known.subjects[self._known.headings == name][0])
        likeness = self._centres @ cluster.centre
        subject = str(self._known.subjects[likeness.argmax()])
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


def _twins(names: list[str], clusters: Sequence[_Cluster]) -> np.ndarray:
    """Whether each two are one, by their clauses and their names together. Two common headings are not."""
    centres, vectors = np.array([one.centre for one in clusters]), word_vectors().of(Worded(names))
    is_english, is_gathered = zip(*((one.is_english, one.heading is not None) for one in clusters), strict=True)
    of_clauses = centres @ centres.T
    of_names = np.where(np.outer(is_english, is_english), vectors @ vectors.T, of_clauses)
    # A name that has all of another's words is as good as the same.
    stems = [{*stems_of([*filterfalse(is_small_word, words_of(name))])} for name in names]
    of_names[np.array([[one <= other or other <= one for other in stems] for one in stems])] = 1
    return ((of_names + of_clauses >= _TWINS) & ~np.outer(is_gathered, is_gathered)) | np.equal.outer(names, names)
