"""What a topic's clauses typically say: the words that go with it, and a few to quote."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from lifesent.topics.clauses import TURNS
from lifesent.topics.teachers.naming import telling_words
from lifesent.topics.topic import Topic
from lifesent.topics.vectors import unit, word_vectors
from lifesent.topics.words import Worded, stems_of

QUOTES, COMPANIONS = 3, 5
_BEST_LENGTHS = range(30, 181)
_LONGEST = 280
_LIKE_THE_BEST, _STOPS = 0.88, tuple(".!?。！")
_LEAST_LIFT, _LEAST_USES = 1.5, 3


class Excerpt(NamedTuple):
    """Some of a review's scrubbed text."""

    place: int
    """Among the report's reviews."""
    text: str


class Wording:
    """How common each word is in the clauses of all topics. Its methods take the same topics and excerpts."""

    def __init__(self, topics: Iterable[Topic], excerpts: Iterable[Excerpt]) -> None:
        texts = {excerpt.text for excerpt in excerpts}
        worded = Worded(list(texts.union(topic.name for topic in topics)))
        self._vectors = dict(zip(worded.texts, word_vectors().of(worded), strict=True))
        tokens, bounds = [worded.words[token] for token in worded.tokens.tolist()], pairwise(worded.bounds.tolist())
        self._words = words = {
            text: tokens[start:stop] for text, (start, stop) in zip(worded.texts, bounds, strict=True)
        }
        telling = telling_words(worded.words)
        self._keys = dict(zip(telling, stems_of(telling), strict=True))
        self._content = {text: list(dict.fromkeys(filter(None, map(self._keys.get, words[text])))) for text in texts}
        self._uses, self._clauses = self._uses_in(texts), len(texts)

    def companions(self, topic: Topic, excerpts: Sequence[Excerpt]) -> list[str]:
        """The words that say most of what is wrong or right, such as "cold" and "soggy" for fries."""
        spellings = Counter(word for excerpt in excerpts for word in self._words[excerpt.text] if word in self._keys)
        found = {self._keys[word]: word for word, _ in reversed(spellings.most_common())}
        weights = self._weights(excerpts)
        others = weights.keys() - stems_of(self._words[topic.name])
        return [found[key] for key in sorted(others, key=lambda key: (-weights[key], key))[:COMPANIONS]]

    def typical(self, topic: Topic, excerpts: Sequence[Excerpt]) -> list[Excerpt]:
        """Each quote has many of the telling words that the earlier ones lack."""
        weights = self._weights(excerpts)
        named = {self._keys[word] for word in self._words[topic.name] if word in self._keys}
        distinct = {excerpt.text.casefold(): excerpt for excerpt in reversed(excerpts)}.values()
        keys = {excerpt: self._content[excerpt.text] for excerpt in distinct}
        vectors = np.array([self._vectors[text] for text in (topic.name, *(one.text for one in distinct))])
        likeness = (vectors[1:] @ (vectors[0] + unit(vectors.sum(axis=0)))).tolist()
        # A clause may be counted rightly and still be a poor example.
        least = _LIKE_THE_BEST * max(likeness, default=0)
        fitness = {
            one: (len(one.text) in _BEST_LENGTHS, like >= least, one.text.endswith(_STOPS), named.issubset(keys[one]))
            for one, like in zip(distinct, likeness, strict=True)
        }

        def merit(excerpt: Excerpt) -> tuple[tuple[bool, ...], float]:
            telling = sum(weights.get(key, 0) for key in keys[excerpt]) / math.sqrt(len(keys[excerpt]) + 4)
            return fitness[excerpt], telling

        chosen: list[Excerpt] = []
        while keys and len(chosen) < QUOTES:
            chosen.append(best := max(keys, key=merit))
            weights |= {key: weights[key] / 4 for key in keys.pop(best) if key in weights}
        return chosen

    def _weights(self, excerpts: Sequence[Excerpt]) -> dict[str, float]:
        texts = {excerpt.text for excerpt in excerpts}
        weights = {}
        for key, uses in self._uses_in(texts).items():
            lift = uses / len(texts) / (self._uses[key] / self._clauses)
            if uses >= _LEAST_USES and lift >= _LEAST_LIFT:
                weights[key] = uses * math.log(lift)
        return weights

    def _uses_in(self, texts: Iterable[str]) -> Counter[str]:
        return Counter(chain.from_iterable(self._content[text] for text in texts))


def as_quote(text: str) -> str:
    """One line of a fair length."""
    line = " ".join(text[: 2 * _LONGEST].split())
    if line.startswith(TURNS):
        line = f"… {line}"
    return line if len(line) <= _LONGEST else f"{line[:_LONGEST].rsplit(' ', 1)[0]} …"
