"""Tokens to hashed features: words, negated words, n-grams, the edges of a review, and a domain's own words.

A feature's key is a hash with its kind in the highest bits. No word or phrase is ever stored.
"""

import hashlib
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from lifesent.methods.lifelong_linear.linear_settings import LifelongSettings
from lifesent.text.hashed_tokens import MARKS, Looseness, Tokens, mix, text_bounds, tokenise, word_set
from lifesent.text.key_index import ABSENT, HASH_BITS, KeyIndex

NEGATIONS = ("not", "no", "never", "without", "nothing", "nor", "neither", "hardly")
CLAUSE_ENDS = (*".,!?:()", "but")
INTERCEPT_VALUE = 0.1
"""About the value of any other feature, so that one fixed-point scale suits them all."""
PARTS_IN_ONE = 2.0**36
"""A feature adds a whole number of these parts to a score, so that the order of the sum cannot change it."""

_ROW_BITS = 20
MAX_ROWS = 1 << _ROW_BITS


class Kind(IntEnum):
    WORD = 0
    BIGRAM = 1
    TRIGRAM = 2
    OPENING = 3
    CLOSING = 4
    OWN_WORD = 5
    OWN_INTERCEPT = 6
    INTERCEPT = 7


class Occurrences(NamedTuple):
    """Features of one sort, with the tokens at which they end."""

    keys: np.ndarray
    at: np.ndarray | slice
    reach: int = 0
    """How many tokens before that one each takes in."""


class Design(NamedTuple):
    """A sparse matrix with a row for each text and a column for each distinct feature, sorted by column."""

    keys: np.ndarray
    """Each column's feature, ascending."""
    rows: np.ndarray
    lengths: np.ndarray
    """How many entries each column has."""
    values: np.ndarray
    height: int

    @property
    def columns(self) -> np.ndarray:
        return np.arange(len(self.keys)).repeat(self.lengths)

    def dot(self, weights: np.ndarray) -> np.ndarray:
        return np.bincount(self.rows, self.values * weights.repeat(self.lengths), self.height)

    def score(self, weights: np.ndarray) -> np.ndarray:
        """Each text's score under these weights, as `dot` gives it but summed exactly."""
        parts = np.rint(self.values * (weights * PARTS_IN_ONE).repeat(self.lengths))
        return np.bincount(self.rows, parts, self.height) / PARTS_IN_ONE

    def column_sums(self, terms: np.ndarray) -> np.ndarray:
        """The sums of one term for each entry."""
        return np.bincount(self.columns, terms, len(self.keys))

    def select(self, wanted: np.ndarray) -> "Design":
        """The columns that a mask picks."""
        kept = np.flatnonzero(wanted.repeat(self.lengths))
        return Design(
            self.keys[wanted], self.rows.take(kept), self.lengths[wanted], self.values.take(kept), self.height
        )


def design(texts: Sequence[str], domains: Sequence[str], settings: LifelongSettings) -> Design:
    """The features of up to MAX_ROWS texts. A text with the domain "" has only shared ones.

    A feature counts once in a text, and its value is one over the root of the number of the text's shared features.
    """
    tokens = tokenise(texts, settings.loose_spelling)
    salts = domain_salts(domains, settings)
    owned = np.flatnonzero(salts)
    found = [(group.keys, tokens.text[group.at]) for group in occurrences(tokens, salts, settings)]
    found.append((_keys(np.zeros(len(texts), dtype=np.uint64), Kind.INTERCEPT), np.arange(len(texts))))
    found.append((_keys(salts[owned], Kind.OWN_INTERCEPT), owned))

    # With the row in the low bits, one sort removes repeats and brings each feature's entries together.
    entries = np.concatenate([keys << np.uint64(_ROW_BITS) | rows.view(np.uint64) for keys, rows in found])
    entries.sort()
    entries = entries.compress(_differs(entries))
    keys, rows = entries >> np.uint64(_ROW_BITS), entries.view(np.int64) & (MAX_ROWS - 1)
    starts = np.flatnonzero(_differs(keys))
    own, intercepts = np.searchsorted(keys, np.array([Kind.OWN_WORD, Kind.OWN_INTERCEPT], np.uint64) << HASH_BITS)
    values = (1 / np.sqrt(np.maximum(np.bincount(rows[:own], minlength=len(texts)), 1))).take(rows)
    values[intercepts:] = INTERCEPT_VALUE
    return Design(keys.take(starts), rows, np.diff(starts, append=len(keys)), values, len(texts))


