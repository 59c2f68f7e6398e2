"""The one check that output destroys neither its own input nor a saved model."""

import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from lifesent.errors import LifesentError
from lifesent.storage.bundle import is_bundle_file

STANDARD_STREAM = Path("-")
_MOST_LINKS = 40


def check_target(target: Path, source: Path | None, *, would_lose: str | None) -> None:
    """Stop if writing to `target` would harm `source`, which is None for reviews in memory, or any model.

    `would_lose` says what of the source is not in the output. If it is None, a file may be replaced by its own output.
    """
    streamed = target == STANDARD_STREAM or descriptor_of(target) is not None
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


def _replacing(found: str) -> LifesentError:
    return LifesentError(found, "Give {output} another name.", code="would_replace")


def descriptor_of(path: Path) -> int | None:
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
