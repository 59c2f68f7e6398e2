"""Negated and contrasted clauses, made by rule from what real reviews say. Few real ones turn on such a phrase."""

import re
from collections import Counter
from collections.abc import Sequence
from random import Random

from lifesent.corpus.review import NEGATIVE, POSITIVE, Review
from recipes.adapter import Example

_QUALITY = re.compile(r"\b(?:is|was|are|were) (?:very|so|quite|extremely) ([a-z]{3,})(?= ?[.,!]| and )")
_LEAST_USES, _LEAST_AGREEMENT = 5, 0.85
_ONE_CLAUSE = re.compile(r"((?:[A-Za-z']+ ){2,9}[A-Za-z']+) ?[.!]*")
_SUBJECTS = ("it", "this", "this one", "the service", "the place", "the product", "the app", "the staff", "everything")

KEEPING = (
    "{subject} was {quality}.",
    "{subject} could not have been more {quality}.",
    "{subject} has never been so {quality}.",
    "{subject} is nothing if not {quality}.",
    "{subject} has been nothing but {quality}.",
    "I can't say that {subject} isn't {quality}.",
    "there was not a day when {subject} wasn't {quality}.",
    "nobody could deny that {subject} is {quality}.",
    "I did not expect {subject} to be this {quality}.",
)
TURNING = (
    "{subject} was not {quality} at all.",
    "{subject} was far from {quality}.",
    "{subject} is anything but {quality}.",
    "{subject} has never once been {quality}.",
    "{subject} is no longer {quality}.",
    "I wouldn't call {subject} {quality}.",
    "I expected {subject} to be {quality}, but no.",
    "people say that {subject} is {quality}. They are wrong.",
    "{subject} used to be {quality}. Not any more.",
)
CONTRASTS = (
    "{minor}, but {main}.",
    "{minor}. However, {main}.",
    "although {minor}, {main}.",
    "{main}, even though {minor}.",
    "at first I thought: {minor}. In the end, {main}.",
)
_MAIN_CLAUSE = 0.85
"""How far it outweighs the other."""


def hard_cases(reviews: Sequence[Review], count: int, random: Random) -> list[Example]:
    """Equally many of each side. Two in three have a quality in a frame, and the rest are contrasts."""
    qualities, clauses = _qualities(reviews), _clauses(reviews)
    made = []
    for number in range(count):
        side = (NEGATIVE, POSITIVE)[number % 2]
        frames = (KEEPING, TURNING, CONTRASTS)[number // 2 % 3]
        if frames is CONTRASTS:
            parts = {"main": random.choice(clauses[side]), "minor": random.choice(clauses[1 - side])}
            positive = _MAIN_CLAUSE if side == POSITIVE else 1 - _MAIN_CLAUSE
        else:
            quality = random.choice(qualities[side if frames is KEEPING else 1 - side])
            parts, positive = {"subject": random.choice(_SUBJECTS), "quality": quality}, side
        text = random.choice(frames).format(**parts)
        made.append(Example(text[0].upper() + text[1:], positive))
    return made


def _qualities(reviews: Sequence[Review]) -> dict[int, list[str]]:
    """By side, the words after "is very" that nearly always come with that rating."""
    uses = Counter((word, review.label) for review in reviews for word in _QUALITY.findall(review.text))
    found: dict[int, list[str]] = {NEGATIVE: [], POSITIVE: []}
    for (word, side), count in uses.items():
        if side is not None and count >= max(_LEAST_USES, _LEAST_AGREEMENT * (count + uses[word, 1 - side])):
            found[side].append(word)
    return found


def _clauses(reviews: Sequence[Review]) -> dict[int, list[str]]:
    """By side, the reviews that are one short clause."""
    found: dict[int, list[str]] = {NEGATIVE: [], POSITIVE: []}
    for review in reviews:
        clause = _ONE_CLAUSE.fullmatch(review.text)
        if clause and review.label is not None and " but " not in review.text:
            found[review.label].append(clause[1].lower())
    return found
