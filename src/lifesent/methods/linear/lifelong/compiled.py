"""Characters to scores in compiled loops, one text at a time, so that its features never leave the processor's cache.

`tokens` and `features` define what is computed here. The tests hold the two to the same bits.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numba import njit, uint64

from lifesent.methods.jit import cached_jit
from lifesent.methods.linear.lifelong import features, tokens
from lifesent.methods.linear.lifelong.features import INTERCEPT_VALUE, MIXER, NEGATIONS, PARTS_IN_ONE, Kind
from lifesent.methods.linear.lifelong.index import ABSENT, HASH_BITS, SPREAD, KeyIndex
from lifesent.methods.linear.lifelong.settings import LifelongSettings
from lifesent.methods.linear.lifelong.tokens import BASE, SPACE

Array = np.ndarray
Table = tuple[Array, Array, int]
"""What `KeyIndex.table` gives."""

_NEGATIONS = len(NEGATIONS)
_SHARED_FEATURES_PER_TOKEN = 5
_EMPTY = 2**64 - 1
_SLOT = np.dtype([("check", np.uint32), ("weight", np.float32)])
_FREE = 0
_LEAST_SLOTS = 1 << 20


class CompiledModel:
    """A hash table that holds each weight beside part of its key, so that a feature costs one read of memory.

    The slot tells the rest: keys with the same check have homes at least 256 slots apart, and no search goes so far.
    """

    def __init__(self, keys: Array, weights: Array, settings: LifelongSettings) -> None:
        slots, _, self._shift = KeyIndex(keys, slots=_LEAST_SLOTS).table
        self._table, self._settings = _pack(slots, keys, weights), settings

    def score(self, texts: Sequence[str], domains: Sequence[str]) -> Array:
        settings, (aliases, meanings) = self._settings, tokens.aliases()
        hashes, ends = _hash_tokens(*tokens.characters(texts), tokens.limits(texts), aliases.table, meanings)
        shape = (settings.ngrams, settings.negation_scope, settings.edge_tokens)
        salts, breaks = features.domain_salts(domains, settings), features.scope_breaks().table
        return _score_texts(hashes, ends, salts, shape, breaks, self._table, self._shift)


@cached_jit()
def _pack(slots: Array, keys: Array, weights: Array) -> Array:
    table = np.zeros(len(slots), _SLOT)
    for slot, number in enumerate(slots):
        if number != ABSENT:
            table[slot].check, table[slot].weight = _check(keys[number - 1]), weights[number - 1]
    return table


@cached_jit()
def _hash_tokens(
    codes: Array, kinds: Array, joined: Array, limits: Array, aliases: Table, meanings: Array
) -> tuple[Array, Array]:
    """All tokens' hashes, and where each text's tokens end."""
    hashes, ends = np.empty(len(codes), np.uint64), np.empty(len(limits) - 1, np.int64)
    count, total, power = 0, uint64(0), uint64(BASE)
    for text in range(len(ends)):
        for at in range(uint64(limits[text] + 1), uint64(limits[text + 1] + 1)):
            # Without a branch, which would be mispredicted once a word.
            total += codes[at] * power
            hashes[uint64(count)] = total
            count += (kinds[at] != SPACE) & (not joined[at])
            going_on = uint64(0) - uint64(joined[at])
            total, power = total & going_on, (power * uint64(BASE)) & going_on | uint64(BASE) & ~going_on
        ends[text] = count
    for at, number in enumerate(_find(aliases, hashes[:count])):
        if number != ABSENT:
            hashes[at] = meanings[number - 1]
    return hashes, ends


@cached_jit()
def _score_texts(
    hashes: Array, ends: Array, salts: Array, shape: tuple[int, int, int], breaks: Table, table: Array, shift: int
) -> Array:
    scores, start = np.empty(len(ends)), 0
    for text, end in enumerate(ends):
        salt = salts[text]
        words, keys = _shared_features(hashes[start:end], shape, breaks)
        shared = _distinct(keys)
        value = 1 / np.sqrt(max(len(shared), 1))
        parts = _parts(shared, value, table, shift)
        parts += _parts(np.full(1, _key(uint64(0), Kind.INTERCEPT)), INTERCEPT_VALUE, table, shift)
        if salt:
            for at in range(len(words)):
                words[at] = _key(words[at] ^ salt, Kind.OWN_WORD)
            parts += _parts(_distinct(words), value, table, shift)
            parts += _parts(np.full(1, _key(salt, Kind.OWN_INTERCEPT)), INTERCEPT_VALUE, table, shift)
        scores[text], start = parts / PARTS_IN_ONE, end
    return scores


@njit
def _shared_features(hashes: Array, shape: tuple[int, int, int], breaks: Table) -> tuple[Array, Array]:
    """One text's words, and the keys of its shared features as often as they occur."""
    ngrams, scope, edge = shape
    length, numbers = len(hashes), _find(breaks, hashes)
    words, keys = np.empty(length, np.uint64), np.empty(_SHARED_FEATURES_PER_TOKEN * length, np.uint64)
    count, left, previous, previous_bigram = 0, 0, uint64(0), uint64(0)
    for at in range(length):
        token, number = _mix(hashes[at]), numbers[at]
        negated = left > 0 and number == ABSENT
        left = left - 1 if number == ABSENT else scope if number <= _NEGATIONS else 0
        if number != ABSENT and left > 0 and at + 1 < length and numbers[at + 1] == ABSENT:
            token = _mix(token * uint64(5) + _mix(hashes[at + 1]))
        words[at] = word = ~token if negated else token
        bigram = _mix(previous * uint64(3) + token)
        # Each key is written, and stays only if it is wanted.
        keys[count] = _key(word, Kind.WORD)
        count += 1
        keys[count] = _key(bigram, Kind.BIGRAM)
        count += ngrams > 1
        keys[count] = _key(_mix(previous_bigram * uint64(3) + token), Kind.TRIGRAM)
        count += ngrams > 2
        keys[count] = _key(word, Kind.OPENING)
        count += at < edge
        keys[count] = _key(word, Kind.CLOSING)
        count += length - at <= edge
        previous, previous_bigram = token, bigram
    return words, keys[:count]


