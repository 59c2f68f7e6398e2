"""Reviews as a corpus gives them, and as methods see them."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

NEGATIVE, POSITIVE = 0, 1
NEUTRAL = 2
"""The third class, where it is predicted and scored. A review's own `label` is never this, but None."""
CLASS_NAMES = ("negative", "positive")
"""The classes' names, indexed by label."""
DEFAULT_DOMAIN = "default"
"""The domain of reviews that are given none."""


@dataclass(frozen=True, slots=True)
class SourceReview:
    """One record of a corpus, before preprocessing."""

    domain: str
    row: int
    """Its place in the source, unique within the domain."""
    text: str
    label: int | None
    """NEGATIVE or POSITIVE; None for a neutral or unrated review."""
    fixed_test: bool = False
    """Whether the corpus's publishers put it in their test set."""
    aspect: str = ""
    """What the label is about, in a corpus that labels aspects and not whole texts."""
    is_neutral: bool = False
    """Whether it belongs to a neutral class that the corpus scores. It then has no label."""


@dataclass(frozen=True, slots=True)
class Review:
    """One review with its raw text and its uncut, lower-cased tokens."""

    domain: str
    row: int
    text: str
    sentences: Sequence[Sequence[str]]
    label: int | None = None
    aspect: str = ""
    is_neutral: bool = False

    @property
    def tokens(self) -> list[str]:
        return list(chain.from_iterable(self.sentences))


def domain_name(written: str) -> str:
    """The one spelling of a name, wherever it was typed. It is "" for a blank one."""
    return " ".join(unicodedata.normalize("NFC", written).split())


def labels_of(reviews: Sequence[Review]) -> np.ndarray:
    """The labels of reviews that all have one."""
    return np.array([review.label for review in reviews], dtype=np.int64)


def classes_of(reviews: Sequence[Review]) -> np.ndarray:
    """The same, for reviews of which some are neutral."""
    return np.array([NEUTRAL if review.is_neutral else review.label for review in reviews], dtype=np.int64)


def by_domain(reviews: Iterable[Review]) -> dict[str, list[Review]]:
    """Group reviews, keeping their order."""
    groups: dict[str, list[Review]] = {}
    for review in reviews:
        groups.setdefault(review.domain, []).append(review)
    return groups
