"""What a column's cells say as ratings, where that shows only from the whole column: "5 bintang", "Very satisfied"."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from lifesent.reading.columns.values import STATUS_WORDS, Meaning, Rating, meaning_of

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


def meanings_in(cells: Iterable[Any]) -> dict[str, Meaning]:
    """The meaning of each of a column's cells, by the cell as a string."""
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
