"""What a user may say about a file, where detection cannot tell or gets it wrong."""

import codecs
import re
from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, Literal, get_args

from pydantic import Field, field_validator

from lifesent.config import Config

Format = Literal["csv", "tsv", "xlsx", "parquet", "json", "jsonl", "snap", "blitzer", "fasttext", "lines"]
Quoting = Literal["standard", "backslash", "none"]
Several = str | list[str] | None
FORMATS = get_args(Format)
NPS = "nps"
"""The scale of the Net Promoter Score: 0 to 10, with bands of its own."""

_SCALE = re.compile(r"(-?\d+)-(\d+)")
_SEPARATORS = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|"}


class ReadOptions(Config):
    """Overrides for what is otherwise detected."""

    format: Format | None = Field(default=None, description="the file's format")
    encoding: str | None = Field(default=None, description="the text encoding, such as utf-8, cp1252 or gb18030")
    separator: str | None = Field(default=None, description="the character between columns, or 'tab'")
    quoting: Quoting | None = Field(default=None, description="how cells are quoted; 'none' makes a quote plain text")
    header: bool | None = Field(default=None, description="whether a row names the columns")
    sheet: str | None = Field(default=None, description="the sheet of a workbook that holds the reviews")
    records_key: str | None = Field(default=None, description="the key of a JSON document that holds the reviews")
    text_column: Several = Field(
        default=None, description="the column of review text, by name or number; several are read as one review"
    )
    label_column: str | None = Field(default=None, description="the column of positive and negative labels")
    rating_column: str | None = Field(default=None, description="the column of stars or scores")
    domain_column: str | None = Field(default=None, description="the column that names each review's domain")
    date_column: str | None = Field(default=None, description="the column of each review's date")
    day_first: bool | None = Field(default=None, description="whether 01/02/2024 is in February")
    exported_on: str | None = Field(default=None, description="the day from which '2 months ago' counts, as 2024-01-31")
    scale: str | None = Field(default=None, description="the worst and best rating, such as 1-5, 5-1 or 1-10, or nps")
    positive_label: Several = Field(default=None, description="a label that means positive, such as 2; repeatable")
    negative_label: Several = Field(default=None, description="a label that means negative, such as 1; repeatable")
    neutral_label: Several = Field(default=None, description="a label that means neutral; repeatable")
    unrated_label: Several = Field(default=None, description="a value that means no rating, such as 0; repeatable")
    max_unpacked_mb: int | None = Field(default=None, ge=1, description="the most megabytes that a file may unpack to")

    @property
    def text_columns(self) -> list[str]:
        return as_list(self.text_column)

    @property
    def named_columns(self) -> list[str]:
        others = (self.label_column, self.rating_column, self.domain_column, self.date_column)
        return self.text_columns + [name for name in others if name]

    @field_validator(
        *("sheet", "text_column", "label_column", "rating_column", "domain_column", "date_column"),
        *("positive_label", "negative_label", "neutral_label", "unrated_label"),
        mode="before",
    )
    @classmethod
    def _as_written(cls, value: Any) -> Any:
        """A label as text, since YAML reads `positive_label: 2` as a number."""
        if isinstance(value, list | tuple):
            return [str(item) if isinstance(item, int | float) else item for item in value]
        return str(value) if isinstance(value, int | float) else value

    @field_validator("exported_on", mode="before")
    @classmethod
    def _iso_date(cls, day: Any) -> str | None:
        try:
            return None if day is None else datetime.fromisoformat(str(day)).date().isoformat()
        except ValueError:
            raise ValueError(f"{day!r} is not a date. Write it as 2024-01-31.") from None

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, name: str | None) -> str | None:
        if name is None:
            return None
        try:
            "a".encode(name)
        except (LookupError, UnicodeError):
            raise ValueError(f"{name!r} is not a text encoding. Try utf-8, utf-16, cp1252 or gb18030.") from None
        return codecs.lookup(name).name

    @field_validator("separator")
    @classmethod
    def _one_character(cls, name: str | None) -> str | None:
        if name is None:
            return None
        separator = _SEPARATORS.get(name, name)
        if len(separator) != 1 or separator in '"\r\n':
            raise ValueError(f"{name!r} cannot separate columns. Give one character, or 'tab'.")
        return separator

    @field_validator("scale")
    @classmethod
    def _known_scale(cls, scale: str | None) -> str | None:
        if scale is not None:
            scale_ends(scale := scale.lower())
        return scale


Recall = Callable[[Sequence[str]], ReadOptions]
"""From a file's column names to how its source was read before: the `answers` of an earlier file."""


def as_list(given: Several) -> list[str]:
    """The values of an option that can be repeated."""
    return [given] if isinstance(given, str) else given or []


def scale_ends(scale: str) -> tuple[int, int]:
    """The worst and the best rating of a scale such as "1-5", or "5-1" where 1 is best."""
    match = _SCALE.fullmatch("0-10" if scale == NPS else scale)
    if not match or int(match[1]) == int(match[2]):
        raise ValueError(f"{scale!r} is not a scale. Give the worst and the best rating, such as 1-5, 0-4 or 1-10.")
    return int(match[1]), int(match[2])
