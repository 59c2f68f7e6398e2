"""Characters to scores in compiled loops, one text at a time, so that its features never leave the processor's cache.

`tokens` and `features` define what is computed here. The tests hold the two to the same bits.
"""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from numba import njit, uint64

from lifesent.methods.jit import cached_jit
from lifesent.methods.lifelong_linear import features
from lifesent.methods.lifelong_linear.features import INTERCEPT_VALUE, NEGATIONS, PARTS_IN_ONE, Kind
from lifesent.methods.lifelong_linear.linear_settings import LifelongSettings
from lifesent.text import batching, hashed_tokens
from lifesent.text.hashed_tokens import BASE, LAST_DIGIT, LETTER, MIXER, SINGLE, SPACE, SQUEEZED, Looseness
from lifesent.text.key_index import ABSENT, HASH_BITS, SPREAD, KeyIndex
from lifesent.text.language import foreign
from lifesent.text.language.foreign import DROPPED_BITS, OTHER_SCRIPT, RARE_WORD, THRESHOLD

Array = np.ndarray
Table = tuple[Array, Array, int]
"""What `KeyIndex.table` gives."""
Reading = tuple[Array, Array, Array, Table, Array, bool]
"""Code points, `tokens.limits`, `_CHARACTERS`, `tokens.aliases`, and whether `loose_spelling` is SQUEEZED."""
Shape = tuple[int, int, int, bool]
"""The settings `ngrams`, `negation_scope`, `edge_tokens` and `negated_ngrams`."""

_NEGATIONS = len(NEGATIONS)
_SHARED_FEATURES_PER_TOKEN = 5
_EMPTY = 2**64 - 1
_SLOT = np.dtype([("check", np.uint32), ("weight", np.float32)])
_FREE = 0
_LEAST_SLOTS = 1 << 20
_BATCH_CHARACTERS = 2_000_000
_INVERSE_BASE = pow(BASE, -1, 2**64)
_UNREAD = 0
_KIND_BITS, _KIND_MASK = 2, 3
_APOSTROPHE, _QUOTE, _N, _O, _T = b"'\"not"
_CHARACTERS = np.zeros(sys.maxunicode + 1, np.uint32)
"""`read_character` by code point, filled in as characters are met: the plain form plus 1, then the kind."""
_IN_OTHER_SCRIPT = np.zeros(sys.maxunicode + 1, np.bool_)
"""Whether each code point is in a script other than Latin. It is filled in as characters are met."""


class CompiledModel:
    """A hash table that holds each weight beside part of its key, so that a feature costs one read of memory.

    The slot tells the rest: keys with the same check have homes at least 256 slots apart, and no search goes so far.
    """

    def __init__(self, keys: Array, weights: Array, settings: LifelongSettings) -> None:
        slots, _, self._shift = KeyIndex(keys, slots=_LEAST_SLOTS).table
        # NumPy asks for huge pages, which spare the processor a search of its own at each read.
        self._table, self._settings = np.zeros(len(slots), _SLOT), settings
        _fill(self._table, slots, keys, weights)

    def score(self, texts: Sequence[str], domains: Sequence[str]) -> tuple[Array, Array]:
        """Each text's score, and its share of known words. Other threads can run for nearly all of the time."""
        scores, known_shares = np.zeros((2, len(texts)))
        for batch in batching.batches(texts, _BATCH_CHARACTERS):
            scores[batch], known_shares[batch] = self._score_batch(texts[batch], domains[batch])
        return scores, known_shares

    def _score_batch(self, texts: Sequence[str], domains: Sequence[str]) -> tuple[Array, Array]:
        settings, loose = self._settings, self._settings.loose_spelling
        return _score_texts(
            _reading(texts, loose),
            features.domain_salts(domains, settings),
            (settings.ngrams, settings.negation_scope, settings.edge_tokens, settings.negated_ngrams),
            features.scope_breaks(loose).table,
            features.uncounted_tokens(loose).table,
            self._table,
            self._shift,
        )


def may_be_foreign(texts: Sequence[str]) -> np.ndarray:
    """A quick mask of texts that may not be English. It holds all that `foreign.Clues.is_foreign` would."""
    words, log_ratios = foreign.table()
    return _may_be_foreign(_reading(texts, loose=False), _IN_OTHER_SCRIPT, words.table, log_ratios)


