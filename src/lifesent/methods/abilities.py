"""What a method may offer beyond predicting. `analysis` asks for these, never for a particular class."""

from collections.abc import Iterable, Sequence
from enum import IntFlag
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np

from lifesent.methods.contract import Method
from lifesent.methods.explanation import Explanation

LEAST_KNOWN_SHARE = 0.6
"""A model that knows less of a text's words cannot read it."""


class Unread(IntFlag):
    """Why a model cannot read a text, so that its answer is a mere guess. It is 0 for a text that it can read."""

    UNKNOWN_WORDS = 1
    OTHER_LANGUAGE = 2
    """The text is not English, and the model has not learned its language."""


class Lesson(NamedTuple):
    """Labelled texts that are few enough to learn at once. A label is a place in `Method.classes`."""

    texts: Sequence[str]
    labels: np.ndarray
    domains: Sequence[str]


class Learned(NamedTuple):
    """What became of the rows given to `learn`. The four counts sum to their number."""

    new: int
    repeated: int
    corrected: int
    empty: int
    made_permanent: tuple[str, ...] = ()
    """Domains that can no longer be forgotten, because their contributions passed `max_removable`."""


class Standing(NamedTuple):
    """Which of some labelled rows a model has already learned. Each field is a mask over the rows."""

    new: np.ndarray
    corrected: np.ndarray
    set_aside: np.ndarray
    """Recorded, but they count for nothing, because their lesson had too few of the other class."""
    due: np.ndarray
    """Those that `learn` would take up: the new, the corrected, and the set aside that now have a counterweight."""


class Domain(NamedTuple):
    """A learned domain, and its number of reviews of each class."""

    name: str
    negative: int
    positive: int
    removable: int
    """How many of its reviews `forget` would remove. It is 0 for a sealed domain."""


@runtime_checkable
class Learns(Protocol):
    """A model that users can go on teaching. It knows a row again by its fingerprint, and keeps no text."""

    def learn(self, texts: Sequence[str], labels: Sequence[int] | np.ndarray, domain: str | Sequence[str]) -> Learned:
        """Add rows to one domain, or each row to its own."""

    def rehearse(self, lessons: Iterable[Lesson]) -> Method[Any]:
        """A copy that has learned these new rows, and is only for predicting."""

    def forget(self, domain: str) -> None:
        """Take out what `learn` has added to a domain."""

    def domains(self) -> list[Domain]:
        """The learned domains, oldest first."""

    def has_domain(self, name: str) -> bool:
        """Whether it has learned any review of this domain."""

    def taught_domains(self) -> list[str]:
        """The domains that `learn` has added to, oldest first."""

    def taught_fingerprints(self) -> np.ndarray:
        """The fingerprints of all the rows that `learn` has recorded."""

    def standing(self, fingerprints: np.ndarray, labels: np.ndarray, domain: str) -> Standing:
        """Which of these distinct rows the domain has already learned, and which it has yet to."""

    def withdraw(self, texts: Sequence[str], domain: str) -> None:
        """Take back those of these distinct rows that the domain has."""

    def make_permanent(self, domain: str) -> None:
        """Drop what would let a taught domain be forgotten."""


@runtime_checkable
class Explains(Protocol):
    """A model that accounts for a score itself, exactly and in about the time that it takes to predict."""

    def explain(self, text: str, domain: str = "") -> Explanation:
        """The parts of the text, with contributions that sum to its log-odds."""


@runtime_checkable
class Cascades(Protocol):
    """A model that asks an encoder about the reviews that its linear model is unsure of."""

    encodes_all: bool
    """Whether the encoder reads every review, and not only the doubtful ones."""
    linear_: Any

    def has_taught_heads(self) -> bool:
        """Whether any of the encoder's heads holds a domain that `learn` gave it."""


@runtime_checkable
class SplitsNeutral(Protocol):
    """A model made of two: one tells positive from negative, and the other tells neutral from both."""

    polarity_: Any
    neutrality_: Any

    def with_parts(self, polarity: Method[Any], neutrality: Method[Any]) -> Method[Any]:
        """A model that shares these parts."""


@runtime_checkable
class ScoresTexts(Protocol):
    """A model that scores many raw texts at once, and gains from doing so in several threads."""

    def expect(self, characters: int) -> None:
        """Get ready for at least this much text. No result depends on it."""

    def score_texts(self, texts: Sequence[str], domains: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """A column of probabilities for each class, and each text's `Unread` flags as an integer."""


@runtime_checkable
class KnowsItsDoubt(Protocol):
    """A method that can tell which labels would teach it most."""

    def score_covariance(self, texts: Sequence[str]) -> np.ndarray:
        """The covariance of the texts' log-odds, given what it has learned."""
