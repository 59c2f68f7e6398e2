"""A workspace's topics as a chat model teaches them. Its labels are kept, and what a person has edited stays."""

from collections.abc import Sequence

from lifesent.analysis.scoring import Scorer
from lifesent.topics.finding import Finder
from lifesent.topics.lists import MOST_TOPICS
from lifesent.topics.survey import Survey
from lifesent.topics.teachers.chat.server import Server
from lifesent.topics.teachers.chat.teacher import Rounds, Task
from lifesent.topics.topic import Lesson
from lifesent.workspace.choosing import aged, choose_topics, recent_and_past
from lifesent.workspace.database import Workspace
from lifesent.workspace.mentions import EVERY_EDITION, survey_of
from lifesent.workspace.stored_topics import TopicRow, all_topic_rows, next_topic_id, store_topics, stored_finder
from lifesent.workspace.topic_lessons import all_taught, labelled_words, lessons_of, with_lessons

_MOST_ADDED = 5
"""With one later export."""


def choose_with_chat(
    workspace: Workspace,
    survey: Survey,
    finder: Finder | None,
    first_added: int | None,
    chat: Server,
    editions: str,
) -> None:
    """In place of `choose_topics`. Once a chat model has taught, it is asked only about what is new."""
    if finder or stored_finder(workspace).listed:
        choose_topics(workspace, survey, finder, first_added)
    if not (workspace.setting("topics_found_among") or {}).get("by_chat"):
        task = task_of(workspace, survey.scorer, editions)
        if task.proposes or task.given:
            store_taught(workspace, task, Rounds(chat, task).teach())
    elif first_added and not stored_finder(workspace).listed:
        _add_uncovered(workspace, survey, first_added, chat)
    else:
        chat.listener.announce("A chat model has taught these topics already, so nothing is sent.")


def task_of(workspace: Workspace, scorer: Scorer, editions: str = EVERY_EDITION) -> Task:
    """To label the user's list if there is one, and otherwise to propose topics beside those that they have edited."""
    said, rows = survey_of(workspace, scorer, editions).said, all_topic_rows(workspace)
    if listed := stored_finder(workspace).completed():
        return Task(said, [row.topic for row in rows if row.topic in listed], proposes=False)
    return Task(said, [row.topic._replace(words=()) for row in rows if row.is_kept], proposes=True)


def store_taught(workspace: Workspace, task: Task, lessons: Sequence[Lesson]) -> None:
    """Make them the topics. They have yet to be counted."""
    rows = all_topic_rows(workspace)
    if task.proposes:
        ids = {row.topic.name: row.id for row in rows}
        rows = [row for row in rows if row.is_kept or row.merged_into] + _as_rows(workspace, lessons, ids)
    else:
        by_topic = {row.topic: row for row in rows}
        taught = with_lessons(workspace, [by_topic[lesson.topic] for lesson in lessons], lessons)
        rows = list({row.id: row for row in (*rows, *taught)}.values())
    # The samples of the earlier topics stay until the next import, since an undo needs them.
    workspace.execute("DELETE FROM topics")
    store_topics(workspace, rows)
    imports = [number for (number,) in workspace.execute("SELECT id FROM imports")]
    workspace.remember(
        topics_found_among={"imports": imports, "by_chat": True},
        sampled_for_topics=len({piece.review for piece in lessons[0].sample.pieces}) if task.proposes else 0,
    )


def _add_uncovered(workspace: Workspace, survey: Survey, first_added: int, chat: Server) -> None:
    rows = all_taught(workspace, survey, aged(workspace, all_topic_rows(workspace)))
    added = survey_of(workspace, survey.scorer, f"{EVERY_EDITION} WHERE id >= {first_added}")
    task = Task(added.said, [row.topic._replace(words=()) for row in rows], proposes=True)
    lessons = Rounds(chat, task).extend(lessons_of(workspace, rows))[: min(_MOST_ADDED, MOST_TOPICS - len(rows))]
    recent, past = recent_and_past(workspace, survey, first_added)
    new = zip(_as_rows(workspace, lessons, {}), recent.have_risen(lessons, past), strict=True)
    store_topics(workspace, rows + [row._replace(is_new=has_risen) for row, has_risen in new])


def _as_rows(workspace: Workspace, lessons: Sequence[Lesson], ids: dict[str, int]) -> list[TopicRow]:
    latest, rows = workspace.value("SELECT max(id) FROM imports"), []
    for lesson in lessons:
        # What the model took from the reviews must go when they do.
        topic, said = lesson.topic, labelled_words(lesson)
        quoted = tuple(phrase for phrase in (topic.name, topic.subject, *topic.words) if phrase in said)
        number = ids.get(topic.name) or next_topic_id(workspace)
        rows.append(TopicRow(number, topic, found_in=latest, is_listed=False, quoted=quoted))
    return with_lessons(workspace, rows, lessons)
