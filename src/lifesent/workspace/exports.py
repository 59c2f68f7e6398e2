"""Add an export to a lasting workspace, list those that it has, and remove one."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from lifesent.analysis.listener import SILENT, Listener
from lifesent.analysis.model_choice import ModelChoice
from lifesent.analysis.scoring import Scorer
from lifesent.analysis.sources import Source
from lifesent.errors import LifesentError
from lifesent.reading import ReviewFile, listing
from lifesent.topics.finding import Finder
from lifesent.workspace import identity, kept_columns
from lifesent.workspace.analysing import analyse_changes
from lifesent.workspace.database import (
    Workspace,
    changing_workspace,
    check_usable,
    is_workspace,
    reading_workspace,
)
from lifesent.workspace.importing import opened_export, store_export
from lifesent.workspace.stored_scores import model_hash, remember_choice, stored_choice

_HAS_OTHERS = "EXISTS (SELECT 1 FROM editions other WHERE other.review = editions.review AND other.id != editions.id)"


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


def add_export(
    source: Source,
    folder: Path,
    scorer: Scorer,
    choice: ModelChoice,
    finder: Finder | None = None,
    keep: Sequence[str] = (),
    tag: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """Store and analyse all of it, or nothing. `choice` is how the scorer's model was opened."""
    if is_workspace(source.path):
        raise LifesentError(f"{source.path} is a workspace. Add the exports that it was made from.")
    check_usable(folder)
    with opened_export(source, scorer) as file:
        asked = [kept_columns.find_column(file, name, "keep") for name in keep]
        tags = {str(name): str(value) for name, value in (tag or {}).items()}
        if taken := [name for name in tags if kept_columns.spelt_in(file.columns, name)]:
            found = f"{file.name} has its own column {listing(taken)}."
            raise LifesentError(found, "Give {tag} another name.", code="unfit_column")
        with changing_workspace(folder, scorer.listener) as workspace:
            columns = _columns_to_keep(workspace, file, asked)
            import_id, tally = store_export(workspace, file, scorer, columns, source.path, tags)
            analyse_changes(workspace, scorer, finder)
            remember_choice(workspace, choice)
            added = stored_imports(workspace)[-1]
            reviews = _count_reviews(workspace)
    left_out = [name for name in file.columns if name not in [*added.layout["kept_columns"], *file.layout.text_columns]]
    return {"import": import_id, "file": added.file, **tally._asdict(), "reviews": reviews, "left_out": left_out}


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


def remove_import(
    folder: Path, which: int | str, scorer: Scorer | None = None, listener: Listener = SILENT
) -> dict[str, Any]:
    """Erase what only this import held, by its number or its file's name. Reviews that it edited are as they were.

    The topics are looked for again if the workspace's own model is at hand, as `scorer` or in its folder.
    """
    with changing_workspace(folder, listener, erases=True) as workspace:
        removed, before = find_import(workspace, which), _count_reviews(workspace)
        restored = _delete_import(workspace, removed.id)
        kept = [number for one in stored_imports(workspace) for number in one.layout["kept_columns"].values()]
        kept_columns.drop_columns(workspace, but=kept)
        reviews = _count_reviews(workspace)
        if own := _own_scorer(workspace, scorer, listener):
            workspace.choose("SELECT id FROM editions WHERE FALSE")
            analyse_changes(workspace, own)
    counts = {"removed": before - reviews, "restored": restored, "reviews": reviews}
    return {"import": removed.id, "file": removed.file, **counts}


def _columns_to_keep(workspace: Workspace, file: ReviewFile, asked: list[str]) -> list[str]:
    """A column that the workspace keeps is kept again, since a small export cannot show that it is safe."""
    stored, safe = kept_columns.stored_columns(workspace), file.safe_columns
    others = [name for name in file.columns if name not in file.layout.text_columns]
    wanted = [name for name in others if name in safe or kept_columns.spelt_in(stored, name)]
    nested = [name for name in stored if "." in name and not kept_columns.spelt_in(file.columns, name)]
    return list(dict.fromkeys(wanted + asked + nested))


def _count_reviews(workspace: Workspace) -> int:
    return workspace.value("SELECT count(*) FROM editions WHERE is_current")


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


def _delete_import(workspace: Workspace, number: int) -> int:
    """Gives the number of reviews that go back to an older text or rating."""
    workspace.execute("DELETE FROM imports WHERE id = ?", [number])
    workspace.execute("DELETE FROM import_rows WHERE import_id = ?", [number])
    workspace.choose("SELECT id FROM editions WHERE import_id = ?", [number])
    touched = [
        review for (review,) in workspace.execute(f"SELECT review FROM editions WHERE id IN chosen AND {_HAS_OTHERS}")
    ]
    # What a later import holds too becomes that import's.
    workspace.execute(
        """UPDATE editions SET import_id = first.import_id, row = first.row FROM (
            SELECT edition, min(import_id) AS import_id, row FROM import_rows WHERE edition IN chosen GROUP BY edition
        ) AS first WHERE first.edition = editions.id"""
    )
    workspace.choose("SELECT id FROM editions WHERE import_id = ?", [number])
    restored = identity.settle(workspace, touched, without_import=number)
    for table in ("texts", "cells", "scores", "mentions"):
        workspace.execute(f"DELETE FROM {table} WHERE edition IN chosen")
    workspace.execute("DELETE FROM editions WHERE id IN chosen")
    return len(restored)


def _own_scorer(workspace: Workspace, offered: Scorer | None, listener: Listener) -> Scorer | None:
    """A removal must work without it, and must not score everything again."""
    if offered and model_hash(offered) == workspace.setting("model"):
        return offered
    with suppress(LifesentError):
        remembered = stored_choice(workspace).scorer(None, listener)
        if model_hash(remembered) == workspace.setting("model"):
            return remembered
    return None
