"""The stems, and pairs of stems, that some clauses keep using, and how each is written."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lifesent.topics.clauses import words_of
from lifesent.topics.english import (
    CONJUNCTIONS,
    COPULAS,
    OPINIONS,
    PHRASAL_VERBS,
    PREPOSITIONS,
    VENTING,
    is_function_word,
)
from lifesent.topics.stems import stems_at, wanted_stems

Stems = frozenset[str]
_MOST_BETWEEN = 3
"""Small words between the two of a pair, as in "charged me for a ride"."""
VARIED = 3
"""So many different sentences show that a wording is more than one reviewer's."""
_MOST_ADDED, _FIXED_SHARE = 3, 0.6
_NEVER_ADDED = COPULAS | OPINIONS | VENTING


class Use(NamedTuple):
    """Some words of a clause."""

    clause: int
    start: int
    stop: int


class Pattern(NamedTuple):
    """What a clause must hold, in any order."""

    stems: Stems
    uses: dict[str, list[Use]]
    """Where it stands as a phrase, by wording, the commonest first."""
    clauses: frozenset[int]
    """The places of all that hold it."""

    @property
    def wording(self) -> str:
        """The commonest."""
        return next(iter(self.uses))

    @property
    def times(self) -> int:
        """How often it stands as a phrase."""
        return sum(map(len, self.uses.values()))


class Clauses:
    """Some clauses, by their words and stems."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self.words = [words_of(text, marks=True) for text in texts]
        self._stems = list(map(stems_at, self.words))
        self._places: dict[str, set[int]] = defaultdict(set)
        for place, stems in enumerate(self._stems):
            for _, stem in stems:
                self._places[stem].add(place)

    def __len__(self) -> int:
        return len(self.texts)

    def holding(self, stems: Iterable[str]) -> frozenset[int]:
        """The places of the clauses that have all these."""
        return frozenset(set.intersection(*(self._places.get(stem, set()) for stem in stems)))

    def patterns(self, least: int) -> list[Pattern]:
        """Those that so many clauses have as a phrase. The commonest come first."""
        common = {stem for stem, places in self._places.items() if len(places) >= least}
        uses: dict[Stems, list[Use]] = defaultdict(list)
        for clause in range(len(self)):
            for stems, use in self._phrases(clause, common):
                uses[stems].append(use)
        repeated = {stems: own for stems, own in uses.items() if len(own) >= least}
        found = [Pattern(stems, self._by_wording(own), self.holding(stems)) for stems, own in repeated.items()]
        found = [one for one in found if len(one.clauses) >= least and wanted_stems(one.wording.split()) == one.stems]
        return sorted(found, key=lambda one: (-len(one.clauses), one.wording))

    def sentences(self, pattern: Pattern) -> int:
        """How many of the clauses that hold it are no copies of each other."""
        return len(set(map(self._letters, pattern.clauses)))

    def in_full(self, uses: list[Use]) -> str:
        """A phrase with the words that nearly always go with it: "pocket" is "out of pocket"."""
        whole = uses = self._once_each(uses)
        least = max(VARIED, _FIXED_SHARE * len(uses))
        for _ in range(_MOST_ADDED):
            before = [use._replace(start=use.start - 1) for use in uses if use.start]
            after = [use._replace(stop=use.stop + 1) for use in uses if use.stop < len(self.words[use.clause])]
            longer = [own for some in (before, after) for own in self._by_wording(some).values()]
            uses = max(filter(lambda own: self._can_name(own[0]), longer), key=len, default=[])
            if len(uses) < least:
                break
            first, *_, last = self._words_at(uses[0])
            if (first in PREPOSITIONS or not is_function_word(first)) and not is_function_word(last):
                whole = uses
        return " ".join(self._words_at(whole[0]))

    def _phrases(self, clause: int, common: set[str]) -> Iterator[tuple[Stems, Use]]:
        """Each stem, and each stem with the next."""
        words = self.words[clause]
        units: list[tuple[str, Use]] = []
        for place, stem in self._stems[clause]:
            if " " in stem:
                # "Not send" takes the place of "send", and begins at its denial.
                units[-1] = (stem, units[-1][1]._replace(start=place))
            else:
                has_particle = " ".join(words[place : place + 2]) in PHRASAL_VERBS
                units.append((stem, Use(clause, place, place + 1 + has_particle)))
        units = [(stem if stem in common else "", use) for stem, use in units]
        for stem, use in units:
            if stem:
                yield frozenset([stem]), use
        for (first, left), (second, right) in pairwise(units):
            if first and second and first != second and right.start - left.stop <= _MOST_BETWEEN:
                use = Use(clause, left.start, right.stop)
                if self._are_words(use):
                    yield frozenset([first, second]), use

    def _by_wording(self, uses: list[Use]) -> dict[str, list[Use]]:
        found = defaultdict(list)
        for use in uses:
            found[" ".join(self._words_at(use))].append(use)
        order = Counter({wording: len(found[wording]) for wording in sorted(found, key=lambda one: (len(one), one))})
        return {wording: found[wording] for wording, _ in order.most_common()}

    def _once_each(self, uses: list[Use]) -> list[Use]:
        return list({self._letters(use.clause): use for use in uses}.values())

    def _letters(self, clause: int) -> str:
        return "".join(filter(str.isalnum, self.words[clause]))

    def _words_at(self, use: Use) -> list[str]:
        return self.words[use.clause][use.start : use.stop]

    def _can_name(self, use: Use) -> bool:
        """Whether a longer phrase is still one name. "Fees are horrible" says no more than "fees"."""
        words = self._words_at(use)
        return self._are_words(use) and _NEVER_ADDED.isdisjoint((words[0], words[-1]))

    def _are_words(self, use: Use) -> bool:
        """Whether no mark or conjunction parts them."""
        return all(word[0].isalnum() and word not in CONJUNCTIONS for word in self._words_at(use))
