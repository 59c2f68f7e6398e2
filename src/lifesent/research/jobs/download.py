"""Fetch a public corpus, or read a user's file, into one table a domain."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from lifesent.config import Config, suggest
from lifesent.corpus.review import SourceReview
from lifesent.corpus.tables import CorpusFolder, write_source
from lifesent.errors import LifesentError
from lifesent.reading import ReadOptions, open_reviews
from lifesent.research.corpora.catalogue import PUBLIC_CORPORA, read_public

logger = logging.getLogger(__name__)

_FIXED_FOLD = ("dsc24", "dsc24-skewed")


class SourceSettings(Config):
    public: str | None = None
    sample: Annotated[int, Field(ge=0)] | None = None
    seed: Annotated[int, Field(ge=0)] = 0
    path: str | None = None
    options: ReadOptions = Field(default_factory=ReadOptions)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.public is None) == (self.path is None):
            raise ValueError("give either path, for a file of reviews, or public, for a public corpus.")
        if self.public is not None and self.public not in PUBLIC_CORPORA:
            raise ValueError(f"{self.public} is not a public corpus. {suggest(self.public, list(PUBLIC_CORPORA))}")
        if self.sample is not None and self.public != "snap24":
            raise ValueError("sample is for snap24 alone. Remove it.")
        return self

    @property
    def has_fixed_fold(self) -> bool:
        return self.public in _FIXED_FOLD


def download(settings: SourceSettings, name: str, folder: CorpusFolder) -> None:
    """`name` is the one domain of a file without a domain column."""
    if settings.public:
        reviews = read_public(settings.public, sample=settings.sample, seed=settings.seed)
    else:
        reviews = _read_file(Path(str(settings.path)).expanduser(), settings.options, name)
    counts = write_source(reviews, folder)
    logger.info("%d reviews in %d domains", sum(counts.values()), len(counts))


def _read_file(path: Path, options: ReadOptions, name: str) -> Iterator[SourceReview]:
    rows: dict[str, int] = {}
    labelled = empty = 0
    with open_reviews(path, options, option_style="key") as file:
        for warning in file.layout.warnings:
            logger.warning("%s: %s", path, warning)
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
