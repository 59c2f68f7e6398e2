"""Take an import out of a workspace."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from lifesent.analysis.listener import SILENT, Listener
from lifesent.analysis.scoring import Scorer
from lifesent.errors import LifesentError
from lifesent.workspace import kept_columns
from lifesent.workspace.analysing import analyse_changes
from lifesent.workspace.database import (
    Workspace,
    changing_workspace,
)
from lifesent.workspace.imports import identity
from lifesent.workspace.imports.stored import count_reviews, find_import, stored_imports
from lifesent.workspace.stored_scores import model_hash, stored_choice

_HAS_OTHERS = "EXISTS (SELECT 1 FROM editions other WHERE other.review = editions.review AND other.id != editions.id)"


def remove_import(
    folder: Path, which: int | str, scorer: Scorer | None = None, listener: Listener = SILENT
) -> dict[str, Any]:
    """Erase what only this import held, by its number or its file's name. Reviews that it edited are as they were.

    The topics are looked for again if the workspace's own model is at hand, as `scorer` or in its folder.
    """
    with changing_workspace(folder, listener, erases=True) as workspace:
        removed, before = find_import(workspace, which), count_reviews(workspace)
        restored = _delete_import(workspace, removed.id)
        kept = [number for one in stored_imports(workspace) for number in one.layout["kept_columns"].values()]
        kept_columns.drop_columns(workspace, but=kept)
        reviews = count_reviews(workspace)
        if own := _own_scorer(workspace, scorer, listener):
            workspace.choose("SELECT id FROM editions WHERE FALSE")
            analyse_changes(workspace, own)
    counts = {"removed": before - reviews, "restored": restored, "reviews": reviews}
    return {"import": removed.id, "file": removed.file, **counts}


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
