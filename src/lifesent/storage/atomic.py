"""Files that appear whole or not at all, and who may read them.

What holds review text is created for its owner alone. A file that is replaced keeps the access that it had.
"""

import json
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

PARTIAL_SUFFIX = ".partial"
PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700


def make_private_folder(folder: Path) -> None:
    """Create it for its owner alone. One that exists stays as its owner set it."""
    folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)


@contextmanager
def atomic_path(target: Path, like: Path | None = None, *, private: bool = False) -> Iterator[Path]:
    """Yield a path to write. It replaces `target` on success, and on failure `target` stays as it was.

    If the file `like` exists, which by default is `target`, the new one gets its owner and permissions.
    If not, `private` makes it for its owner alone, with its folder if that is new.
    """
    if private:
        make_private_folder(target.parent)
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".{secrets.token_hex(8)}{PARTIAL_SUFFIX}")
    like = like or target
    earlier = like.stat() if like.exists() else None
    try:
        # The earlier file may be private too, and whoever opens this one now could read it later.
        if private or earlier:
            partial.touch(PRIVATE_FILE)
        yield partial
        with partial.open("rb+") as written:
            os.fsync(written.fileno())
        if earlier:
            _copy_access(earlier, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _copy_access(earlier: os.stat_result, path: Path) -> None:
    # Only root may give a file away, but any member of a group may give it to the group. Windows has neither.
    for owner in (earlier.st_uid, -1):
        with suppress(OSError, AttributeError):
            os.chown(path, owner, earlier.st_gid)
    mode = stat.S_IMODE(earlier.st_mode)
    if path.stat().st_gid != earlier.st_gid:
        # What one group was allowed must not pass to another, which gets only what everybody had.
        mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
    path.chmod(mode)


def write_json(target: Path, value: Any) -> None:
    """Write readable JSON whose bytes depend on `value` alone."""
    with atomic_path(target) as partial:
        text = json.dumps(value, indent=2, sort_keys=True, ensure_ascii=False, allow_nan=False)
        partial.write_text(text + "\n", encoding="utf-8", newline="\n")