def _reading(texts: Sequence[str], loose: Looseness) -> Reading:
    points, surplus = hashed_tokens.code_points(texts, loose)
    # Read-only whether or not it is a copy, since numba compiles anew for each sort of array.
    points.flags.writeable = False
    limits = hashed_tokens.limits(texts)
    limits -= np.searchsorted(surplus, limits)
    for point in _unread(points, _CHARACTERS):
        plain, kind = hashed_tokens.read_character(chr(point))
        # First, since another thread takes a character as read once _CHARACTERS has it.
        _IN_OTHER_SCRIPT[point] = foreign.log_ratio_by_initial(chr(point)) == OTHER_SCRIPT
        _CHARACTERS[point] = (ord(plain) + 1) << _KIND_BITS | kind
    aliases, meanings = hashed_tokens.aliases(loose)
    return points, limits, _CHARACTERS, aliases.table, meanings, loose == SQUEEZED


@cached_jit()
def _may_be_foreign(reading: Reading, in_other_script: Array, words: Table, log_ratios: Array) -> Array:
    points, limits, characters, aliases, meanings, squeezed = reading
    remains = np.zeros(len(limits) - 1, np.bool_)
    for text in range(len(remains)):
        keys = _hash_tokens(points[limits[text] : limits[text + 1] + 3], characters, aliases, meanings, squeezed)
        for at in range(len(keys)):
            keys[at] = _key(_mix(keys[at]), Kind.WORD) >> uint64(DROPPED_BITS) << uint64(DROPPED_BITS)
        most = 0.0
        for number in _find(words, keys):
            most += RARE_WORD if number == ABSENT else log_ratios[number]
        remains[text] = most >= THRESHOLD
        for point in points[limits[text] : limits[text + 1]]:
            remains[text] |= in_other_script[point]
    return remains


@cached_jit()
def _fill(table: Array, slots: Array, keys: Array, weights: Array) -> None:
    for slot, number in enumerate(slots):
        if number != ABSENT:
            table[slot].check, table[slot].weight = _check(keys[number - 1]), weights[number - 1]


