"""A person's changes to a workspace's topics. Counts follow at once, and the changes hold for later exports.

Each function takes a workspace that is open for change, and leaves other editions chosen.
"""

from lifesent.analysis.scoring import Scorer
from lifesent.errors import LifesentError
from lifesent.topics.lists import MOST_TOPICS, checked_topic
from lifesent.topics.topic import Side, Topic
from lifesent.workspace.database import Workspace
from lifesent.workspace.mentions import apply_marks, recount
from lifesent.workspace.stored_topics import (
    TopicRow,
    all_topic_rows,
    next_topic_id,
    store_topics,
    topic_row,
    topic_rows,
)
from lifesent.workspace.topic_marks import store_mark


def keep_topic(workspace: Workspace, topic_id: int) -> None:
    """Accept a topic, so that it is no longer new and is never dropped."""
    _store_edited(workspace, topic_row(workspace, topic_id))


def hide_topic(workspace: Workspace, topic_id: int, *, hidden: bool = True) -> None:
    """Leave a topic out of reports, or bring it back. What it covers is not found again as new."""
    _store_edited(workspace, topic_row(workspace, topic_id)._replace(is_hidden=hidden))


def rename_topic(workspace: Workspace, topic_id: int, name: str) -> None:
    """Its words stay, and so its counts do."""
    row = topic_row(workspace, topic_id)
    name = _free_name(workspace, name, but=topic_id)
    subject = name if row.topic.subject == row.topic.name else row.topic.subject
    _store_edited(workspace, row._replace(topic=row.topic._replace(name=name, subject=subject)))


def merge_topics(workspace: Workspace, topic_id: int, into: int) -> None:
    """The first topic becomes a part of the second. Each part keeps its own words, exceptions and marks."""
    gone, row = topic_row(workspace, topic_id), topic_row(workspace, into)
    if topic_id == into:
        raise LifesentError(
            f"{gone.topic.name!r} cannot be merged into itself. Choose another topic.", code="bad_topic"
        )
    if row.is_hidden:
        raise LifesentError(f"{row.topic.name!r} is hidden. Show it first, or choose another topic.", code="bad_topic")
    side = row.topic.side if gone.topic.side == row.topic.side else None
    _store_edited(workspace, row._replace(topic=row.topic._replace(side=side)))
    for part in all_topic_rows(workspace):
        if part.whole == topic_id:
            _store_edited(workspace, part._replace(merged_into=into))
    workspace.execute("UPDATE OR IGNORE mentions SET topic = ? WHERE topic = ?", [into, topic_id])
    workspace.execute("DELETE FROM mentions WHERE topic = ?", [topic_id])
    apply_marks(workspace)


def add_topic(workspace: Workspace, scorer: Scorer, topic: Topic) -> int:
    """Count another topic, and give its id. A name will do. It reads every review, with the workspace's own scorer."""
    if len(topic_rows(workspace)) >= MOST_TOPICS:
        raise LifesentError(f"A workspace has {MOST_TOPICS} topics at most. Merge some.", code="bad_topic")
    topic = checked_topic(topic._replace(name=_free_name(workspace, topic.name)))
    row = TopicRow(next_topic_id(workspace), topic)
    _store_edited(workspace, row)
    recount(workspace, scorer)
    return row.id


def mark_review(workspace: Workspace, edition: int, topic_id: int, side: Side | None) -> None:
    """Say that a review complains of a topic, praises it, or with None is not about it. It holds for every copy."""
    row = topic_row(workspace, topic_id)
    if side and row.topic.side not in (None, side):
        raise LifesentError(f"{row.topic.name!r} counts only as {row.topic.side}.", code="bad_topic")
    text_hash = workspace.value("SELECT text_hash FROM editions WHERE id = ?", [edition])
    if text_hash is None:
        raise LifesentError(f"There is no review {edition}. Its import may have been removed.", code="no_review")
    polarity = None if side is None else float(side == "praise")
    store_mark(workspace, topic_id, text_hash, polarity)
    store_topics(workspace, [row._replace(is_kept=True)])
    apply_marks(workspace)


def _store_edited(workspace: Workspace, row: TopicRow) -> None:
    store_topics(workspace, [row._replace(is_kept=True, is_new=False)])


def _free_name(workspace: Workspace, name: str, but: int | None = None) -> str:
    name = checked_topic(Topic(name, ())).name
    if any(row.topic.name.casefold() == name.casefold() and row.id != but for row in topic_rows(workspace)):
        raise LifesentError(
            f"There is a topic {name!r} already. Merge the two, or choose another name.", code="bad_topic"
        )
    return name
