"""A review as an encoder reads it best."""

import re
import unicodedata
from collections.abc import Callable

_BRACKETS = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}"}
_BRACKET = re.compile("|".join(_BRACKETS), re.IGNORECASE)
_SPLIT_NEGATION = re.compile(r" (?=n't\b)")
_WORD, _STRETCH = re.compile(r"[^\W\d_]+"), re.compile(r"([^\W\d_])\1{2,}")
_SYMBOL = re.compile("([\u2600-\u27bf\u2b00-\u2bff\U0001f300-\U0001f3fa\U0001f400-\U0001faff])\\1*")
_MODIFIER = re.compile("[\ufe0f\U0001f3fb-\U0001f3ff\ud800-\udfff]")


def restore_brackets(text: str) -> str:
    """Undo the Penn Treebank's names for brackets, which an encoder has never seen."""
    return _BRACKET.sub(lambda match: _BRACKETS[match[0].lower()], text)


def detokenised(text: str) -> str:
    """The text without the spacing that a tokeniser left, which would change an encoder's tokens."""
    return _SPLIT_NEGATION.sub("", restore_brackets(text))


def with_emoji_named(text: str) -> str:
    """The text with each emoji replaced by its Unicode name, as an English BERT has no token for emoji."""
    return _SYMBOL.sub(lambda match: f" {unicodedata.name(match[1], '').lower()} ", _MODIFIER.sub("", text))


def unstretched(text: str, count_pieces: Callable[[str], int]) -> str:
    """A run of one letter becomes two of it or one, whichever makes the more familiar word: "good", but "bad"."""

    def shorten(word: re.Match[str]) -> str:
        doubled, single = _STRETCH.sub(r"\1\1", word[0]), _STRETCH.sub(r"\1", word[0])
        return doubled if doubled == single else min(doubled, single, key=count_pieces)

    return _WORD.sub(shorten, text) if _STRETCH.search(text) else text
