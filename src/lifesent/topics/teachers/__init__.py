"""A teacher reads a sample of clauses, and gives the student a lesson for each topic."""

from collections.abc import Sequence
from typing import Protocol

from lifesent.topics.topic import Lesson, Side, Topic


class Teacher(Protocol):
    """It is made for one sample of reviews. It never counts, so it may be slow."""

    def propose(self, side: Side) -> list[Lesson]:
        """The topics that it sees among the complaints, or among the praise. The largest comes first."""

    def label(self, topics: Sequence[Topic]) -> list[Lesson]:
        """A lesson for each of a person's topics, which is the same whichever others are given with it."""
