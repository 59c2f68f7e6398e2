"""From the candidates to topics: those that say the same are joined, and the weightiest are chosen and named."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lifesent.topics.assigning import ByWords
from lifesent.topics.candidates import ONLY_HERE, OPINIONS, VAGUE, Candidates
from lifesent.topics.english import is_function_word
from lifesent.topics.matching import Topic, keys_of
from lifesent.topics.patterns import Pattern
from lifesent.topics.stems import NOT, mark_of, stem, unmarked
from lifesent.topics.thesaurus import are_alike

_DERIVED = re.compile(r"(\w)\1?(i|li|est|ship|ness|ion)$")
_SUBJECT_WEIGHT = 0.45
"""A subject that both sides speak of says less than a fault does, and much of its use is mere narration."""
_LEAST_MERIT_OF_PRAISE = 0.3
"""What is praised most, such as "service", is worth keeping even if complaints speak of it as often."""
_COPIES_WEIGHT = 0.1
_LEAST_OWN_SHARE = 0.4
"""Of an issue's clauses, the share that must be in no weightier one."""
_MOST_WORDS = 12


class _Issue(NamedTuple):
    patterns: list[Pattern]
    """They say the same. The first is the commonest."""
    clauses: list[int]
    merit: float


def choose_issues(candidates: Candidates, weights: np.ndarray, least: int, most: int) -> list[Topic]:
    """Each accounts for the most weight that those before it have left. A clause of weight 0 is accounted for."""
    issues, left = [_as_issue(group, candidates) for group in _grouped(candidates)], weights.copy()
    chosen: dict[str, Topic] = {}

    def has_enough_of_its_own(issue: _Issue) -> bool:
        return bool(np.count_nonzero(left[issue.clauses]) >= max(least, _LEAST_OWN_SHARE * len(issue.clauses)))

    while len(chosen) < most and (issues := list(filter(has_enough_of_its_own, issues))):
        best = max(issues, key=lambda issue: issue.merit * left[issue.clauses].sum())
        topic = _as_topic(best, candidates)
        faults = ByWords([one for one in chosen.values() if one.side])
        # "Cheap copy" says nothing new beside a topic that counts every "copy".
        if faults.assign([topic.name]) == [[]]:
            chosen.setdefault(topic.name, topic)
        left[best.clauses] = 0
    return list(chosen.values())


def _grouped(candidates: Candidates) -> list[list[Pattern]]:
    groups: list[list[Pattern]] = []
    for pattern in candidates.patterns:
        if twins := next((group for group in groups if _say_the_same(group[0], pattern, candidates)), None):
            twins.append(pattern)
        else:
            groups.append([pattern])
    return groups


def _say_the_same(first: Pattern, second: Pattern, candidates: Candidates) -> bool:
    if len(first.stems) != len(second.stems) or len(first.stems - second.stems) > 1:
        return False
    (one,), (other,) = first.stems - second.stems, second.stems - first.stems
    if _root(one) == _root(other) or {one, other} <= OPINIONS:
        return True
    if _as_denial(one, candidates) == _as_denial(other, candidates):
        return True
    if mark_of(one) == mark_of(other):
        one, other = unmarked(one), unmarked(other)
    return are_alike(one, other) and (first.stems in candidates.leaning) == (second.stems in candidates.leaning)


def _as_denial(key: str, candidates: Candidates) -> str:
    """Such as "not flattering" for "unflattering". A verb stays, since to unlock is more than not to lock."""
    return NOT + key.removeprefix("un") if key.startswith("un") and key in candidates.grammar.qualities else key


def _root(key: str) -> str:
    """The same for "slow" and "slowest", or "bug" and "buggy"."""
    return _DERIVED.sub(r"\1", key) if len(key) > 4 else key


def _as_issue(group: list[Pattern], candidates: Candidates) -> _Issue:
    patterns = group + candidates.partners(group[0])
    clauses = sorted(frozenset().union(*(pattern.clauses for pattern in patterns)))
    typicality = candidates.typicality(patterns)
    weight = 1 if group[0].stems in candidates.faults or typicality >= ONLY_HERE else _SUBJECT_WEIGHT
    merit = max(weight * typicality**2, _LEAST_MERIT_OF_PRAISE if candidates.side == "praise" else 0)
    is_pasted = candidates.clauses.sentences(group[0]) <= 1
    return _Issue(patterns, clauses, merit * (_COPIES_WEIGHT if is_pasted else 1))


def _as_topic(issue: _Issue, candidates: Candidates) -> Topic:
    first = issue.patterns[0]
    naming = candidates.naming(first)
    name = candidates.clauses.in_full(naming.uses[_plainest_wording(naming)])
    words = _distinct([name, *(wording for pattern in issue.patterns for wording in _spellings(pattern))])
    is_fault = not candidates.faults.isdisjoint((first.stems, naming.stems))
    if not is_fault and candidates.side == "complaint":
        # A subject can be praised too. One that only stands out in praise is left out of the complaints.
        return Topic(name, words, name)
    return Topic(name, words, _subject_in(name, candidates), side=candidates.side)


def _subject_in(name: str, candidates: Candidates) -> str:
    """The last of its words that is a subject and no fault, or else the whole."""
    subjects = candidates.subjects - VAGUE - OPINIONS
    words = [word for word in name.split() if not is_function_word(word) and stem(word) in subjects]
    return next((word for word in reversed(words) if {stem(word)} not in candidates.faults), name)


def _plainest_wording(pattern: Pattern) -> str:
    """Such as "cold food" for "food was cold", if it is common enough."""
    enough = len(pattern.uses[pattern.wording]) / 3
    return min((one for one, uses in pattern.uses.items() if len(uses) >= enough), key=lambda one: one.count(" "))


def _spellings(pattern: Pattern) -> list[str]:
    """A phrase matches by its stems, and a single word only in its regular forms."""
    is_word = len(pattern.stems) == 1 and not mark_of(min(pattern.stems))
    return list(pattern.uses) if is_word else [pattern.wording]


def _distinct(phrases: Iterable[str]) -> tuple[str, ...]:
    firsts: dict[tuple[str, ...], str] = {}
    for phrase in phrases:
        firsts.setdefault(tuple(keys_of(phrase.split())), phrase)
    return tuple(firsts.values())[:_MOST_WORDS]
