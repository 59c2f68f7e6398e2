"""Sharing a machine's GPUs. File locks reach every worker, also those of other stages and of a cluster."""

import platform
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from filelock import BaseFileLock, FileLock, Timeout

from lifesent.storage.cache import cache_root

assigned_gpu: ContextVar[int | None] = ContextVar("assigned_gpu", default=None)
"""The number of the GPU on which this job has a seat."""

_POLL_SECONDS = 0.5


@contextmanager
def seat_on_one_of(gpus: Sequence[int], seats_per_gpu: int) -> Iterator[None]:
    """Wait until one of these GPUs has room for a job, and hold that place. A killed job gives it back."""
    gpu, seat = _take_seat(gpus, seats_per_gpu)
    token = assigned_gpu.set(gpu)
    try:
        yield
    finally:
        assigned_gpu.reset(token)
        seat.release()


def _take_seat(gpus: Sequence[int], seats_per_gpu: int) -> tuple[int, BaseFileLock]:
    folder = cache_root() / "gpus" / platform.node()
    folder.mkdir(parents=True, exist_ok=True)
    # Every GPU gets one job before any gets a second.
    seats = [(gpu, FileLock(folder / f"{gpu}-{number}.lock")) for number in range(seats_per_gpu) for gpu in gpus]
    while True:
        for gpu, seat in seats:
            with suppress(Timeout):
                seat.acquire(blocking=False)
                return gpu, seat
        time.sleep(_POLL_SECONDS)
