"""What a person says of a topic's reviews and clauses, and which clauses are worth asking about."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from lifesent.topics.clauses import all_clauses
from lifesent.topics.sampling import READ_CHARACTERS
from lifesent.topics.student import Student, most_doubtful
from lifesent.workspace.database import Workspace
from lifesent.workspace.stored_scores import SCORED
from lifesent.workspace.stored_topics import all_topic_rows, topic_row
from lifesent.workspace.topic_lessons import lessons_of
from lifesent.workspace.verdicts import HAPPY, UNHAPPY

_POOL = 3000
"""Reviews among which a topic's doubtful clauses are looked for."""
_VERDICTS = {"complaint": f"by_text = {UNHAPPY}", "praise": f"by_text = {HAPPY}", None: "length > 0"}


class ScoredClause(NamedTuple):
    """A clause, and what the student makes of it."""

    edition: int
    start: int
    stop: int
    text: str
    """Not scrubbed."""
    score: float
    """From 0 to 1. It counts above a half. This is no probability."""


def store_mark(
    workspace: Workspace, topic_id: int, text_hash: int, polarity: float | None, span: tuple[int, int] | None = None
) -> None:
    """On a review, or on a `span` of it. A polarity of 0 is a complaint, 1 is praise, and None is not about the topic.

    It replaces what was said there before. `apply_marks` makes it hold, and `recount` also learns from it.
    """
    parts = [row.id for row in all_topic_rows(workspace) if row.whole == topic_id]
    for part in parts:
        own = "text_hash = ? AND topic = ?"
        within = f"stop > {span[0]:d} AND start < {span[1]:d}" if span else "TRUE"
        workspace.execute(f"DELETE FROM clause_marks WHERE {own} AND {within}", [text_hash, part])
        if not span:
            workspace.execute(f"DELETE FROM topic_marks WHERE {own}", [text_hash, part])
    # What is not about the whole is about none of its parts.
    for part in parts if polarity is None else [topic_id]:
        if span:
            workspace.execute("INSERT INTO clause_marks VALUES (?, ?, ?, ?, ?)", [text_hash, part, *span, polarity])
        else:
            workspace.execute("INSERT INTO topic_marks VALUES (?, ?, ?)", [text_hash, part, polarity])


def scored_clauses(workspace: Workspace, topic_id: int) -> list[ScoredClause]:
    """The unmarked clauses of a random sample of the reviews on a topic's side, by all that it has been taught."""
    side = topic_row(workspace, topic_id).topic.side
    lessons = lessons_of(workspace, [row for row in all_topic_rows(workspace) if row.whole == topic_id])
    marked = {text for lesson in lessons for text in lesson.marks}
    reviews = workspace.execute(
        f"""SELECT id, text FROM (
            SELECT min(id) AS id FROM editions CROSS JOIN {SCORED} = id WHERE is_current AND {_VERDICTS[side]}
            GROUP BY text_hash ORDER BY text_hash LIMIT {_POOL}
        ) CROSS JOIN texts ON texts.edition = id"""
    ).fetchall()
    reviews = [(edition, text) for edition, text in reviews if text not in marked]
    clauses = [
        (reviews[place][0], clause)
        for place, clause in all_clauses([text for _, text in reviews]).each()
        if clause.start < READ_CHARACTERS and clause.text not in marked
    ]
    scores = expit(Student(lessons).log_odds([clause.text for _, clause in clauses]).max(axis=1)).tolist()
    return [
        ScoredClause(edition, start, start + len(text), text, score)
        for (edition, (text, _, start)), score in zip(clauses, scores, strict=True)
    ]


def doubtful_clauses(workspace: Workspace, topic_id: int, count: int = 5) -> list[ScoredClause]:
    """Those whose marks would teach most. Ask again after marking them."""
    clauses = list({clause.text.casefold(): clause for clause in scored_clauses(workspace, topic_id)}.values())
    return [clauses[place] for place in most_doubtful(np.array([clause.score for clause in clauses]), count)]
