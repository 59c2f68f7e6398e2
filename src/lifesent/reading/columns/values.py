"""What the cells of a label or rating column say."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from lifesent.reading import sites
from lifesent.reading.table import is_blank

Status = Literal["positive", "negative", "neutral", "unrated"]

_WORDS: dict[Status, str] = {
    "positive": "positive|pos|very positive|good|true|yes|positiv|positif|positivo|好评|正面|积极",
    "negative": "negative|neg|very negative|bad|false|no|negativ|négatif|negativo|差评|负面|消极",
    "neutral": "neutral|neu|mixed|neutre|neutro|中评|中性",
    "unrated": "|na|<na>|n/a|#n/a|nan|null|none|-|--|–|—|?|\\n|unknown|unrated|unsup|unlabeled|unlabelled",
}
STATUS_WORDS = {word: status for status, spellings in _WORDS.items() for word in spellings.split("|")}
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
_WORDED_NUMBER = re.compile(r"(\D{0,20}?)(\d{1,2}(?:[.,]\d)?)(\D{0,20})")
_STEM = 3
"""So many letters of the words around a number must be alike, which allows for plurals."""
_DEGREE = r"(?P<strong>very|extremely|highly|completely|strongly|totally)|somewhat|fairly|quite|slightly|mostly|rather"
_ANSWER = re.compile(
    rf"(?P<denied>not )?(?P<at_all>at all )?(?:(?:{_DEGREE}) )?"
    r"(?:(?P<opposed>dis|un)?(?:satisfied|satisfactory|happy|pleased|likely|agree|good)|(?P<bad>bad|poor))"
    r"(?P<at_all_after> at all)?"
)
_MIDDLE = re.compile(r"neither \w+ n?or \w+|neutral|average|fair|ok(ay)?")
_ENDS = {"excellent": 5, "outstanding": 5, "terrible": 1, "awful": 1}
_ORDER_OF_STATUS = {"negative": 0.0, "neutral": 0.5, "positive": 1.0}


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
    word = sites.VERDICTS.get(word, word)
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


def is_grade(cell: Any) -> bool:
    """Whether a cell is a number or a word such as "positive"."""
    meaning = meaning_of(cell)
    return isinstance(meaning, Rating) or STATUS_WORDS.get(meaning, "unrated") != "unrated"


def is_recommendation(cell: Any) -> bool:
    """Whether a cell is a site's own phrase for a label, such as "Not Recommended"."""
    return sites.VERDICTS.get(str(cell).strip().casefold()) in ("positive", "negative", "neutral")


def mostly_grades(cells: list[Any]) -> bool:
    stated = [cell for cell in cells if STATUS_WORDS.get(str(meaning_of(cell))) != "unrated"]
    return sum(map(is_grade, stated)) > 0.7 * len(stated)


def meanings_in(cells: Iterable[Any]) -> dict[str, Meaning]:
    """Each cell's meaning, by the cell as a string. Some show only from the whole column: "5 bintang", "Satisfied"."""
    meanings = {str(cell): meaning_of(cell) for cell in cells}
    words = {meaning for meaning in meanings.values() if isinstance(meaning, str)}
    numbers = {cell.casefold() for cell, meaning in meanings.items() if isinstance(meaning, Rating)}
    found = _worded_numbers(words | numbers)
    if words.isdisjoint(found) and any(map(_survey_answer, words - STATUS_WORDS.keys())):
        found = {word: rating for word in words if (rating := _survey_answer(word))}
    # Among plain numbers, "room 2" or "poor" is a slip and no rating.
    is_usual = len(found) > len({meanings[cell] for cell in meanings if cell.casefold() in numbers - found.keys()})
    known: dict[Meaning, Meaning] = dict(found.items()) if is_usual else {}
    return {cell: known.get(meaning, meaning) for cell, meaning in meanings.items()}


def rank_of(meaning: Meaning) -> float | None:
    """A number that puts a column's values in order, or None for a value that says nothing."""
    return meaning.value if isinstance(meaning, Rating) else _ORDER_OF_STATUS.get(STATUS_WORDS.get(meaning, ""))


def _worded_numbers(words: set[str]) -> dict[str, Rating]:
    """Those that have one number, with the commonest words around it."""
    matches = [match for word in sorted(words) if (match := _WORDED_NUMBER.fullmatch(word))]
    stems = [(match[1].strip()[:_STEM], match[3].strip()[:_STEM]) for match in matches]
    usual = next((stem for stem, _ in Counter(stems).most_common(1)), None)
    alike = (match for match, stem in zip(matches, stems, strict=True) if stem == usual)
    return {match[0]: Rating(float(match[2].replace(",", "."))) for match in alike}


def _survey_answer(word: str) -> Rating | None:
    """An English answer, on five points."""
    if word in _ENDS or _MIDDLE.fullmatch(word):
        return Rating(_ENDS.get(word, 3), 5)
    if not (match := _ANSWER.fullmatch(word)):
        return None
    is_against = bool(match["opposed"] or match["bad"]) != bool(match["denied"])
    is_strong = match["at_all"] or match["at_all_after"] or (match["strong"] and not match["denied"])
    return Rating(3 + (-1 if is_against else 1) * (2 if is_strong else 1), 5)
