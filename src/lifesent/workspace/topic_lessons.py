"""What a workspace's topics are learned from. Clauses are stored as offsets, so that they go with their reviews."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from lifesent.scrubbing import scrub
from lifesent.topics.matching import can_match
from lifesent.topics.survey import Survey
from lifesent.topics.topic import Lesson, Piece, Sample, Topic
from lifesent.topics.words import words_of
from lifesent.workspace.database import Workspace, hash_of
from lifesent.workspace.stored_topics import TopicRow, all_topic_rows

_SAVED_EXAMPLES, _LONGEST_EXAMPLE = 12, 120


def lessons_of(workspace: Workspace, rows: Sequence[TopicRow]) -> list[Lesson]:
    """One for each row. Labels and marks of reviews that were removed are left out."""
    samples = {number: _read_sample(workspace, number) for number in {row.sample for row in rows}}
    marks, lessons = _read_marks(workspace), []
    for row in rows:
        sample, places = samples[row.sample]
        labelled = [places[place] for place in row.labelled if place in places]
        lessons.append(Lesson(row.topic, sample, labelled, marks[row.id]))
    return lessons


def with_lessons(workspace: Workspace, rows: Sequence[TopicRow], lessons: Sequence[Lesson]) -> list[TopicRow]:
    """The rows with these lessons' labels. Their samples are stored at once."""
    numbers = {sample: _store_sample(workspace, sample) for sample in {lesson.sample for lesson in lessons}}
    return [
        row._replace(sample=numbers[lesson.sample], labelled=tuple(lesson.labelled), agreement=lesson.agreement)
        for row, lesson in zip(rows, lessons, strict=True)
    ]


def all_taught(workspace: Workspace, survey: Survey, rows: Sequence[TopicRow]) -> list[TopicRow]:
    """The same rows. One that has no sample gets its labels now, by its words and examples."""
    untaught = [row for row in rows if row.sample is None]
    lessons = survey.teacher.label([row.topic for row in untaught]) if untaught else []
    taught = {row.id: row for row in with_lessons(workspace, untaught, lessons)}
    return [taught.get(row.id, row) for row in rows]


def labelled_words(lesson: Lesson) -> str:
    """The words of a lesson's own clauses, in which a phrase that was quoted from them can be looked for."""
    return " ".join(word for place in lesson.labelled for word in words_of(lesson.sample.pieces[place].text))


def drop_unused_samples(workspace: Workspace) -> None:
    workspace.execute(
        """DELETE FROM topic_samples WHERE sample NOT IN (
            SELECT coalesce(sample, 0) FROM topics UNION SELECT value FROM topic_history, json_each(samples))"""
    )


def topics_for_a_list(workspace: Workspace) -> list[Topic]:
    """The shown topics, each with the words of all its parts, and with scrubbed clauses in place of its labels."""
    rows = all_topic_rows(workspace)
    topics = {row.id: row.topic for row in rows if not (row.is_hidden or row.merged_into)}
    rows = [row for row in rows if row.whole in topics]
    lessons = lessons_of(workspace, rows)
    for row, lesson in zip(rows, lessons, strict=True):
        whole, found = topics[row.whole], () if row.is_listed else _examples(lesson)
        words, examples = (*whole.words, *row.topic.words), (*whole.examples, *row.topic.examples, *found)
        topics[row.whole] = whole._replace(
            words=tuple(dict.fromkeys(words)), examples=tuple(dict.fromkeys(map(scrub, examples)))
        )
    return list(topics.values())


def _examples(lesson: Lesson) -> list[str]:
    """Spread over its typical half."""
    typical = lesson.labelled[: max(len(lesson.labelled) // 2, 2 * _SAVED_EXAMPLES)]
    pieces = [lesson.sample.pieces[place] for place in typical[:: max(len(typical) // (2 * _SAVED_EXAMPLES), 1)]]
    texts = dict.fromkeys(" ".join(piece.scrubbed().split()) for piece in pieces)
    return [text for text in texts if len(text) <= _LONGEST_EXAMPLE and can_match(text)][:_SAVED_EXAMPLES]


def _store_sample(workspace: Workspace, sample: Sample) -> int:
    """Its number follows from its clauses, so one that is drawn again is stored once."""
    hashed = cache(hash_of)
    pieces = [(place, hashed(one.review), one.start, one.stop) for place, one in enumerate(sample.pieces)]
    number = hash_of(json.dumps(pieces))
    workspace.execute_many(f"INSERT OR IGNORE INTO topic_samples VALUES ({number}, ?, ?, ?, ?)", pieces)
    return number


def _read_sample(workspace: Workspace, number: int | None) -> tuple[Sample, dict[int, int]]:
    """Also gives the place that each stored clause has in it."""
    query = "SELECT place, text_hash, start, stop FROM topic_samples WHERE sample = ? ORDER BY place"
    rows = workspace.execute(query, [number]).fetchall()
    texts = _texts_by_hash(workspace, (text_hash for _, text_hash, _, _ in rows))
    pieces = {place: texts[key]._replace(start=start, stop=stop) for place, key, start, stop in rows if key in texts}
    return Sample(list(pieces.values())), {stored: place for place, stored in enumerate(pieces)}


def _read_marks(workspace: Workspace) -> dict[int, dict[str, bool]]:
    """By topic. A mark on a clause says more than one on its review, so it comes later."""
    rows = workspace.execute(
        """SELECT topic, text_hash, 0 AS start, NULL AS stop, polarity IS NOT NULL FROM topic_marks
        UNION ALL SELECT topic, text_hash, start, stop, polarity IS NOT NULL FROM clause_marks
        ORDER BY text_hash, stop, start"""
    ).fetchall()
    texts = _texts_by_hash(workspace, (row[1] for row in rows))
    marks: dict[int, dict[str, bool]] = defaultdict(dict)
    for topic, text_hash, start, stop, belongs in rows:
        if text_hash in texts:
            marks[topic][texts[text_hash].review[start:stop]] = bool(belongs)
    return marks


def _texts_by_hash(workspace: Workspace, hashes: Iterable[int]) -> dict[int, Piece]:
    """Each whole."""
    wanted = list(set(hashes))
    query = """SELECT text_hash, text, names FROM (
        SELECT text_hash, min(id) AS id FROM editions WHERE text_hash IN (SELECT value FROM json_each(?)) GROUP BY 1
    ) CROSS JOIN texts ON edition = id"""
    rows = workspace.execute(query, [json.dumps(wanted)]) if wanted else ()
    return {text_hash: Piece(text, 0, len(text), names) for text_hash, text, names in rows}
