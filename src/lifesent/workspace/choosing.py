"""Which topics a workspace counts. Once they rest on enough reviews they stay, and later exports only add to them."""

from collections.abc import Sequence

from lifesent.topics.finding import Finder
from lifesent.topics.survey import MOST, Survey
from lifesent.topics.teachers.catalogue import catalogue
from lifesent.topics.topic import Lesson
from lifesent.workspace.database import Workspace
from lifesent.workspace.mentions import survey_of
from lifesent.workspace.stored_topics import TopicRow, all_topic_rows, next_topic_id, store_topics, stored_finder
from lifesent.workspace.topic_history import forget_edits
from lifesent.workspace.topic_lessons import all_taught, drop_unused_samples, labelled_words, lessons_of, with_lessons

SETTLED_FROM = 1000
"""Topics that were found among fewer reviews are looked for again at the next change."""
_RECENT = 2000
"""New topics are looked for in at least so many of the latest reviews, as a day's export may be too small."""
_EARLIER = 8000
_NEW_FOR_DAYS = 14
_MOST_UNLISTED = 5


def choose_topics(workspace: Workspace, survey: Survey, finder: Finder | None, first_added: int | None) -> None:
    """Bring the topics up to date. `first_added` is an edition."""
    rows = all_topic_rows(workspace)
    imports = [number for (number,) in workspace.execute("SELECT id FROM imports ORDER BY id")]
    is_another_list = finder is not None and finder.listed != stored_finder(workspace).listed
    finder = finder or stored_finder(workspace)
    rows = rows if finder.listed or not first_added else aged(workspace, rows)
    if is_another_list or not _are_settled(workspace, survey):
        kept = _listed(workspace, finder, rows) if is_another_list else [row for row in rows if row.is_kept]
        kept = all_taught(workspace, survey, [row._replace(sample=None) if row.is_listed else row for row in kept])
        earlier = [row for row in rows if row.id not in {one.id for one in kept} and not row.merged_into]
        rows = kept + _found_afresh(workspace, survey, finder, kept, earlier, first_added)
        reviews = workspace.value("SELECT count(*) FROM editions WHERE is_current")
        workspace.remember(
            listed_topics=finder.listed,
            sampled_for_topics=0 if finder.listed else survey.reviews,
            topics_found_among={"imports": imports, "reviews": reviews, "encoder": survey.has_encoder},
        )
    else:
        rows = all_taught(workspace, survey, rows)
        rows += _found_lately(workspace, survey, finder, rows, first_added) if first_added else []
    _replace_topics(workspace, [row._replace(found_in=row.found_in or max(imports, default=0)) for row in rows])


def forget_import(workspace: Workspace, number: int) -> None:
    """Drop what the topics have from a deleted import. It needs no model, and they are found again with the next."""
    then, rows = workspace.setting("topics_found_among"), all_topic_rows(workspace)
    forget_edits(workspace)
    kept = [row for row in rows if row.found_in < number or row.is_kept]
    were_found_in_it = bool(then) and number in then["imports"]
    if were_found_in_it or any(row.found_in > number and not row.is_kept for row in rows):
        workspace.remember(topics_found_among=None)
        kept = [row._replace(is_new=False) for row in kept]
    workspace.execute("DELETE FROM topic_samples WHERE text_hash NOT IN (SELECT text_hash FROM editions)")
    lessons = lessons_of(workspace, kept)
    _replace_topics(workspace, [_unquoted(row, lesson) for row, lesson in zip(kept, lessons, strict=True)])
    workspace.execute("DELETE FROM mentions WHERE topic NOT IN (SELECT id FROM topics)")


def _unquoted(row: TopicRow, lesson: Lesson) -> TopicRow:
    """Without the words of customers that none of its clauses has any more."""
    topic = row.topic
    left = labelled_words(lesson)
    gone = {phrase for phrase in row.quoted if phrase not in left}
    name, subject = (f"topic {row.id}" if one in gone else one for one in (topic.name, topic.subject))
    words, examples = (tuple(one for one in some if one not in gone) for some in (topic.words, topic.examples))
    topic = topic._replace(name=name, subject=subject, words=words, examples=examples)
    if not (lesson.labelled or row.is_listed):
        # Only a person has kept it, so it is now one of theirs.
        row, topic = row._replace(is_listed=True, sample=None), topic._replace(examples=examples or (name,))
    return row._replace(topic=topic, quoted=tuple(one for one in row.quoted if one not in gone))


