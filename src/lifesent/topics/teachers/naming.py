"""A cluster's name, which is never invented: a heading that its clauses bear out, or else a few of their own words."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

import numpy as np

from lifesent.topics.matching import is_denial, is_small_word
from lifesent.topics.teachers.catalogue import catalogue
from lifesent.topics.teachers.space import leanings
from lifesent.topics.topic import Side
from lifesent.topics.vectors import UNKNOWN, unit, word_vectors
from lifesent.topics.words import UNSPACED, Worded, stems_of, words_of

Likeness = Callable[[Sequence[str]], np.ndarray]
"""Gives the cosine of each phrase with the cluster's centre."""

MARK = re.compile(r"(?i)\[[^]]*]|[^\w\s'’-]| - |\bxx+\b")
"""What no name may reach across: punctuation, and what stands for something that was blanked out."""
_HEADINGS_TRIED, _PHRASES_TRIED, _FOREIGN_PHRASES_TRIED = 8, 300, 30
_PHRASE_WORDS, _PHRASE_CHARACTERS = range(2, 6), range(2, 7)
_SYNONYMS = 0.8
_BORNE_OUT, _DENIAL_BORNE_OUT, _VERY_NEAR = 0.2, 0.35, 0.72
"""The share of the clauses that must have each word of a heading, and the cosine from which a third of that will do."""
_ECHOED, _CAPITALISED, _FIT_ENOUGH = 0.15, 0.4, 2
_LEAST_MERIT, _FOREIGN_MERIT = 0.8, 1.0
"""A cluster with no better name than the first is narration, such as "she told"."""
_WORTH_OF_MERIT, _MERIT_ENOUGH = 4, 1.2
_TELLING, _LIKE_NOTHING = 1.0, 0.3


class Name(NamedTuple):
    text: str
    merit: float = _MERIT_ENOUGH
    """About 1.2 for "cold food", and 0.8 for "tried calling"."""

    @property
    def worth(self) -> float:
        """A small cluster with a clear name is worth more than a larger one with a vague name."""
        return np.exp(_WORTH_OF_MERIT * min(self.merit, _MERIT_ENOUGH))


def english_name(
    clauses: Sequence[str], side: Side, headings: Mapping[str, float], likeness_of: Likeness
) -> Name | None:
    """The best phrase or heading. `headings` has each one's cosine with the cluster."""
    said = Worded(clauses)
    uses, nearest = _repeated(clauses, _PHRASES_TRIED), nlargest(_HEADINGS_TRIED, headings, key=headings.__getitem__)
    names = Worded(list(dict.fromkeys([*nearest, *uses])))
    vectors, fitness = word_vectors().of(names), _fitness(names)
    is_heading = np.arange(len(names)) < len(nearest)
    nearness = np.array([headings.get(name, 0) for name in names.texts])
    support, is_content = _support(names.words, said), ~np.array(list(map(is_small_word, names.words)))
    supported = (names.has * (support * is_content)).toarray()
    # The weights were chosen by reading the names of the development exports.
    merits = (
        np.maximum(likeness_of(names.texts), nearness)
        + 0.08 * supported.sum(axis=1)  # many of the clauses have its words
        + 0.2 * supported.max(axis=1)
        + np.where(fitness < 0, 0.08, 0.04) * np.minimum(fitness, _FIT_ENOUGH)  # it reads as a name
        + 0.02 * np.log([uses.get(name, 1) for name in names.texts])
        + 0.12 * is_heading
        - 0.03 * np.diff(names.bounds)
        - 0.4 * np.maximum(vectors @ catalogue().nothing, -0.2)  # it vents or narrates
        + 2 * np.minimum(leanings(vectors, side), 0)  # it takes the other side
    )
    merits[: len(nearest)] *= _are_borne_out(Worded(nearest), said, nearness[: len(nearest)])
    merits *= (names.has @ is_content > 0) & np.array(list(map(_begins_well, names.texts)))
    best = Name(names.texts[merits.argmax()], float(merits.max()))
    # Clauses that are best named by a proper name, such as "Acme Bank", only mention it.
    is_proper = sum(best.text.title() in clause for clause in clauses) > _CAPITALISED * uses.get(best.text, np.inf)
    return best if best.merit >= _LEAST_MERIT and not is_proper else None


