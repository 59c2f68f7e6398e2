"""Take an import out of a workspace, and leave that as if it had never come."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from lifesent.analysis.listener import SILENT, Listener
from lifesent.analysis.scoring import Scorer
from lifesent.errors import LifesentError
from lifesent.workspace import kept_columns
from lifesent.workspace.analysing import analyse_changes
from lifesent.workspace.choosing import forget_import
from lifesent.workspace.database import Workspace, changing_workspace, check_exists
from lifesent.workspace.imports import editions
from lifesent.workspace.imports.matching import match_imports
from lifesent.workspace.imports.stored import count_reviews, find_import, stored_imports
from lifesent.workspace.stored_lessons import learned_labels, relearn, tidy_models
from lifesent.workspace.stored_scores import model_hash, stored_choice


def remove_import(
    folder: Path, which: int | str, scorer: Scorer | None = None, listener: Listener = SILENT
) -> dict[str, Any]:
    """Erase what only this import held, by its number or its file's name. Reviews that it edited are as they were.

    The topics are looked for again if the workspace's own model is at hand, as `scorer` or in its folder.
    """
    check_exists(folder)
    with changing_workspace(folder, listener) as workspace:
        removed, before, learned = find_import(workspace, which), count_reviews(workspace), learned_labels(workspace)
        restored = _count_own_edits(workspace, removed.id)
        delete_import(workspace, removed.id)
        match_again(workspace, since=removed.id)
        if learned_labels(workspace) != learned:
            relearn(workspace, listener)
        if own := _own_scorer(workspace, scorer, listener):
            workspace.choose("SELECT id FROM editions WHERE FALSE")
            analyse_changes(workspace, own)
        reviews = count_reviews(workspace)
    tidy_models(folder)
    counts = {"removed": before - reviews, "restored": restored, "reviews": reviews}
    return {"import": removed.id, "file": removed.file, **counts}


def delete_import(workspace: Workspace, number: int) -> None:
    """Delete its rows, and the editions that only it holds. `match_again` must follow."""
    workspace.has_erased = True
    workspace.choose("SELECT edition FROM borrowed")
    editions.return_borrowed(workspace)
    workspace.choose("SELECT id FROM editions WHERE import_id = ?", [number])
    workspace.execute("DELETE FROM imports WHERE id = ?", [number])
    workspace.execute("DELETE FROM import_rows WHERE import_id = ?", [number])
    # What a later import holds too becomes that import's.
    workspace.execute(
        """UPDATE editions SET import_id = first.import_id, row = first.row FROM (
            SELECT edition, min(import_id) AS import_id, row FROM import_rows WHERE edition IN chosen GROUP BY edition
        ) AS first WHERE first.edition = editions.id"""
    )
    workspace.choose("SELECT id FROM editions WHERE import_id = ?", [number])
    editions.delete_chosen(workspace)
    forget_import(workspace, number)


def match_again(
    workspace: Workspace, since: int, asking_about: int | None = None, links: Sequence[tuple[int, int]] = ()
) -> None:
    """A deleted import may have been all that linked a later row to an earlier one, or that had some column."""
    imports = stored_imports(workspace)
    later = [(one.id,) for one in imports if one.id >= since and one.origin.has_clues]
    workspace.execute_many(
        """UPDATE editions SET review = id
        WHERE id IN (SELECT edition FROM import_rows WHERE import_id = ?1) AND import_id = ?1 AND review != id""",
        later,
    )
    workspace.execute("UPDATE editions SET is_current = 1 WHERE NOT is_current")
    match_imports(workspace, since, asking_about)
    editions.restore_links(workspace, since, links)
    # A column has the name that its first export gave it.
    names = {number: name for one in reversed(imports) for name, number in one.layout["kept_columns"].items()}
    kept_columns.keep_only_columns(workspace, names)
    editions.settle(workspace, since=0)


def _count_own_edits(workspace: Workspace, number: int) -> int:
    """The reviews that have their text and rating from this import alone, and others from another."""
    return workspace.value(
        """WITH others AS MATERIALIZED (
            SELECT DISTINCT review, body_hash, coalesce(rating, '')
            FROM import_rows held CROSS JOIN editions ON id = edition
            WHERE held.import_id != ?1 AND review IN (SELECT review FROM editions WHERE NOT is_current)
        )
        SELECT count(*) FROM editions own WHERE is_current AND import_id = ?1 AND review IN (SELECT review FROM others)
        AND (review, body_hash, coalesce(rating, '')) NOT IN others""",
        [number],
    )


def _own_scorer(workspace: Workspace, offered: Scorer | None, listener: Listener) -> Scorer | None:
    """A removal must work without it, and must not score everything again."""
    if offered and model_hash(workspace, offered) == workspace.setting("model"):
        return offered
    with suppress(LifesentError):
        remembered = stored_choice(workspace).scorer(None, listener)
        if model_hash(workspace, remembered) == workspace.setting("model"):
            return remembered
    return None
