"""The words and phrases of some reviews. The reviews' own grammar shows which of them are subjects."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import Any, NamedTuple

from lifesent.topics import english
from lifesent.topics.clauses import words_of
from lifesent.topics.english import is_function_word, singular

_LEAST_SIGNS = 0.12
"""The share of a word's uses in which it must stand as only a subject can."""
_MOST_INTENSIFIED = 0.04
"""A word that follows "very" more often than this is an adjective."""
_LEAST_COHESION = 0.4
"""Two words are one phrase if this share of the uses of either is in it."""
_LEAST_PHRASE_USES = 3
_MOST_CAPITALISED = 0.2
_WITHIN_SENTENCE = re.compile(r"\b[a-z]+ (?=([A-Za-z][a-z]+[\w']*))")
"""A word after one in lower case, since a heading gives every word a capital."""
_NEVER_SUBJECTS = english.OPINIONS | english.VAGUE


class Term(NamedTuple):
    """A word or phrase."""

    key: str
    """The term with each word in the singular."""
    spelling: str
    """As it is most often written."""
    texts: frozenset[int]
    """The places of the texts that have it."""
    is_subject: bool


def find_terms(texts: Sequence[str]) -> list[Term]:
    """The texts' words and phrases, the most widely used first, without opinions, vague words and names."""
    sentences = [words_of(text, marks=True) for text in texts]
    sentences = _joined(sentences, sentences, {tuple(verb.split()) for verb in english.PHRASAL_VERBS})
    for _ in range(2):  # The second round makes phrases of three words.
        sentences = _with_phrases(sentences)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    places: dict[str, set[int]] = defaultdict(set)
    signs: Counter[str] = Counter()
    intensified: Counter[str] = Counter()
    for place, words in enumerate(sentences):
        padded = [".", ".", *words, "."]
        for earlier, before, word, after in zip(padded, padded[1:], words, padded[3:], strict=False):
            if not is_function_word(word):
                key = _key(word)
                spellings[key][word.removesuffix("'s")] += 1
                places[key].add(place)
                signs[key] += _is_sign_of_subject(earlier if before == "to" else before, after)
                intensified[key] += before in english.INTENSIFIERS

    def stands_as_subject(key: str) -> bool:
        uses = spellings[key].total()
        is_noun = signs[key] >= _LEAST_SIGNS * uses and intensified[key] <= _MOST_INTENSIFIED * uses
        return is_noun or key in english.ACTIONS

    names = _proper_names(texts)
    found = [
        Term(key, spellings[key].most_common(1)[0][0], frozenset(places[key]), stands_as_subject(key))
        for key in places
        if key not in names and not _is_vague(key, spellings[key])
    ]
    return sorted(found, key=lambda term: (-len(term.texts), term.key))


def _proper_names(texts: Sequence[str]) -> set[str]:
    """Names to leave out: a brand's is in every kind of complaint, and a person's must not head a topic."""
    uses: Counter[str] = Counter()
    capitalised: Counter[str] = Counter()
    for word, count in Counter(_WITHIN_SENTENCE.findall("\n".join(texts).replace("’", "'"))).items():
        uses[singular(word.lower())] += count
        capitalised[singular(word.lower())] += count * word[0].isupper()
    return {key for key, count in capitalised.items() if count > max(1, _MOST_CAPITALISED * uses[key])}


def _is_sign_of_subject(before: str, after: str) -> bool:
    """Whether a word is used as a subject, as in "the delivery.", "shipping was" and "can't login"."""
    is_opened = before in english.OPENERS or before in english.OPINIONS
    ends_noun_phrase = is_opened and is_function_word(after)
    return (
        ends_noun_phrase or after in english.COPULAS or before in english.FAILING or singular(after) in english.TROUBLES
    )


def _is_vague(key: str, spellings: Iterable[str]) -> bool:
    words = key.split()
    return all(word in _NEVER_SUBJECTS for word in words) or not _NEVER_SUBJECTS.isdisjoint(spellings)


def _with_phrases(sentences: list[list[str]]) -> list[list[str]]:
    """The texts with words that belong together, such as "ice cream", joined into one."""
    keyed = [list(map(_key_in_phrases, words)) for words in sentences]
    uses = Counter(chain.from_iterable(keyed))
    pairs = Counter(filter(all, chain.from_iterable(map(pairwise, keyed))))
    phrases = {pair for pair, count in pairs.items() if _is_phrase(count, uses[pair[0]], uses[pair[1]])}
    return _joined(sentences, keyed, phrases)


def _joined(sentences: list[list[str]], keyed: Sequence[Sequence[str | None]], phrases: set[Any]) -> list[list[str]]:
    """The words with phrases joined. `keyed` has a key for each word, and `phrases` the pairs of keys to join."""

    def joined(words: list[str], keys: Sequence[str | None]) -> list[str]:
        units: list[str] = []
        previous = None
        for word, key in zip(words, keys, strict=True):
            is_joined = (previous, key) in phrases
            units.append(f"{units.pop()} {word}" if is_joined else word)
            previous = None if is_joined else key
        return units

    both = zip(sentences, keyed, strict=True)
    return [words if phrases.isdisjoint(pairwise(keys)) else joined(words, keys) for words, keys in both]


def _is_phrase(together: int, first: int, second: int) -> bool:
    # A rare word beside a common one, as in "cranberry juice", is only a kind of the common one.
    is_bound = together >= _LEAST_COHESION * min(first, second) and together >= 0.1 * max(first, second)
    return is_bound and together >= _LEAST_PHRASE_USES


@lru_cache(maxsize=1 << 16)
def _key_in_phrases(word: str) -> str | None:
    """A word's key within a phrase, or None for a word that is never part of one."""
    return None if is_function_word(word) or singular(word) in english.OPINIONS else _key(word)


def _key(phrase: str) -> str:
    return " ".join(map(singular, phrase.split())) if " " in phrase else singular(phrase)