def foreign_name(clauses: Sequence[str], likeness_of: Likeness) -> Name | None:
    """The headings and the sense of what reads as a name are English, so only nearness and use decide."""
    uses = _repeated(clauses, _FOREIGN_PHRASES_TRIED)
    if not uses:
        return None
    merits = likeness_of(list(uses)) + 0.04 * np.log(list(uses.values()))
    return Name(list(uses)[merits.argmax()], _FOREIGN_MERIT)


def is_echoed(heading: str, clauses: Sequence[str]) -> bool:
    """Whether clauses that are much like a heading's examples also use one of its telling words."""
    return bool((_support(telling_words(words_of(heading)) or words_of(heading), Worded(clauses)) >= _ECHOED).any())


def telling_words(words: Sequence[str]) -> list[str]:
    """Those that say something of what a clause is about, as "soggy" does and "the" and "awful" do not."""
    vectors = word_vectors().of_words(words)
    lengths = np.linalg.norm(vectors, axis=1)
    is_telling = (lengths == 0) | ((lengths >= _TELLING) & (unit(vectors) @ catalogue().nothing < _LIKE_NOTHING))
    return [word for word, is_kept in zip(words, is_telling, strict=True) if is_kept and word.isalpha()]


def _are_borne_out(headings: Worded, clauses: Worded, nearness: np.ndarray) -> np.ndarray:
    """The nearer a heading's examples are to the cluster, the fewer of its clauses need use the very words."""
    needed = np.where(nearness >= _VERY_NEAR, _BORNE_OUT / 3, _BORNE_OUT)[:, np.newaxis]
    denies, is_small = (list(map(test, headings.words)) for test in (is_denial, is_small_word))
    needed = np.select([denies, is_small], [_DENIAL_BORNE_OUT, 0], needed)
    return ~(headings.has.toarray() * (_support(headings.words, clauses) < needed)).any(axis=1)


def _begins_well(name: str) -> bool:
    """Not as "a dirty" and "is cheap" do. A denial or a "too" is part of the complaint."""
    words = words_of(name)
    return not is_small_word(words[0]) or any(is_denial(word) or word == "too" for word in words[:2])


def _repeated(clauses: Sequence[str], most: int) -> dict[str, int]:
    """The commonest phrases, each with the number of clauses that have it."""
    uses = Counter(phrase for clause in clauses for phrase in dict.fromkeys(_phrases(clause)))
    return {phrase: count for phrase, count in uses.most_common(most) if count > 1}


def _phrases(clause: str) -> Iterator[str]:
    """Runs of words that no mark parts, or of characters in a script without spaces."""
    for words in map(words_of, MARK.split(clause)):
        for size in _PHRASE_WORDS:
            yield from (" ".join(words[at : at + size]) for at in range(len(words) - size + 1))
        for word in filter(UNSPACED.search, words):
            yield from (word[at : at + size] for size in _PHRASE_CHARACTERS for at in range(len(word) - size + 1))


def _support(words: list[str], clauses: Worded) -> np.ndarray:
    """The share of the clauses that have each word, in any form, or a close synonym. All denials are one word."""
    own, theirs = (unit(word_vectors().of_words(some)) for some in (words, clauses.words))
    is_like = (theirs @ own.T > _SYNONYMS) | np.equal.outer(clauses.stems, stems_of(words))
    is_like |= np.outer(list(map(is_denial, clauses.words)), list(map(is_denial, words)))
    return (clauses.has @ is_like > 0).mean(axis=0)


def _fitness(phrases: Worded) -> np.ndarray:
    """The log-odds that each is a whole name, and not a run of words that was cut from a review at random."""
    rows = word_vectors().vocabulary.rows_of(phrases.words)[phrases.tokens]
    return np.bincount(phrases.owners, catalogue().fitness[rows, phrases.roles] * (rows != UNKNOWN))
