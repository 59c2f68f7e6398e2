"""Clauses as the encoder's vectors, about the mean of their own file."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lifesent.analysis.listener import Listener
from lifesent.export.output import in_batches
from lifesent.text.encoders.frozen import FrozenEncoder, open_encoder
from lifesent.topics.clauses import words_of

_LONGEST_CLAUSE = 200
_BATCH = 100
_COMMON_WORDS, _SYNONYMY = 800, 0.5
_VENTING = (
    "This is the worst, I hate it.",
    "Never again.",
    "I do not recommend it, stay away.",
    "I am very disappointed.",
    "What a waste of time.",
    "Very bad.",
    "This product is rubbish.",
    "Do not buy it.",
    "No.",
    "Hmm, well.",
    "Oh, come on!",
    "Why is it so?",
    "It was a mistake to buy it.",
    "I bought it a few days ago.",
    "I give it one star.",
    "Please fix it.",
    "I do not know why.",
    "This is great, I love it.",
    "I recommend it and will come back.",
    "Very good.",
    "It is okay.",
    "Thank you very much.",
)
"""Model-written. The encoder is multilingual, so they stand for venting and chatter in any language."""


class Space:
    """Without the mean, every clause of a bank's reviews would be near every other for being about a bank."""

    def __init__(self, sample: Sequence[str], encoder: str, english_encoder: str, listener: Listener) -> None:
        self.encoder, self._english_encoder = open_encoder(encoder), english_encoder
        self.clauses = list(dict.fromkeys(sample))
        counted = listener.progress(self.clauses, "Reading topics by meaning", "clauses")
        encoded = np.concatenate([self._encoded(batch) for batch in in_batches(counted, _BATCH)])
        venting = self._encoded(_VENTING)
        # The mean of a handful of clauses would take away what they are about.
        self._mean = np.vstack([encoded, venting]).mean(axis=0)
        self.vectors = unit(encoded - self._mean)
        self.venting = unit(venting - self._mean)
        self.rows = {clause: row for row, clause in enumerate(self.clauses)}

    def of(self, texts: Sequence[str]) -> np.ndarray:
        """A vector of length 1 for each. Those of the sample are not encoded again."""
        rows = np.array([self.rows.get(text, -1) for text in texts], dtype=int)
        vectors = self.vectors[rows]
        vectors[rows < 0] = unit(self._encoded([text for text in texts if text not in self.rows]) - self._mean)
        return vectors

    @cached_property
    def lexicon(self) -> "Lexicon":
        """It takes seconds, and only a topic that is given by its name alone needs it."""
        return Lexicon(self.clauses, self.encoder, open_encoder(self._english_encoder))

    def _encoded(self, texts: Sequence[str]) -> np.ndarray:
        return unit(self.encoder.encode([text[:_LONGEST_CLAUSE] for text in texts]).astype(np.float32))


class Lexicon:
    """A file's common words. The English encoder knows rarer ones than the other, such as "ambience"."""

    def __init__(self, clauses: Sequence[str], encoder: FrozenEncoder, english_encoder: FrozenEncoder) -> None:
        self._encoders = encoder, english_encoder
        self._of_clauses = [dict.fromkeys(words_of(clause)) for clause in clauses]
        uses = Counter(word for words in self._of_clauses for word in words)
        self._words = [word for word, _ in uses.most_common(_COMMON_WORDS)]
        # Venting's words keep the mean steady in a tiny file.
        encoded = [one.encode([*self._words, *words_of(" ".join(_VENTING))]) for one in self._encoders]
        self._means = [vectors.mean(axis=0) for vectors in encoded]
        self._vectors = [unit(one - mean)[: len(self._words)] for one, mean in zip(encoded, self._means, strict=True)]

    def meaning_of(self, name: str) -> tuple[np.ndarray, list[int]]:
        """The vector of a name with its synonyms, and the places of the clauses that have one of those."""
        pairs = zip(self._encoders, self._means, strict=True)
        own, english = (unit(encoder.encode([name])[0] - mean) for encoder, mean in pairs)
        likeness = self._vectors[1] @ english
        likeness[likeness < _SYNONYMY] = 0
        synonyms = {self._words[place] for place in np.flatnonzero(likeness)}
        clauses = [place for place, words in enumerate(self._of_clauses) if not synonyms.isdisjoint(words)]
        return unit(own + likeness @ self._vectors[0]), clauses


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each with a length of 1."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
