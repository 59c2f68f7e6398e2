"""The clauses of the chosen editions that mention a topic, by the assigner or by a person's mark."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lifesent.analysis.scoring import Scorer
from lifesent.export.output import in_batches
from lifesent.topics.clauses import Clause, clauses_of
from lifesent.topics.finding import Specimens, Survey
from lifesent.topics.polarity import polarities
from lifesent.workspace.database import Workspace
from lifesent.workspace.stored_scores import SCORED
from lifesent.workspace.stored_topics import topic_rows
from lifesent.workspace.verdicts import HAPPY, UNHAPPY, UNREADABLE

EVERY_EDITION = "SELECT id FROM editions"
_BATCH_CLAUSES = 2000


class _Piece(NamedTuple):
    edition: int
    domain: str
    is_readable: bool
    clause: Clause


def survey_of(workspace: Workspace, scorer: Scorer, editions: str = EVERY_EDITION) -> Survey:
    """Of the current reviews among those that a query gives. They are drawn when they are first needed."""

    def draw() -> Specimens:
        specimens = Specimens()
        rows = workspace.execute(
            f"""SELECT text, by_text FROM ({editions}) AS wanted CROSS JOIN editions ON editions.id = wanted.id
            CROSS JOIN {SCORED} = wanted.id CROSS JOIN texts ON texts.edition = wanted.id
            WHERE is_current AND by_text <= {HAPPY}"""
        )
        for text, by_text in rows:
            specimens.offer(text, is_negative=by_text == UNHAPPY)
        return specimens

    return Survey(draw, scorer)


def count_mentions(workspace: Workspace, survey: Survey) -> None:
    """Read the chosen editions clause by clause, in place of any mentions that they had."""
    workspace.execute("DELETE FROM mentions WHERE edition IN chosen")
    rows = topic_rows(workspace)
    characters = workspace.value("SELECT sum(length) FROM chosen CROSS JOIN editions ON id = edition")
    if not (rows and characters):
        return
    assigner, scorer = survey.readers([row.topic for row in rows], characters)
    for batch in in_batches(_pieces(workspace, scorer), _BATCH_CLAUSES):
        assigned = assigner.assign([piece.clause.text for piece in batch])
        pieces = [piece for piece, places in zip(batch, assigned, strict=True) if places]
        mentions = [
            (edition, clause.start, clause.start + len(clause.text), rows[place].id, polarity)
            for (edition, _, _, clause), places, polarity in zip(
                pieces, filter(None, assigned), _polarities(pieces, scorer), strict=True
            )
            for place in places
        ]
        workspace.execute_many("INSERT INTO mentions VALUES (?, ?, ?, ?, ?)", mentions)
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


def _pieces(workspace: Workspace, scorer: Scorer) -> Iterator[_Piece]:
    rows = workspace.execute(
        f"""SELECT id, domain, by_text, text FROM chosen CROSS JOIN editions ON id = chosen.edition
        CROSS JOIN {SCORED} = id CROSS JOIN texts ON texts.edition = id"""
    )
    total = workspace.value("SELECT count(*) FROM chosen")
    for edition, domain, by_text, text in scorer.listener.progress(rows, "Counting topics", total=total):
        for clause in clauses_of(text):
            yield _Piece(edition, domain, by_text != UNREADABLE, clause)


def _polarities(pieces: Sequence[_Piece], scorer: Scorer) -> Iterator[float | None]:
    scored = polarities(scorer, [piece.clause.text for piece in pieces], [piece.domain for piece in pieces])
    for piece, polarity in zip(pieces, scored, strict=True):
        if piece.clause.stated:
            yield float(piece.clause.stated > 0)
        else:
            yield polarity if piece.is_readable else None
