"""A person's changes to a workspace's topics. Each can be undone, and holds for later exports.

Each function takes a workspace that is open for change. Counts follow at once, unless it asks for a `recount`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from lifesent.errors import LifesentError
from lifesent.topics.lists import MOST_TOPICS, checked_topic
from lifesent.topics.topic import Side, Topic
from lifesent.workspace.database import Workspace
from lifesent.workspace.mentions import CLEARER_WINS, apply_marks
from lifesent.workspace.stored_labels import text_hash_of
from lifesent.workspace.stored_topics import (
    DELETED,
    TopicRow,
    all_topic_rows,
    next_topic_id,
    store_topics,
    topic_row,
    topic_rows,
)
from lifesent.workspace.topic_history import undoable
from lifesent.workspace.topic_marks import store_mark

_PHRASES = ("words", "exclusions", "examples")
_MARKS = ("topic_marks", "clause_marks")


def add_topic(workspace: Workspace, topic: Topic) -> int:
    """Gives its id. A name will do. `recount` must follow."""
    if len(topic_rows(workspace)) >= MOST_TOPICS:
        raise LifesentError(f"A workspace has {MOST_TOPICS} topics at most. Delete some.", code="bad_topic")
    row = TopicRow(next_topic_id(workspace), checked_topic(topic._replace(name=_free_name(workspace, topic.name))))
    with undoable(workspace, f"Added the topic “{row.topic.name}”."):
        _store_edited(workspace, row)
    return row.id


def is_reworded(topic: Topic, changes: Mapping[str, Any]) -> bool:
    """Whether `recount` must follow these changes."""
    return any(tuple(changes[field]) != getattr(topic, field) for field in _PHRASES if field in changes)


def change_topic(workspace: Workspace, topic_id: int, hidden: bool | None = None, **changes: Any) -> None:
    """Hide or show it, or change its name, side, words, exclusions or examples. With no change it is only kept."""
    row = topic_row(workspace, topic_id)
    old, name = row.topic, _free_name(workspace, changes.get("name", row.topic.name), but=topic_id)
    subject = name if old.subject == old.name else old.subject
    topic = old._replace(name=name, subject=subject, side=changes.get("side", old.side))
    if is_reworded(old, changes):
        topic = _reworded(topic, changes)
        if row.is_listed and not (topic.words or topic.examples):
            raise LifesentError(f"{name!r} would count nothing. Give it a word or an example.", code="bad_topic")
        row = row._replace(sample=None) if row.is_listed else row
    # What a person types is their own, even if a review has it too.
    typed = {name, *topic.words, *topic.examples} - {old.name, *old.words, *old.examples}
    quoted = tuple(one for one in row.quoted if one not in typed and (one != name or name == old.name))
    edited = row._replace(topic=topic, quoted=quoted, is_hidden=row.is_hidden if hidden is None else hidden)
    with undoable(workspace, _in_words(row, edited)):
        _store_edited(workspace, edited)


def merge_topics(workspace: Workspace, topic_id: int, into: int) -> None:
    """The first topic becomes a part of the second. Each part keeps its own words, exceptions and marks."""
    gone, whole = topic_row(workspace, topic_id).topic, topic_row(workspace, into)
    if topic_id == into:
        raise LifesentError(f"{gone.name!r} cannot be merged into itself. Choose another topic.", code="bad_topic")
    if whole.is_hidden:
        raise LifesentError(f"{whole.topic.name!r} is hidden. Show it first, or choose another.", code="bad_topic")
    side = whole.topic.side if gone.side == whole.topic.side else None
    with undoable(workspace, f"Merged “{gone.name}” into “{whole.topic.name}”."):
        _store_edited(workspace, whole._replace(topic=whole.topic._replace(side=side)))
        for part in parts_of(workspace, topic_id):
            _store_edited(workspace, part._replace(merged_into=into))
    moved = "SELECT edition, start, stop, ?, polarity FROM mentions WHERE topic = ?"
    workspace.execute(f"INSERT INTO mentions {moved} {CLEARER_WINS}", [into, topic_id])
    workspace.execute("DELETE FROM mentions WHERE topic = ?", [topic_id])
    apply_marks(workspace)
    _count_afresh_next_time(workspace, topic_id, into)


def split_topic(workspace: Workspace, topic_id: int, part: int) -> None:
    """Make a part that was merged into it a topic again. `recount` must follow."""
    whole = topic_row(workspace, topic_id).topic
    if not (row := next((one for one in parts_of(workspace, topic_id) if one.id == part != topic_id), None)):
        raise LifesentError(f"{whole.name!r} has no part {part}.", code="no_topic")
    with undoable(workspace, f"Split “{_free_name(workspace, row.topic.name)}” from “{whole.name}”."):
        _store_edited(workspace, row._replace(merged_into=None, is_hidden=False))


def delete_topic(workspace: Workspace, topic_id: int) -> None:
    """With its parts and its marks. One that was found in the reviews is remembered, so that it is not found again."""
    with undoable(workspace, f"Deleted “{topic_row(workspace, topic_id).topic.name}”."):
        _delete_marks(workspace, topic_id)
        for part in parts_of(workspace, topic_id):
            _store_edited(workspace, part._replace(merged_into=DELETED))
        workspace.execute("DELETE FROM topics WHERE merged_into = ? AND is_listed", [DELETED])
    workspace.execute("DELETE FROM mentions WHERE topic = ?", [topic_id])
    _count_afresh_next_time(workspace, topic_id)


def mark_review(
    workspace: Workspace,
    edition: int,
    topic_id: int,
    side: Side | None,
    span: tuple[int, int] | None = None,
    *,
    is_check: bool = False,
) -> None:
    """Say that a review, or a `span` of it, complains of a topic, praises it, or with None is not about it.

    It holds at once, for every copy, and the next `recount` moves others like it. The marks of a check are one edit.
    """
    row, text_hash = topic_row(workspace, topic_id), text_hash_of(workspace, edition)
    name = row.topic.name
    if side and row.topic.side not in (None, side):
        raise LifesentError(f"{name!r} counts only as {row.topic.side}.", code="bad_topic")
    if span and not span[0] < span[1] <= workspace.value("SELECT length FROM editions WHERE id = ?", [edition]):
        raise LifesentError(f"Review {edition} has no clause from {span[0]} to {span[1]}.", code="bad_option")
    said = f"Marked a review as {'about' if side else 'not about'} “{name}”."
    with undoable(workspace, f"Checked “{name}”." if is_check else said, joins=is_check):
        store_mark(workspace, topic_id, text_hash, None if side is None else float(side == "praise"), span)
        store_topics(workspace, [row._replace(is_kept=True)])
    apply_marks(workspace)
    _count_afresh_next_time(workspace, topic_id)
    workspace.remember(has_unlearned_marks=True)


def discard_marks(
    workspace: Workspace, topic_id: int, edition: int | None = None, start: int | None = None, *, is_check: bool = False
) -> None:
    """All of a topic's, or the one on a review, or the one on its clause at `start`. `recount` must follow."""
    name = topic_row(workspace, topic_id).topic.name
    said = f"Discarded {'the marks' if edition is None else 'a mark'} of “{name}”."
    with undoable(workspace, f"Checked “{name}”." if is_check else said, joins=is_check):
        if edition is None:
            _delete_marks(workspace, topic_id)
        elif start is None:
            _delete_marks(workspace, topic_id, ["topic_marks"], text_hash=text_hash_of(workspace, edition))
        else:
            _delete_marks(
                workspace, topic_id, ["clause_marks"], text_hash=text_hash_of(workspace, edition), start=start
            )
    workspace.remember(has_unlearned_marks=True)


