"""The clauses that mention each topic, by the student or by a person's mark."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from lifesent.analysis.scoring import Scorer, with_progress
from lifesent.analysis.text_sample import in_sample
from lifesent.analysis.threads import map_ahead
from lifesent.topics.clauses import all_clauses
from lifesent.topics.mentioning import mentions_in
from lifesent.topics.sampling import SAMPLED, Specimens
from lifesent.topics.student import Student, student_version
from lifesent.topics.survey import Survey
from lifesent.topics.topic import Lesson
from lifesent.workspace.database import Workspace, hash_of
from lifesent.workspace.stored_scores import SCORED, StoredTexts, texts_in_batches
from lifesent.workspace.stored_topics import DELETED, TopicRow, all_topic_rows, store_topics
from lifesent.workspace.topic_lessons import all_taught, lessons_of
from lifesent.workspace.verdicts import HAPPY, NEUTRAL, UNHAPPY, UNREADABLE

EVERY_EDITION = "SELECT id FROM editions"
CHOSEN = "SELECT edition AS id FROM chosen"
CLEARER_WINS = """ON CONFLICT (edition, start, topic) DO UPDATE SET stop = excluded.stop, polarity = excluded.polarity
    WHERE abs(excluded.polarity - 0.5) > abs(polarity - 0.5)"""
"""Two parts of a merged topic may count one clause, each for its own piece. The order of the two must not matter."""
_COLUMNS = ("edition", "start", "stop", "topic", "polarity")
_BATCH_CHARACTERS = 450_000
_Taught = tuple[TopicRow, Lesson]


def survey_of(workspace: Workspace, scorer: Scorer, editions: str = EVERY_EDITION) -> Survey:
    """Of the current reviews among those that a query gives. They are drawn when they are first needed.

    A review that the model cannot read is drawn by its stars.
    """
    verdict = f"iif(by_text = {UNREADABLE} AND by_stars != {NEUTRAL}, by_stars, by_text)"

    def draw() -> Specimens:
        among = f"""({editions}) AS wanted CROSS JOIN editions ON editions.id = wanted.id
            CROSS JOIN {SCORED} = wanted.id WHERE is_current AND {verdict} <= {HAPPY}"""
        ids, hashes, is_negative = workspace.arrays(("editions.id", "text_hash", f"{verdict} = {UNHAPPY}"), among)
        specimens = Specimens()
        for side in (0, 1):
            # The stored hashes are those by which a sample is drawn, so the other texts need not be read.
            drawn = ids[is_negative == side][in_sample(hashes[is_negative == side], SAMPLED)]
            query = "SELECT text, names FROM json_each(?) CROSS JOIN texts ON edition = value"
            for text, names in workspace.execute(query, [json.dumps(drawn.tolist())]):
                specimens.offer(text, names, is_negative=bool(side))
        return specimens

    return Survey(draw, scorer)


def recount(workspace: Workspace, scorer: Scorer) -> None:
    """After any change to the topics or the marks. Only a topic whose lesson has changed is counted again."""
    workspace.choose(f"{EVERY_EDITION} WHERE FALSE")
    count_mentions(workspace, survey_of(workspace, scorer))


def count_mentions(workspace: Workspace, survey: Survey, reach: str = EVERY_EDITION) -> None:
    """Count each topic in the chosen editions, and in all that `reach` gives if its lesson has changed."""
    rows = all_taught(workspace, survey, all_topic_rows(workspace))
    store_topics(workspace, rows)
    parts: dict[int, list[_Taught]] = defaultdict(list)
    for row, lesson in zip(rows, lessons_of(workspace, rows), strict=True):
        parts[row.whole].append((row, lesson))
    parts.pop(DELETED, None)
    before = workspace.setting("counted_lessons") or {}
    now = {str(whole): _checksum(workspace, own) for whole, own in parts.items()}
    changed = [whole for whole in parts if before.get(str(whole)) != now[str(whole)]]
    if now != before:
        standing = json.dumps([whole for whole in parts if whole not in changed])
        workspace.execute("DELETE FROM mentions WHERE topic NOT IN (SELECT value FROM json_each(?))", [standing])
    workspace.execute("DELETE FROM mentions WHERE edition IN chosen")
    _count(workspace, survey, [part for whole in changed for part in parts[whole]], reach)
    _count(workspace, survey, [part for whole in parts if whole not in changed for part in parts[whole]], CHOSEN)
    apply_marks(workspace, reach)
    workspace.remember(counted_lessons=now, has_unlearned_marks=False)


def apply_marks(workspace: Workspace, editions: str = EVERY_EDITION) -> None:
    """Overrule the student where a person has.

    A review is out of a merged topic only if it is marked out of every part. `_count` keeps it out of a single part.
    """
    if not workspace.value("SELECT 1 FROM topic_marks UNION ALL SELECT 1 FROM clause_marks"):
        return
    marks = workspace.execute(
        f"""WITH marks AS MATERIALIZED (
            SELECT text_hash, topic, polarity, NULL AS start, NULL AS stop FROM topic_marks
            UNION ALL SELECT text_hash, topic, polarity, start, stop FROM clause_marks
        )
        SELECT editions.id, length, coalesce(merged_into, topic_id) AS whole, polarity, start, stop
        FROM editions JOIN marks USING (text_hash)
        JOIN (SELECT id AS topic_id, merged_into FROM topics) ON topic_id = topic
        WHERE editions.id IN ({editions}) GROUP BY editions.id, whole, polarity, start, stop
        HAVING polarity IS NOT NULL OR count(*) = (
            SELECT count(*) FROM topics part WHERE coalesce(part.merged_into, part.id) = whole)
        ORDER BY polarity IS NOT NULL, start IS NOT NULL"""
    )
    for edition, length, topic, polarity, start, stop in marks.fetchall():
        own = "FROM mentions WHERE edition = ? AND topic = ? AND stop > ? AND start < ?"
        values = [edition, topic, start or 0, stop or length]
        if start is None:
            # A review that had no clause counts whole.
            start, stop = workspace.execute(f"SELECT start, stop {own}", values).fetchone() or (0, length)
        workspace.execute(f"DELETE {own}", values)
        if polarity is not None:
            workspace.execute("INSERT INTO mentions VALUES (?, ?, ?, ?, ?)", [edition, start, stop, topic, polarity])


def _checksum(workspace: Workspace, parts: Sequence[_Taught]) -> int:
    """Of all that decides a topic's mentions. Its name does not."""
    said: list[object] = [student_version()]
    for row, (topic, sample, _, marks, _) in parts:
        said += [topic.words, topic.exclusions, topic.examples, row.sample, len(sample.pieces), row.labelled, marks]
        for table in ("topic_marks", "clause_marks"):
            said += workspace.execute(f"SELECT * FROM {table} WHERE topic = ?", [row.id])
    return hash_of(json.dumps(said))


