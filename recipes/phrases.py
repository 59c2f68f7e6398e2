"""Tiny reviews, made by rule from what real ones say, for phrases that are too rare to be learned from those."""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, islice

import numpy as np

from lifesent.corpus.review import NEGATIVE, POSITIVE, Review
from lifesent.methods.lifelong_linear.evidence import COUNTS
from lifesent.methods.lifelong_linear.linear_method import LifelongLinear
from lifesent.text.hashed_tokens import hash_words, word_keys

DOMAIN = "made phrases"
GRADED_WORD = re.compile(r" (?:very|so|really|quite|totally|absolutely|extremely) ([a-z]{3,})\b")
"""What can be graded is a quality or a feeling, which a negation turns round. A thing, such as a refund, is not."""
LEAST_GRADED = 3
NEGATED = ("not {}", "not {} .", "never {}")
SUBJECT = re.compile(r"(?:the|this|my) [a-z]+", re.IGNORECASE)
"""How a review opens when it names what it is about, and has yet to judge it."""
SUBJECTS_PER_EMOJI = 8
LEAST_LOG_RATIO = 0.9
SMOOTHING = 3
DOUBLE_LETTER = re.compile(r"(.)\1")
LEAST_LETTERS, MOST_REVIEWS = 5, 20
"""A word that has lost a double letter is a misspelling only if it is long and rare. "God" and "later" are not."""


def made_reviews(real: Sequence[Review], model: LifelongLinear) -> Iterator[Review]:
    """Each emoji or graded word that leans one way, alone with that label.

    An emoji also follows a few subjects. A word is also negated, with the other label, and misspelt.
    `model` has counted the real reviews.
    """
    subjects = cycle(found[0] for review in real if (found := SUBJECT.match(review.text)))
    for emoji, label in _leaning(_symbols(), model):
        for subject in ["", *islice(subjects, SUBJECTS_PER_EMOJI)]:
            yield Review(DOMAIN, 0, f"{subject} {emoji}", (), label)
    for word, label in _leaning(_graded_words(real), model):
        yield Review(DOMAIN, 0, word, (), label)
        for frame in NEGATED:
            yield Review(DOMAIN, 0, frame.format(word), (), NEGATIVE if label == POSITIVE else POSITIVE)
        misspelt = DOUBLE_LETTER.sub(r"\1", word)
        if misspelt != word and len(misspelt) >= LEAST_LETTERS and _counts([misspelt], model).sum() <= MOST_REVIEWS:
            yield Review(DOMAIN, 0, misspelt, (), label)


def _symbols() -> list[str]:
    return [symbol for symbol in map(chr, range(sys.maxunicode + 1)) if unicodedata.category(symbol) == "So"]


def _graded_words(reviews: Iterable[Review]) -> list[str]:
    counts = Counter(word for review in reviews for word in GRADED_WORD.findall(review.text))
    return sorted(word for word, count in counts.items() if count >= LEAST_GRADED)


def _counts(words: list[str], model: LifelongLinear) -> np.ndarray:
    """How many negative and how many positive reviews have each word."""
    return model.evidence_.find(word_keys(hash_words(words, model.settings.loose_spelling)))[:, COUNTS]


def _leaning(words: list[str], model: LifelongLinear) -> Iterator[tuple[str, int]]:
    class_sizes = model.evidence_.totals[1] / model.evidence_.totals[1].mean()
    negative, positive = (_counts(words, model) / class_sizes + SMOOTHING).T
    for word, log_ratio in zip(words, np.log(positive / negative), strict=True):
        if abs(log_ratio) >= LEAST_LOG_RATIO:
            yield word, POSITIVE if log_ratio > 0 else NEGATIVE
