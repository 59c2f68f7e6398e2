"""What a chat model answers, and how to find it in a reply as people copy one."""

import json
import re
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from lifesent.errors import LifesentError
from lifesent.topics.topic import Side

LONGEST_REPLY = 200_000
"""In characters."""
_START = re.compile(r"\[\s*\{")
_TYPOGRAPHY = str.maketrans("“”„\u00a0", '""" ')
_LITTER = re.compile(r",(?=\s*[]}])|\\(?=[][_*])")
"""A comma before a closing bracket, and Markdown's escapes."""


class Entry(BaseModel):
    """A topic in a reply. One that the prompt listed needs only its name and its clauses."""

    name: str
    side: Side | None = None
    subject: str = ""
    words: list[str] = []
    clauses: list[int]


def entries_in(reply: str) -> list[Entry]:
    """Those of its last list, since a draft or an echo of the prompt may come first."""
    if len(reply) > LONGEST_REPLY:
        raise unusable(f"it has over {LONGEST_REPLY:,} characters")
    if not (starts := list(_START.finditer(reply))):
        raise unusable("it has no JSON list of topics" if reply.strip() else "it is empty")
    written = reply[starts[-1].start() :]
    for text in (written, _LITTER.sub("", written.translate(_TYPOGRAPHY))):
        with suppress(json.JSONDecodeError, RecursionError):
            return _validated(json.JSONDecoder(strict=False).raw_decode(text)[0])
    raise unusable("its JSON is cut off or broken")


def unusable(reason: str) -> LifesentError:
    """A fault of one reply, which another try may not have."""
    return LifesentError(f"The reply cannot be used: {reason}.", code="bad_reply")


def _validated(entries: Any) -> list[Entry]:
    try:
        return TypeAdapter(list[Entry]).validate_python(entries)
    except ValidationError as error:
        place, *field = error.errors()[0]["loc"]
        raise unusable(f"topic {int(place) + 1} has no valid `{field[0] if field else 'name'}`") from None
