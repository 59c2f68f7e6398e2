"""What the reviews' own grammar shows of their words: which are subjects, names, or the thing under review."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from lifesent.topics import english
from lifesent.topics.english import is_function_word, singular
from lifesent.topics.patterns import Clauses
from lifesent.topics.stems import stem, wanted_stems

_LEAST_SIGNS = 0.12
"""The share of a word's uses in which it must stand as only a subject can."""
_MOST_INTENSIFIED = 0.04
"""A word that follows "very" more often than this is an adjective."""
_MOST_POINTED_AT = 0.25
_POINTING = english.word_set("this worst best")
"""What stands before the thing under review: "this bank", "worst airline"."""
_OWNING, _LEAST_OWNED = english.word_set("my our"), 0.4
_MOST_CAPITALISED = 0.2
_WITHIN_SENTENCE = re.compile(r"\b[a-z]+ (?=([A-Za-z][a-z]+[\w']*))")
"""A word after one in lower case, since a heading gives every word a capital."""
_ACTIONS = frozenset().union(*(wanted_stems(action.split()) for action in english.ACTIONS))


class Grammar:
    """Each of its sets holds stems."""

    def __init__(self, *samples: Clauses) -> None:
        uses: Counter[str] = Counter()
        signs: Counter[str] = Counter()
        intensified: Counter[str] = Counter()
        pointed_at: Counter[str] = Counter()
        predicated: Counter[str] = Counter()
        owned: Counter[str] = Counter()
        for words in chain.from_iterable(sample.words for sample in samples):
            padded = [".", ".", *words, "."]
            for earlier, before, word, after in zip(padded, padded[1:], words, padded[3:], strict=False):
                if not is_function_word(word):
                    uses[key := stem(word)] += 1
                    signs[key] += _is_sign_of_subject(earlier if before == "to" else before, after)
                    intensified[key] += before in english.INTENSIFIERS
                    pointed_at[key] += before in _POINTING
                    predicated[key] += before in english.COPULAS and not word.endswith("ly")
                    owned[key] += before in _OWNING
        self.business = {key for key, count in pointed_at.items() if count > max(2, _MOST_POINTED_AT * uses[key])}
        """The business's own word is in every kind of complaint."""
        self.names = _proper_names(chain.from_iterable(sample.texts for sample in samples))
        """So is a brand, and a person's name must not head a topic."""
        nouns = {key for key in uses if signs[key] >= _LEAST_SIGNS * uses[key]}
        adjectives = {key for key in uses if intensified[key] > _MOST_INTENSIFIED * uses[key]}
        self.subjects = (nouns - adjectives | _ACTIONS) - self.business - self.names
        self.qualities = adjectives | {key for key in uses if predicated[key] >= _LEAST_SIGNS * uses[key]}
        """Such as "rude" and "missing", which say something by themselves where a verb needs its object."""
        self.belongings = {key for key in uses if owned[key] >= _LEAST_OWNED * uses[key]}
        """What reviewers mostly call their own."""


def _proper_names(texts: Iterable[str]) -> set[str]:
    uses: Counter[str] = Counter()
    capitalised: Counter[str] = Counter()
    for word, count in Counter(_WITHIN_SENTENCE.findall("\n".join(texts).replace("’", "'"))).items():
        uses[stem(word.lower())] += count
        capitalised[stem(word.lower())] += count * word[0].isupper()
    return {key for key, count in capitalised.items() if count > max(1, _MOST_CAPITALISED * uses[key])}


def _is_sign_of_subject(before: str, after: str) -> bool:
    """Whether a word is used as a subject, as in "the delivery.", "shipping was" and "can't login"."""
    is_opened = before in english.OPENERS or before in english.OPINIONS
    ends_noun_phrase = is_opened and is_function_word(after)
    return (
        ends_noun_phrase or after in english.COPULAS or before in english.FAILING or singular(after) in english.TROUBLES
    )
