"""Where a corpus comes from: the `source` of an entry under `corpora`."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from lifesent.config import Config, suggest
from lifesent.reading import ReadOptions
from lifesent.research.corpora.catalogue import PUBLIC_CORPORA

OWN_FILE_READER = "lifesent.research.corpora.own_file:read_own_file"
_FIXED_FOLD = ("asc19", "dsc10", "dsc24", "dsc24-skewed")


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

    @property
    def reader(self) -> str:
        """The address of the one reader on which the corpus depends."""
        return PUBLIC_CORPORA[self.public] if self.public else OWN_FILE_READER
