"""Each edit of the topics is stored as the rows that it took away and put in, so that the latest can be undone."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from lifesent.errors import LifesentError
from lifesent.workspace.database import Workspace
from lifesent.workspace.stored_topics import TopicRow

UNDOABLE = 100
_KEYS = {
    "topics": ("id",),
    "topic_marks": ("text_hash", "topic"),
    "clause_marks": ("text_hash", "topic", "start"),
    "settings": ("name",),
}
"""The first columns of each table, which name a row."""
_SETTINGS = "name IN ('listed_topics', 'sampled_for_topics', 'topics_found_among')"


class Edit(NamedTuple):
    """`said` is a sentence that tells what it did."""

    id: int
    said: str


@contextmanager
def undoable(workspace: Workspace, said: str, *, joins: bool = False) -> Iterator[None]:
    """Note what the block changes. With `joins`, a run of edits that say the same is undone as one."""
    before = _rows(workspace)
    yield
    after = _rows(workspace)
    steps = [{table: [list(before[table] - after[table]), list(after[table] - before[table])] for table in _KEYS}]
    samples = {TopicRow(*row).sample for row in before["topics"] - after["topics"]} - {None}
    if joins and (latest := list_edits(workspace, 1)) and latest[0].said == said:
        earlier_steps, earlier_samples = _take_out(workspace, latest[0].id)
        steps, samples = earlier_steps + steps, samples.union(earlier_samples)
    values = [said, json.dumps(steps), json.dumps(list(samples))]
    workspace.execute("INSERT INTO topic_history (said, steps, samples) VALUES (?, ?, ?)", values)
    workspace.execute(
        "DELETE FROM topic_history WHERE id NOT IN (SELECT id FROM topic_history ORDER BY id DESC LIMIT ?)", [UNDOABLE]
    )


def list_edits(workspace: Workspace, most: int = UNDOABLE) -> list[Edit]:
    """The latest comes first."""
    return list(
        map(Edit._make, workspace.execute("SELECT id, said FROM topic_history ORDER BY id DESC LIMIT ?", [most]))
    )


def check_undoable(workspace: Workspace, edit: int) -> Edit:
    """Stop unless it is the latest."""
    edits = list_edits(workspace)
    if edit not in {one.id for one in edits}:
        raise LifesentError("That change has been undone already, or can no longer be.", code="no_edit")
    if edit != edits[0].id:
        raise LifesentError(
            f"Undo the later changes first, under Topics. The latest is: {edits[0].said}", code="later_edit"
        )
    return edits[0]


def undo_edit(workspace: Workspace, edit: int) -> str:
    """Gives what it had said. A `recount` must follow."""
    said = check_undoable(workspace, edit).said
    for step in reversed(_take_out(workspace, edit)[0]):
        for table, (removed, added) in step.items():
            is_named = " AND ".join(f"{column} = ?" for column in _KEYS[table])
            workspace.execute_many(f"DELETE FROM {table} WHERE {is_named}", [row[: len(_KEYS[table])] for row in added])
            for row in removed:
                workspace.execute(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
    return said


def forget_edits(workspace: Workspace) -> None:
    """When an import goes, as they may hold words of its reviews, and when another list replaces their topics."""
    workspace.execute("DELETE FROM topic_history")


def _rows(workspace: Workspace) -> dict[str, set[tuple[Any, ...]]]:
    return {
        table: set(workspace.execute(f"SELECT * FROM {table} WHERE {_SETTINGS if table == 'settings' else 'TRUE'}"))
        for table in _KEYS
    }


def _take_out(workspace: Workspace, edit: int) -> list[Any]:
    row = workspace.execute("DELETE FROM topic_history WHERE id = ? RETURNING steps, samples", [edit]).fetchone()
    return list(map(json.loads, row))
