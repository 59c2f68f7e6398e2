"""Amazon(20): 20 product types of 1,000 tokenised and lemmatised reviews (Chen, Ma and Liu, ACL 2015)."""

from collections.abc import Iterator

from lifesent.corpus.review import NEGATIVE, POSITIVE, SourceReview
from lifesent.research.corpora.pins import pinned
from lifesent.storage.fetching import fetch

_LABELS = {"NEG": NEGATIVE, "POS": POSITIVE, "NEU": None}


def read_amazon20() -> Iterator[SourceReview]:
    for name, resource in pinned("amazon20").items():
        # Only a line feed ends a row: a lone carriage return belongs to the review.
        with fetch(resource).open(encoding="utf-8", newline="\n") as file:
            next(file)
            for line in file:
                index, _domain, label, _rating, text = line.split("\t", 4)
                yield SourceReview(name.removesuffix(".txt"), int(index), text.strip(), _LABELS[label])