def parts_of(workspace: Workspace, topic_id: int) -> list[TopicRow]:
    """The topic itself, and those that are merged into it."""
    return [row for row in all_topic_rows(workspace) if row.whole == topic_id]


def _reworded(topic: Topic, changes: Mapping[str, Any]) -> Topic:
    words, exclusions, examples = (tuple(changes.get(field, getattr(topic, field))) for field in _PHRASES)
    checked = checked_topic(Topic(topic.name, (topic.name,), exclusions=exclusions, examples=examples))
    # Checked as words, they would gain the topic's name, which a person may just have taken out.
    words = checked_topic(Topic(topic.name, (), exclusions=words)).exclusions
    return topic._replace(words=words, exclusions=checked.exclusions, examples=checked.examples)


def _in_words(before: TopicRow, after: TopicRow) -> str:
    old, new = before.topic, after.topic
    if before.is_hidden != after.is_hidden:
        return f"{'Hid' if after.is_hidden else 'Showed'} “{new.name}”."
    if old.name != new.name:
        return f"Renamed “{old.name}” to “{new.name}”."
    return f"{'Kept' if old == new else 'Changed'} “{new.name}”."


def _delete_marks(workspace: Workspace, topic_id: int, tables: Sequence[str] = _MARKS, **cells: int) -> None:
    wanted = " AND ".join(f"{column} = ?" for column in ("topic", *cells))
    values = [[part.id, *cells.values()] for part in parts_of(workspace, topic_id)]
    for table in tables:
        workspace.execute_many(f"DELETE FROM {table} WHERE {wanted}", values)


def _count_afresh_next_time(workspace: Workspace, *topics: int) -> None:
    """Their mentions were changed in place. After an undo their lessons would look counted already."""
    counted = workspace.setting("counted_lessons") or {}
    workspace.remember(counted_lessons={key: value for key, value in counted.items() if int(key) not in topics})


def _store_edited(workspace: Workspace, row: TopicRow) -> None:
    store_topics(workspace, [row._replace(is_kept=True, is_new=False)])


def _free_name(workspace: Workspace, name: str, but: int | None = None) -> str:
    name = checked_topic(Topic(name, ())).name
    if any(row.topic.name.casefold() == name.casefold() and row.id != but for row in topic_rows(workspace)):
        raise LifesentError(
            f"There is a topic {name!r} already. Merge the two, or choose another name.", code="bad_topic"
        )
    return name
