"""A user's own file of reviews as a corpus."""

import logging
from collections.abc import Iterator
from pathlib import Path

from lifesent.config import as_key
from lifesent.corpus.review import SourceReview
from lifesent.errors import LifesentError, worded
from lifesent.reading import ReadOptions, open_reviews

logger = logging.getLogger(__name__)


def read_own_file(path: Path, options: ReadOptions, name: str) -> Iterator[SourceReview]:
    """`name` is the one domain of a file without a domain column."""
    rows: dict[str, int] = {}
    labelled = empty = 0
    with open_reviews(path, options) as file:
        for warning in file.layout.warnings:
            logger.warning("%s: %s", path, worded(warning, as_key))
        for record in file:
            if not record.text or (record.domain is None and record.label is None and file.layout.domain_column):
                empty += 1
                continue
            if record.domain is None and file.layout.domain_column:
                raise LifesentError(f"{path}, {file.layout.row_unit} {record.row}: the domain is empty. Fill it in.")
            domain = record.domain or name
            # Rows count within their domain, so that editing one domain leaves the others' tables as they were.
            rows[domain] = rows.get(domain, -1) + 1
            labelled += record.label is not None
            yield SourceReview(domain, rows[domain], record.text, record.label)
    if empty:
        logger.warning("%s: skipped %d rows that have no text, or neither a domain nor a label.", path, empty)
    if not labelled:
        raise LifesentError(f"{path} has no positive or negative review with text. Check it with: lifesent inspect")
