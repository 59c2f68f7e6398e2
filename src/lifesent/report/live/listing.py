"""One page of the reviews behind a count, each with its clauses and the words that decided it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from lifesent.analysis.scoring import Scorer
from lifesent.export.explanation_page import TextSpan
from lifesent.methods.abilities import Explains
from lifesent.methods.explanation import Span
from lifesent.report.evidence import Evidence, ShownReview
from lifesent.report.explaining import shaded_pieces
from lifesent.report.review_filter import ReviewFilter
from lifesent.workspace.database import Workspace
from lifesent.workspace.stored_labels import Sentiment, labels_of
from lifesent.workspace.verdicts import VERDICTS

EXPLAINED_CHARACTERS = 5000
"""A longer review is shown whole, but without its words' parts."""


class ListedReview(NamedTuple):
    """A review, the model's reading of it, and any person's label."""

    shown: ShownReview
    by_text: str
    label: Sentiment | None
    spans: list[Span]

    def clauses(self, wanted: ReviewFilter) -> Iterator[tuple[str, list[TextSpan]]]:
        """The pieces of `ShownReview.pieces`, each as its kind and its shaded words."""
        words = list(shaded_pieces(self.shown.text, self.spans))[::-1]
        for text, kind in self.shown.pieces(wanted):
            inside, room = [], len(text)
            while room and words:
                word = words.pop()
                # A negated phrase may run over the clause's end.
                if len(word.text) > room:
                    words.append(word._replace(text=word.text[room:]))
                inside.append(word._replace(text=word.text[:room]))
                room -= len(inside[-1].text)
            yield kind, inside

    def to_json(self) -> dict[str, Any]:
        """As plain values."""
        shown = self.shown._asdict()
        marks = [mark._asdict() for mark in shown.pop("marks")]
        reading = {"by_text": self.by_text, "label": self.label, "spans": [span._asdict() for span in self.spans]}
        return {"review": shown.pop("edition"), **shown, "mentions": marks, **reading}


def list_reviews(
    workspace: Workspace, evidence: Evidence, scorer: Scorer, wanted: ReviewFilter, part: slice
) -> tuple[int, list[ListedReview]]:
    """How many meet the filter, and a part of them, the newest first."""
    places = evidence.places(wanted)
    shown = evidence.reviews(places[part])
    by_text = [VERDICTS[code] for code in evidence.facts.by_text[places[part]].tolist()]
    labels = labels_of(workspace, [review.edition for review in shown])
    spans = [_spans(workspace, scorer, review) for review in shown]
    return len(places), list(map(ListedReview, shown, by_text, labels, spans))


def _spans(workspace: Workspace, scorer: Scorer, review: ShownReview) -> list[Span]:
    """Other models are explained by leaving out each word in turn, which is too slow for a page."""
    if not isinstance(scorer.model, Explains) or len(review.text) > EXPLAINED_CHARACTERS:
        return []
    domain = workspace.value("SELECT domain FROM editions WHERE id = ?", [review.edition])
    return scorer.model.explain(review.text, domain).spans
