"""A review as the reviewer's own words: each cell cleaned, and several cells made one text."""

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from lifesent.reading.sites import NOTICES, ORIGINAL, PLACEHOLDERS, RATING_TITLES, REPLY, TRANSLATION
from lifesent.reading.table import is_blank

# Patterns are compiled on first use, since most files need few of them.
# Only real tags and whole entities, so that "<3", "a < b" and "R&D" stay.
_BREAK = r"(?i)<(?:br|/?p|/?div|/?li|/?[uo]l|hr)(?:\s+[\w-]+=[^<>]{0,2000})?\s*/?>"
_TAG = r"(?i)</?(?:a|b|i|u|em|strong|span|font|img)(?:\s+[\w-]+=[^<>]{0,2000})?\s*/?>"
_ENTITY = r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});"
_RATING_TITLE = rf"\A(?:{'|'.join(RATING_TITLES)})(?::|\Z)"
# One misread character becomes two or more outside ASCII, though a no-break space among them may be a space by now.
# None of them is an emoji or Chinese.
_MAYBE_MOJIBAKE = r"[\x80-\u25ff](?:[\x80-\u25ff\ufb01\ufb02\ufffd]|(?<=[ÂÃ]) )"
_SPLIT_NEGATION = (
    r"(?i)\b((?:is|are|was|were|do|does|did|has|have|had|ca|could|wo|would|should|must|need|ai)n)"
    r"(?:[ ?\ufffd]{1,3}|\\'|''| '| ?['’] |â ?)(t)(?![\w-])"
)
_BEFORE_SPLIT_T = bytes(character.encode()[-1] for character in " ?'\ufffdâ")

_AROUND_PLACEHOLDER = ' .!。！()[]<>"'
_LONGEST_PLACEHOLDER = max(map(len, PLACEHOLDERS)) + 4

Role = Literal["title", "body", "liked", "disliked"]

# "The breakfast" is praise or a complaint by its column alone, so the text says which.
LEADS = {"liked": "Liked: ", "disliked": "Disliked: "}
_NOTHING = r"(?i)(absolutely )?(nothing|not much|no complaints?)( at all| really| much| so far| to (say|report))?\W*"
_IN_PLACE_OF_NOTHING = {"liked": "Nothing good.", "disliked": "No complaints."}
_HEADING = re.compile(r"\A(?:Pros|Cons|Overall): *")
_ONLY_STARS = r"(?i)(one|two|three|four|five|[1-5])[ -]stars?\W*"


def clean_text(cell: Any) -> str:
    """The text, repaired and without markup, a hotel's reply, a leading "Five Stars" or a translation's original.

    A marker of a missing value or a site's placeholder gives "".
    """
    return _rejoin_negations(_tidy(cell))


def clean_texts(cells: Iterable[Any]) -> list[str]:
    """`clean_text` of each cell, several times as fast."""
    texts = list(map(_tidy, cells))
    for place in _with_a_lone_t(texts):
        texts[place] = _rejoin_negations(texts[place])
    return texts


def is_placeholder(text: str) -> bool:
    """Whether a cell only marks that there is no text."""
    if len(text) > _LONGEST_PLACEHOLDER:
        return False
    plain = text.strip(" \t\r\n\xa0\u200b\ufeff").casefold().replace("’", "'")
    bare = plain.strip(_AROUND_PLACEHOLDER)
    return not plain or plain in PLACEHOLDERS or bare in PLACEHOLDERS or text in RATING_TITLES


def _tidy(cell: Any) -> str:
    text = cell if type(cell) is str else "" if is_blank(cell) else str(cell)
    if "&" in text:
        text = re.sub(_ENTITY, lambda match: html.unescape(match[0]), text)
    if "<" in text:
        text = re.sub(_TAG, "", re.sub(_BREAK, "\n", text))
    if "\r" in text:
        text = re.sub(r"\r\r?\n|\r", "\n", text)
    if not text.isascii():
        text = _repair_unicode(text)
    if "(" in text:
        text = _translation(text)
    text = text.strip()
    if text.startswith(RATING_TITLES):
        text = re.sub(_RATING_TITLE, "", text).lstrip()
    return "" if text.endswith(NOTICES) or (len(text) <= _LONGEST_PLACEHOLDER and is_placeholder(text)) else text


def _repair_unicode(text: str) -> str:
    try:
        extra_bytes = len(text.encode()) - len(text)
    except UnicodeEncodeError:
        return _repair_unicode(re.sub("[\ud800-\udfff]", "\ufffd", text))
    # Most such text has only curly apostrophes, of three bytes each, and needs nothing.
    if extra_bytes == 2 * text.count("’"):
        return text
    text = unicodedata.normalize("NFC", text)
    if re.search(_MAYBE_MOJIBAKE, text):
        import ftfy

        text = unicodedata.normalize("NFC", ftfy.fix_encoding(text))
    return re.split(REPLY, text, maxsplit=1)[0].replace("\xa0", " ")


def _translation(text: str) -> str:
    """The translated part of a text. The original stands before it, or after it under a mark of its own."""
    *before, after = re.split(TRANSLATION, text, maxsplit=1)
    if not before:
        return text
    return re.split(ORIGINAL, after, maxsplit=1)[0].strip() or before[0]


def _rejoin_negations(text: str) -> str:
    """`isn t` becomes `isn't`. Other contractions read the same without their apostrophe."""
    return re.sub(_SPLIT_NEGATION, r"\1'\2", text)


def _with_a_lone_t(texts: list[str]) -> list[int]:
    """The places of the few texts that `_rejoin_negations` may change, found in all the texts' bytes at once."""
    encoded = [text.encode() for text in texts]
    data = np.frombuffer(b"\n".join([b"\n", *encoded, b""]), np.uint8)
    lower = data | 0x20
    is_letter = lower - ord("a") < 26
    at = np.flatnonzero((lower[2:-1] == ord("t")) & ~is_letter[1:-2] & ~is_letter[3:]) + 2
    is_whole = (data[at - 1] == ord("'")) & is_letter[at - 2]
    is_split = np.isin(data[at - 1], np.frombuffer(_BEFORE_SPLIT_T, np.uint8), kind="table") & ~is_whole
    ends = np.cumsum([len(text) + 1 for text in encoded]) + 2
    return sorted(set(np.searchsorted(ends, at[is_split], side="right").tolist()))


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
