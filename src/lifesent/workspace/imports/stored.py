"""The exports that a workspace holds."""

import json
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from lifesent.errors import LifesentError
from lifesent.reading import listing
from lifesent.workspace.database import (
    Workspace,
    reading_workspace,
)


class StoredImport(NamedTuple):
    """One export."""

    id: int
    file: str
    checksum: str | None
    added_at: str
    layout: dict[str, Any]
    """As `lifesent inspect` gives it, and the number of each of its `kept_columns`."""


def stored_imports(workspace: Workspace) -> list[StoredImport]:
    """The oldest first."""
    rows = workspace.execute("SELECT id, file, checksum, added_at, layout FROM imports ORDER BY id")
    return [StoredImport._make((*row, json.loads(layout))) for *row, layout in rows]


def list_imports(folder: Path) -> list[dict[str, Any]]:
    """The oldest first, as plain values."""

    def as_date(day: int | None) -> str | None:
        return date.fromordinal(day).isoformat() if day else None

    with reading_workspace(folder) as workspace:
        spans = workspace.execute(
            """SELECT held.import_id, count(*), min(nullif(day, 0)), max(day)
            FROM import_rows held CROSS JOIN editions ON id = edition GROUP BY held.import_id"""
        )
        found = {number: (rows, as_date(first), as_date(last)) for number, rows, first, last in spans}
        names = ("import", "file", "added_at", "rows", "first_date", "last_date", "sha256")
        return [
            dict(
                zip(
                    names,
                    (one.id, one.file, one.added_at, *found.get(one.id, (0, None, None)), one.checksum),
                    strict=True,
                )
            )
            for one in stored_imports(workspace)
        ]


def find_import(workspace: Workspace, which: int | str) -> StoredImport:
    """By its number or its file's name."""
    imports = stored_imports(workspace)
    found = [one for one in imports if str(one.id) == str(which)]
    found = found or [one for one in imports if one.file == Path(str(which)).name]
    if len(found) == 1:
        return found[0]
    choices = listing([f"{one.id}: {one.file}" for one in found or imports], 24) or "none"
    problem = "several imports of" if found else "no import"
    raise LifesentError(
        f"{workspace.folder} has {problem} {str(which)!r}. Give the number of one: {choices}.", code="no_import"
    )


def count_reviews(workspace: Workspace) -> int:
    return workspace.value("SELECT count(*) FROM editions WHERE is_current")
