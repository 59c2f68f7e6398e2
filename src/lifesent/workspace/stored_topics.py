"""A workspace's topics. Each keeps its id from month to month."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from lifesent.errors import LifesentError
from lifesent.export.cells import as_unicode
from lifesent.topics.finding import Finder
from lifesent.topics.matching import Topic, topic_from_json
from lifesent.workspace.database import Workspace


class TopicRow(NamedTuple):
    """A topic, and how it stands."""

    id: int
    topic: Topic
    is_kept: bool = False
    """A person listed or mended it, so it is never dropped."""
    is_hidden: bool = False
    is_new: bool = False
    """It came up in the latest reviews, or fits nothing in the user's list."""
    found_in: int = 0
    """The latest import when it was found."""


def topic_rows(workspace: Workspace) -> list[TopicRow]:
    """All of them, hidden ones too, the oldest first."""
    rows = workspace.execute("SELECT id, topic, is_kept, is_hidden, is_new, found_in FROM topics ORDER BY id")
    return [
        TopicRow(number, topic_from_json(json.loads(topic)), bool(is_kept), bool(is_hidden), bool(is_new), found_in)
        for number, topic, is_kept, is_hidden, is_new, found_in in rows
    ]


def shown_topics(workspace: Workspace) -> dict[int, Topic]:
    """Those that are not hidden, by id."""
    return {row.id: row.topic for row in topic_rows(workspace) if not row.is_hidden}


def topic_row(workspace: Workspace, topic_id: int) -> TopicRow:
    """One of them. Another tab or command may have dropped it."""
    for row in topic_rows(workspace):
        if row.id == topic_id:
            return row
    raise LifesentError(f"There is no topic {topic_id}. It may have been merged into another.", code="no_topic")


def store_topics(workspace: Workspace, rows: Iterable[TopicRow]) -> None:
    """Add these, or replace those that have their ids."""
    values = [
        (number, json.dumps(topic._replace(name=as_unicode(topic.name), subject=as_unicode(topic.subject))), *standing)
        for number, topic, *standing in rows
    ]
    workspace.execute_many("INSERT OR REPLACE INTO topics VALUES (?, ?, ?, ?, ?, ?)", values)


def next_topic_id(workspace: Workspace) -> int:
    """One that no topic has had, so that an old link or mark never leads to another."""
    highest = max(workspace.setting("last_topic") or 0, workspace.value("SELECT max(id) FROM topics") or 0)
    workspace.remember(last_topic=highest + 1)
    return highest + 1


def stored_finder(workspace: Workspace) -> Finder:
    """With the user's list, if the workspace was given one."""
    listed = workspace.setting("listed_topics")
    return Finder(listed and list(map(topic_from_json, listed)), is_saved=True)
