"""The parts that only the pipeline's report has, and how it spells numbers."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

METRIC_TITLES = {
    "accuracy": "Accuracy",
    "f1_negative": "F1 negative",
    "f1_positive": "F1 positive",
    "macro_f1": "Macro F1",
}
SCORE_PHRASES = {"accuracy": "an accuracy of {}%", "f1_negative": "an F1 of {} on the negative reviews"}
TRAINING_NOISE_NOTE = "Intervals cover the choice of test reviews, and leave out the randomness of training."
EXTRA_TEXT_NOTE = "‡ Also trained on unlabelled or augmented text, or on reviews from outside the corpus."


@dataclass(frozen=True)
class Plot:
    name: str
    """The stem of its image files."""
    caption: str
    draw: Callable[[bool], Figure]
    """Given True, it draws the narrow form."""


@dataclass(frozen=True)
class Glossary:
    title: str
    entries: Sequence[tuple[str, str, str, str]]
    """Each term, its name in the runs or "", its meaning, and its source or ""."""


@dataclass(frozen=True)
class AttendedSentence:
    weight: float
    words: Sequence[tuple[str, float, float]]
    """Each word with its weight, and its shade from 0 to 1."""


@dataclass(frozen=True)
class AttentionExample:
    """One review with its attention. Each view maps "positive" and "negative" to the weighted sentences."""

    title: str
    outcome: str
    mistake: bool
    text: str
    final: dict[str, list[AttendedSentence]]
    lifelong: dict[str, list[AttendedSentence]]


def number(value: float | None, form: str = ".2f") -> str:
    if value is None:
        return ""
    return "n/a" if math.isnan(value) else format(value, form).replace("-", "−")


def signed(value: float | None) -> str:
    return number(value, "+z.2f")


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.2f}"


def count(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"
