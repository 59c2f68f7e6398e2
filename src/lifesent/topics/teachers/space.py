"""A sample's clauses as vectors, in which those of one issue lie together."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np
from scipy.special import expit

from lifesent.analysis.listener import Listener
from lifesent.export.output import in_batches
from lifesent.text.encoders.frozen import open_encoder
from lifesent.text.encoders.revisions import MULTILINGUAL
from lifesent.topics.teachers.catalogue import catalogue
from lifesent.topics.topic import OPPOSITE, Side
from lifesent.topics.vectors import unit, word_vectors
from lifesent.topics.words import Worded

_UNKNOWN_WORD_LENGTH = 2.0
_MEAN_TAKEN = 0.5
_FEW_CLAUSES = 200
"""The mean of a handful of clauses would take away what they are about."""
_PRIOR_USES, _PRIOR_SHARE = 5, 0.6
_LONGEST_ENCODED, _ENCODED_AT_ONCE = 200, 100


def encoded(texts: Sequence[str], listener: Listener) -> np.ndarray:
    """By the multilingual encoder, across the bridge."""
    distinct = list(dict.fromkeys(texts))
    batches = in_batches(listener.progress(distinct, "Reading topics by meaning", "clauses"), _ENCODED_AT_ONCE)
    encoder = open_encoder(MULTILINGUAL)
    states = np.concatenate([encoder.encode([text[:_LONGEST_ENCODED].lower() for text in some]) for some in batches])
    vectors = dict(zip(distinct, unit(affine(unit(states.astype(np.float32)), catalogue().bridge)), strict=True))
    return np.array([vectors[text] for text in texts])


def affine(vectors: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The last row of the weights is the intercept."""
    return vectors @ weights[:-1] + weights[-1]


def chances(vectors: np.ndarray, side: Side) -> np.ndarray:
    """The probability that each clause names something to fix, or something to keep."""
    known = catalogue()
    return expit(affine(clues(vectors, known.centres[known.sides == side], known.nothing), known.judge))


def leans(vectors: np.ndarray, side: Side) -> bool:
    """Whether some clauses are, on the whole, more like this side's headings than like the other's."""
    return bool(chances(vectors, side).mean() >= chances(vectors, OPPOSITE[side]).mean())


def clues(vectors: np.ndarray, centres: np.ndarray, nothing: np.ndarray) -> np.ndarray:
    """How like the nearest heading each clause is, and how like venting and narration."""
    return np.column_stack([(vectors @ centres.T).max(axis=1), vectors @ nothing])


def own_shares(own: Worded, others: Worded) -> dict[str, float]:
    """For each word of one side's clauses, from 1 if only they use it, through 0.5 if the other side does as often."""
    uses_elsewhere = dict(zip(others.words, others.has.sum(axis=0) * len(own) / max(len(others), 1), strict=True))
    here, elsewhere = own.has.sum(axis=0), np.array([uses_elsewhere.get(word, 0) for word in own.words])
    return dict(zip(own.words, (here + _PRIOR_USES * _PRIOR_SHARE) / (here + elsewhere + _PRIOR_USES), strict=True))


def contrasted(own: Worded, shares: dict[str, float]) -> np.ndarray:
    """The vectors of one side's clauses, in which a word that the other side uses too weighs less.

    Otherwise a clothes shop's complaints would gather around "dress" and "sweater", and not around "too thin".
    """
    vectors = word_vectors()
    of_words, first_pair = vectors.of_words(own.words), len(vectors.vocabulary.words)
    of_pairs = vectors.sums(vectors.vocabulary.found_in(own)[:, first_pair:], first_pair)
    # A word that the table lacks, such as a product's name, gets a direction of its own.
    for place in np.flatnonzero(~of_words.any(axis=1)):
        random = np.random.default_rng(crc32(own.stems[place].encode()))
        of_words[place] = _UNKNOWN_WORD_LENGTH * unit(random.normal(size=(of_words.shape[1],)))
    return unit((own.has * np.array(list(shares.values()), dtype=np.float32)) @ of_words + _PRIOR_SHARE * of_pairs)


class Space:
    """Without some of the mean, every clause of a bank's reviews would be near every other for being about a bank."""

    def __init__(self, vectors: np.ndarray) -> None:
        self._mean = _MEAN_TAKEN * vectors.sum(axis=0) / (len(vectors) + _FEW_CLAUSES)
        self.vectors = self.moved(vectors)

    def moved(self, vectors: np.ndarray) -> np.ndarray:
        """Other vectors, as they lie among the sample's. One of zeros stays so."""
        return unit(vectors - self._mean * vectors.any(axis=1, keepdims=True))
