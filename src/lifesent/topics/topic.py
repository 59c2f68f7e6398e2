"""A topic, and what a teacher gives the student to learn it from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from lifesent.scrubbing import scrub_with_offsets

Side = Literal["complaint", "praise"]
OPPOSITE: dict[Side, Side] = {"complaint": "praise", "praise": "complaint"}
ROUGH_BELOW = 0.5
"""A topic whose agreement is lower has a rough count."""


class Topic(NamedTuple):
    """Something that one could fix or keep."""

    name: str
    words: tuple[str, ...]
    """Words and phrases, any of which shows it. A phrase in [brackets] must stand as it is written."""
    subject: str = ""
    """What rolls it up with others: "driver" for "drivers cancel"."""
    exclusions: tuple[str, ...] = ()
    """A clause with one of these words or phrases is not about it."""
    examples: tuple[str, ...] = ()
    """What a clause about it may say."""
    side: Side | None = None
    """The only one on which it counts, as nobody praises "rude staff". None for both."""


def topic_from_json(values: Sequence[Any]) -> Topic:
    """A topic that JSON has made a list of lists."""
    fields: list[Any] = [tuple(value) if isinstance(value, list) else value for value in values]
    return Topic(*fields)


class Piece(NamedTuple):
    """A clause of a review, or a piece of a long one."""

    review: str
    start: int
    stop: int
    names: str | None = None
    """Where the review names its author."""

    @property
    def text(self) -> str:
        return self.review[self.start : self.stop]

    def scrubbed(self) -> str:
        """The text that may be quoted, saved or sent away."""
        review, (start, stop) = scrub_with_offsets(self.review, self.names, (self.start, self.stop))
        return review[start:stop]


@dataclass(eq=False)
class Sample:
    """The clauses that a teacher has read. Lessons that share one are learned together, which is quicker."""

    pieces: Sequence[Piece]

    @property
    def texts(self) -> list[str]:
        return [piece.text for piece in self.pieces]


class Lesson(NamedTuple):
    """All that the student learns one topic from. Nothing of another topic has a say."""

    topic: Topic
    sample: Sample
    labelled: Sequence[int] = ()
    """The places in the sample of the clauses that are about it, the most typical first. The others are not."""
    marks: Mapping[str, bool] = {}
    """Whether a person says that some texts are about it. Each is a clause or a whole review."""
    agreement: float | None = None
    """The student's F1 on labels that were kept back from it, if a chat model gave them."""
