"""A workspace's topics. Each keeps its id from month to month."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from lifesent.errors import LifesentError
from lifesent.export.cells import as_unicode
from lifesent.topics.finding import Finder
from lifesent.topics.topic import Topic, topic_from_json
from lifesent.workspace.database import Workspace

DELETED = -1
"""What a deleted topic is merged into. It is not counted, but what it covers is not found again."""


class TopicRow(NamedTuple):
    """A topic, and how it stands. The table `topics` explains the fields."""

    id: int
    topic: Topic
    is_kept: bool = False
    is_hidden: bool = False
    is_new: bool = False
    found_in: int = 0
    merged_into: int | None = None
    is_listed: bool = True
    sample: int | None = None
    labelled: tuple[int, ...] = ()
    quoted: tuple[str, ...] = ()
    agreement: float | None = None

    @property
    def whole(self) -> int:
        """The id under which its mentions are stored."""
        return self.merged_into or self.id


_COLUMNS = ", ".join(TopicRow._fields)
_IN_JSON = ("topic", "labelled", "quoted")


def all_topic_rows(workspace: Workspace) -> list[TopicRow]:
    """With those that are merged into another. The oldest comes first."""
    rows = []
    for values in workspace.execute(f"SELECT {_COLUMNS} FROM topics ORDER BY id"):
        cells: dict[str, Any] = dict(zip(TopicRow._fields, values, strict=True))
        cells |= {name: bool(cell) for name, cell in cells.items() if name.startswith("is_")}
        cells |= {name: tuple(json.loads(cells[name])) for name in _IN_JSON}
        cells["topic"] = topic_from_json(cells["topic"])
        rows.append(TopicRow(**cells))
    return rows


def topic_rows(workspace: Workspace) -> list[TopicRow]:
    """Those that a user sees, and the hidden ones. The oldest comes first."""
    return [row for row in all_topic_rows(workspace) if not row.merged_into]


def topic_row(workspace: Workspace, topic_id: int) -> TopicRow:
    """One of them. Another tab or command may have dropped it."""
    for row in topic_rows(workspace):
        if row.id == topic_id:
            return row
    raise LifesentError(f"There is no topic {topic_id}. It may have been merged or deleted.", code="no_topic")


def store_topics(workspace: Workspace, rows: Iterable[TopicRow]) -> None:
    """Add these, or replace those that have their ids."""
    for row in rows:
        topic = row.topic._replace(name=as_unicode(row.topic.name), subject=as_unicode(row.topic.subject))
        cells = row._replace(topic=topic)._asdict()
        values = [json.dumps(cell) if name in _IN_JSON else cell for name, cell in cells.items()]
        workspace.execute(f"INSERT OR REPLACE INTO topics ({_COLUMNS}) VALUES ({', '.join('?' * len(values))})", values)


def next_topic_id(workspace: Workspace) -> int:
    """One that no topic has had, so that an old link or mark never leads to another."""
    highest = max(workspace.setting("last_topic") or 0, workspace.value("SELECT max(id) FROM topics") or 0)
    workspace.remember(last_topic=highest + 1)
    return highest + 1


def stored_finder(workspace: Workspace) -> Finder:
    """With the user's list, if the workspace was given one."""
    listed = workspace.setting("listed_topics")
    return Finder(listed and list(map(topic_from_json, listed)), is_saved=True)
