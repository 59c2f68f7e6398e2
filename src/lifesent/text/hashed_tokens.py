"""Raw texts to hashed tokens, a whole batch at once, with each token's place in its text.

A token is a run of letters and digits, one character of a script that has no spaces, or one mark or symbol.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from lifesent.text.key_index import ABSENT, HASH_BITS, KeyIndex

Looseness = bool | Literal["squeezed"]
"""The setting `loose_spelling`."""
SQUEEZED = "squeezed"
"""Every repeated letter counts once, so "good" is "god". Some saved models hold hashes of words so read."""
SPACE, SINGLE, LETTER = 0, 1, 2
MIXER = np.uint64(0xBF58476D1CE4E5B9)
MARKS = '.,!?:()"$%*+'
"""The ASCII marks that are tokens. Corpora disagree on how to write the others, so those only separate tokens."""
UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")
PLAIN_FORMS = dict(zip("‘’ʼ´`“”„。、…", "'''''\"\"\".,.", strict=True))
ALIASES = {
    "lrb": "(",
    "rrb": ")",
    "quot": '"',
    "br": ".",
    "ca": "can",
    "wo": "will",
    **dict.fromkeys(
        ["cannot", "cant", "couldnt", "didnt", "doesnt", "dont", "isnt", "wasnt", "wont", "wouldnt"], "not"
    ),
}
"""Traces of tokenisers and of HTML, and negations that lack their apostrophe."""
AUXILIARIES = "ai are ca could did do does had has have is might must need should was were wo would"
"""What stands before n't."""

BASE = 0x9FB21C651E98DF25
"""A token's hash is the polynomial in BASE whose coefficients are its characters, modulo 2 ** 64."""
LAST_DIGIT = ord("9")
"""Of the characters that make up words, only digits come up to here. Their repeats always count."""
_CACHED_POWERS = 1 << 18
_APOSTROPHE = ord("'")
DOUBLES = frozenset("good food cool poor ally ell. all. ill. too. orri erri etty weet appy ummy".split())  # noqa: SIM905
"""Where a stretched letter stands for two, with the letter on each side. A full stop is the end of the word."""
_EDGE = ord(".")
_LOWER_CASE_BIT = 0x20


class Tokens(NamedTuple):
    """Parallel arrays with one entry a token, in reading order."""

    hashes: np.ndarray
    text: np.ndarray
    """Which text of the batch it is in."""
    start: np.ndarray
    """Its offset in the texts joined by single spaces, so for a batch of one, in that text."""
    end: np.ndarray


def tokenise(texts: Sequence[str], loose: Looseness = False) -> Tokens:
    """Hash the texts' tokens. `loose` changes some hashes, but not the tokens' places."""
    points, surplus = code_points(texts, loose)
    codes, kinds = _fold(points)
    contractions = _spell_out_apostrophes(codes, kinds)
    letter = kinds == LETTER
    joined = letter[:-1] & letter[1:]
    joined[contractions - 1] = False
    solid = kinds != SPACE
    start = np.flatnonzero(solid[1:] & ~joined)
    end = np.flatnonzero(solid[:-1] & ~joined)

    if loose == SQUEEZED:
        repeats = np.flatnonzero(joined & (codes[1:] == codes[:-1])) + 1
        repeats = repeats[codes.take(repeats) > LAST_DIGIT]
        skipped = np.cumsum(np.bincount(np.searchsorted(end, repeats), minlength=len(end)))
        hashes = _polynomials(np.delete(codes, repeats), start - np.append(0, skipped)[:-1], end - skipped)
    else:
        hashes = _polynomials(codes, start, end)

    index, meanings = aliases(loose)
    numbers = index.find(hashes)
    found = np.flatnonzero(numbers != ABSENT)
    hashes[found] = meanings[numbers[found] - 1]

    if len(surplus):
        # Back to places in the texts as they were written.
        kept_before = surplus - np.arange(len(surplus))
        start, end = (places + np.searchsorted(kept_before, places + 1, side="right") for places in (start, end))
    lengths = np.diff(np.searchsorted(start, limits(texts)))
    return Tokens(hashes, np.repeat(np.arange(len(texts)), lengths), start, end)


