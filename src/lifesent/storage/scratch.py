"""Faults of the system's temporary folder, which must not be blamed on the file being read or written."""

import errno
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from lifesent.errors import LifesentError

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_REMEDY = "Free some space there, or name another folder in TMPDIR."


@contextmanager
def using_temporary_folder() -> Iterator[None]:
    """Blame a lack of room on the temporary folder, within a block that writes nowhere else."""
    try:
        folder = tempfile.gettempdir()
    except FileNotFoundError:
        raise LifesentError(f"no temporary folder can be written. {_REMEDY}") from None
    try:
        yield
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        raise LifesentError(f"the temporary folder {folder} has no room ({error.strerror}). {_REMEDY}") from None