@cached_jit()
def _unread(points: Array, characters: Array) -> Array:
    """The distinct code points that are not in the table yet."""
    found, met = [np.uint32(0)][:0], np.zeros(len(characters) // 64 + 1, np.uint64)
    for point in points:
        if characters[point] == _UNREAD:
            bit = uint64(1) << uint64(point & 63)
            if not met[point >> 6] & bit:
                met[point >> 6] |= bit
                found.append(point)
    return np.array(found)


@cached_jit()
def _score_texts(
    reading: Reading,
    salts: Array,
    shape: Shape,
    breaks: Table,
    uncounted: Table,
    table: Array,
    shift: int,
) -> tuple[Array, Array]:
    points, limits, characters, aliases, meanings, squeezed = reading
    scores, known_shares = np.empty(len(salts)), np.empty(len(salts))
    intercept = _parts(np.full(1, _key(uint64(0), Kind.INTERCEPT)), INTERCEPT_VALUE, table, shift)
    for text, salt in enumerate(salts):
        # With the space before the text, and the three characters after it.
        hashes = _hash_tokens(points[limits[text] : limits[text + 1] + 3], characters, aliases, meanings, squeezed)
        words, keys = _shared_features(hashes, shape, breaks)
        shared = _distinct(keys)
        value = 1 / np.sqrt(max(len(shared), 1))
        parts = intercept + _parts(shared, value, table, shift)
        if salt:
            for at in range(len(words)):
                words[at] = _key(words[at] ^ salt, Kind.OWN_WORD)
            parts += _parts(_distinct(words), value, table, shift)
            parts += _parts(np.full(1, _key(salt, Kind.OWN_INTERCEPT)), INTERCEPT_VALUE, table, shift)
        scores[text], known_shares[text] = parts / PARTS_IN_ONE, _known_share(hashes, uncounted, table, shift)
    return scores, known_shares


@njit
def _hash_tokens(points: Array, characters: Array, aliases: Table, meanings: Array, squeezed: bool) -> Array:
    """The compiled form of `hashed_tokens.tokenise`, for one text."""
    hashes = np.empty(len(points), np.uint64)
    count, total, power, previous_kind = 0, uint64(0), uint64(BASE), SPACE
    previous_code, repeats = 0, False
    for at in range(uint64(1), uint64(len(points) - 2)):
        code, kind = _read(characters, points[at])
        if code == _APOSTROPHE:
            before = _read(characters, points[at - uint64(1)])[0]
            after = _read(characters, points[at + uint64(1)])[0]
            if after == _APOSTROPHE and before != _APOSTROPHE:
                code, kind = _QUOTE, SINGLE
            elif before == _N and after == _T and _read(characters, points[at + uint64(2)])[1] != LETTER:
                # n't is "not", a token of its own, so its n is taken back from any token before it.
                if not repeats:
                    power *= uint64(_INVERSE_BASE)
                    total -= uint64(_N) * power
                hashes[count] = total
                count += power != uint64(BASE)
                total, power = uint64(_N) * uint64(BASE), uint64(BASE) * uint64(BASE)
                code, kind = _O, LETTER
        # Without a branch, which would be mispredicted once a word.
        joins = (kind == LETTER) & (previous_kind == LETTER)
        hashes[uint64(count)] = total
        count += (previous_kind != SPACE) & (not joins)
        going_on = uint64(0) - uint64(joins)
        power = power & going_on | uint64(BASE) & ~going_on
        total &= going_on
        repeats = squeezed and joins and code == previous_code and code > LAST_DIGIT
        if not repeats:
            total += uint64(code) * power
            power *= uint64(BASE)
        previous_code, previous_kind = code, kind
    for at, number in enumerate(_find(aliases, hashes[:count])):
        if number != ABSENT:
            hashes[at] = meanings[number - 1]
    return hashes[:count]


@njit
def _known_share(hashes: Array, uncounted: Table, table: Array, shift: int) -> float:
    """The compiled form of `features.known_shares`, for one text."""
    keys = np.empty(len(hashes), np.uint64)
    for at, hashed in enumerate(hashes):
        keys[at] = _key(_mix(hashed), Kind.WORD)
    slots, words, known = _slots(keys, table, shift), 0, 0
    for at, number in enumerate(_find(uncounted, hashes)):
        is_known = table[slots[at]].check != _FREE
        if not is_known:
            negated = np.full(1, _key(~_mix(hashes[at]), Kind.WORD))
            is_known = table[_slots(negated, table, shift)[0]].check != _FREE
        words += number == ABSENT
        known += (number == ABSENT) & is_known
    return known / max(words, 1)


@njit
def _shared_features(hashes: Array, shape: Shape, breaks: Table) -> tuple[Array, Array]:
    """One text's words, and the keys of its shared features as often as they occur."""
    ngrams, scope, edge, negated_ngrams = shape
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
        link = word if negated_ngrams else token
        bigram = _mix(previous * uint64(3) + link)
        # Each key is written, and stays only if it is wanted.
        keys[count] = _key(word, Kind.WORD)
        count += 1
        keys[count] = _key(bigram, Kind.BIGRAM)
        count += ngrams > 1
        keys[count] = _key(_mix(previous_bigram * uint64(3) + link), Kind.TRIGRAM)
        count += ngrams > 2
        keys[count] = _key(word, Kind.OPENING)
        count += at < edge
        keys[count] = _key(word, Kind.CLOSING)
        count += length - at <= edge
        previous, previous_bigram = link, bigram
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
    total = 0.0
    for slot in _slots(keys, table, shift):
        total += np.rint(value * (np.float64(table[slot].weight) * PARTS_IN_ONE))
    return total


@njit
def _slots(keys: Array, table: Array, shift: int) -> Array:
    """Each key's slot, or else the free one at which the search for it ends."""
    slots, searching = np.empty(len(keys), np.uint64), np.empty(len(keys), np.uint64)
    # With no branch in these loops, the processor waits for many reads at once.
    left = uint64(0)
    for at in range(uint64(len(keys))):
        slots[at] = _home(keys[at], shift)
        met = table[slots[at]].check
        searching[left] = at
        left += uint64((met != _FREE) & (met != _check(keys[at])))
    while left:
        unsettled, left = left, uint64(0)
        for place in range(unsettled):
            at = searching[place]
            slots[at] = (slots[at] + uint64(1)) & uint64(len(table) - 1)
            met = table[slots[at]].check
            searching[left] = at
            left += uint64((met != _FREE) & (met != _check(keys[at])))
    return slots


@njit
def _find(table: Table, wanted: Array) -> Array:
    """The compiled form of `KeyIndex.find`."""
    slots, keys, shift = table
    numbers = np.empty(len(wanted), np.int32)
    for at, key in enumerate(wanted):
        slot = _home(key, shift)
        while slots[slot] != ABSENT and keys[slots[slot]] != key:
            slot = (slot + uint64(1)) & uint64(len(slots) - 1)
        numbers[at] = slots[slot]
    return numbers


@njit(inline="always")
def _read(characters: Array, point: Any) -> tuple[Any, Any]:
    entry = np.int64(characters[point])
    return (entry >> _KIND_BITS) - 1, entry & _KIND_MASK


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
