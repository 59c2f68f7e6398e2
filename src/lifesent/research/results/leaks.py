"""Search saved models for review text: as a string, as tokens, as characters or as word ids.

It finds text that a method keeps plainly. It does not find text that was compressed or enciphered to hide it.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from lifesent.corpus.review import Review
from lifesent.corpus.tables import CorpusFolder
from lifesent.errors import LifesentError
from lifesent.research.runs import MODELS_FOLDER

PHRASE_WORDS = 6
"""So many of a review's words in their order count as its text. Features hold at most three."""
_DISTINCT_WORDS = 4
"""Of two letters or more. A vocabulary may hold "a b c d e f" by chance, and an array of counts one word six times."""
_WORD = re.compile(r"[^\W\d_]+")
_PRINTABLE = re.compile(rb"(?:[\t\n\r -~]|[\xc2-\xf4][\x80-\xbf]{1,3}){20,}")
_GAP = 0
"""The number of any word that no review has, and of the end of a text."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def require_no_text(runs: Mapping[str, Path], corpus: CorpusFolder) -> None:
    """Stop if one of these runs has review text in its model. A run's models are alike, so the first is searched."""
    names = {model: name for name, folder in runs.items() for model in sorted((folder / MODELS_FOLDER).glob("*"))[:1]}
    reviews = (review for domain in corpus.domains for _, review in corpus.reviews(domain))
    for model, review in find_leaks(names, reviews):
        raise LifesentError(
            f"runs.{names[model]}: its model, {model}, holds text of row {review.row} of {review.domain!r}, and its "
            "setting allows only counts and weights. Keep no text in the model, or use setting: pooled. For a stated "
            "number of past reviews, use setting: replay and read Task.replayed."
        )


def find_leaks(models: Iterable[Path], reviews: Iterable[Review]) -> Iterator[tuple[Path, Review]]:
    """Each review of which a saved model holds a phrase, with that model's folder."""
    if not (folders := list(models)):
        return
    corpus = _Corpus(reviews)
    for folder in folders:
        held = [corpus.shared_phrases(numbers) for numbers in _word_sequences(folder, corpus)]
        for review in corpus.reviews_with(np.concatenate([np.zeros(0, np.uint64), *held])):
            yield folder, review


class _Corpus:
    """The reviews as numbered words. A model's arrays can be read as millions of phrases, so those are hashed."""

    def __init__(self, reviews: Iterable[Review]) -> None:
        self._reviews = list(reviews)
        self._numbers = {"": _GAP}
        # Tokens may be stems, which the text does not have.
        texts = ([*_words(one.text), "", *_words(" ".join(one.tokens)), ""] for one in self._reviews)
        numbered = [np.array([self._numbers.setdefault(word, len(self._numbers)) for word in text]) for text in texts]
        self._ends = np.cumsum(list(map(len, numbered)))
        self._text = np.concatenate([np.zeros(0, int), *numbered])
        self._phrases = _phrase_hashes(self._text)
        self._sorted = np.append(np.sort(self._phrases), np.iinfo(np.uint64).max)

    def numbered(self, text: str) -> np.ndarray:
        return np.array([self._numbers.get(word, _GAP) for word in _words(text)], dtype=int)

    def shared_phrases(self, numbers: np.ndarray) -> np.ndarray:
        hashes = np.unique(_phrase_hashes(numbers))
        return hashes[self._sorted[np.searchsorted(self._sorted, hashes)] == hashes]

    def reviews_with(self, hashes: np.ndarray) -> list[Review]:
        words, found = list(self._numbers), {}
        for start in np.flatnonzero(np.isin(self._phrases, hashes)):
            place = int(np.searchsorted(self._ends, start, side="right"))
            phrase = {words[number] for number in self._text[start : start + PHRASE_WORDS]}
            if place not in found and _is_telling(phrase, self._reviews[place]):
                found[place] = self._reviews[place]
        return list(found.values())


def _is_telling(phrase: set[str], review: Review) -> bool:
    """Not if it has a gap or few words, or lies in one token such as a web address, which any vocabulary may hold."""
    if "" in phrase or sum(len(word) > 1 for word in phrase) < _DISTINCT_WORDS:
        return False
    return all(len(phrase.intersection(_words(token))) < _DISTINCT_WORDS for token in review.tokens)


def _phrase_hashes(numbers: np.ndarray) -> np.ndarray:
    """Of the phrase that starts at each word."""
    hashes = np.zeros(max(len(numbers) - PHRASE_WORDS + 1, 0), np.uint64)
    for start in range(PHRASE_WORDS):
        hashes = hashes * _MIXER + numbers[start : start + len(hashes)].astype(np.uint64)
    return hashes


def _word_sequences(folder: Path, corpus: _Corpus) -> Iterator[np.ndarray]:
    vocabularies: dict[tuple[str, ...], None] = {}
    arrays: list[np.ndarray] = []
    for file in filter(Path.is_file, sorted(folder.rglob("*"))):
        if file.suffix == ".npz":
            with np.load(file) as stored:
                arrays += [stored[name].ravel() for name in stored.files]
        elif file.suffix == ".json":
            values = list(_walk(json.loads(file.read_bytes())))
            yield corpus.numbered(" ".join(value for value in values if isinstance(value, str)))
            vocabularies |= dict.fromkeys(tuple(value) for value in values if _is_made_of(value, str))
            arrays += [np.array(value) for value in values if _is_made_of(value, int)]
        else:
            arrays.append(np.fromfile(file, np.uint8))
    yield from map(corpus.numbered, map(_as_characters, arrays))
    for vocabulary in vocabularies:
        yield from _as_word_ids([array for array in arrays if array.dtype.kind in "iu"], vocabulary, corpus)


def _as_characters(array: np.ndarray) -> str:
    if array.dtype.kind in "US":
        return " ".join(np.char.decode(array) if array.dtype.kind == "S" else array)
    # Dropping the zero bytes reads UTF-8, and Latin letters in UTF-16, UTF-32 or code points of any width.
    return b" ".join(_PRINTABLE.findall(array.tobytes().replace(b"\0", b""))).decode(errors="replace")


def _as_word_ids(arrays: Sequence[np.ndarray], vocabulary: Sequence[str], corpus: _Corpus) -> Iterator[np.ndarray]:
    """Each array that could hold the vocabulary's ids, counted from 0 and from 1. A token may be several words."""
    tokens = [*map(corpus.numbered, vocabulary), np.array([_GAP])]
    numbers, lengths = np.concatenate(tokens), np.array(list(map(len, tokens)))
    ends = np.cumsum(lengths)
    for array in arrays:
        if np.count_nonzero((array > 0) & (array <= len(vocabulary))) > 0.1 * len(array):
            for ids in (array.astype(int), array.astype(int) - 1):
                known = np.where((ids >= 0) & (ids < len(vocabulary)), ids, len(vocabulary))
                shifts = np.repeat(ends[known] - np.cumsum(lengths[known]), lengths[known])
                yield numbers[shifts + np.arange(len(shifts))]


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
