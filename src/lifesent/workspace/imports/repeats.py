"""Rows of one export that share an id. Without one, equal rows of an export all count."""

import json

from lifesent.workspace.database import Workspace

_MOST_VERSIONS = 2
"""An id with more texts than this, and no author or time to bear it out, stands in for a missing one."""


def drop_unsound_ids(workspace: Workspace, first_edition: int) -> bool:
    """Forget the latest import's ids that stand for different reviews. False if there were any.

    Rows with one id and different texts are versions of a review if they have its author or its time too, or if the
    other rows that share an id mostly share their text.
    """
    shared = workspace.execute(
        """SELECT id_hash, count(DISTINCT body_hash), min(author_hash) = max(author_hash),
            min(author_hash) != 0 OR (min(minute) = max(minute) AND min(minute) != 0)
        FROM editions NOT INDEXED WHERE id >= ? AND id_hash NOTNULL GROUP BY id_hash HAVING count(*) > 1""",
        [first_edition],
    ).fetchall()
    mostly_share_text = 2 * sum(texts == 1 for _, texts, _, _ in shared) > len(shared)
    unsound = [
        id_hash
        for id_hash, texts, has_one_author, is_borne_out in shared
        if texts > 1 and not (has_one_author and (is_borne_out or (mostly_share_text and texts <= _MOST_VERSIONS)))
    ]
    if unsound:
        workspace.execute(
            "UPDATE editions SET id_hash = NULL WHERE id >= ? AND id_hash IN (SELECT value FROM json_each(?))",
            [first_edition, json.dumps(unsound)],
        )
    return not unsound


def join_repeats(workspace: Workspace, import_id: int) -> None:
    """Make an import's rows with one id editions of one review."""
    repeated = workspace.execute(
        """SELECT min(review), json_group_array(id) FROM import_rows held CROSS JOIN editions ON id = edition
        WHERE held.import_id = ? AND id_hash NOTNULL GROUP BY id_hash HAVING count(DISTINCT review) > 1""",
        [import_id],
    )
    query = "UPDATE editions SET review = ? WHERE id IN (SELECT value FROM json_each(?))"
    workspace.execute_many(query, repeated.fetchall())
