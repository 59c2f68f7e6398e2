"""Exports that were sent to a workspace and are not added yet. They wait on disk, so a restart loses none."""

import json
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from filelock import FileLock, Timeout

from lifesent.analysis.scoring import Scorer
from lifesent.analysis.sources import EXAMPLE, Source
from lifesent.errors import LifesentError
from lifesent.reading import ReviewFile
from lifesent.storage.atomic import PRIVATE_FILE, atomic_path, make_private_folder
from lifesent.workspace import kept_columns
from lifesent.workspace.database import Workspace, check_usable
from lifesent.workspace.imports.adding import recall_from
from lifesent.workspace.imports.rows import checksum_of, opened_export
from lifesent.workspace.imports.stored import stored_imports

UPLOADS = ".uploads"
UPLOAD_ID = "[0-9a-f]{16}"
MOST_UPLOADS = 20
PREVIEWED = 5
_ANSWERS = ".answers.json"
"""Written last, so an upload without it is still arriving, or was cut short."""
_LONGEST_NAME = 200
"""In bytes. File systems take 255."""
_UNFIT_FOR_A_NAME = re.compile(r'[\x00-\x1f\x7f<>:"|?*\ud800-\udfff]')
_checksum = lru_cache(MOST_UPLOADS)(checksum_of)


class Upload(NamedTuple):
    """One file, under its own name in a folder of its own."""

    path: Path
    answers: dict[str, Any]
    """What has been said of it so far: reading `options`, and the `domain`, `keep` and `tag` of `add`."""

    @property
    def id(self) -> str:
        return self.path.parent.name

    @property
    def source(self) -> Source:
        return Source(self.path, self.answers.get("options") or {})

    def to_json(self) -> dict[str, Any]:
        return {"id": self.id, "file": self.path.name, "answers": self.answers}

    def answered(self, answers: dict[str, Any]) -> "Upload":
        """Store these in place of the earlier ones."""
        with atomic_path(self.path.with_name(_ANSWERS), private=True) as partial:
            partial.write_text(json.dumps(answers), encoding="ascii")
        return Upload(self.path, answers)

    def discard(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)


@contextmanager
def receiving_upload(folder: Path, name: str) -> Iterator[tuple[Upload, IO[bytes]]]:
    """A stream to write the file to. Of `name`, only the last part is used."""
    check_usable(folder)
    if len(list_uploads(folder)) >= MOST_UPLOADS:
        raise LifesentError(f"{MOST_UPLOADS} files are waiting already. Add or discard some.", code="too_many_waiting")
    upload = Upload(folder / UPLOADS / secrets.token_hex(8) / _as_file_name(name), {})
    make_private_folder(folder / UPLOADS)
    with _writing_to(upload.path.parent):
        make_private_folder(upload.path.parent)
        upload.path.touch(PRIVATE_FILE)
        with upload.path.open("wb") as stream:
            yield upload, stream
        upload.answered({})


@contextmanager
def _writing_to(place: Path) -> Iterator[None]:
    """Lock an upload's folder, which need not exist yet, and afterwards delete it unless it is whole.

    Raises Timeout if another process holds it. The system releases the lock of one that is killed.
    """
    lock = FileLock(place.with_suffix(".lock"))
    lock.acquire(timeout=0)
    try:
        yield
    finally:
        if not (place / _ANSWERS).exists():
            shutil.rmtree(place, ignore_errors=True)
        lock.release()
        with suppress(OSError):
            Path(lock.lock_file).unlink()


def upload_example(folder: Path) -> Upload:
    """The bundled one."""
    with receiving_upload(folder, EXAMPLE.name) as (upload, stream):
        stream.write(EXAMPLE.read_bytes())
    return upload


def list_uploads(folder: Path) -> list[Upload]:
    """By name."""
    uploads = []
    for answers in (folder / UPLOADS).glob(f"*/{_ANSWERS}"):
        # It may be added or discarded at this very moment.
        with suppress(FileNotFoundError, StopIteration):
            path = next(path for path in answers.parent.iterdir() if not path.name.startswith("."))
            uploads.append(Upload(path, json.loads(answers.read_bytes())))
    return sorted(uploads, key=lambda upload: (upload.path.name, upload.id))


def find_upload(folder: Path, wanted: str) -> Upload:
    """By its id."""
    for upload in list_uploads(folder):
        if upload.id == wanted:
            return upload
    raise LifesentError("That file is no longer waiting. It has been added or discarded.", code="no_upload")


def discard_unfinished_uploads(folder: Path) -> None:
    """Those that a kill cut short, but not one that another server is still receiving."""
    for place in (folder / UPLOADS).glob("*"):
        if place.is_dir() and not (place / _ANSWERS).exists():
            # The workspace may also be read-only.
            with suppress(Timeout, OSError), _writing_to(place):
                pass


def preview_upload(upload: Upload, scorer: Scorer) -> dict[str, Any]:
    """How it would be read, and its first reviews. Raises whatever would stop `add` from opening it."""
    recall = recall_from(upload.path.parents[2], upload.answers.get("tag") or {}, _checksum(upload.path))
    with opened_export(upload.source, scorer, recall) as file:
        asked = [kept_columns.find_column(file, name, "keep") for name in upload.answers.get("keep") or ()]
        kept = [*file.safe_columns, *asked, *file.layout.text_columns]
        return file.layout.to_json() | {
            "warnings": file.layout.warnings,
            "columns": file.columns,
            "left_out": [name for name in file.columns if name not in kept],
            "personal": file.personal_columns,
            "rows": _first_rows(file),
        }


def was_added_before(workspace: Workspace, upload: Upload) -> bool:
    """Whether the workspace has an import of the very same file."""
    return any(one.checksum == _checksum(upload.path) for one in stored_imports(workspace))


def _first_rows(file: ReviewFile) -> list[dict[str, Any]]:
    return [
        {"row": one.row, "text": one.text, "date": one.date, "rating": one.rating, "status": one.status}
        for one in islice(file, PREVIEWED)
    ]


def _as_file_name(name: str) -> str:
    """Its end is kept, since the suffix tells the format."""
    last_part = _UNFIT_FOR_A_NAME.sub("_", re.split(r"[/\\]", name)[-1])
    return last_part.encode()[-_LONGEST_NAME:].decode(errors="ignore").strip(". ") or "reviews"
