"""Where downloads and checkpoints are kept, and the memo of work that is done once for each set of inputs."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lifesent.storage.atomic import make_private_folder
from lifesent.storage.checksums import hash_value


def cache_root() -> Path:
    """LIFESENT_CACHE, which the stages set to the project's `.cache`, or else the user's cache folder."""
    if configured := os.environ.get("LIFESENT_CACHE"):
        return Path(configured)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lifesent"


@dataclass(frozen=True)
class Memo:
    """DVC reruns a whole stage. The memo limits that to what changed."""

    root: Path

    def entry(self, *inputs: Any) -> Path:
        """The folder for the result of `inputs`. It exists once the work is done."""
        return self.root / hash_value(inputs)[:32]


@contextmanager
def open_memo(kind: str) -> Iterator[Memo]:
    """The lasting memo, or with LIFESENT_MEMO=off one that starts empty and is thrown away."""
    root = cache_root() / "memo" / kind
    make_private_folder(root)
    if os.environ.get("LIFESENT_MEMO") == "off":
        with tempfile.TemporaryDirectory(dir=root) as scratch:
            yield Memo(Path(scratch))
    else:
        yield Memo(root)


@contextmanager
def filling(entry: Path) -> Iterator[Path]:
    """Yield an empty folder, which becomes `entry` only when it is complete."""
    scratch = Path(tempfile.mkdtemp(dir=entry.parent, prefix=".partial-"))
    try:
        scratch.chmod(0o755)
        yield scratch
        try:
            scratch.rename(entry)
        except OSError:
            # Another process finished the same work first.
            if not entry.is_dir():
                raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
