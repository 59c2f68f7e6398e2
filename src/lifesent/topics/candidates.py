"""Which patterns could be an issue: a fault, such as "cold food", or a subject that is narrow enough to act on.

For praise, a "fault" is what is right: "friendly staff".
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from lifesent.topics import english
from lifesent.topics.grammar import Grammar
from lifesent.topics.matching import Side
from lifesent.topics.patterns import VARIED, Clauses, Pattern
from lifesent.topics.stems import NOT, TOO, mark_of, stem, unmarked

Opinion = Callable[[Sequence[str]], np.ndarray]
"""Gives the probability that each phrase is positive."""

OPINIONS = frozenset(map(stem, english.OPINIONS))
VAGUE = frozenset(map(stem, english.VAGUE))
_VENTING = frozenset(map(stem, english.VENTING))
_MEASURES = frozenset(map(stem, english.MEASURES))
_FAILURES = frozenset(NOT + stem(word) for word in english.FAILURES)
_ADVISING = english.word_set("do don't dont never")

_LEANING = 0.75
"""How surely a wording by itself must lean the way of its side."""
ONLY_HERE, _VERY_TYPICAL, _TYPICAL, _FAIRLY_TYPICAL, _LEAST_TYPICAL = 0.94, 0.9, 0.85, 0.78, 0.3
_ALIKE = 0.6
_BROAD = 0.045
"""A subject in more of the complaints' clauses than this, such as "order", is left to its faults."""
_COMMON, _INFLECTED = 0.008, ("ed", "ing", "ly")
_LONGEST_OUTCRY, _MOST_VENTED = 3, 0.3
_PHRASE_SHARE = 0.25
"""Of the clauses that have both words of a pair, the share in which they must stand together."""
_BOUND = 0.7
"""Two words that stand together in this share of their uses are one noun."""
_NAMING_SHARE, _NAMING_SHARE_OF_SUBJECT, _PARTNER_SHARE = 0.35, 0.5, 0.1


