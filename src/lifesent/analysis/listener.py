"""How a front hears of progress, and of whatever a user should know besides the result."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class Listener:
    """This one ignores everything. Each front overrides what it shows."""

    def word(self, message: str) -> str:
        """A message with its options as this front spells them, for a result that holds it."""
        return message

    def tell(self, message: str) -> None:
        """A remark on work that is going well."""

    def announce(self, message: str) -> None:
        """What leaves the machine, or what that cost. Even a front that makes no other remarks shows it."""
        self.tell(message)

    def warn(self, message: str) -> None:
        """A reason to doubt the result."""

    def progress(self, items: Iterable[T], doing: str, unit: str = "reviews", total: int | None = None) -> Iterable[T]:
        """The same items, which may be counted as they pass."""
        return items

    def committing(self) -> None:
        """A change is about to be stored, so it is too late to give it up."""


SILENT = Listener()


def counted(number: int, noun: str) -> str:
    """Such as "1 row" or "2,000 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tallied(counts: Counter[str] | dict[str, int]) -> str:
    """Such as "3 neutral, 1 empty". What was never counted is left out."""
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)
