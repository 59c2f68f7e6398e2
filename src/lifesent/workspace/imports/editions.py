"""Which edition of each review counts, and what it takes from the others so that nothing known is blanked."""

import json
import sqlite3
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from lifesent.workspace.database import Workspace
from lifesent.workspace.verdicts import UNRATED

_RATING = ("by_stars", "rating", "rated_in")
_OWN_COLUMNS = ("day", *_RATING)
"""Those of `editions` that can be borrowed. All of `cells` can."""
_TOUCHED = """SELECT review FROM import_rows held CROSS JOIN editions own ON id = edition WHERE held.import_id >= ?
    AND EXISTS (SELECT 1 FROM editions other WHERE other.review = own.review AND other.id != own.id)"""
"""The reviews with several editions that some imports hold."""


def settle(workspace: Workspace, since: int) -> int:
    """Settle the reviews that the imports from this one on hold. Gives how many now have another text or rating."""
    _merge_equal_editions(workspace, since)
    workspace.choose(f"SELECT id FROM editions WHERE review IN ({_TOUCHED})", [since])
    return_borrowed(workspace)
    rows = workspace.execute(
        """SELECT editions.*, names, cells.* FROM editions CROSS JOIN texts ON texts.edition = id
        CROSS JOIN cells ON cells.edition = id WHERE id IN chosen ORDER BY review, import_id, id"""
    )
    rows.row_factory = sqlite3.Row
    cell_columns = [name for name, *_ in rows.description if name[1:].isdecimal()]
    edited, flags, borrowings = 0, [], []
    for _, group in groupby(rows, itemgetter("review")):
        editions = list(group)
        current, earlier = _latest(editions), [one for one in editions if one["import_id"] < since]
        edited += bool(earlier) and not _say_the_same(current, _latest(earlier))
        flags += [(one is current, one["id"]) for one in editions if one["is_current"] != (one is current)]
        if taken := _to_borrow(current, editions, cell_columns):
            borrowings.append((current["id"], taken, {name: current[name] for name in taken}))
    workspace.execute_many("UPDATE editions SET is_current = ? WHERE id = ?", flags)
    for edition, taken, own in borrowings:
        _write(workspace, edition, taken)
        workspace.execute("INSERT INTO borrowed VALUES (?, ?)", [edition, json.dumps(own)])
    return edited


def return_borrowed(workspace: Workspace) -> None:
    """Make the chosen editions what their own rows gave."""
    for edition, own in workspace.execute("DELETE FROM borrowed WHERE edition IN chosen RETURNING *").fetchall():
        _write(workspace, edition, json.loads(own))


def delete_chosen(workspace: Workspace) -> None:
    """With all that is stored of them."""
    for table in ("texts", "cells", "borrowed", "scores", "mentions"):
        workspace.execute(f"DELETE FROM {table} WHERE edition IN chosen")
    workspace.execute("DELETE FROM editions WHERE id IN chosen")


def _merge_equal_editions(workspace: Workspace, since: int) -> None:
    """Rows that say nothing new share the first such edition, so they take no room and are not scored again."""
    workspace.execute("CREATE TEMP TABLE IF NOT EXISTS twins (edition INTEGER PRIMARY KEY, first INTEGER)")
    workspace.execute(
        f"""INSERT INTO twins SELECT * FROM (
            SELECT id, first_value(id) OVER (PARTITION BY review, row_hash ORDER BY import_id, id) AS first
            FROM editions WHERE review IN ({_TOUCHED})
        ) WHERE id != first""",
        [since],
    )
    workspace.execute(
        """UPDATE import_rows SET edition = (SELECT first FROM twins WHERE twins.edition = import_rows.edition)
        WHERE import_id >= ? AND edition IN (SELECT edition FROM twins)""",
        [since],
    )
    workspace.choose("SELECT edition FROM twins")
    delete_chosen(workspace)
    workspace.execute("DELETE FROM twins")


def _latest(editions: Sequence[sqlite3.Row]) -> sqlite3.Row:
    """The last to have come, unless it has less of the text, or plainly comes from an older export."""
    latest = editions[0]
    for place, one in enumerate(editions[1:], start=1):
        if _say_the_same(one, latest):
            is_behind = one["length"] < latest["length"]
        else:
            is_older = 0 < one["last_day"] < latest["first_day"]
            was_replaced = any(_say_the_same(one, other) for other in editions[:place])
            is_behind = is_older or was_replaced or (latest["length"] and not one["length"])
        latest = latest if is_behind else one
    return latest


def _say_the_same(one: sqlite3.Row, other: sqlite3.Row) -> bool:
    is_unrated = UNRATED in (one["by_stars"], other["by_stars"])
    has_same_rating = (one["by_stars"], one["rating"]) == (other["by_stars"], other["rating"])
    return one["body_hash"] == other["body_hash"] and (is_unrated or has_same_rating)


def _to_borrow(current: sqlite3.Row, editions: Sequence[sqlite3.Row], cell_columns: Sequence[str]) -> dict[str, Any]:
    """For each of its blanks, the latest value that another edition has."""
    taken: dict[str, Any] = {}
    blanks = [name for name in cell_columns if current[name] is None]
    for other in editions:
        taken |= {name: other[name] for name in blanks if other[name] is not None}
        if current["by_stars"] == UNRATED and other["by_stars"] != UNRATED:
            taken |= {name: other[name] for name in _RATING}
        if not current["names"] and other["names"] and other["text_hash"] == current["text_hash"]:
            taken["names"] = other["names"]
    # What was "2 days ago" is "a year ago" in a later export, so the most exact date stays.
    dated = [one for one in editions if one["day"] and (not current["day"] or _say_the_same(one, current))]
    best = min(dated, key=lambda one: one["last_day"] - one["first_day"], default=current)
    return taken | ({"day": best["day"]} if best["day"] != current["day"] else {})


def _write(workspace: Workspace, edition: int, values: dict[str, Any]) -> None:
    for name, value in values.items():
        table = "editions" if name in _OWN_COLUMNS else "texts" if name == "names" else "cells"
        workspace.execute(f"UPDATE {table} SET {name} = ? WHERE rowid = ?", [value, edition])
