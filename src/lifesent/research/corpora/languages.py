"""Indonesian and Arabic reviews, for testing a model on languages that it never had a label in."""

from collections.abc import Iterator

from lifesent.corpus.review import NEGATIVE, POSITIVE, SourceReview
from lifesent.research.corpora.rated_files import FIVE_STARS, RatedFiles, read_rated

_POLARITIES = {"-1": NEGATIVE, "0": None, "1": POSITIVE}
_LANGUAGES = {
    "Indonesian": RatedFiles("languages/indonesian", {"Customer Review": "body"}, "Customer Rating", FIVE_STARS),
    "Arabic": RatedFiles("languages/arabic", {"text": "body"}, "polarity", _POLARITIES),
}


def read_languages() -> Iterator[SourceReview]:
    return read_rated(_LANGUAGES)
