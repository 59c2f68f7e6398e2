"""The clauses of the chosen editions that mention a topic, by the assigner or by a person's mark."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from lifesent.analysis.scoring import Scorer
from lifesent.export.output import in_batches
from lifesent.scrubbing import scrub
from lifesent.topics.clauses import Clause, clauses_of
from lifesent.topics.mentioning import mentions_in
from lifesent.topics.sampling import Specimens
from lifesent.topics.survey import Survey
from lifesent.workspace.database import Workspace
from lifesent.workspace.stored_scores import SCORED
from lifesent.workspace.stored_topics import topic_rows
from lifesent.workspace.verdicts import HAPPY, UNHAPPY, UNREADABLE

EVERY_EDITION = "SELECT id FROM editions"
_BATCH_REVIEWS = 500


class _Piece(NamedTuple):
    edition: int
    domain: str
    has_polarity: bool
    clause: Clause


def survey_of(workspace: Workspace, scorer: Scorer, editions: str = EVERY_EDITION) -> Survey:
    """Of the current reviews among those that a query gives. They are drawn when they are first needed."""

    def draw() -> Specimens:
        specimens = Specimens()
        rows = workspace.execute(
            f"""SELECT text, names, by_text FROM ({editions}) AS wanted CROSS JOIN editions ON editions.id = wanted.id
            CROSS JOIN {SCORED} = wanted.id CROSS JOIN texts ON texts.edition = wanted.id
            WHERE is_current AND by_text <= {HAPPY}"""
        )
        for text, names, by_text in rows:
            specimens.offer(scrub(text, names) if names else text, is_negative=by_text == UNHAPPY)
        return specimens

    return Survey(draw, scorer)


def count_mentions(workspace: Workspace, survey: Survey) -> None:
    """Read the chosen editions clause by clause, in place of any mentions that they had."""
    workspace.execute("DELETE FROM mentions WHERE edition IN chosen")
    rows = topic_rows(workspace)
    if not (rows and workspace.value("SELECT 1 FROM chosen")):
        return
    assigner, polarity = survey.assigner([row.topic for row in rows]), survey.polarity
    for reviews in in_batches(_pieces(workspace, survey.scorer), _BATCH_REVIEWS):
        batch = list(chain.from_iterable(reviews))
        clauses, domains = [piece.clause for piece in batch], [piece.domain for piece in batch]
        found = [
            (batch[place].edition, start, stop, rows[topic].id, leaning if batch[place].has_polarity else None)
            for place, start, stop, topic, leaning in mentions_in(clauses, domains, assigner, polarity)
        ]
        workspace.execute_many("INSERT INTO mentions VALUES (?, ?, ?, ?, ?)", found)
    apply_marks(workspace)


def apply_marks(workspace: Workspace) -> None:
    """Overrule the chosen editions' mentions where a person has. A review that had no clause counts whole."""
    if not workspace.value("SELECT 1 FROM topic_marks"):
        return
    marks = workspace.execute(
        """SELECT id, length, topic, polarity FROM chosen CROSS JOIN editions ON id = edition
        CROSS JOIN topic_marks USING (text_hash) WHERE topic IN (SELECT id FROM topics)"""
    )
    for edition, length, topic, polarity in marks.fetchall():
        own = "FROM mentions WHERE edition = ? AND topic = ?"
        start, stop = workspace.execute(f"SELECT start, stop {own}", [edition, topic]).fetchone() or (0, length)
        workspace.execute(f"DELETE {own}", [edition, topic])
        if polarity is not None:
            workspace.execute("INSERT INTO mentions VALUES (?, ?, ?, ?, ?)", [edition, start, stop, topic, polarity])


def _pieces(workspace: Workspace, scorer: Scorer) -> Iterator[list[_Piece]]:
    """Each review's."""
    rows = workspace.execute(
        f"""SELECT id, domain, by_text, text FROM chosen CROSS JOIN editions ON id = chosen.edition
        CROSS JOIN {SCORED} = id CROSS JOIN texts ON texts.edition = id"""
    )
    total = workspace.value("SELECT count(*) FROM chosen")
    for edition, domain, by_text, text in scorer.listener.progress(rows, "Counting topics", total=total):
        yield [_Piece(edition, domain, by_text != UNREADABLE or bool(one.stated), one) for one in clauses_of(text)]
