"""Eight kinds of English review that are not of Amazon's products."""

import re
from collections.abc import Iterator

from lifesent.corpus.review import NEGATIVE, POSITIVE, SourceReview
from lifesent.research.corpora.rated_files import FIVE_STARS, RatedFiles, read_rated

_STARS_IN_WORDS = {f"{stars} star{'' if stars == '1' else 's'}": label for stars, label in FIVE_STARS.items()}
_VERDICTS = {"Not Recommended": NEGATIVE, "Recommended": POSITIVE}
_GOLD_LABELS = {"negative": NEGATIVE, "neutral": None, "positive": POSITIVE}
_LOST_BYTES = rb"[\x80-\xff]+"


def read_wide() -> Iterator[SourceReview]:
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