def code_points(texts: Sequence[str], loose: Looseness) -> tuple[np.ndarray, np.ndarray]:
    """The texts, each after a space, and the places of the stretched letters that `loose` has left out of them."""
    # The spaces at the end let every rule look two characters ahead.
    points = np.frombuffer(" ".join(["", *texts, "  "]).encode("utf-32-le", "surrogatepass"), "<u4")
    surplus = surplus_letters(points) if loose is True else np.zeros(0, np.intp)
    return np.delete(points, surplus) if len(surplus) else points, surplus


def limits(texts: Sequence[str]) -> np.ndarray:
    """Where the space before each text is, and the one after the last, until any letter is left out."""
    return np.append(0, np.cumsum(text_lengths(texts) + 1))


def text_lengths(texts: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(len, texts), np.int64, len(texts))


def text_bounds(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """For each token, the places of the first and the last token of its text."""
    lengths = np.bincount(tokens.text)
    ends = np.cumsum(lengths)
    return np.repeat(ends - lengths, lengths), np.repeat(ends - 1, lengths)


def mix(hashes: np.ndarray) -> np.ndarray:
    """Make the high bits, which keys keep, depend on all the others."""
    mixed = (hashes ^ hashes >> np.uint64(29)) * MIXER
    return mixed ^ mixed >> np.uint64(32)


def word_keys(hashes: np.ndarray) -> np.ndarray:
    """The keys under which tables hold these tokens as plain words."""
    return mix(hashes) >> np.uint64(64 - HASH_BITS)


@cache
def aliases(loose: Looseness) -> tuple[KeyIndex, np.ndarray]:
    """The hashes of ALIASES: its keys as an index, and its values."""
    meanings = (ALIASES | {f"{verb}nt": "not" for verb in AUXILIARIES.split()}) if loose else ALIASES
    return word_set(tuple(meanings), loose), hash_words(list(meanings.values()), loose)


def hash_words(words: Sequence[str], loose: Looseness = False) -> np.ndarray:
    """The hashes that `tokenise` gives to these lower-case tokens."""
    if loose == SQUEEZED:
        words = [re.sub(r"([^0-9])\1+", r"\1", word) for word in words]
    sums = [sum(ord(letter) * BASE ** (place + 1) for place, letter in enumerate(word)) for word in words]
    return np.array([total % 2**64 for total in sums], dtype=np.uint64)


@cache
def word_set(words: tuple[str, ...], loose: Looseness) -> KeyIndex:
    """An index of a few words, with so many slots that nearly every other word is refused at the first."""
    return KeyIndex(hash_words(words, loose), slots=1 << 13)


@lru_cache(maxsize=1 << 16)
def read_character(character: str) -> tuple[str, int]:
    """A character's plain lower-case form, which is one character so that offsets hold, and its kind."""
    plain = unicodedata.normalize("NFKC", PLAIN_FORMS.get(character, character))
    plain = (plain if len(plain) == 1 else character).lower()[0]
    if plain.isascii():
        return plain, LETTER if plain.isalnum() else SINGLE if plain in MARKS else SPACE
    category, name = unicodedata.category(plain), unicodedata.name(plain, "")
    if category == "So" or name.startswith(UNSPACED_SCRIPTS):
        return plain, SINGLE
    return plain, LETTER if category[0] in "LMN" and not name.startswith("VARIATION") else SPACE


def _fold(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`read_character` for every character: the code points of the plain forms, and the kinds."""
    points = points.astype(np.intp)
    codes, kinds = (table.take(points, mode="clip") for table in _ASCII_TABLES)
    if points.max() > 127:
        wide = np.flatnonzero(points > 127)
        distinct, which = np.unique(points[wide], return_inverse=True)
        codes[wide], kinds[wide] = (table[which] for table in _tables(distinct.tolist()))
    return codes, kinds


def _spell_out_apostrophes(codes: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """Turn n't into not, and two apostrophes into a quotation mark, in place. Gives where each such not starts."""
    at = np.flatnonzero(codes == _APOSTROPHE)
    quotes = at[(codes[at + 1] == _APOSTROPHE) & (codes[at - 1] != _APOSTROPHE)]
    negations = at[(codes[at - 1] == ord("n")) & (codes[at + 1] == ord("t")) & (kinds[at + 2] != LETTER)]
    codes[quotes], kinds[quotes] = ord('"'), SINGLE
    codes[negations], kinds[negations] = ord("o"), LETTER
    return negations - 1


def _polynomials(codes: np.ndarray, before: np.ndarray, last: np.ndarray) -> np.ndarray:
    """The hash of the codes after each place in `before`, up to that in `last`. It overwrites `codes`."""
    # Differences of one running sum give every token's polynomial, shifted by a power that its inverse removes.
    powers, inverses = _powers(len(codes))
    codes *= powers[: len(codes)]
    sums = np.cumsum(codes, out=codes)
    return (sums.take(last) - sums.take(before)) * inverses.take(before)


def _tables(points: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
    read = [read_character(chr(point)) for point in points]
    return np.array([ord(plain) for plain, _ in read], np.uint64), np.array([kind for _, kind in read], np.uint8)


_ASCII_TABLES = _tables(range(128))


def _powers(count: int) -> tuple[np.ndarray, ...]:
    """At least `count` powers of BASE and of its inverse. Only a very long text needs more than are kept."""
    return _kept_powers(count.bit_length()) if count < _CACHED_POWERS else _make_powers(count)


@cache
def _kept_powers(bits: int) -> tuple[np.ndarray, ...]:
    return _make_powers(1 << bits)


def _make_powers(count: int) -> tuple[np.ndarray, ...]:
    factors = np.empty((2, count), dtype=np.uint64)
    factors[0], factors[1], factors[:, 0] = BASE, pow(BASE, -1, 2**64), 1
    return tuple(np.cumprod(factors, axis=1))


def surplus_letters(points: np.ndarray) -> np.ndarray:
    """Where letters are stretched for emphasis, as in "greaaat", the places of those to leave out, ascending.

    English has no word with a letter three times in a row, so shortening only such runs respells no real word.
    The code points must start and end with a space.
    """
    # One byte a character is several times as quick to search. All that do not fit become a byte that is no letter.
    lower = points.astype(np.uint8) | (points > 127) * np.uint8(128) | np.uint8(_LOWER_CASE_BIT)
    repeats = lower[1:] == lower[:-1]
    thirds = np.flatnonzero(repeats[1:] & repeats[:-1]) + 2
    thirds = thirds[_is_letter(lower[thirds])]
    if not len(thirds):
        return thirds
    starts_run = np.diff(thirds, prepend=0) > 1
    first, last = thirds[starts_run] - 2, thirds[np.roll(starts_run, -1)]

    around = lower[np.column_stack([first - 1, first, last, last + 1])].astype("<u4")
    around[~_is_letter(around)] = _EDGE
    is_double = np.array([letters in DOUBLES for letters in around.view("<U4")[:, 0].tolist()])
    # A run that is a whole word, such as AAA or III, is a name.
    in_word = (around[:, 0] != _EDGE) | (around[:, -1] != _EDGE)
    seconds = first[in_word & ~is_double] + 1
    return np.sort(np.concatenate([seconds, thirds[in_word[np.cumsum(starts_run) - 1]]]))


def _is_letter(lower: np.ndarray) -> np.ndarray:
    return (lower >= ord("a")) & (lower <= ord("z"))
