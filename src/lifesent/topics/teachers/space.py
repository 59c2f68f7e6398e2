"""A sample's clauses as vectors, in which those of one issue lie together."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from lifesent.analysis.listener import Listener
from lifesent.export.output import in_batches
from lifesent.text.encoders.frozen import open_encoder
from lifesent.text.encoders.revisions import MULTILINGUAL
from lifesent.topics.matching import Matcher
from lifesent.topics.teachers.catalogue import catalogue
from lifesent.topics.topic import OPPOSITE, Side
from lifesent.topics.vectors import unit
from lifesent.topics.words import UNSPACED, Worded, words_of

_MEAN_TAKEN = 0.5
_FEW_CLAUSES = 200
"""The mean of a handful of clauses would take away what they are about."""
_LONGEST_ENCODED, _ENCODED_AT_ONCE = 200, 100


def encoded(texts: Sequence[str], listener: Listener) -> np.ndarray:
    """By the multilingual encoder, across the bridge."""
    distinct = list(dict.fromkeys(texts))
    batches = in_batches(listener.progress(distinct, "Reading topics by meaning", "clauses"), _ENCODED_AT_ONCE)
    encoder = open_encoder(MULTILINGUAL)
    states = np.concatenate([encoder.encode([text[:_LONGEST_ENCODED].lower() for text in some]) for some in batches])
    vectors = dict(zip(distinct, unit(affine(unit(states.astype(np.float32)), catalogue().bridge)), strict=True))
    return np.array([vectors[text] for text in texts])


def have_phrases(clauses: Worded, lists: np.ndarray) -> np.ndarray:
    """Shape (clauses, lists), for the catalogue's phrases in other languages. It is quicker to try only a few."""
    words, letters = set(clauses.words), " ".join(filter(UNSPACED.search, clauses.words))

    def is_possible(phrase: str) -> bool:
        return phrase in letters if UNSPACED.search(phrase) else words.issuperset(words_of(phrase))

    return Matcher([list(filter(is_possible, phrases.split(";"))) for phrases in lists]).found_in(clauses)


def affine(vectors: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The last row of the weights is the intercept."""
    return vectors @ weights[:-1] + weights[-1]


def chances(vectors: np.ndarray, side: Side) -> np.ndarray:
    """The probability that each clause names something to fix, or something to keep."""
    known = catalogue().of(side)
    return expit(affine(clues(vectors, known.centres, known.nothing), known.judge))


def leanings(vectors: np.ndarray, side: Side) -> np.ndarray:
    """How much nearer each is to a heading of this side than to any of the other."""
    own, other = ((vectors @ catalogue().of(one).centres.T).max(axis=1) for one in (side, OPPOSITE[side]))
    return own - other


def clues(vectors: np.ndarray, centres: np.ndarray, nothing: np.ndarray) -> np.ndarray:
    """How like the nearest heading each clause is, and how like venting and narration."""
    return np.column_stack([(vectors @ centres.T).max(axis=1), vectors @ nothing])


class Space:
    """Without some of the mean, every clause of a bank's reviews would be near every other for being about a bank."""

    def __init__(self, vectors: np.ndarray) -> None:
        self._mean = _MEAN_TAKEN * vectors.sum(axis=0) / (len(vectors) + _FEW_CLAUSES)
        self.vectors = self.moved(vectors)

    def moved(self, vectors: np.ndarray) -> np.ndarray:
        """Other vectors, as they lie among the sample's. One of zeros stays so."""
        return unit(vectors - self._mean * vectors.any(axis=1, keepdims=True))
