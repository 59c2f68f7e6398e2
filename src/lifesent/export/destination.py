"""Where output goes: a stream that is already open, or a file that is replaced only once the new one is whole."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lifesent.errors import LifesentError
from lifesent.export.guard import STANDARD_STREAM, check_target, descriptor_of
from lifesent.storage.atomic import atomic_path


@contextmanager
def writing(target: Path, source: Path | None, *, would_lose: str | None) -> Iterator[IO[bytes]]:
    """A stream for output that is made from `source`. Any of it may quote a review, so a new file is private.

    Every writer gets its stream here, so none skips that or the guard.
    """
    check_target(target, source, would_lose=would_lose)
    if target == STANDARD_STREAM:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    try:
        with _opened(target) as stream:
            yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise LifesentError(f"{target} cannot be written ({error.strerror or error}), and is left as it was.") from None


@contextmanager
def _opened(target: Path) -> Iterator[IO[bytes]]:
    if (descriptor := descriptor_of(target)) is not None:
        # Opening it by name would empty a file that the shell opened for appending.
        with os.fdopen(os.dup(descriptor), "wb") as stream:
            yield stream
    elif _is_replaceable(target):
        real = Path(os.path.realpath(target))
        with atomic_path(real, private=True) as partial, partial.open("wb") as stream:
            yield stream
    else:
        with target.open("wb") as stream:
            yield stream


def _is_replaceable(target: Path) -> bool:
    """Whether a new file may take this one's place: not so for a pipe or a device. A link loop raises OSError."""
    try:
        return stat.S_ISREG(target.stat().st_mode)
    except FileNotFoundError:
        return True
