"""Which clauses have a listed word or phrase, in any of its forms."""

from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import repeat
from typing import NamedTuple

import numpy as np

from lifesent.topics.words import UNSPACED, Worded, words_of

# The grammar of a listed phrase: "can't delete account" is found in "I am unable to delete my account".
_DETERMINERS = frozenset("the a an my our your their its his her".split())  # noqa: SIM905
_DENIALS = frozenset("not no never nothing unable cannot cant dont didnt doesnt isnt wasnt wont".split())  # noqa: SIM905
_SMALL_WORDS = _DETERMINERS | frozenset(
    """i me we us you it they them this that is are was were be been am have has had do does did will would can could
    get got let able to of in on at by for from with up out and or any even very so too really""".split()  # noqa: SIM905
)
_DENIAL_REACHES = 4
_PLAIN, _DENIED, _EXCESSIVE = range(3)


class _Phrase(NamedTuple):
    stems: list[str]
    marks: list[int] | None = None
    """One for each stem, if they may stand anywhere. None if they must follow each other."""


class Matcher:
    """Some lists of phrases. A phrase's telling words may stand anywhere in a clause, unless it is in brackets."""

    def __init__(self, lists: Sequence[Sequence[str]]) -> None:
        self._count = len(lists)
        given = [(place, phrase) for place, phrases in enumerate(lists) for phrase in phrases if can_match(phrase)]
        self._unspaced = [(place, text.casefold().strip("[]")) for place, text in given if UNSPACED.search(text)]
        self._spaced = [(place, _parsed(text)) for place, text in given if not UNSPACED.search(text)]

    def found_in(self, worded: Worded) -> np.ndarray:
        """A mask of shape (texts, lists)."""
        found = np.zeros((len(worded), self._count), dtype=bool)
        tokens = _Tokens(worded, [stem for _, phrase in self._spaced for stem in phrase.stems])
        for place, phrase in self._spaced:
            found[tokens.holding(phrase), place] = True
        folded = [text.casefold() for text in worded.texts] if self._unspaced else []
        for place, letters in self._unspaced:
            found[:, place] |= np.array([letters in text for text in folded], dtype=bool)
        return found


def can_match(phrase: str) -> bool:
    """Whether a phrase has anything to look for."""
    return not _DETERMINERS.issuperset(words_of(phrase))


def is_small_word(word: str) -> bool:
    """Whether it is one that a phrase can do without, or that only denies another."""
    return word in _SMALL_WORDS or is_denial(word)


def is_denial(word: str) -> bool:
    return word in _DENIALS or word.endswith("n't")


def _parsed(phrase: str) -> _Phrase:
    worded = Worded([phrase])
    tokens, stems = _Tokens(worded), np.array(worded.stems)[worded.tokens]
    marks = tokens.marks[tokens.is_telling]
    # "Hold" alone does not show "on hold".
    if phrase.startswith("[") or (len(marks) < 2 and not marks.any()):
        return _Phrase(stems[~tokens.are_in(_DETERMINERS)].tolist())
    return _Phrase(stems[tokens.is_telling].tolist(), marks.tolist())


class _Tokens:
    """Where each of some stems stands in some texts."""

    def __init__(self, worded: Worded, stems: Sequence[str] = ()) -> None:
        self._worded = worded
        self._numbers = {stem: number for number, stem in enumerate(dict.fromkeys(stems), start=1)}

    def holding(self, phrase: _Phrase) -> np.ndarray:
        """The places of the texts that have it."""
        owners, places = self._worded.owners, list(map(self._places_of, phrase.stems))
        if phrase.marks is None and len(places) > 1:
            starts = [self._steps[own] - offset for offset, own in enumerate(places)]
            return owners[places[0][np.isin(starts[0], reduce(np.intersect1d, starts))]]
        marks = phrase.marks or [_PLAIN]
        marked = [own[self.marks[own] == mark] if mark else own for own, mark in zip(places, marks, strict=True)]
        return reduce(np.intersect1d, (owners[own] for own in marked))

    def are_in(self, words: frozenset[str]) -> np.ndarray:
        return np.array([word in words for word in self._worded.words], dtype=bool)[self._worded.tokens]

    @cached_property
    def is_telling(self) -> np.ndarray:
        return ~(self.are_in(_SMALL_WORDS) | self._is_denial)

    @cached_property
    def marks(self) -> np.ndarray:
        """A denial belongs to the next telling word, and a "too" to the very next."""
        places, first = np.arange(len(self._worded.tokens)), self._worded.bounds[self._worded.owners]

        def last_before(mask: np.ndarray) -> np.ndarray:
            return np.maximum.accumulate(np.append(-1, np.where(mask, places, -1)))[:-1]

        denial, too = last_before(self._is_denial), last_before(self.are_in(frozenset({"too"})))
        is_denied = (denial > last_before(self.is_telling)) & (denial >= np.maximum(first, places - _DENIAL_REACHES))
        return np.select([is_denied, too >= np.maximum(first, places - 1)], [_DENIED, _EXCESSIVE], _PLAIN)

    @cached_property
    def _is_denial(self) -> np.ndarray:
        return self.are_in(frozenset(filter(is_denial, self._worded.words)))

    @cached_property
    def _steps(self) -> np.ndarray:
        """It rises by 1 from a token to the next, by 0 over a determiner, and by more from a text to the next."""
        return np.cumsum(~self.are_in(_DETERMINERS)) + self._worded.owners

    @cached_property
    def _wanted(self) -> tuple[np.ndarray, np.ndarray]:
        """The places of the tokens that have one of the stems, and the number of each one's stem."""
        numbers = np.fromiter(map(self._numbers.get, self._worded.stems, repeat(0)), np.int32)[self._worded.tokens]
        places = np.flatnonzero(numbers)
        return places, numbers[places]

    def _places_of(self, stem: str) -> np.ndarray:
        places, numbers = self._wanted
        return places[numbers == self._numbers[stem]]
