"""The corpora that are published as tables of rated reviews: `wide` and `languages`. Repeated texts are dropped."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from lifesent.corpus.review import NEGATIVE, POSITIVE, SourceReview
from lifesent.corpus.splits import text_key
from lifesent.reading import Role, compose
from lifesent.reading.cleaning import clean_text
from lifesent.research.corpora.pins import pinned, records_of

FIVE_STARS = {"1": NEGATIVE, "2": NEGATIVE, "3": None, "4": POSITIVE, "5": POSITIVE}


@dataclass(frozen=True)
class RatedFiles:
    """How to read all the pinned files of one folder."""

    folder: str
    parts: Mapping[str, Role]
    """The columns of the text, in reading order."""
    rating_column: str
    labels: Mapping[str, int | None]
    """By rating. A row with any other rating is left out."""
    decode: Callable[[bytes], str] = bytes.decode


def read_rated(domains: Mapping[str, RatedFiles]) -> Iterator[SourceReview]:
    """Rows count the records of a domain's files, in their pinned order, from 1."""
    reviews = [review for domain, files in domains.items() for review in _read_domain(domain, files)]
    yield from _without_repeats(reviews)


def _read_domain(domain: str, files: RatedFiles) -> Iterator[SourceReview]:
    records = (record for file in pinned(files.folder).values() for record in records_of(file, files.decode))
    roles = list(files.parts.values())
    for row, record in enumerate(records, start=1):
        rating = record[files.rating_column]
        text = compose(roles, [clean_text(record[column]) for column in files.parts])
        if text and rating in files.labels:
            yield SourceReview(domain, row, text, files.labels[rating])


def _without_repeats(reviews: list[SourceReview]) -> list[SourceReview]:
    """Of each text, the first copy with the label that most copies have. With no such majority, none.

    Copies are sought in all domains, so a domain that is left out of training shares no text with the others.
    """
    copies: dict[int, list[SourceReview]] = defaultdict(list)
    for review in reviews:
        copies[text_key(review.text)].append(review)
    kept = set()
    for group in copies.values():
        [(label, votes)] = Counter(review.label for review in group).most_common(1)
        if 2 * votes > len(group):
            kept.add(next(review for review in group if review.label == label))
    return [review for review in reviews if review in kept]


_STARS_IN_WORDS = {f"{stars} star{'' if stars == '1' else 's'}": label for stars, label in FIVE_STARS.items()}
_VERDICTS = {"Not Recommended": NEGATIVE, "Recommended": POSITIVE}
_GOLD_LABELS = {"negative": NEGATIVE, "neutral": None, "positive": POSITIVE}
_LOST_BYTES = rb"[\x80-\xff]+"


def read_wide() -> Iterator[SourceReview]:
    """Eight kinds of English review that are not of Amazon's products."""
    return read_rated(_KINDS)


def _decode_damaged(content: bytes) -> str:
    """Decode a file whose non-ASCII characters became filler. Between two letters, it was an apostrophe."""
    content = re.sub(rb"(?<=[A-Za-z])" + _LOST_BYTES + rb"(?=[A-Za-z])", b"'", content)
    return re.sub(_LOST_BYTES, b"", content).decode()


_KINDS = {
    "apps": RatedFiles("wide/threads", {"review_description": "body"}, "rating", FIVE_STARS),
    "businesses": RatedFiles("wide/yelp", {"text": "body"}, "stars", FIVE_STARS),
    "food": RatedFiles("wide/mcdonalds", {"review": "body"}, "rating", _STARS_IN_WORDS, _decode_damaged),
    "clothing": RatedFiles("wide/clothing", {"Title": "title", "Review Text": "body"}, "Rating", FIVE_STARS),
    "insurers": RatedFiles("wide/insurance", {"title": "title", "text": "body"}, "rating", FIVE_STARS),
    "games": RatedFiles("wide/steam", {"ReviewText": "body"}, "Review", _VERDICTS),
    "employers": RatedFiles("wide/employers", {"pros": "liked", "cons": "disliked"}, "score_overall", FIVE_STARS),
    "sentences": RatedFiles("wide/dynasent", {"sentence": "body"}, "gold_label", _GOLD_LABELS),
}


_POLARITIES = {"-1": NEGATIVE, "0": None, "1": POSITIVE}
_LANGUAGES = {
    "Indonesian": RatedFiles("languages/indonesian", {"Customer Review": "body"}, "Customer Rating", FIVE_STARS),
    "Arabic": RatedFiles("languages/arabic", {"text": "body"}, "polarity", _POLARITIES),
}


def read_languages() -> Iterator[SourceReview]:
    """Indonesian and Arabic reviews, for testing a model on languages that it never had a label in."""
    return read_rated(_LANGUAGES)
