"""The text from which the topics' vectors learn: model-written, model-labelled, and unlabelled."""

import csv
import html
import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from lifesent.corpus.review import POSITIVE, SourceReview
from lifesent.research.corpora.catalogue import read_public
from lifesent.text.language.foreign import not_english
from lifesent.topics.clauses import pieces_of
from recipes import KINDS
from recipes.topics import SEED, TEXTS

HELD_OUT = ("games", "businesses", "sentences", "Cell_Phones_and_Accessories", "Beauty", "Automotive", "Baby")
"""Topics are scored on these. DynaSent's sentences come from the same site as the businesses."""
NOTHING, REAL = "nothing", "real"
_SIDES = {"complaints": "complaint", "praise": "praise"}
_POSITIVE_SHARE = 0.3
_WEIGHT_OF_A_KIND = 3
"""Against one of Amazon's categories, which are many and alike."""
_PIECES_A_REVIEW = 4
_SHORTEST = 8


class Example(NamedTuple):
    """A clause and its heading. One that names no issue has the side NOTHING, and its kind for a heading."""

    text: str
    side: str
    heading: str
    subject: str = ""
    """Only a model-written heading has one."""


def written() -> list[Example]:
    examples = []
    for folder, side in _SIDES.items():
        for path in sorted((TEXTS / folder).glob("*.txt")):
            for line in path.read_text(encoding="utf-8").splitlines():
                subject, heading, texts = line.split(" | ")
                examples += [Example(text, side, heading, subject) for text in texts.split("; ")]
    for path in sorted((TEXTS / NOTHING).glob("*.txt")):
        examples += [Example(text, NOTHING, path.stem) for text in path.read_text(encoding="utf-8").splitlines()]
    return examples


def labelled() -> list[Example]:
    """Sentences of unhappy reviews. The repository holds only their places in the public corpora."""
    texts = {(review.domain, review.row): review.text for review in allowed_reviews()}
    examples = []
    with (TEXTS / "headings.csv").open(encoding="utf-8", newline="") as file:
        for domain, row, start, stop, heading in list(csv.reader(file))[1:]:
            text = _as_typed(texts[domain, int(row)][int(start) : int(stop)])
            examples.append(Example(text, NOTHING, REAL) if heading == "-" else Example(text, "complaint", heading))
    return examples


def phrases() -> dict[str, list[str]]:
    """For some complaints' headings, how they are put in other languages."""
    found: dict[str, list[str]] = defaultdict(list)
    for path in sorted((TEXTS / "languages").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            heading, texts = line.split(" | ")
            found[heading] += texts.split("; ")
    return found


def unlabelled(count: int) -> list[str]:
    """Clauses of English reviews, most of them unhappy."""
    random, domains = np.random.default_rng(SEED), defaultdict(list)
    for review in allowed_reviews():
        domains[review.domain].append(review)
    weights = {domain: _WEIGHT_OF_A_KIND if domain in KINDS else 1 for domain in domains}
    found: list[str] = []
    for domain, reviews in domains.items():
        for is_positive, share in ((True, _POSITIVE_SHARE), (False, 1 - _POSITIVE_SHARE)):
            own = [review.text for review in reviews if (review.label == POSITIVE) == is_positive]
            found += _drawn_clauses(own, round(count * share * weights[domain] / sum(weights.values())), random)
    return list(dict.fromkeys(found))


@cache
def allowed_reviews() -> list[SourceReview]:
    reviews = (review for corpus in ("wide", "dsc24") for review in read_public(corpus, sample=None, seed=SEED))
    return [review for review in reviews if review.domain not in HELD_OUT]


def _drawn_clauses(reviews: list[str], count: int, random: np.random.Generator) -> list[str]:
    found: list[str] = []
    for place in random.permutation(len(reviews)):
        if len(found) >= count:
            break
        pieces = [piece.text for piece in pieces_of(_as_typed(reviews[place])) if len(piece.text) >= _SHORTEST]
        found += [pieces[place] for place in random.permutation(len(pieces))[:_PIECES_A_REVIEW]]
    return [text for text, is_foreign in zip(found, not_english(found), strict=True) if not is_foreign]


def _as_typed(text: str) -> str:
    """dsc24 has spaces around every mark."""
    text = html.unescape(re.sub(r"& (?:(#) )?(\w+) ;", r"&\1\2;", text))
    return re.sub(r" (?=[.,!?;:)%]|n't\b|'(?:s|m|d|re|ve|ll)\b)|(?<=[($]) ", "", text)
