"""Search saved models for review text: as a string, as tokens, as characters or as word ids.

It finds text that a method keeps plainly. It does not find text that was compressed or enciphered to hide it.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lifesent.corpus.review import Review

PHRASE_WORDS = 6
"""So many of a review's words in their order count as its text. Features hold at most three."""
_DISTINCT_WORDS = 4
"""Of two letters or more. A vocabulary may hold "a b c d e f" by chance, and an array of counts one word six times."""
_WORD = re.compile(r"[^\W\d_]+")
_PRINTABLE = re.compile(rb"(?:[\t\n\r -~]|[\xc2-\xf4][\x80-\xbf]{1,3}){20,}")

Phrase = tuple[str, ...]


def find_leaks(models: Iterable[Path], reviews: Iterable[Review]) -> Iterator[tuple[Path, Review]]:
    """Each review of which a saved model holds a phrase, with that model's folder."""
    holders = {
        phrase: folder
        for folder in models
        for words in _word_sequences(folder)
        for phrase in _phrases(words)
        if sum(len(word) > 1 for word in set(phrase)) >= _DISTINCT_WORDS
    }
    for review in reviews if holders else ():
        # Tokens may be stems, which the text does not have.
        phrases = (phrase for text in (review.text, " ".join(review.tokens)) for phrase in _phrases(_words(text)))
        if found := next(filter(holders.__contains__, phrases), None):
            yield holders[found], review


def _word_sequences(folder: Path) -> Iterator[list[str]]:
    vocabularies: list[list[str]] = []
    arrays: list[np.ndarray] = []
    for file in filter(Path.is_file, sorted(folder.rglob("*"))):
        if file.suffix == ".npz":
            with np.load(file) as stored:
                arrays += [stored[name].ravel() for name in stored.files]
        elif file.suffix == ".json":
            values = list(_walk(json.loads(file.read_bytes())))
            yield _words(" ".join(value for value in values if isinstance(value, str)))
            vocabularies += [list(value) for value in values if _is_made_of(value, str)]
            arrays += [np.array(value) for value in values if _is_made_of(value, int)]
        else:
            arrays.append(np.fromfile(file, np.uint8))
    for array in arrays:
        yield from _readings(array, vocabularies)


def _readings(array: np.ndarray, vocabularies: Sequence[Sequence[str]]) -> Iterator[list[str]]:
    if array.dtype.kind in "US":
        yield _words(" ".join(np.char.decode(array) if array.dtype.kind == "S" else array))
        return
    # Dropping the zero bytes reads UTF-8, and Latin letters in UTF-16, UTF-32 or code points of any width.
    stretches = _PRINTABLE.findall(array.tobytes().replace(b"\0", b""))
    yield _words(b" ".join(stretches).decode(errors="replace"))
    for vocabulary in vocabularies if array.dtype.kind in "iu" and len(array) else ():
        if np.mean((array > 0) & (array <= len(vocabulary))) > 0.1:
            for first_id in (0, 1):
                names = dict(enumerate(vocabulary, start=first_id))
                yield _words(" ".join(names.get(number, "gap") for number in array.tolist()))


def _walk(value: Any) -> Iterator[Any]:
    yield value
    if isinstance(value, dict):
        for key, item in value.items():
            yield key
            yield from _walk(item)
    elif isinstance(value, list):
        for item in value:
            yield from _walk(item)


def _is_made_of(value: Any, kind: type) -> bool:
    return isinstance(value, list | dict) and len(value) >= PHRASE_WORDS and all(isinstance(one, kind) for one in value)


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _phrases(words: list[str]) -> Iterator[Phrase]:
    return zip(*(words[start:] for start in range(PHRASE_WORDS)), strict=False)
