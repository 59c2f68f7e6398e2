"""The phrases that push some negative reviews hardest. They are named from a sample, and counted as topics are."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import dropwhile
from typing import NamedTuple

import numpy as np

from lifesent.export.output import in_batches
from lifesent.methods.explanation import Explanation
from lifesent.topics.matching import Matcher
from lifesent.topics.words import Worded

LONGEST, SHOWN = 3, 10
_BATCH = 2000
_EDGE_SHARE = 0.25
"""A phrase begins and ends with a word that has at least this share of its strongest word's push."""
_LEAST_PUSH = 0.25
_LONE_WEIGHT = 0.25
"""How much a phrase counts if only one review has it."""
_FILLER = re.compile(
    "an?|the|and|or|but|if|so|as|at|by|for|from|in|of|on|to|with|i|me|my|it|its|this|that|they|you|we|is|are|was|were"
    "|be|been|have|has|had|do|does|did|will|would|can|could|just|only|very|then|after|all|any"
)


class Phrase(NamedTuple):
    """A phrase, and the number of negative reviews that have it."""

    phrase: str
    reviews: int
    contribution: float
    """The mean push on the log-odds, in the sampled reviews that it pushes."""


def complaint_phrases(sample: Iterable[tuple[str, Explanation]], texts: Iterable[str]) -> list[Phrase]:
    """The strongest and most frequent in the sample first, each counted in all the `texts`. None is part of another."""
    pushes = _strongest(sample)
    matcher, counts = Matcher([[f"[{phrase}]"] for phrase in pushes]), np.zeros(len(pushes), dtype=int)
    for batch in in_batches(texts, _BATCH):
        counts += matcher.found_in(Worded(batch)).sum(axis=0)
    return [Phrase(one, count, pushes[one]) for one, count in zip(pushes, counts.tolist(), strict=True) if count]


def _strongest(explained: Iterable[tuple[str, Explanation]]) -> dict[str, float]:
    reviews: Counter[str] = Counter()
    totals: dict[str, float] = defaultdict(float)
    for text, explanation in explained:
        # A phrase counts once in a review, with its hardest push.
        hardest = dict(sorted(_phrases(text, explanation), reverse=True))
        for phrase, contribution in hardest.items():
            reviews[phrase] += 1
            totals[phrase] += contribution
    chosen: list[str] = []
    # By the root of the count, or mild and common words would crowd out the telling ones.
    weights = {phrase: count**-0.5 if count > 1 else _LONE_WEIGHT for phrase, count in reviews.items()}
    for phrase in sorted(totals, key=lambda one: (totals[one] * weights[one], one)):
        if not any(_overlap(phrase, other) for other in chosen):
            chosen.append(phrase)
            if len(chosen) == SHOWN:
                break
    return {phrase: round(totals[phrase] / reviews[phrase], 4) for phrase in chosen}


def _overlap(phrase: str, other: str) -> bool:
    return f" {phrase} " in f" {other} " or f" {other} " in f" {phrase} "


def _phrases(text: str, explanation: Explanation) -> Iterator[tuple[str, float]]:
    spans = explanation.spans
    for first in range(len(spans)):
        for last in range(first, min(first + LONGEST, len(spans))):
            if spans[last].contribution >= 0 or not any(map(str.isalpha, spans[last].text)):
                break
            pushes = [span.contribution for span in spans[first : last + 1]]
            is_strong = sum(pushes) <= -_LEAST_PUSH
            has_firm_edges = max(pushes[0], pushes[-1]) <= _EDGE_SHARE * min(pushes)
            if is_strong and has_firm_edges and (phrase := _trimmed(text[spans[first].start : spans[last].end])):
                yield phrase, sum(pushes)


def _trimmed(phrase: str) -> str:
    words = phrase.lower().split()
    while words and _FILLER.fullmatch(words[-1]):
        words.pop()
    return " ".join(dropwhile(_FILLER.fullmatch, words))
