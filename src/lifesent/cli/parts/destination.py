"""Where output goes: standard output, or a file that is replaced only once the new one is whole."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lifesent.errors import LifesentError
from lifesent.storage.atomic import atomic_path

STANDARD_OUTPUT = Path("-")


@contextmanager
def writing(target: Path) -> Iterator[IO[bytes]]:
    if target == STANDARD_OUTPUT:
        yield sys.stdout.buffer
        return
    try:
        if target.exists() and not target.is_file():
            # A pipe or a device cannot be replaced.
            with target.open("wb") as stream:
                yield stream
            return
        with atomic_path(target.resolve()) as partial, partial.open("wb") as stream:
            if target.exists():
                shutil.copymode(target, partial)
            yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise LifesentError(f"{target} cannot be written ({error.strerror or error}), and is left as it was.") from None


def is_same_file(target: Path, source: str) -> bool:
    return target.is_file() and Path(source).is_file() and target.samefile(source)