def occurrences(tokens: Tokens, salts: np.ndarray, settings: LifelongSettings) -> Iterator[Occurrences]:
    """Every feature that lies in the texts, as often as it occurs."""
    every, places = slice(None), np.arange(len(tokens.hashes))
    opening, closing = text_bounds(tokens)
    hashes = mix(tokens.hashes)
    negated = governing_negation(tokens, settings) < places
    # A negation is joined to its next word. Alone it would count against every review, "not bad" included.
    heads = np.flatnonzero(negated[1:] & ~negated[:-1])
    hashes[heads] = mix(hashes[heads] * np.uint64(5) + hashes[heads + 1])
    words = np.where(negated, ~hashes, hashes)
    yield Occurrences(_keys(words, Kind.WORD), every)

    # An n-gram that reaches back past the start of its text has zeros there.
    links = words if settings.negated_ngrams else hashes
    grams, starts = links, np.flatnonzero(places == opening)
    for reach, kind in enumerate((Kind.BIGRAM, Kind.TRIGRAM)[: settings.ngrams - 1], start=1):
        before = np.roll(grams, 1)
        before[starts] = 0
        grams = mix(before * np.uint64(3) + links)
        yield Occurrences(_keys(grams, kind), every, reach)

    for kind, distance in ((Kind.OPENING, places - opening), (Kind.CLOSING, closing - places)):
        near = np.flatnonzero(distance < settings.edge_tokens)
        yield Occurrences(_keys(words[near], kind), near)

    if salts.any():
        salt = salts.take(tokens.text)
        own = every if salts.all() else np.flatnonzero(salt)
        yield Occurrences(_keys((words ^ salt)[own], Kind.OWN_WORD), own)


def governing_negation(tokens: Tokens, settings: LifelongSettings) -> np.ndarray:
    """For each token, the place of the negation in whose scope it lies, or else its own place."""
    numbers = scope_breaks(settings.loose_spelling).find(tokens.hashes)
    barrier = np.append((numbers != ABSENT) | _differs(tokens.text), True)
    negations = np.flatnonzero((numbers != ABSENT) & (numbers <= len(NEGATIONS)))
    governing = np.arange(len(numbers))
    for step in range(1, settings.negation_scope + 1):
        negations = negations[~barrier[negations + step]]
        governing[negations + step] = negations
    return governing


def scope_breaks(loose: Looseness) -> KeyIndex:
    """The words that end a negation's scope. The negations have the first numbers."""
    return word_set((*NEGATIONS, *CLAUSE_ENDS), loose)


def kinds_of(keys: np.ndarray) -> np.ndarray:
    return (keys >> np.uint64(HASH_BITS)).astype(np.uint8)


def uncounted_tokens(loose: Looseness) -> KeyIndex:
    """Marks and negations, which do not show whether a model knows a text's language."""
    return word_set((*MARKS, *NEGATIONS), loose)


def known_shares(texts: Sequence[str], vocabulary: KeyIndex, loose: Looseness = False) -> np.ndarray:
    """The share of each text's words that are in the vocabulary, plain or negated; 0 if it has none."""
    tokens = tokenise(texts, loose)
    hashes = mix(tokens.hashes)
    known = vocabulary.find(_keys(hashes, Kind.WORD)) != ABSENT
    known[~known] = vocabulary.find(_keys(~hashes[~known], Kind.WORD)) != ABSENT
    words = uncounted_tokens(loose).find(tokens.hashes) == ABSENT
    totals = np.bincount(tokens.text, words, len(texts))
    return np.bincount(tokens.text, known & words, len(texts)) / np.maximum(totals, 1)


def is_mark(tokens: Tokens) -> np.ndarray:
    return word_set(tuple(MARKS), False).find(tokens.hashes) != ABSENT


def domain_salts(domains: Sequence[str], settings: LifelongSettings) -> np.ndarray:
    """For each text, the number that turns shared features into its domain's own, or 0 where it has none."""
    salts = {
        name: int.from_bytes(hashlib.blake2b(name.encode(errors="surrogatepass"), digest_size=8).digest())
        for name in set(domains)
        if name and settings.domain_variance
    }
    if not salts:
        return np.zeros(len(domains), np.uint64)
    return np.array([salts.get(name, 0) for name in domains], dtype=np.uint64)


def _keys(hashes: np.ndarray, kind: Kind) -> np.ndarray:
    return hashes >> np.uint64(64 - HASH_BITS) | np.uint64(kind << HASH_BITS)


def _differs(ordered: np.ndarray) -> np.ndarray:
    """Whether each value differs from the one before."""
    differs = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=differs[1:])
    return differs
