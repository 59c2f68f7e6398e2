"""What a job may be. Each takes the workspace's folder and a listener, and gives a sentence and a result."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from lifesent.analysis.listener import Listener, counted
from lifesent.topics.teachers.chat import Llm
from lifesent.topics.teachers.chat.server import connected
from lifesent.topics.teachers.chat.teacher import Rounds
from lifesent.topics.topic import Side, Topic
from lifesent.workspace import topic_edits
from lifesent.workspace.chat_topics import store_taught, task_of
from lifesent.workspace.database import Workspace, changing_workspace, check_exists
from lifesent.workspace.imports.adding import add_export, rows_in_words
from lifesent.workspace.imports.removing import remove_import
from lifesent.workspace.imports.stored import Overlap
from lifesent.workspace.mentions import recount
from lifesent.workspace.queries.reviews import CURRENT, Reviews
from lifesent.workspace.selection import Selection
from lifesent.workspace.stored_lessons import learned_in_words, teach_workspace, undo_lesson
from lifesent.workspace.stored_scores import remembered_choice, stored_choice
from lifesent.workspace.topic_history import list_edits, undo_edit, undoable
from lifesent.workspace.uploads import find_upload

Ending = tuple[str, dict[str, Any]]
_COUNTS_TOLD = 4


def add(folder: Path, listener: Listener, upload: str, overlap: Overlap | None, llm: Sequence[Any]) -> Ending:
    waiting, choice = find_upload(folder, upload), remembered_choice(folder)
    scorer, answers = choice.scorer(waiting.answers.get("domain"), listener), waiting.answers
    keep, tags = answers.get("keep", ()), answers.get("tag")
    added = add_export(waiting.source, folder, scorer, choice, None, keep, tags, overlap, Llm(*llm))
    waiting.discard()
    return f"Added {added['file']}, with {rows_in_words(added)} {_holds(added)}", added


def remove(folder: Path, listener: Listener, number: int) -> Ending:
    gone = remove_import(folder, number, listener=listener)
    return f"Removed {gone['file']}, with the {counted(gone['removed'], 'review')} only it held. {_holds(gone)}", gone


def learn(folder: Path, listener: Listener, force: bool, afresh: bool) -> Ending:
    lesson = teach_workspace(folder, listener, force=force, afresh=afresh)
    if lesson["refused"]:
        return f"The labels were not learned, as they seem to hurt. {lesson['reason']}", lesson
    if not lesson["updated"]:
        return "There was nothing new to learn.", lesson
    return f"Learned {learned_in_words(lesson)}. {_changed(lesson)}", lesson


def unlearn(folder: Path, listener: Listener, lesson: int) -> Ending:
    undone = undo_lesson(folder, lesson, listener)
    return f"The lesson is undone, and its labels are kept. {_changed(undone)}", undone


def count_topic(folder: Path, listener: Listener, name: str, side: Side | None, **phrases: list[str]) -> Ending:
    words, exclusions, examples = (tuple(phrases[key]) for key in ("words", "exclusions", "examples"))
    with changing_workspace(folder, listener) as workspace:
        number = topic_edits.add_topic(workspace, Topic(name, words, "", exclusions, examples, side))
        summary, result = _edited(workspace, listener)
        reviews = len(Selection(topic=name).places(Reviews(workspace, among=CURRENT)))
    return summary, result | {"id": number, "reviews": reviews}


def reword_topic(folder: Path, listener: Listener, topic: int, changes: dict[str, Any]) -> Ending:
    with changing_workspace(folder, listener) as workspace:
        topic_edits.change_topic(workspace, topic, **changes)
        return _edited(workspace, listener)


def split(folder: Path, listener: Listener, topic: int, part: int) -> Ending:
    with changing_workspace(folder, listener) as workspace:
        topic_edits.split_topic(workspace, topic, part)
        return _edited(workspace, listener)


def learn_marks(folder: Path, listener: Listener) -> Ending:
    with changing_workspace(folder, listener) as workspace:
        return f"Learned from your marks. {_recounted(workspace, listener) or 'No other review has moved.'}", {}


def undo(folder: Path, listener: Listener, edit: int) -> Ending:
    with changing_workspace(folder, listener) as workspace:
        return f"Undone: {undo_edit(workspace, edit)} {_recounted(workspace, listener)}".strip(), {"undone": edit}


def _edited(workspace: Workspace, listener: Listener) -> Ending:
    number, said = list_edits(workspace, 1)[0]
    return f"{said} {_recounted(workspace, listener) or 'No count has changed.'}", {"edit": number}


def _recounted(workspace: Workspace, listener: Listener) -> str:
    """Count again what has changed, and say how the first few counts moved."""
    before, is_first = Reviews(workspace, among=CURRENT).count_topics(), workspace.setting("counted_lessons") is None
    recount(workspace, stored_choice(workspace).scorer(None, listener))
    reviews = Reviews(workspace, among=CURRENT)
    after, topics = reviews.count_topics(), reviews.topics
    moved = [key for key in sorted(before | after) if before[key] != after[key]]
    upgrade = "Every topic of the earlier release was counted again. " if is_first and before else ""
    return upgrade + " ".join(
        f"{'Praise' if side == 'praise' else 'Complaints'} of “{topics[topic].name}” went from "
        f"{before[side, topic]:,} to {after[side, topic]:,}."
        for side, topic in moved[:_COUNTS_TOLD]
    )


def teach_topics(folder: Path, listener: Listener, reply: str = "", llm: Sequence[Any] = ()) -> Ending:
    check_exists(folder)
    with connected(Llm(*llm), listener) as chat, changing_workspace(folder, listener) as workspace:
        scorer = stored_choice(workspace).scorer(None, listener)
        task = task_of(workspace, scorer)
        lessons = Rounds(chat, task).teach() if chat else task.answered(reply)
        with undoable(workspace, f"Learned {counted(len(lessons), 'topic')} from a chat model."):
            store_taught(workspace, task, lessons)
        recount(workspace, scorer)
        number, said = list_edits(workspace, 1)[0]
    return said, {"edit": number}


def _holds(result: dict[str, Any]) -> str:
    return f"The workspace now holds {counted(result['reviews'], 'review')}."


def _changed(result: dict[str, Any]) -> str:
    changes = result["changes"]
    return f"The model now reads {changes['changed']:,} of {counted(changes['reviews'], 'review')} differently."


TASKS: dict[str, Callable[..., Ending]] = {
    task.__name__: task
    for task in (add, remove, learn, unlearn, count_topic, reword_topic, split, learn_marks, undo, teach_topics)
}
