"""Which edition of each review counts, and what it takes from the others so that nothing known is blanked."""

import json
import re
import sqlite3
from collections.abc import Container, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from lifesent.workspace.database import Workspace
from lifesent.workspace.imports.stored import stored_imports
from lifesent.workspace.verdicts import UNRATED

NO_VALUE = r"\W*|#?n/?a|nan|null|none|unknown"
"""What an export writes in place of a blank."""
_CUT_OFF = re.compile(r"(?i)\s*(…|\.\.\.)\s*(\w+ )?\w*$")
"""The end of a text that a site has shortened, such as "… More"."""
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
    renewed = _renewed(workspace)
    rows = workspace.execute(
        """SELECT editions.*, text, names, cells.* FROM editions CROSS JOIN texts ON texts.edition = id
        CROSS JOIN cells ON cells.edition = id WHERE id IN chosen ORDER BY review, import_id, id"""
    )
    rows.row_factory = sqlite3.Row
    cell_columns = [name for name, *_ in rows.description if name[1:].isdecimal()]
    edited, flags, borrowings = 0, [], []
    for _, group in groupby(rows, itemgetter("review")):
        editions = sorted(group, key=lambda one: renewed.get(one["id"], one["import_id"]))
        current = _latest(editions, renewed)
        earlier = [one for one in editions if one["is_current"] and one["import_id"] < since]
        edited += bool(earlier) and not _say_the_same(current, earlier[0])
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


def links_of(workspace: Workspace, number: int) -> list[tuple[int, int]]:
    """For an import's rows whose reviews another import holds, the row's number and an edition of that other."""
    return workspace.execute(
        """SELECT held.row, max(other.id) FROM import_rows held CROSS JOIN editions own ON own.id = held.edition
        CROSS JOIN editions other ON other.review = own.review
        WHERE held.import_id = ?1 AND other.id IN (SELECT edition FROM import_rows WHERE import_id != ?1)
        GROUP BY held.row""",
        [number],
    ).fetchall()


def restore_links(workspace: Workspace, number: int, links: Sequence[tuple[int, int]]) -> None:
    """A row that is read another way is still the same review, even if it now has nothing to be matched by."""
    if not links:
        return
    query = "SELECT held.row, review FROM import_rows held CROSS JOIN editions ON id = edition WHERE held.import_id = ?"
    reviews = dict(workspace.execute(query, [number]))
    matched = {row for row, _ in links_of(workspace, number)}
    taken = {reviews[row] for row in matched}
    for row, edition in links:
        other = workspace.value("SELECT review FROM editions WHERE id = ?", [edition])
        if row in reviews and row not in matched and other not in taken:
            workspace.execute("UPDATE editions SET review = ? WHERE review = ?", [other, reviews[row]])


def delete_chosen(workspace: Workspace) -> None:
    """With all that is stored of them."""
    for table in ("texts", "cells", "borrowed", "scores", "mentions"):
        workspace.execute(f"DELETE FROM {table} WHERE edition IN chosen")
    workspace.execute("DELETE FROM editions WHERE id IN chosen")


def is_missing(cell: Any) -> bool:
    """Whether a cell is blank, or stands in for a blank."""
    return cell is None or (type(cell) is str and bool(re.fullmatch(NO_VALUE, cell, re.IGNORECASE)))


def _renewed(workspace: Workspace) -> dict[int, int]:
    """For the chosen editions, the last import that holds each and that reached later than all before it.

    Such an export is no old one that has come again, so what it says is current.
    """
    newest: list[int] = []
    last_day = 0
    for one in stored_imports(workspace):
        if one.origin.last_day > last_day:
            newest.append(one.id)
            last_day = one.origin.last_day
    query = """SELECT edition, max(import_id) FROM import_rows WHERE EXISTS (SELECT 1 FROM chosen)
        AND import_id IN (SELECT value FROM json_each(?)) AND edition IN chosen GROUP BY edition"""
    return dict(workspace.execute(query, [json.dumps(newest)]))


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


def _latest(editions: Sequence[sqlite3.Row], renewed: Container[int]) -> sqlite3.Row:
    """The last to have come, unless it has less of the text, or plainly comes from an older export."""
    latest = editions[0]
    for place, one in enumerate(editions[1:], start=1):
        if _say_the_same(one, latest):
            is_behind = one["length"] < latest["length"]
        else:
            is_older = 0 < one["last_day"] < latest["first_day"]
            was_replaced = one["id"] not in renewed and any(_say_the_same(one, other) for other in editions[:place])
            cut = _CUT_OFF.search(one["text"], max(one["length"] - 20, 0))
            is_shortened = cut and latest["text"].startswith(one["text"][: cut.start()])
            is_behind = is_older or was_replaced or is_shortened or (latest["length"] and not one["length"])
        latest = latest if is_behind else one
    return latest


def _say_the_same(one: sqlite3.Row, other: sqlite3.Row) -> bool:
    is_unrated = UNRATED in (one["by_stars"], other["by_stars"])
    has_same_rating = one["rating"] == other["rating"] and (one["rating"] or one["by_stars"] == other["by_stars"])
    return one["body_hash"] == other["body_hash"] and bool(is_unrated or has_same_rating)


def _to_borrow(current: sqlite3.Row, editions: Sequence[sqlite3.Row], cell_columns: Sequence[str]) -> dict[str, Any]:
    """For each of its blanks, the latest value that another edition has."""
    taken: dict[str, Any] = {}
    blanks = [name for name in cell_columns if is_missing(current[name])]
    for other in editions:
        taken |= {name: other[name] for name in blanks if not is_missing(other[name])}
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
