"""Rows of one export that share an id. Without one, equal rows of an export all count."""

import json

import numpy as np

from lifesent.workspace.database import Workspace

_MOST_VERSIONS = 2
"""An id with more texts than this, and no author or time to bear it out, stands in for a missing one."""
_AMONG = "id_hash IN (SELECT value FROM json_each(?))"


def drop_unsound_ids(workspace: Workspace, first_edition: int) -> bool:
    """Forget the latest import's ids that stand for different reviews. False if there were any.

    Rows with one id and different texts are versions of a review if they have its author or its time too, or if the
    other rows that share an id mostly share their text.
    """
    shared = workspace.execute(
        f"""SELECT id_hash, count(DISTINCT body_hash), min(author_hash) = max(author_hash),
            min(author_hash) != 0 OR (min(minute) = max(minute) AND min(minute) != 0)
        FROM editions NOT INDEXED WHERE id >= ? AND {_AMONG} GROUP BY id_hash""",
        [first_edition, _shared_ids(workspace, "editions NOT INDEXED WHERE id >= ?", first_edition)],
    ).fetchall()
    mostly_share_text = 2 * sum(texts == 1 for _, texts, _, _ in shared) > len(shared)
    unsound = [
        id_hash
        for id_hash, texts, has_one_author, is_borne_out in shared
        if texts > 1 and not (has_one_author and (is_borne_out or (mostly_share_text and texts <= _MOST_VERSIONS)))
    ]
    if unsound:
        workspace.execute(
            f"UPDATE editions SET id_hash = NULL WHERE id >= ? AND {_AMONG}",
            [first_edition, json.dumps(unsound)],
        )
    return not unsound


def join_repeats(workspace: Workspace, import_id: int) -> None:
    """Make an import's rows with one id editions of one review."""
    held = "import_rows held CROSS JOIN editions ON id = edition WHERE held.import_id = ?"
    repeated = workspace.execute(
        f"""SELECT min(review), json_group_array(id) FROM {held} AND {_AMONG}
        GROUP BY id_hash HAVING count(DISTINCT review) > 1""",
        [import_id, _shared_ids(workspace, held, import_id)],
    )
    query = "UPDATE editions SET review = ? WHERE id IN (SELECT value FROM json_each(?))"
    workspace.execute_many(query, repeated.fetchall())


def _shared_ids(workspace: Workspace, rows: str, value: int) -> str:
    """Those that several of some rows have, as JSON. SQLite would take ten times as long to group them all."""
    ids = np.sort(workspace.arrays(["id_hash"], f"{rows} AND id_hash NOTNULL", [value])[0])
    return json.dumps(ids[1:][ids[1:] == ids[:-1]].tolist())
