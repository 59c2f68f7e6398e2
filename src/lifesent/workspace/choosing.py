"""Which topics a workspace counts. Once they rest on enough reviews they stay, and later exports only add to them."""

from collections.abc import Sequence

from lifesent.topics.assigning import ByWords
from lifesent.topics.finding import Finder
from lifesent.topics.matching import Topic
from lifesent.topics.survey import MOST, Survey
from lifesent.workspace.database import Workspace
from lifesent.workspace.mentions import survey_of
from lifesent.workspace.stored_topics import TopicRow, next_topic_id, store_topics, stored_finder, topic_rows

SETTLED_FROM = 1000
"""Topics that were found among fewer reviews are looked for again at the next change."""
_RECENT = 2000
"""New topics are looked for in at least so many of the latest reviews, as a day's export may be too small."""
_EARLIER = 8000
_NEW_FOR_DAYS = 14
_MOST_UNLISTED = 5


def choose_topics(workspace: Workspace, survey: Survey, finder: Finder | None, first_added: int | None) -> bool:
    """Bring the topics up to date, and say whether there are others to count. `first_added` is an edition."""
    before = topic_rows(workspace)
    imports = [number for (number,) in workspace.execute("SELECT id FROM imports ORDER BY id")]
    is_another_list = finder is not None and finder.listed != stored_finder(workspace).listed
    finder = finder or stored_finder(workspace)
    rows = before if finder.listed or not first_added else _aged(workspace, before)
    if is_another_list or not _are_settled(workspace, survey, imports):
        kept = _listed(workspace, finder, rows) if is_another_list else [row for row in rows if row.is_kept]
        rows = kept + _found_afresh(workspace, survey, finder, kept, rows, first_added)
        reviews = workspace.value("SELECT count(*) FROM editions WHERE is_current")
        workspace.remember(
            listed_topics=finder.listed,
            sampled_for_topics=0 if finder.listed else survey.reviews,
            topics_found_among={"imports": imports, "reviews": reviews, "encoder": survey.encoder},
        )
    else:
        rows = [row for row in rows if row.is_kept or row.found_in in imports]
        rows += _found_lately(workspace, survey, finder, rows, first_added) if first_added else []
    workspace.execute("DELETE FROM topics")
    store_topics(workspace, [row._replace(found_in=row.found_in or max(imports, default=0)) for row in rows])
    return [row[:2] for row in topic_rows(workspace)] != [row[:2] for row in before]


def forget_import(workspace: Workspace, number: int) -> None:
    """Drop what the topics have from a deleted import. It needs no model, and they are found again with the next."""
    then, rows = workspace.setting("topics_found_among"), topic_rows(workspace)
    were_found_in_it = bool(then) and number in then["imports"]
    if were_found_in_it:
        workspace.remember(topics_found_among=None)
    kept = []
    for row in rows:
        if row.found_in < number or (stored_finder(workspace).listed and row.is_kept):
            kept.append(row._replace(is_new=row.is_new and not were_found_in_it))
        elif row.is_kept:
            kept.append(row._replace(topic=row.topic._replace(examples=())))
    workspace.execute("DELETE FROM topics")
    store_topics(workspace, kept)
    workspace.execute("DELETE FROM mentions WHERE topic NOT IN (SELECT id FROM topics)")


def _are_settled(workspace: Workspace, survey: Survey, imports: Sequence[int]) -> bool:
    then = workspace.setting("topics_found_among")
    if not then or then["reviews"] < SETTLED_FROM:
        return False
    return set(then["imports"]) <= set(imports) and then["encoder"] == survey.encoder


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
    before: Sequence[TopicRow],
    first_added: int | None,
) -> list[TopicRow]:
    """A topic that was there before keeps its id and its name."""
    known = [row.topic for row in kept]
    if finder.listed and not finder.is_saved:
        return []
    found = survey.new_complaints(known)[:_MOST_UNLISTED] if finder.listed else survey.topics(known)
    earlier = [row for row in before if row.id not in {one.id for one in kept}]
    twins = _twins(found, earlier)
    has_past = bool(earlier and first_added and not finder.listed)
    recent, past = _recent_and_past(workspace, survey, first_added or 0)
    rows = []
    for place, topic in enumerate(found):
        if twin := twins.get(place):
            name = twin.topic.name
            topic = topic._replace(name=name, words=tuple(dict.fromkeys((name, *topic.words))))
            rows.append(twin._replace(topic=topic, is_new=twin.is_new or bool(finder.listed)))
        else:
            is_new = bool(finder.listed) or (has_past and recent.has_risen(topic, past))
            rows.append(TopicRow(next_topic_id(workspace), topic, is_new=is_new))
    return rows


def _twins(found: Sequence[Topic], earlier: Sequence[TopicRow]) -> dict[int, TopicRow]:
    """For some places among the found topics, the earlier one that has its name, or whose name it would count."""
    by_name = {row.topic.name: row for row in earlier}
    twins = {place: by_name.pop(topic.name) for place, topic in enumerate(found) if topic.name in by_name}
    for row, places in zip(by_name.values(), ByWords(found).assign(list(by_name)), strict=True):
        counted = ByWords([row.topic])
        for place in places:
            # Both ways, or the broad "login" would keep the name of an earlier "login loop".
            if place not in twins and counted.assign([found[place].name])[0]:
                twins[place] = row
                break
    return twins


def _found_lately(
    workspace: Workspace, survey: Survey, finder: Finder, known: Sequence[TopicRow], first_added: int
) -> list[TopicRow]:
    """Complaints of the latest reviews that no topic covers. One that has not risen is added only if there is room."""
    recent, past = _recent_and_past(workspace, survey, first_added)
    room = MOST["complaint"] - sum(row.topic.side != "praise" for row in known)
    rows = []
    for topic in recent.new_complaints([row.topic for row in known]):
        has_risen = recent.has_risen(topic, past)
        if has_risen or (room > 0 and not finder.listed):
            rows.append(TopicRow(next_topic_id(workspace), topic, is_new=has_risen))
            room -= 1
    return rows


def _recent_and_past(workspace: Workspace, survey: Survey, first_added: int) -> tuple[Survey, Survey]:
    editions, last = workspace.execute("SELECT count(*), coalesce(max(id), 0) FROM editions").fetchone()
    first = min(first_added, last + 1 - min(_RECENT, editions // 2))
    recent = f"SELECT id FROM editions WHERE id >= {first}"
    past = f"SELECT id FROM editions WHERE id < {first} ORDER BY id DESC LIMIT {_EARLIER}"
    return survey_of(workspace, survey.scorer, recent), survey_of(workspace, survey.scorer, past)


def _aged(workspace: Workspace, rows: Sequence[TopicRow]) -> list[TopicRow]:
    """A topic is new until an export brings clearly later reviews, since one month may come in several files."""

    def is_still_new(row: TopicRow) -> bool:
        query = "SELECT max(day * (import_id <= ?)), max(day) FROM editions"
        then, now = workspace.execute(query, [row.found_in]).fetchone()
        return bool(then) and now - then < _NEW_FOR_DAYS

    return [row._replace(is_new=row.is_new and is_still_new(row)) for row in rows]
