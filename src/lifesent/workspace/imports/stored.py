"""The exports that a workspace holds."""

import json
from collections import Counter
from datetime import date
from pathlib import Path
from typing import Any, Literal, NamedTuple

from lifesent.errors import LifesentError
from lifesent.reading import listing
from lifesent.workspace.database import Workspace, reading_workspace

Overlap = Literal["same", "different"]
"""A person's answer, where it is unclear whether some rows are reviews that the workspace has."""


class Origin(NamedTuple):
    """Where an export came from, and what was said of it."""

    columns: list[str]
    tags: dict[str, str]
    answers: dict[str, Any]
    """The `ReadOptions` that read it, whether given, recalled or detected."""
    domain: str | None = None
    exported_on: str | None = None
    overlap: Overlap | None = None
    product_column: str | None = None
    ids_are_counts: bool = True
    """Such as R-001 and R-002, which another export may count afresh."""
    last_day: int = 0
    has_clues: bool = True
    """False if it was added in format 1, which kept too little to match its rows again."""


class StoredImport(NamedTuple):
    """One export."""

    id: int
    file: str
    checksum: str | None
    added_at: str
    layout: dict[str, Any]
    """As `lifesent inspect` gives it, and the number of each of its `kept_columns`."""
    origin: Origin
    id_series: int | None
    name: str
    """Its file's, with its number if another import has that too."""


def stored_imports(workspace: Workspace) -> list[StoredImport]:
    """The oldest first."""
    query = "SELECT id, file, checksum, added_at, layout, origin, id_series FROM imports ORDER BY id"
    rows = workspace.execute(query).fetchall()
    namesakes = Counter(row[1] for row in rows)
    imports = []
    for number, file, checksum, added_at, layout, origin, series in rows:
        name = file if namesakes[file] == 1 else f"{file} (import {number})"
        details = json.loads(layout), Origin(**json.loads(origin))
        imports.append(StoredImport(number, file, checksum, added_at, *details, series, name))
    return imports


def list_imports(folder: Path) -> list[dict[str, Any]]:
    """The oldest first, as plain values."""
    with reading_workspace(folder) as workspace:
        return [_described(workspace, one) for one in stored_imports(workspace)]


def find_import(workspace: Workspace, which: int | str) -> StoredImport:
    """By its number or its file's name."""
    imports = stored_imports(workspace)
    found = [one for one in imports if str(one.id) == str(which)]
    found = found or [one for one in imports if Path(str(which)).name in (one.file, one.name)]
    if len(found) == 1:
        return found[0]
    choices = listing([f"{one.id}: {one.file}, added {one.added_at[:10]}" for one in found or imports], 24) or "none"
    problem = "several imports of" if found else "no import"
    raise LifesentError(
        f"{workspace.folder} has {problem} {str(which)!r}. Give the number of one: {choices}.", code="no_import"
    )


def count_reviews(workspace: Workspace) -> int:
    """Each once, however many exports hold it."""
    return workspace.value("SELECT count(*) FROM editions WHERE is_current")


def _described(workspace: Workspace, one: StoredImport) -> dict[str, Any]:
    rows, first, last = workspace.execute(
        """SELECT count(*), min(nullif(day, 0)), max(day)
        FROM import_rows held CROSS JOIN editions ON id = edition WHERE held.import_id = ?""",
        [one.id],
    ).fetchone()
    return {
        "import": one.id,
        "file": one.file,
        "added_at": one.added_at,
        "rows": rows,
        "first_date": date.fromordinal(first).isoformat() if first else None,
        "last_date": date.fromordinal(last).isoformat() if last else None,
        "sha256": one.checksum,
        "tags": one.origin.tags if one.origin.has_clues else {},
    }
