"""Published tables of rated reviews, read into one corpus without repeated texts."""

import csv
import io
import json
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from lifesent.corpus.review import NEGATIVE, POSITIVE, SourceReview
from lifesent.corpus.splits import text_key
from lifesent.reading import Role, compose
from lifesent.reading.cleaning import clean_text
from lifesent.research.corpora.pins import pinned
from lifesent.storage.fetching import fetch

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
    paths = map(fetch, pinned(files.folder).values())
    records = (record for path in paths for record in _records(path, files.decode))
    roles = list(files.parts.values())
    for row, record in enumerate(records, start=1):
        rating = record[files.rating_column]
        text = compose(roles, [clean_text(record[column]) for column in files.parts])
        if text and rating in files.labels:
            yield SourceReview(domain, row, text, files.labels[rating])


def _records(path: Path, decode: Callable[[bytes], str]) -> Iterable[dict[str, str]]:
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            content = archive.read(path.stem)
    else:
        content = path.read_bytes()
    lines = io.StringIO(decode(content), newline="")
    return map(json.loads, lines) if path.suffix == ".jsonl" else csv.DictReader(lines)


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
