"""Which topics a clause is about: the interface, and the way that needs only words. `meaning.py` has the other."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, Protocol

from lifesent.topics.clauses import clauses_of, words_of
from lifesent.topics.matching import Matcher, Topic, keys_of
from lifesent.topics.stems import bare_stems, stem, stems_at, wanted_stems

_SHARED_WITH_AN_EXAMPLE = 0.6
"""The share of an example's telling words that a clause must have."""
_MOST_MET = 200_000


class Assigner(Protocol):
    """Gives clauses their topics."""

    def assign(self, clauses: Sequence[str]) -> list[list[int]]:
        """For each clause, the places of its topics in the assigner's list, each once and the surest first."""


class _Pattern(NamedTuple):
    stems: frozenset[str]
    needed: int
    place: int


class ByWords:
    """A clause is about a topic if it has one of the topic's words, or all the telling words of one of its phrases."""

    def __init__(self, topics: Sequence[Topic]) -> None:
        self._shows = _Phrases(topics)
        excluding = [Topic(topic.name, topic.exclusions) for topic in topics]
        self._excludes = _Phrases(excluding) if any(topic.words for topic in excluding) else None

    def assign(self, clauses: Sequence[str]) -> list[list[int]]:
        """As `Assigner.assign`."""
        return [self.topics_of(clause, words_of(clause)) for clause in clauses]

    def topics_of(self, clause: str, words: list[str]) -> list[int]:
        """The same for one clause, whose words are at hand."""
        return self.allowed(clause, self._shows.found_in(clause, words))

    def allowed(self, clause: str, places: list[int]) -> list[int]:
        """Those of the topics that have no exclusion in the clause."""
        if not (places and self._excludes):
            return places
        excluded = self._excludes.found_in(clause, words_of(clause))
        return [place for place in places if place not in excluded]


class _Phrases:
    def __init__(self, topics: Sequence[Topic]) -> None:
        self._as_written = Matcher(topics)
        self._by_stem: dict[str, list[_Pattern]] = defaultdict(list)
        self._bare: dict[str, list[tuple[frozenset[str], int]]] = defaultdict(list)
        self._met: set[str] = set()
        self._first_words: set[str] = set()
        self._bare_stem_of: dict[str, str] = {}
        for place, topic in enumerate(topics):
            for stems in map(_loose_stems, topic.words):
                self._add(_Pattern(stems, len(stems), place))
            for stems in (_loose_stems(example) for example in topic.examples if example not in topic.words):
                needed = min(len(stems), max(2, ceil(_SHARED_WITH_AN_EXAMPLE * len(stems))))
                self._add(_Pattern(stems, needed, place))

    def _add(self, pattern: _Pattern) -> None:
        # A clause that has enough of the stems has one of these.
        for key in sorted(pattern.stems)[: len(pattern.stems) - pattern.needed + 1]:
            self._by_stem[key].append(pattern)
        bare = frozenset().union(*map(bare_stems, pattern.stems))
        for key in bare:
            self._bare[key].append((bare, min(pattern.needed, len({min(bare_stems(one)) for one in pattern.stems}))))

    def found_in(self, clause: str, words: list[str]) -> list[int]:
        self._meet(words)
        found = [] if self._first_words.isdisjoint(words) else self._as_written.mentions(clause, keys_of(words))
        if self._may_hold_any({self._bare_stem_of[word] for word in self._bare_stem_of.keys() & words}):
            stems = {key for _, key in stems_at(words)}
            patterns = (pattern for key in stems & self._by_stem.keys() for pattern in self._by_stem[key])
            found[:0] = sorted(one.place for one in patterns if len(one.stems & stems) >= one.needed)
        return list(dict.fromkeys(found))

    def _meet(self, words: list[str]) -> None:
        """Note which new words matter to some phrase. Few do, so most clauses need only be looked up in two sets."""
        if self._met.issuperset(words):
            return
        if len(self._met) > _MOST_MET:
            self._met.clear()
        for word in set(words) - self._met:
            self._met.add(word)
            if self._as_written.may_begin_with(word):
                self._first_words.add(word)
            if stem(word) in self._bare:
                self._bare_stem_of[word] = stem(word)

    def _may_hold_any(self, stems: set[str]) -> bool:
        """A quick test, as reading a clause's denials takes several times as long."""
        return any(len(bare & stems) >= needed for key in stems for bare, needed in self._bare[key])


def _loose_stems(phrase: str) -> frozenset[str]:
    """Those that may stand anywhere in a clause. There are none in "on hold", which "hold" alone does not show."""
    stems = wanted_stems(words_of(phrase))
    says_enough = len(stems) > 1 or any(" " in key for key in stems)
    return stems if says_enough and not phrase.startswith("[") else frozenset()


def main_topics(assigner: Assigner, texts: Sequence[str]) -> list[int | None]:
    """The topic that most of each text's clauses are about, and of equals the first."""
    clauses = [[clause.text for clause in clauses_of(text)] for text in texts]
    assigned = iter(assigner.assign([clause for some in clauses for clause in some]))
    counts = [Counter(place for _ in some for place in next(assigned)) for some in clauses]
    return [found.most_common(1)[0][0] if found else None for found in counts]
