"""Take the contacts out of a text that has marked stretches."""

from collections.abc import Sequence

from lifesent.reading import HIDDEN, contacts_in


def scrubbed(text: str, offsets: Sequence[int]) -> tuple[str, list[int]]:
    """The text without its contacts, and where each offset now is. One within a contact moves to its end.

    The text is searched whole, since a stretch may end at a dot within an address.
    """
    moved = list(offsets)
    for start, stop in reversed(contacts_in(text)):
        text = text[:start] + HIDDEN + text[stop:]
        moved = [at if at <= start else max(at, stop) - (stop - start) + len(HIDDEN) for at in moved]
    return text, moved
