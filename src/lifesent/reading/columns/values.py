"""What one cell of a label or rating column says."""

import re
import unicodedata
from typing import Any, Literal, NamedTuple

from lifesent.reading import sites
from lifesent.reading.row_table import is_blank

Status = Literal["positive", "negative", "neutral", "unrated"]

_WORDS: dict[Status, str] = {
    "positive": "positive|pos|very positive|good|true|yes|positiv|positif|positivo|好评|正面|积极",
    "negative": "negative|neg|very negative|bad|false|no|negativ|négatif|negativo|差评|负面|消极",
    "neutral": "neutral|neu|mixed|neutre|neutro|中评|中性",
    "unrated": "|na|<na>|n/a|#n/a|nan|null|none|-|--|–|—|?|\\n|unknown|unrated|unsup|unlabeled|unlabelled",
}
STATUS_WORDS = {word: status for status, spellings in _WORDS.items() for word in spellings.split("|")}
_PHRASES = dict(sites.known("verdicts"))
_RATING = re.compile(
    r"(?:rated )?([+-]?\d{1,20}(?:[.,]\d+)?(?:e[+-]\d\d)?)"
    r"(?: ?(?:/|out of|of|von|sur|de) ?([1-9]\d{0,2}))?"
    r" ?(?:stars?|sterne?n?|etoiles?|étoiles?|estrell?as?|stelle|sterren|星|分|★)?"
)
_NUMBER = r"(?<![a-z\d])(\d{1,3}(?:[.,]\d\d?)?)(?![a-z\d])"
_TWO_NUMBERS = rf"[^\d?]{{0,30}}{_NUMBER}([^\d?]{{1,30}}){_NUMBER}[^\d?]{{0,20}}"
_RANGE_WORDS = {"to", "through", "and", "or", "bis", "à", "a", "al", "tot", "till", "до", "到", "至", "から"}
_USUAL_TOPS = (5, 7, 10, 20, 100)
_NUMBER_WITH_CAPTION = r"(\d\d?)(?: ?[-–=:] ?| \()[^\W\d][^\d.]{1,25}"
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
    word = word.replace("−", "-").replace("٫", ".").replace("\ufe0f", "").removeprefix("'").removeprefix("__label__")
    word = _PHRASES.get(word, word)
    if match := _RATING.fullmatch(word):
        return Rating(float(match[1].replace(",", ".")), int(match[2]) if match[2] else None)
    if match := _STARS.fullmatch(word):
        return Rating(len(match[1]), max(len(word), 5))
    if len(word) > 60 or word.isalpha():
        return word
    if match := re.fullmatch(_NUMBER_WITH_CAPTION, word):
        return Rating(float(match[1]))
    return _n_of_m(word) or word


def _n_of_m(phrase: str) -> Rating | None:
    """Two numbers with words between them, in any language. The best rating is the larger, wherever it stands."""
    match = re.fullmatch(_TWO_NUMBERS, phrase)
    if not match:
        return None
    value, top = sorted(float(number.replace(",", ".")) for number in (match[1], match[3]))
    link = match[2].strip()
    is_link = (link == "/" or any(map(str.isalpha, link))) and link not in _RANGE_WORDS
    return Rating(value, int(top)) if is_link and top in _USUAL_TOPS else None


def is_verdict(cell: Any) -> bool:
    """Whether a cell is a number or a word such as "positive"."""
    meaning = meaning_of(cell)
    return isinstance(meaning, Rating) or STATUS_WORDS.get(meaning, "unrated") != "unrated"


def is_recommendation(cell: Any) -> bool:
    """Whether a cell is a site's own phrase for a label, such as "Not Recommended"."""
    return _PHRASES.get(str(cell).strip().casefold()) in ("positive", "negative", "neutral")


def mostly_verdicts(cells: list[Any]) -> bool:
    stated = [cell for cell in cells if STATUS_WORDS.get(str(meaning_of(cell))) != "unrated"]
    return sum(map(is_verdict, stated)) > 0.7 * len(stated)
