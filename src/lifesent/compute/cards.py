"""Sharing a machine's GPUs. File locks reach every worker, also those of other stages and of a cluster."""

import platform
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from filelock import BaseFileLock, FileLock, Timeout

from lifesent.storage.cache import cache_root

assigned_card: ContextVar[int | None] = ContextVar("assigned_card", default=None)
"""The number of the card on which this job has a seat."""

_POLL_SECONDS = 0.5


@contextmanager
def seat_on_one_of(cards: Sequence[int], seats_per_card: int) -> Iterator[None]:
    """Wait until one of these GPUs has room for a job, and hold that place. A killed job gives it back."""
    card, seat = _take_seat(cards, seats_per_card)
    token = assigned_card.set(card)
    try:
        yield
    finally:
        assigned_card.reset(token)
        seat.release()


def _take_seat(cards: Sequence[int], seats_per_card: int) -> tuple[int, BaseFileLock]:
    folder = cache_root() / "cards" / platform.node()
    folder.mkdir(parents=True, exist_ok=True)
    # Every card gets one job before any gets a second.
    seats = [(card, FileLock(folder / f"{card}-{number}.lock")) for number in range(seats_per_card) for card in cards]
    while True:
        for card, seat in seats:
            with suppress(Timeout):
                seat.acquire(blocking=False)
                return card, seat
        time.sleep(_POLL_SECONDS)
