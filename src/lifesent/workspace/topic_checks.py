"""The reviews that a person is shown of a topic: to teach it, to measure its count, and those marked already."""

from random import Random
from typing import NamedTuple

from lifesent.topics.topic import Side
from lifesent.workspace.database import Workspace
from lifesent.workspace.queries.reviews import SIDES, Reviews
from lifesent.workspace.queries.texts import read_reviews
from lifesent.workspace.topic_marks import doubtful_clauses, scored_clauses

_DRAWN = 10
"""Of the reviews that are counted, and again of those that nearly are."""
_Counted = tuple[int, int, int, Side]
_MARKS = """SELECT * FROM (
    SELECT text_hash, topic, 0 AS start, NULL AS stop, polarity FROM topic_marks UNION ALL SELECT * FROM clause_marks
) WHERE topic IN (SELECT id FROM topics WHERE coalesce(merged_into, id) = ?)"""


class ShownClause(NamedTuple):
    """A clause in its review."""

    review: int
    start: int
    stop: int | None
    """Of the stored text. None for all of it."""
    pieces: tuple[str, str, str]
    """The scrubbed text before it, of it, and after it."""
    kind: Side | None
    """What it counts as."""


def some_counted(reviews: Reviews, topic_id: int, most: int) -> list[ShownClause]:
    """Drawn at random, so that they show what it counts and not only its best."""
    counted = list(_counted(reviews, topic_id).values())
    return [_shown(reviews.workspace, *clause) for clause in Random(0).sample(counted, min(len(counted), most))]


def clauses_to_teach(workspace: Workspace, topic_id: int, count: int) -> list[ShownClause]:
    """The most doubtful, whose marks say nothing of how often the count is right."""
    return [_shown(workspace, *clause[:3]) for clause in doubtful_clauses(workspace, topic_id, count)]


def fair_sample(reviews: Reviews, topic_id: int) -> tuple[list[ShownClause], int]:
    """Unmarked reviews, shuffled: some of those that count, and some of as many again that come closest to it.

    Also gives how many reviews the second kind stands for. Those that are further from counting are too many to sample.
    """
    workspace, counted = reviews.workspace, _counted(reviews, topic_id)
    query = f"SELECT id FROM editions WHERE text_hash IN (SELECT text_hash FROM ({_MARKS}))"
    marked = {edition for (edition,) in workspace.execute(query, [topic_id])}
    by_score = sorted(scored_clauses(workspace, topic_id), key=lambda clause: clause.score)
    likeliest = {clause.edition: clause for clause in by_score if clause.edition not in marked}
    others = sorted((one for one in likeliest.values() if one.edition not in counted), key=lambda one: -one.score)
    in_pool = len(likeliest) - len(others)
    near = [(*clause[:3], None) for clause in others[:in_pool]]
    unmarked = [clause for edition, clause in counted.items() if edition not in marked]
    draw = Random(len(marked))
    drawn = [clause for some in (unmarked, near) for clause in draw.sample(some, min(len(some), _DRAWN))]
    draw.shuffle(drawn)
    return [_shown(workspace, *clause) for clause in drawn], round(len(unmarked) * len(near) / max(in_pool, 1))


def listed_marks(workspace: Workspace, topic_id: int) -> list[ShownClause]:
    """Of the reviews that the workspace has. A mark on a whole review has no `stop`."""
    rows = workspace.execute(
        f"""WITH marks AS MATERIALIZED ({_MARKS})
        SELECT min(id), start, stop, polarity FROM editions CROSS JOIN marks USING (text_hash)
        GROUP BY text_hash, start, stop ORDER BY 1 DESC""",
        [topic_id],
    )
    return [
        _shown(workspace, edition, start, stop, None if polarity is None else SIDES[round(polarity)])
        for edition, start, stop, polarity in rows.fetchall()
    ]


def _counted(reviews: Reviews, topic_id: int) -> dict[int, _Counted]:
    """By edition, the clause for which a report counts it: a complaint, if it has one."""
    counted: dict[int, _Counted] = {}
    for side in reversed(SIDES):
        if found := reviews.mentions.get((side, topic_id)):
            clauses = zip(
                reviews.editions[found.places].tolist(), found.starts.tolist(), found.stops.tolist(), strict=True
            )
            counted |= {edition: (edition, start, stop, side) for edition, start, stop in clauses}
    return counted


def _shown(workspace: Workspace, edition: int, start: int, stop: int | None, kind: Side | None = None) -> ShownClause:
    stored = next(read_reviews(workspace, [edition]))
    text, [(first, last)] = stored.scrubbed([(start, stop or len(stored.raw_text))])
    return ShownClause(edition, start, stop, (text[:first], text[first:last], text[last:]), kind)
