"""Raw text to sentences of normalised, lower-cased tokens."""

import html
import re
from collections.abc import Callable
from copy import copy
from functools import cache, lru_cache, partial
from itertools import chain
from typing import Any, Literal

from lifesent.config import Config
from lifesent.errors import require_extra

Sentences = list[list[str]]

_LINE_BREAK_TAG = re.compile(r"<br\s*/?>", re.IGNORECASE)
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")
_SENTENCE_END = re.compile(r"[.!?]+")
_ENDS_WITHIN_WORD = re.compile(r"[\w!?]|^\.$")
_PLAIN_END = re.compile(r"([A-Za-z]{2,})[.!?] \S")
_PLAIN_WORD = re.compile(r"([A-Za-z]+)([,!?.]?)")
_FUSED_WORDS = frozenset({"cannot", "gimme", "gonna", "gotta", "lemme", "wanna"})
"""The only runs of letters that NLTK splits."""
_REMEMBERED_WORDS = 1 << 17
_CHINESE_SENTENCE = re.compile(r"[^。！？!?；…\n]*[。！？!?；…\n]*[”’」』）]*")
# Punkt's trained model is a download. Untrained, it needs only to be told the usual abbreviations.
_ABBREVIATIONS = frozenset({"approx", "dr", "e.g", "etc", "ft", "i.e", "lb", "lbs", "mr", "mrs", "ms", "oz", "vs"})


class Tokenizer(Config):
    """How a corpus's text becomes tokens. Models carry these settings, so that they read new text in the same way."""

    language: Literal["english", "chinese"] = "english"
    normalise: Literal["none", "stem", "lemma"] = "none"
    pretokenised: bool = False
    """The corpus's own text is already split at spaces and normalised. New text still gets the full treatment."""

    def split_corpus_text(self, text: str) -> Sentences:
        return _split_at_spaces(text) if self.pretokenised else self.split(text)

    def split(self, text: str) -> Sentences:
        text = html.unescape(_LINE_BREAK_TAG.sub("\n", text))
        if self.language == "chinese":
            return _split_chinese(text)
        split_sentence = _sentence_splitter(self.normalise)
        sentences = map(split_sentence, _sentence_finder()(text.translate(_PLAIN_QUOTES)))
        return [sentence for sentence in sentences if sentence]


def _split_at_spaces(text: str) -> Sentences:
    sentences: Sentences = [[]]
    for token in text.lower().split():
        ends = token[0] in ".!?" and _SENTENCE_END.fullmatch(token)
        if ends and not sentences[-1] and len(sentences) > 1:
            sentences[-2].append(token)
            continue
        sentences[-1].append(token)
        if ends:
            sentences.append([])
    return [sentence for sentence in sentences if sentence]


def _split_chinese(text: str) -> Sentences:
    cut = _chinese_segmenter()
    sentences = ([word.lower() for word in cut(part) if not word.isspace()] for part in _CHINESE_SENTENCE.findall(text))
    return [sentence for sentence in sentences if sentence]


@cache
def _chinese_segmenter() -> Callable[[str], list[str]]:
    require_extra("text", "rjieba")
    import rjieba

    return rjieba.cut


@cache
def english_splitters() -> tuple[Any, Any]:
    """NLTK's sentence and word tokenisers."""
    require_extra("text", "nltk")
    from nltk.tokenize import NLTKWordTokenizer
    from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

    parameters = PunktParameters()
    parameters.abbrev_types = set(_ABBREVIATIONS)
    return PunktSentenceTokenizer(parameters), NLTKWordTokenizer()


@cache
def _sentence_finder() -> Callable[[str], list[str]]:
    """Punkt's sentences. A mark after an ordinary word always ends one, so Punkt weighs only the other marks."""
    punkt = copy(english_splitters()[0])
    weigh = punkt.text_contains_sentbreak

    def ends_sentence(context: str) -> bool:
        plain = _PLAIN_END.match(context)
        return bool(plain and plain[1].lower() not in _ABBREVIATIONS) or weigh(context)

    punkt.text_contains_sentbreak = ends_sentence
    return punkt.tokenize


@cache
def _sentence_splitter(kind: str) -> Callable[[str], list[str]]:
    """NLTK's tokens, normalised. Its rules see no further than a word's own spaces, so each word is split only once."""
    tokenize, normalise = english_splitters()[1].tokenize, _normaliser(kind)

    def split_word(word: str, ends_sentence: bool) -> list[str]:
        plain = _PLAIN_WORD.fullmatch(word)
        # Within a sentence, a full stop stays on its word.
        if plain and plain[1].lower() not in _FUSED_WORDS and (ends_sentence or plain[2] != "."):
            tokens = [token for token in plain.groups() if token]
        else:
            tokens = tokenize(f"a {word}")[1:] if ends_sentence else tokenize(f"a {word} a")[1:-1]
        return [normalise(token) for token in tokens]

    inner, last = (lru_cache(_REMEMBERED_WORDS)(partial(split_word, ends_sentence=ends)) for ends in (False, True))

    def split(sentence: str) -> list[str]:
        words = sentence.split(" ")
        # The exceptions: opening quotes, a full stop with closing marks after it, and other kinds of space.
        if not (sentence.isprintable() and words[0][:1].isalnum() and _ENDS_WITHIN_WORD.search(words[-1])):
            return [normalise(token) for token in tokenize(sentence)]
        return [*chain.from_iterable(map(inner, words[:-1])), *last(words[-1])]

    return split


def _normaliser(kind: str) -> Callable[[str], str]:
    if kind == "none":
        return str.lower
    if kind == "stem":
        from nltk.stem.snowball import EnglishStemmer

        reduce = EnglishStemmer().stem
    else:
        from lifesent.text.wordnet import lemmatiser

        reduce = lemmatiser()
    return lru_cache(maxsize=_REMEMBERED_WORDS)(lambda token: reduce(token.lower()))
