"""The parts of a report, apart from how they are written out."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from matplotlib.figure import Figure

METRIC_TITLES = {"accuracy": "Accuracy", "f1_negative": "F1 negative", "f1_positive": "F1 positive"}
EXTRA_TEXT_NOTE = "‡ Also trained on unlabelled or augmented text."


@dataclass(frozen=True)
class Cell:
    text: str
    style: Literal["", "quiet", "strong", "good", "bad"] = ""
    shade: float = 0
    """A background, from -1 (a loss) to 1 (a gain)."""
    interval: tuple[float, float, float] | None = None
    """Low, estimate and high, drawn as a bar on an axis from -1 to 1."""


@dataclass(frozen=True)
class Column:
    title: str
    group: str = ""
    """A heading that neighbouring columns share."""
    numeric: bool = True


@dataclass(frozen=True)
class Table:
    name: str
    """The stem of its Markdown and LaTeX files."""
    caption: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()

    @property
    def groups(self) -> list[tuple[str, int]]:
        """Each shared heading with the number of columns under it; empty if there are none."""
        spans: list[tuple[str, int]] = []
        for column in self.columns:
            width = spans.pop()[1] if spans and spans[-1][0] == column.group else 0
            spans.append((column.group, width + 1))
        return spans if any(group for group, _ in spans) else []


@dataclass(frozen=True)
class Plot:
    name: str
    """The stem of its image files."""
    caption: str
    figure: Figure


@dataclass(frozen=True)
class AttendedSentence:
    weight: float
    words: Sequence[tuple[str, float, float]]
    """Each word with its weight, and its shade from 0 to 1."""


@dataclass(frozen=True)
class Example:
    """One review with its attention. Each view maps "positive" and "negative" to the weighted sentences."""

    title: str
    outcome: str
    mistake: bool
    text: str
    final: dict[str, list[AttendedSentence]]
    lifelong: dict[str, list[AttendedSentence]]


@dataclass(frozen=True)
class Section:
    name: str
    title: str
    introduction: str
    parts: Sequence[Table | Plot | Example] = field(default_factory=list)


def number(value: float | None, form: str = ".2f") -> str:
    if value is None:
        return ""
    return "n/a" if math.isnan(value) else format(value, form).replace("-", "−")


def signed(value: float | None) -> str:
    return number(value, "+z.2f")


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def printable(text: str) -> str:
    """One line, without the control characters that XML and TeX refuse or that reverse the text after them."""
    return "".join(" " if _is_control(character) else character for character in text)


def _is_control(character: str) -> bool:
    overrides = unicodedata.bidirectional(character) in ("LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI")
    return overrides or unicodedata.category(character) in ("Cc", "Zl", "Zp")
