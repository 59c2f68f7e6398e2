"""An export in a temporary workspace, for topics that are given to it rather than found."""

from collections.abc import Iterator
from contextlib import contextmanager

from lifesent.analysis.listener import SILENT
from lifesent.analysis.model_choice import ModelChoice
from lifesent.analysis.scoring import Scorer
from lifesent.analysis.sources import Source
from lifesent.report.findings.reviews import ReportReviews
from lifesent.report.question import Question
from lifesent.workspace.database import Workspace, temporary_workspace
from lifesent.workspace.imports.rows import opened_export, store_export
from lifesent.workspace.stored_scores import score_chosen
from tools.topic_quality.exports import reviews


@contextmanager
def opened(export: str) -> Iterator[tuple[Workspace, Scorer]]:
    scorer = ModelChoice().scorer(None, SILENT)
    with temporary_workspace() as workspace:
        with opened_export(Source(reviews(export)), scorer) as file:
            store_export(workspace, file, scorer, [])
        score_chosen(workspace, scorer, 0)
        yield workspace, scorer


def complaints_in(workspace: Workspace) -> dict[str, list[int]]:
    """As the report counts them, the largest first."""
    shown = ReportReviews(workspace, Question())
    (rows,) = shown.numbers("row")
    found = {
        shown.topics[key[1]].name: rows[own.places] for key, own in shown.mentions.items() if key[0] == "complaint"
    }
    return {name: found[name].tolist() for name in sorted(found, key=lambda name: -len(found[name]))}