@njit
def _distinct(keys: Array) -> Array:
    """The keys without their repeats, in place."""
    bits = 4
    while 1 << bits < 4 * len(keys):
        bits += 1
    seen, last, count = np.full(1 << bits, _EMPTY, np.uint64), uint64((1 << bits) - 1), 0
    for key in keys:
        slot = _home(key, 64 - bits)
        while (seen[slot] != uint64(_EMPTY)) & (seen[slot] != key):
            slot = (slot + uint64(1)) & last
        keys[uint64(count)] = key
        count += seen[slot] != key
        seen[slot] = key
    return keys[:count]


@njit
def _parts(keys: Array, value: float, table: Array, shift: int) -> float:
    """What these features add to a score. A free slot's weight is 0."""
    # With no branch in this loop, the processor waits for many reads at once.
    checks = np.empty(len(keys), np.uint32)
    for at, key in enumerate(keys):
        checks[at] = table[_home(key, shift)].check
    total = 0.0
    for at, key in enumerate(keys):
        slot, met, check = _home(key, shift), checks[at], _check(key)
        while (met != _FREE) & (met != check):
            slot = (slot + uint64(1)) & uint64(len(table) - 1)
            met = table[slot].check
        total += np.rint(value * (np.float64(table[slot].weight) * PARTS_IN_ONE))
    return total


@njit
def _find(table: Table, wanted: Array) -> Array:
    """`KeyIndex.find`."""
    slots, keys, shift = table
    numbers = np.empty(len(wanted), np.int32)
    for at, key in enumerate(wanted):
        slot = _home(key, shift)
        while slots[slot] != ABSENT and keys[slots[slot]] != key:
            slot = (slot + uint64(1)) & uint64(len(slots) - 1)
        numbers[at] = slots[slot]
    return numbers


@njit(inline="always")
def _check(key: Any) -> Any:
    """The key's low 28 bits, a bit that keeps it from being _FREE, and its kind."""
    return np.uint32(key << uint64(4) | key >> uint64(HASH_BITS) | uint64(8))


@njit(inline="always")
def _home(key: Any, shift: int) -> Any:
    return ((key << uint64(64 - HASH_BITS)) + (key >> uint64(HASH_BITS)) * uint64(SPREAD)) >> uint64(shift)


@njit(inline="always")
def _key(hashed: Any, kind: Kind) -> Any:
    return hashed >> uint64(64 - HASH_BITS) | uint64(kind.value << HASH_BITS)


@njit(inline="always")
def _mix(hashed: Any) -> Any:
    mixed = (hashed ^ hashed >> uint64(29)) * uint64(MIXER)
    return mixed ^ mixed >> uint64(32)
