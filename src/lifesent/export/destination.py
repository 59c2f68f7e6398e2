"""Where output goes: an open stream, or a file that is replaced once the new one is whole. Never over its own input."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from lifesent.errors import LifesentError
from lifesent.storage.atomic import atomic_path
from lifesent.storage.bundle import is_bundle_file

STANDARD_STREAM = Path("-")
_MOST_LINKS = 40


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


def check_target(target: Path, source: Path | None, *, would_lose: str | None) -> None:
    """Stop if writing to `target` would harm `source`, which is None for reviews in memory, or any model.

    `would_lose` says what of the source is not in the output. If it is None, a file may be replaced by its own output.
    """
    streamed = target == STANDARD_STREAM or _descriptor_of(target) is not None
    if not streamed and is_bundle_file(Path(os.path.realpath(target))):
        raise _replacing(f"{target} is part of a saved model.")
    written = _regular_file(target, sys.stdout)
    if written is None or source is None:
        return
    if not any(os.path.samestat(written, read) for read in _files_read(source)):
        return
    if streamed:
        raise LifesentError("The output would go into the input while that is read. Send it to another file.")
    if source == STANDARD_STREAM or source.is_dir():
        raise _replacing(f"The output would replace {target}, which is being read as input.")
    if would_lose:
        raise _replacing(f"The output would replace {source}, which would lose {would_lose}.")


@contextmanager
def _opened(target: Path) -> Iterator[IO[bytes]]:
    if (descriptor := _descriptor_of(target)) is not None:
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


def _replacing(found: str) -> LifesentError:
    return LifesentError(found, "Give {output} another name.", code="would_replace")


def _descriptor_of(path: Path) -> int | None:
    """The open descriptor that a name such as /dev/stdout stands for, if it is one."""
    folders = {os.path.realpath(folder) for folder in ("/dev/fd", "/proc/self/fd")}
    for _ in range(_MOST_LINKS):
        if path.name.isdecimal() and os.path.realpath(path.parent) in folders:
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def _files_read(source: Path) -> Iterator[os.stat_result]:
    paths = [source]
    if source != STANDARD_STREAM and source.is_dir():
        paths = [Path(folder, name) for folder, _, names in os.walk(source) for name in names]
    return filter(None, (_regular_file(path, sys.stdin) for path in paths))


def _regular_file(path: Path, standard: IO[Any] | None) -> os.stat_result | None:
    """The identity of the file behind a name, or behind the `standard` stream for "-". None for anything else."""
    try:
        if path != STANDARD_STREAM:
            status = path.stat()
        elif standard:
            status = os.fstat(standard.fileno())
        else:
            return None
    except (OSError, ValueError):
        return None
    return status if stat.S_ISREG(status.st_mode) else None
