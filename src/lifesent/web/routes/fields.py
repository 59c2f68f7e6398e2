"""The types of field that several routes take, each with its limit."""

from typing import Annotated

from fastapi import Path
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from lifesent.reading.limits import REVIEW_CHARACTERS
from lifesent.web import limits

LARGEST_NUMBER = 2**53


def at_most(characters: int) -> AfterValidator:
    """Unlike pydantic's own limit, it lets half an emoji through, which the library repairs."""

    def check(text: str) -> str:
        if len(text) > characters:
            raise ValueError(f"it has {len(text):,} characters, and the limit is {characters:,}")
        return text

    return AfterValidator(check)


Review = Annotated[str, at_most(REVIEW_CHARACTERS), Field(json_schema_extra={"maxLength": REVIEW_CHARACTERS})]
Short = Annotated[str, Field(max_length=limits.SHORT_TEXT)]
Shorts = Annotated[list[Short], Field(max_length=limits.LISTED)]
Number = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
NumberInPath = Annotated[int, Path(ge=0, le=LARGEST_NUMBER)]


class Body(BaseModel):
    """A misspelt key is refused, and not ignored."""

    model_config = ConfigDict(extra="forbid")
