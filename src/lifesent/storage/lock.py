"""One writer at a time: for a saved folder among processes, and for a model in memory among threads."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


@contextmanager
def locked(folder: Path, on_wait: Callable[[], object] = tuple) -> Iterator[None]:
    """Hold the folder's lock. The system releases it when a process dies, so it is never left stale.

    Readers need none, as a folder switches atomically.
    """
    from filelock import FileLock, Timeout

    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        on_wait()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


class SharedLock:
    """A lock for many readers or one writer. A thread must not take it twice."""

    def __init__(self) -> None:
        # A writer holds the door while it waits, so that a stream of readers cannot keep it out.
        self._door = threading.Lock()
        self._left = threading.Condition()
        self._readers = 0

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of a model gets a lock of its own."""
        return SharedLock, ()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Wait for any writer to finish."""
        with self._door, self._left:
            self._readers += 1
        try:
            yield
        finally:
            with self._left:
                self._readers -= 1
                self._left.notify_all()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Wait for all readers, and any other writer, to finish."""
        with self._door:
            with self._left:
                self._left.wait_for(lambda: not self._readers)
            yield
