"""Hide what could identify a person, in any text that is shown, saved or sent away."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from lifesent.scrubbing.contacts import contacts_in
from lifesent.scrubbing.names import Span, name_spans

HIDDEN = "[…]"
_QUOTATION = re.compile(r"""(?P<row>\d: )?(?<!\w)(?P<quote>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")(?P<at> at \w+ \d)?""")
_WORD = re.compile(r"[^\W\d_]{2}")


def scrub(text: str, names: str | None = None) -> str:
    """The text without addresses, long numbers, or the `names` that `names_in` found in it."""
    return scrub_with_offsets(text, names, ())[0]


def scrub_with_offsets(text: str, names: str | None, offsets: Sequence[int]) -> tuple[str, list[int]]:
    """The same, and where each offset now is. One within something hidden moves to its end.

    Scrub a whole review and then cut it, since a clause may end at a dot within an address.
    """
    spans = contacts_in(text) + name_spans(names) if names else contacts_in(text)
    if not spans:
        return text, list(offsets)
    kept, starts, stops, shifts = [], [], [0], [0]
    for start, stop in _joined(spans):
        kept.append(text[stops[-1] : start])
        starts.append(start)
        stops.append(stop)
        shifts.append(shifts[-1] + len(HIDDEN) - (stop - start))
    passed = (bisect_left(starts, offset) for offset in offsets)
    moved = [max(offset, stops[count]) + shifts[count] for offset, count in zip(offsets, passed, strict=True)]
    return HIDDEN.join([*kept, text[stops[-1] :]]), moved


def scrub_warning(warning: str) -> str:
    """A stored warning without the words of any cell that it quotes. The row's number still says where to look."""

    def without_words(found: re.Match[str]) -> str:
        is_cell = found["row"] or found["at"]
        shown = HIDDEN if is_cell and _WORD.search(found["quote"]) else scrub(found["quote"])
        return f"{found['row'] or ''}{shown}{found['at'] or ''}"

    return _QUOTATION.sub(without_words, warning)


def _joined(spans: list[Span]) -> list[Span]:
    """In order, with those that overlap or touch made one."""
    joined: list[Span] = []
    for start, stop in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(stop, joined[-1][1])
        else:
            joined.append((start, stop))
    return joined
