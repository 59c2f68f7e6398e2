"""A review that is written in several columns, read as one text."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

Role = Literal["title", "body", "liked", "disliked"]

# "The breakfast" is praise or a complaint by its column alone, so the text says which.
LEADS = {"liked": "Liked: ", "disliked": "Disliked: "}
_NOTHING = r"(?i)(absolutely )?(nothing|not much|no complaints?)( at all| really| much| so far| to (say|report))?\W*"
_IN_PLACE_OF_NOTHING = {"liked": "Nothing good.", "disliked": "No complaints."}
_HEADING = re.compile(r"\A(?:Pros|Cons|Overall): *")
_ONLY_STARS = r"(?i)(one|two|three|four|five|[1-5])[ -]stars?\W*"


class Part(NamedTuple):
    column: str
    role: Role


def compose(roles: Sequence[Role], texts: Sequence[str]) -> str:
    """One review from its cleaned parts."""
    pieces = []
    for role, text in zip(roles, texts, strict=True):
        text = _HEADING.sub("", text)
        if role == "title":
            text = _title(text, [other for its_role, other in zip(roles, texts, strict=True) if its_role != "title"])
        elif role in LEADS and text:
            text = _IN_PLACE_OF_NOTHING[role] if re.fullmatch(_NOTHING, text) else LEADS[role] + text
        if text:
            pieces.append(text)
    # A full stop keeps a negation at the end of one part from reaching into the next.
    ended = [piece if piece[-1] in ".!?…。！？" else f"{piece}." for piece in pieces[:-1]]
    return "\n".join(ended + pieces[-1:])


def _title(title: str, others: list[str]) -> str:
    """The title, unless a site filled it in with the rating or the start of the text."""
    start = title.rstrip(".… ")
    if any(other.startswith(start) for other in others if other) or (
        len(title) < 16 and re.fullmatch(_ONLY_STARS, title)
    ):
        return ""
    return title
