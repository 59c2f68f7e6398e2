"""What a job may be. Each takes the workspace's folder and a listener, and gives a sentence and a result."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from lifesent.analysis.listener import Listener, counted
from lifesent.topics.topic import Topic
from lifesent.workspace.database import changing_workspace
from lifesent.workspace.imports.adding import add_export, rows_in_words
from lifesent.workspace.imports.removing import remove_import
from lifesent.workspace.imports.stored import Overlap
from lifesent.workspace.queries.reviews import CURRENT, Reviews
from lifesent.workspace.selection import Selection
from lifesent.workspace.stored_lessons import learned_in_words, teach_workspace, undo_lesson
from lifesent.workspace.stored_scores import remembered_choice, stored_choice
from lifesent.workspace.stored_topics import topic_row
from lifesent.workspace.topic_edits import add_topic
from lifesent.workspace.uploads import find_upload

Ending = tuple[str, dict[str, Any]]


def add(folder: Path, listener: Listener, upload: str, overlap: Overlap | None) -> Ending:
    waiting, choice = find_upload(folder, upload), remembered_choice(folder)
    scorer, answers = choice.scorer(waiting.answers.get("domain"), listener), waiting.answers
    keep, tags = answers.get("keep", ()), answers.get("tag")
    added = add_export(waiting.source, folder, scorer, choice, None, keep, tags, overlap)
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


def count_topic(folder: Path, listener: Listener, name: str, **phrases: list[str]) -> Ending:
    words, exclusions, examples = (tuple(phrases[key]) for key in ("words", "exclusions", "examples"))
    with changing_workspace(folder, listener) as workspace:
        scorer = stored_choice(workspace).scorer(None, listener)
        number = add_topic(workspace, scorer, Topic(name, words, exclusions=exclusions, examples=examples))
        reviews = len(
            Selection(topic=topic_row(workspace, number).topic.name).places(Reviews(workspace, among=CURRENT))
        )
    return f"Added the topic “{name}”. It comes up in {counted(reviews, 'review')}.", {"id": number, "reviews": reviews}


def _holds(result: dict[str, Any]) -> str:
    return f"The workspace now holds {counted(result['reviews'], 'review')}."


def _changed(result: dict[str, Any]) -> str:
    changes = result["changes"]
    return f"The model now reads {changes['changed']:,} of {counted(changes['reviews'], 'review')} differently."


TASKS: dict[str, Callable[..., Ending]] = {task.__name__: task for task in (add, remove, learn, unlearn, count_topic)}
