"""How often a review's language is mistaken."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from lifesent.corpus.review import Review, by_domain
from lifesent.methods.abilities import Unread
from lifesent.text.language.foreign import not_english
from recipes.reviews import CHINESE, parts
from recipes.samples import first, reported

SHORT_WORDS = 4
CHINESE_PER_DOMAIN = 400
ENGLISH_KINDS = ("businesses", "food", "clothing", "insurers", "sentences")
"""The other kinds hold reviews in other languages, for which an alarm is right."""
ENGLISH_LIKE = 0.5
"""The share of Latin letters from which a row of the Arabic or Chinese files is left out. Nearly all are English."""


def language_rates(model: Any) -> dict[str, Any]:
    """Percentages of each set of reviews, for a `lifelong-linear` model.

    `warning` makes it warn of another language, and `routing` sends a review to the multilingual encoder.
    """

    def rates(texts: Sequence[str], foreign: bool) -> dict[str, Any]:
        alarms = {
            "warning": model.score_texts(texts, [""] * len(texts))[1] & Unread.OTHER_LANGUAGE.value != 0,
            "routing": not_english(texts),
        }
        wrong = {rule: round(100 * float(np.mean(alarm != foreign)), 2) for rule, alarm in alarms.items()}
        return {"reviews": len(texts), **wrong}

    return {
        "false_alarms": {name: rates(texts, foreign=False) for name, texts in english_texts().items()},
        "misses": {name: rates(texts, foreign=True) for name, texts in foreign_texts().items()},
    }


def english_texts() -> dict[str, list[str]]:
    """Texts to measure on, none of which any model was trained on."""
    kinds = [review.text for review in parts("wide").validation if review.domain in ENGLISH_KINDS]
    amazon = [review.text for review in parts("dsc24").test]
    return {"Amazon": amazon, "Other kinds": kinds, "Short English": _short(amazon + kinds)}


def foreign_texts() -> dict[str, list[str]]:
    languages = by_domain(reported(parts("languages").train))
    indonesian = [review.text for review in languages["Indonesian"]]
    return {
        "Indonesian": indonesian,
        "Short Indonesian": _short(indonesian),
        "Arabic": _in_their_own_script(languages["Arabic"]),
        "Chinese": _in_their_own_script(first(parts(CHINESE).train, CHINESE_PER_DOMAIN)),
    }


def _short(texts: Iterable[str]) -> list[str]:
    return [text for text in texts if len(text.split()) <= SHORT_WORDS]


def _in_their_own_script(reviews: Iterable[Review]) -> list[str]:
    def is_own(text: str) -> bool:
        letters = list(filter(str.isalpha, text))
        return sum(map(str.isascii, letters)) < ENGLISH_LIKE * len(letters)

    return [review.text for review in reviews if is_own(review.text)]