def _replace_topics(workspace: Workspace, rows: Sequence[TopicRow]) -> None:
    workspace.execute("DELETE FROM topics")
    store_topics(workspace, rows)
    drop_unused_samples(workspace)


def _are_settled(workspace: Workspace, survey: Survey) -> bool:
    then = workspace.setting("topics_found_among")
    if then and then.get("by_chat"):
        return True
    return bool(then) and then["reviews"] >= SETTLED_FROM and bool(then["encoder"]) == survey.has_encoder


def _listed(workspace: Workspace, finder: Finder, before: Sequence[TopicRow]) -> list[TopicRow]:
    ids = {row.topic.name: row.id for row in before}
    return [
        TopicRow(ids.get(topic.name) or next_topic_id(workspace), topic, is_kept=True) for topic in finder.completed()
    ]


def _found_afresh(
    workspace: Workspace,
    survey: Survey,
    finder: Finder,
    kept: Sequence[TopicRow],
    earlier: Sequence[TopicRow],
    first_added: int | None,
) -> list[TopicRow]:
    """A topic that was there before keeps its id."""
    if finder.listed and not finder.is_saved:
        return []
    known = lessons_of(workspace, kept)
    if finder.listed:
        found = [one.lesson for one in survey.newcomers(known) if not one.is_covered][:_MOST_UNLISTED]
    else:
        found = survey.topics(known)
    twins = survey.twins(found, lessons_of(workspace, earlier))
    are_new = [bool(finder.listed)] * len(found)
    if earlier and first_added and not finder.listed and len(twins) < len(found):
        recent, past = recent_and_past(workspace, survey, first_added)
        are_new = recent.have_risen(found, past)
    rows = []
    for place, lesson in enumerate(found):
        if place in twins:
            twin = earlier[twins[place]]
            rows.append(_as_row(twin.id, lesson, twin.is_new or bool(finder.listed))._replace(found_in=twin.found_in))
        else:
            rows.append(_as_row(next_topic_id(workspace), lesson, are_new[place]))
    return with_lessons(workspace, rows, found)


def _found_lately(
    workspace: Workspace, survey: Survey, finder: Finder, known: Sequence[TopicRow], first_added: int
) -> list[TopicRow]:
    """Complaints of the latest reviews that are no topic yet. One that has not risen is added only if there is room."""
    recent, past = recent_and_past(workspace, survey, first_added)
    room = 0 if finder.listed else MOST["complaint"] - sum(row.topic.side != "praise" for row in known)
    rows: list[TopicRow] = []
    lessons = []
    for lesson, is_covered, has_risen in recent.newcomers(lessons_of(workspace, known), past):
        if has_risen or (len(rows) < room and not is_covered):
            rows.append(_as_row(next_topic_id(workspace), lesson, has_risen))
            lessons.append(lesson)
    return with_lessons(workspace, rows, lessons)


def _as_row(number: int, lesson: Lesson, is_new: bool) -> TopicRow:
    topic = lesson.topic
    quoted = topic.words if topic.name in catalogue().headings else (topic.name, *topic.words)
    return TopicRow(number, topic, is_new=is_new, is_listed=False, quoted=quoted)


def recent_and_past(workspace: Workspace, survey: Survey, first_added: int) -> tuple[Survey, Survey]:
    editions, last = workspace.execute("SELECT count(*), coalesce(max(id), 0) FROM editions").fetchone()
    first = min(first_added, last + 1 - min(_RECENT, editions // 2))
    recent = f"SELECT id FROM editions WHERE id >= {first}"
    past = f"SELECT id FROM editions WHERE id < {first} ORDER BY id DESC LIMIT {_EARLIER}"
    return survey_of(workspace, survey.scorer, recent), survey_of(workspace, survey.scorer, past)


def aged(workspace: Workspace, rows: Sequence[TopicRow]) -> list[TopicRow]:
    """A topic is new until an export brings clearly later reviews, since one month may come in several files."""

    def is_still_new(row: TopicRow) -> bool:
        query = "SELECT max(day * (import_id <= ?)), max(day) FROM editions"
        then, now = workspace.execute(query, [row.found_in]).fetchone()
        return bool(then) and now - then < _NEW_FOR_DAYS

    return [row._replace(is_new=row.is_new and is_still_new(row)) for row in rows]