def _count(workspace: Workspace, survey: Survey, parts: Sequence[_Taught], editions: str) -> None:
    """Read the editions that a query gives, clause by clause."""
    if not parts:
        return
    wanted, lengths, by_text = workspace.arrays(
        ("editions.id", "length", "by_text"),
        f"({editions}) AS wanted CROSS JOIN editions ON editions.id = wanted.id CROSS JOIN {SCORED} = wanted.id",
    )
    if not len(wanted):
        return
    student, polarity = Student([lesson for _, lesson in parts]), survey.polarity
    wholes, unreadable = np.array([row.whole for row, _ in parts]), wanted[by_text == UNREADABLE]
    marked = [place for place, (_, lesson) in enumerate(parts) if lesson.marks]

    def mentions_of(batch: StoredTexts) -> dict[str, list[Any]]:
        clauses = all_clauses(batch.texts)
        places, starts, stops, topics, polarities = mentions_in(clauses, batch.domains, student, polarity)
        owners, is_kept = clauses.owners[places], np.ones(len(places), dtype=bool)
        for at in np.flatnonzero(np.isin(topics, marked)).tolist():
            marks = parts[topics[at]][1].marks
            is_kept[at] = marks.get(batch.texts[owners[at]], True) and marks.get(clauses.texts[places[at]], True)
        polarities[np.isin(batch.editions, unreadable)[owners] & (clauses.stated[places] == 0)] = np.nan
        columns = batch.editions[owners], starts, stops, wholes[topics], polarities
        return {name: column[is_kept].tolist() for name, column in zip(_COLUMNS, columns, strict=True)}

    batches = texts_in_batches(workspace, wanted, lengths, _BATCH_CHARACTERS)
    for found in map_ahead(mentions_of, with_progress(batches, survey.scorer.listener, "Counting topics", len(wanted))):
        workspace.insert("mentions", found, CLEARER_WINS)
