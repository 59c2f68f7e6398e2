"""What one cell of a label or rating column says."""

import re
import unicodedata
from typing import Any, Literal, NamedTuple

from lifesent.corpus.readers.table import is_blank

Status = Literal["positive", "negative", "neutral", "unrated"]

_WORDS: dict[Status, str] = {
    "positive": "positive|pos|very positive|good|true|yes|positiv|positif|positivo|好评|正面|积极",
    "negative": "negative|neg|very negative|bad|false|no|negativ|négatif|negativo|差评|负面|消极",
    "neutral": "neutral|neu|mixed|neutre|neutro|中评|中性",
    "unrated": "|na|n/a|#n/a|nan|null|none|-|--|–|—|?|\\n|unknown|unrated|unsup|unlabeled|unlabelled",
}
STATUS_WORDS = {word: status for status, spellings in _WORDS.items() for word in spellings.split("|")}
_DOUBAN = {"很差": 1, "较差": 2, "还行": 3, "推荐": 4, "力荐": 5}
_RATING = re.compile(
    r"(?:rated )?([+-]?\d{1,20}(?:[.,]\d+)?(?:e[+-]\d\d)?)"
    r"(?: ?(?:/|out of|of|von|sur|de) ?([1-9]\d{0,2}))? ?(?:stars?|sterne?n?|星|分|★)?"
)
_STARS = re.compile(r"([★⭐]{1,10})(☆*)")


class Rating(NamedTuple):
    value: float
    top: int | None = None
    """The best rating, where the cell states it, as "4/5" does."""


Meaning = Rating | str


def meaning_of(cell: Any) -> Meaning:
    """A rating, or else the cell as a lower-case word."""
    if is_blank(cell):
        return ""
    word = " ".join(unicodedata.normalize("NFKC", str(cell)[:200]).casefold().split())
    word = word.replace("−", "-").replace("\ufe0f", "").removeprefix("'").removeprefix("__label__")
    if match := _RATING.fullmatch(word):
        return Rating(float(match[1].replace(",", ".")), int(match[2]) if match[2] else None)
    if match := _STARS.fullmatch(word):
        return Rating(len(match[1]), max(len(word), 5))
    return Rating(_DOUBAN[word], 5) if word in _DOUBAN else word


def is_verdict(cell: Any) -> bool:
    """Whether a cell is a number or a word such as "positive"."""
    meaning = meaning_of(cell)
    return isinstance(meaning, Rating) or STATUS_WORDS.get(meaning, "unrated") != "unrated"


def mostly_verdicts(cells: list[Any]) -> bool:
    stated = [cell for cell in cells if STATUS_WORDS.get(str(meaning_of(cell))) != "unrated"]
    return sum(map(is_verdict, stated)) > 0.7 * len(stated)
