"""Results on standard output and remarks on standard error, in which users' text cannot act on the terminal."""

import json
import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, TextIO, TypeVar

T = TypeVar("T")

# Controls but tab and line feed, the marks that reverse the text after them, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """Controls spelt as JSON would, so that this also leaves JSON's meaning as it is."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def one_line(text: str) -> str:
    return harmless(re.sub(r"\s+", " ", text))


def write(text: str, stream: TextIO) -> None:
    """Print a line that is already harmless, whatever characters the stream's encoding lacks."""
    encoding = stream.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream)


def show(text: str = "") -> None:
    write(harmless(text), sys.stdout)


def tell(text: str) -> None:
    write(harmless(text), sys.stderr)


def warn(text: str) -> None:
    tell(f"warning: {text}")


def show_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def show_table(rows: Sequence[Sequence[Any]]) -> None:
    """Columns that hold numbers are set to the right."""
    cells = [[_cell(value) for value in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    numeric = [any(isinstance(value, int | float) for value in column) for column in zip(*rows, strict=True)]
    for row in cells:
        gaps = (" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        padded = (gap + cell if right else cell + gap for cell, gap, right in zip(row, gaps, numeric, strict=True))
        show("  ".join(padded).rstrip())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def progress(items: Iterable[T], doing: str, unit: str = "reviews") -> Iterable[T]:
    """A counter on standard error, if someone is watching it."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, doing, unit=f" {unit}", delay=1, leave=False)


def _cell(value: Any) -> str:
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:.1f}"
    return "n/a" if value is None else one_line(value)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(one) in "WF" else not unicodedata.combining(one) for one in text)