class Candidates:
    """The patterns in the clauses of one side, judged against those of the other."""

    def __init__(
        self, side: Side, own: Clauses, others: Clauses, grammar: Grammar, opinion: Opinion, least: int
    ) -> None:
        self.side, self.clauses, self.grammar, self._others = side, own, grammar, others
        patterns = [one for one in own.patterns(least) if _VENTING.isdisjoint(map(unmarked, one.stems))]
        self.subjects = grammar.subjects.union(*(one.stems for one in patterns if self._is_unmarked_noun(one)))
        # What one sentence says, however often it is pasted, can at most show a subject.
        patterns = [one for one in patterns if own.sentences(one) >= VARIED or self._is_subject(one)]
        self._words = {min(one.stems): one for one in patterns if len(one.stems) == 1}
        self._pairs: dict[str, list[Pattern]] = defaultdict(list)
        for pair in (one for one in patterns if len(one.stems) == 2):
            for key in pair.stems:
                self._pairs[key].append(pair)
        positive = opinion([one.wording for one in patterns])
        leanings = positive if side == "praise" else 1 - positive
        self.leaning = {one.stems for one, value in zip(patterns, leanings, strict=True) if value >= _LEANING}
        self.faults = {one.stems for one in patterns if self._is_fault(one)}
        self.patterns = [one for one in patterns if self._stands_alone(one)]
        """The commonest first."""

    def typicality(self, patterns: Sequence[Pattern]) -> float:
        """From 1 for what only this side says, through 0.5 for what both say as often."""
        here = frozenset().union(*(pattern.clauses for pattern in patterns))
        elsewhere = frozenset().union(*(self._others.holding(pattern.stems) for pattern in patterns))
        rate = len(here) / len(self.clauses)
        return rate / (rate + len(elsewhere) / max(len(self._others), 1))

    def naming(self, word: Pattern) -> Pattern:
        """The pair that says most of what a single word means here, as "wrong order" does of "wrong"."""
        if len(word.stems) > 1:
            return word
        (key,) = word.stems
        share = _NAMING_SHARE if word.stems in self.faults else _NAMING_SHARE_OF_SUBJECT
        pairs = [pair for pair in self._pairs[key] if self._can_name(pair, key)]
        pairs = [pair for pair in pairs if len(pair.clauses) >= share * len(word.clauses)]
        pairs = [pair for pair in pairs if 2 * pair.times >= share * word.times]
        return max(pairs, key=lambda pair: pair.times, default=word)

    def partners(self, word: Pattern) -> list[Pattern]:
        """The last word of its name, if that implies it: in a complaint, "wait" means a long wait.

        The first word does not, as a wait is no "waiting period".
        """
        pair = self.naming(word)
        _, *rest = pair.wording.split()
        key = stem(*rest) if len(rest) == 1 else ""
        last = self._words.get(key) if key in pair.stems - word.stems - self.subjects else None
        if not last or not self._is_telling(key) or self._stands_alone(last):
            return []
        is_implying = len(pair.clauses) >= _PARTNER_SHARE * len(last.clauses)
        return [last] if is_implying and self.typicality([last]) >= _FAIRLY_TYPICAL else []

    def _is_fault(self, pattern: Pattern) -> bool:
        """The model has its opinion of plain nouns too, and none of some faults, so the reviews have a say."""
        if self.side == "praise" and any(map(mark_of, pattern.stems)):
            return False
        if pattern.stems <= self.subjects:
            return pattern.stems in self.leaning and self.typicality([pattern]) >= _TYPICAL
        if len(pattern.stems) == 1:
            describes = pattern.stems <= self.grammar.qualities
        else:
            _, *rest = pattern.wording.split()
            is_bound = pattern.times >= _BOUND * max(len(self.clauses.holding({key})) for key in pattern.stems)
            describes = len(rest) == 1 and (is_bound or stem(*rest) in self.subjects)
        return pattern.stems in self.leaning or self.typicality([pattern]) >= (_TYPICAL if describes else ONLY_HERE)

    def _stands_alone(self, pattern: Pattern) -> bool:
        telling = [key for key in pattern.stems if self._is_telling(key)]
        if not telling or self.typicality([pattern]) < _LEAST_TYPICAL:
            return False
        if len(pattern.stems) == 1:
            return self._word_stands_alone(pattern, *telling)
        if pattern.stems not in self.faults or pattern.times < _PHRASE_SHARE * len(pattern.clauses):
            return False
        if len(telling) == 2 or stem(pattern.wording.partition(" ")[0]) in _MEASURES:
            return True
        # "Bad service" is all that many say of a broad subject.
        return not OPINIONS.isdisjoint(pattern.stems) and self._is_broad(*telling)

    def _word_stands_alone(self, word: Pattern, key: str) -> bool:
        if key in self.subjects:
            return not (self._is_broad(key) or self._is_narration(word, key))
        is_quality = key in self.grammar.qualities and key not in _MEASURES
        has_sense = is_quality or bool(mark_of(key)) or self.naming(word) is not word
        return word.stems in self.faults and has_sense and not self._is_venting(word)

    def _is_subject(self, pattern: Pattern) -> bool:
        return len(pattern.stems) == 1 and pattern.stems <= self.subjects

    def _is_unmarked_noun(self, word: Pattern) -> bool:
        """Grammar misses a noun that takes no "the", such as "payroll". No verb is both so common and so one-sided."""
        if len(word.clauses) < _COMMON * len(self.clauses) or " " in word.wording or word.wording.endswith(_INFLECTED):
            return False
        is_plain = word.stems.isdisjoint(self.grammar.qualities | _MEASURES) and self._is_telling(min(word.stems))
        return is_plain and self.typicality([word]) >= _VERY_TYPICAL and self.clauses.sentences(word) > 1

    def _is_broad(self, key: str) -> bool:
        word = self._words.get(key)
        if self.side == "praise" or not word or key not in self.subjects:
            return False
        is_common = len(word.clauses) > _BROAD * len(self.clauses) and self.typicality([word]) < _FAIRLY_TYPICAL
        has_faults = sum(pair.stems in self.faults for pair in self._pairs[key]) > 1
        return is_common and has_faults and self.naming(word) is word

    def _is_narration(self, word: Pattern, key: str) -> bool:
        """Whether it is the reviewer's own, and both sides speak of it alike: "my dog" is no fault of its insurer."""
        return key in self.grammar.belongings and self.typicality([word]) < _ALIKE

    def _is_venting(self, word: Pattern) -> bool:
        """Whether it is often an outcry ("Meh."), or advice to others ("Don't eat here")."""
        clauses = [self.clauses.words[clause] for clause in word.clauses]
        is_denial = any(map(mark_of, word.stems))
        vented = [words[0] in _ADVISING if is_denial else _is_outcry(words) for words in clauses]
        return sum(vented) > _MOST_VENTED * len(vented)

    def _is_telling(self, key: str) -> bool:
        return key in _FAILURES or (self._adds_something(key) and unmarked(key) not in self.grammar.names)

    def _can_name(self, pair: Pattern, key: str) -> bool:
        """Even a vague noun completes the word before it: "missing items"."""
        (other,) = pair.stems - {key}
        follows = list(map(stem, pair.wording.split())) == [key, other]
        return self._adds_something(other) or (follows and other in self.subjects - OPINIONS)

    def _adds_something(self, key: str) -> bool:
        """A name does, as in "copy of twitter", though it is no topic by itself. So does "big" in "too big"."""
        word = unmarked(key)
        is_vague = word in VAGUE and not key.startswith(TOO)
        return not (word in OPINIONS or is_vague or word in self.grammar.business)


def _is_outcry(words: list[str]) -> bool:
    return len(words) <= _LONGEST_OUTCRY and sum(not english.is_function_word(word) for word in words) == 1
