"""Results on standard output and remarks on standard error, in which users' text cannot act on the terminal."""

import json
import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, TextIO, TypeVar

from lifesent.analysis.listener import Listener
from lifesent.cli.parts.flags import as_flag
from lifesent.errors import worded
from lifesent.export.escaping import harmless

T = TypeVar("T")


class Console(Listener):
    """Remarks, warnings and a counter, all on standard error."""

    def word(self, message: str) -> str:
        """With options as flags."""
        return worded(message, as_flag)

    def tell(self, message: str) -> None:
        """Print a remark."""
        tell(self.word(message))

    def warn(self, message: str) -> None:
        """Print it, marked as a warning."""
        tell(f"warning: {self.word(message)}")

    def progress(self, items: Iterable[T], doing: str, unit: str = "reviews", total: int | None = None) -> Iterable[T]:
        """Show a running count of the items, if standard error is a terminal."""
        if not sys.stderr.isatty():
            return items
        from tqdm import tqdm

        return tqdm(items, doing, total, unit=f" {unit}", delay=1, leave=False)


CONSOLE = Console()


def one_line(text: str) -> str:
    """The text without line breaks, and with its control characters escaped."""
    return harmless(re.sub(r"\s+", " ", text))


def write(text: str, stream: TextIO) -> None:
    """Print a line whose control characters are already escaped, even if the stream's encoding lacks some."""
    encoding = stream.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream)


def show(text: str = "") -> None:
    """Print a line of the result."""
    write(harmless(text), sys.stdout)


def tell(text: str) -> None:
    """Print a remark."""
    write(harmless(text), sys.stderr)


def show_json(value: Any) -> None:
    """Print the result as JSON."""
    print(json.dumps(value, indent=2))


def show_table(rows: Sequence[Sequence[Any]]) -> None:
    """Print a table, with its numbers aligned to the right."""
    cells = [[_cell(value) for value in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    numeric = [any(isinstance(value, int | float) for value in column) for column in zip(*rows, strict=True)]
    for row in cells:
        gaps = (" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        padded = (gap + cell if right else cell + gap for cell, gap, right in zip(row, gaps, numeric, strict=True))
        show("  ".join(padded).rstrip())


def _cell(value: Any) -> str:
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:.1f}"
    return "n/a" if value is None else one_line(value)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(one) in "WF" else not unicodedata.combining(one) for one in text)
