"""Which rows of an export are reviews that the workspace has already, and which edition of each review counts.

Two rows are one review if they have the same id. Where either has none, they are if they have the same content:
the second "Great app" of a day in one export is the second of that day in another.
"""

import json
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from lifesent.workspace.database import Workspace

ARRIVING = "edition, row, day, by_stars, rating, rated_in, domain, length, text_hash, id_hash, content_hash, row_hash"
"""What an importer gives of each row. `edition` is the id that the row has if it turns out to be new."""
_FEWEST_STRANGERS = 3
_MOST_EDITED_IN_A_FILE = 0.2


class Tally(NamedTuple):
    """What became of an export's rows. The last four add up to `rows`."""

    rows: int
    new: int
    edited: int
    known: int
    repeated: int
    """Rows with the id of another in the same export."""


def expect_arrivals(workspace: Workspace) -> None:
    """Make the table that holds an export's rows until they are identified."""
    columns = ARRIVING.replace("edition", "edition INTEGER PRIMARY KEY").replace("id_hash", "id_hash INTEGER")
    workspace.execute(f"CREATE TEMP TABLE arrivals ({columns}, review INTEGER, copy DEFAULT 1, same_as INTEGER)")


def ids_are_sound(workspace: Workspace, *, are_numbers: bool) -> bool:
    """False where one id stands for different reviews, as a respondent's does, or a count that each export restarts."""
    rows, ids, texts = workspace.execute(
        """SELECT sum(rows), count(*), sum(texts) FROM (
            SELECT count(*) AS rows, count(DISTINCT text_hash) AS texts FROM arrivals
            WHERE id_hash IS NOT NULL GROUP BY id_hash)"""
    ).fetchone()
    if ids and texts - ids >= max(_FEWEST_STRANGERS, _MOST_EDITED_IN_A_FILE * rows):
        return False
    shared, strangers = workspace.execute(
        """SELECT count(*), total(old.text_hash != new.text_hash AND (old.day != new.day OR old.day = 0))
        FROM arrivals new CROSS JOIN editions old ON old.id_hash = new.id_hash WHERE old.is_current"""
    ).fetchone()
    return not (are_numbers and strangers >= _FEWEST_STRANGERS and 2 * strangers > shared)


def admit_arrivals(workspace: Workspace, import_id: int, first_edition: int) -> Tally:
    """Keep the rows that say something new as editions, and note which edition every row is."""
    _find_reviews(workspace)
    _find_equal_editions(workspace)
    rows, reviews, new = workspace.execute(
        """SELECT count(*), count(DISTINCT review), count(DISTINCT review) FILTER (WHERE review >= ?) FROM arrivals""",
        [first_edition],
    ).fetchone()
    for table in ("texts", "cells"):
        workspace.execute(f"DELETE FROM {table} WHERE edition IN (SELECT edition FROM arrivals WHERE same_as NOTNULL)")
    workspace.execute(
        f"""INSERT INTO editions (is_current, import_id, review, copy, {ARRIVING.replace("edition", "id")})
        SELECT review = edition, ?, review, copy, {ARRIVING} FROM arrivals WHERE same_as IS NULL""",
        [import_id],
    )
    workspace.execute(
        "INSERT INTO import_rows SELECT ?, edition - ?, row, coalesce(same_as, edition) FROM arrivals",
        [import_id, first_edition],
    )
    revised = workspace.execute("SELECT review FROM arrivals WHERE same_as IS NULL AND review != edition").fetchall()
    edited = sum(review < first_edition for review in settle(workspace, (review for (review,) in revised)))
    workspace.execute("DROP TABLE arrivals")
    return Tally(rows, new, edited, reviews - new - edited, rows - reviews)


def settle(workspace: Workspace, reviews: Iterable[int], without_import: int | None = None) -> list[int]:
    """Make each review's latest edition the current one. Gives the reviews whose text or rating is now another.

    The latest is the last to have come, unless its date shows that it comes from an older export.
    """
    editions = workspace.execute(
        """SELECT review, id, import_id, day, is_current, text_hash, rating, by_stars FROM editions
        WHERE review IN (SELECT value FROM json_each(?)) ORDER BY review, import_id, id""",
        [json.dumps(list(reviews))],
    )
    flags, edited = [], []
    for review, rows in groupby(editions, itemgetter(0)):
        candidates = [_Candidacy._make((*row[1:5], row[5:])) for row in rows]
        latest = None
        for candidate in candidates:
            if candidate.import_id != without_import and not (latest and 0 < candidate.day < latest.day):
                latest = candidate
        flags += [(candidate is latest, candidate.edition) for candidate in candidates]
        if latest and any(candidate.is_current and candidate.says != latest.says for candidate in candidates):
            edited.append(review)
    workspace.execute_many("UPDATE editions SET is_current = ? WHERE id = ?", flags)
    return edited


class _Candidacy(NamedTuple):
    edition: int
    import_id: int
    day: int
    is_current: bool
    says: tuple[object, ...]


def _find_reviews(workspace: Workspace) -> None:
    """A new review's id is that of its first edition."""
    workspace.execute("CREATE INDEX temp.arrivals_by_id ON arrivals (id_hash) WHERE id_hash IS NOT NULL")
    workspace.execute(
        """UPDATE arrivals AS new
        SET review = coalesce((SELECT min(edition) FROM arrivals WHERE id_hash = new.id_hash), edition)"""
    )
    workspace.execute(
        """UPDATE arrivals SET copy = numbered.copy FROM (
            SELECT edition, row_number() OVER (PARTITION BY content_hash ORDER BY edition) AS copy
            FROM arrivals WHERE review = edition
        ) AS numbered WHERE numbered.edition = arrivals.edition AND numbered.copy > 1"""
    )
    workspace.execute(
        """UPDATE arrivals SET review = matched.review FROM (
            SELECT edition, coalesce(
                (SELECT review FROM editions WHERE id_hash = new.id_hash),
                (SELECT review FROM editions old INDEXED BY editions_by_content
                WHERE old.content_hash = new.content_hash AND old.copy = new.copy
                AND (old.id_hash IS NULL OR new.id_hash IS NULL))
            ) AS review FROM arrivals new WHERE new.review = new.edition
        ) AS matched WHERE matched.edition = arrivals.review AND matched.review IS NOT NULL"""
    )


def _find_equal_editions(workspace: Workspace) -> None:
    workspace.execute("CREATE INDEX temp.arrivals_by_review ON arrivals (review, row_hash)")
    workspace.execute(
        """UPDATE arrivals AS new SET same_as = coalesce(
            (SELECT id FROM editions WHERE review = new.review AND row_hash = new.row_hash),
            (SELECT min(edition) FROM arrivals
            WHERE review = new.review AND row_hash = new.row_hash AND edition < new.edition)
        ) WHERE review != edition"""
    )
