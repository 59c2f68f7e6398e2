"""One page of the reviews behind a count, each with its clauses and the words that decided it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from lifesent.analysis.scoring import Scorer
from lifesent.methods.abilities import Explains
from lifesent.methods.explanation import Span
from lifesent.report.explanation import ShadedText, shaded_pieces
from lifesent.report.findings.reviews import ReportReviews, ShownReview
from lifesent.workspace.queries.texts import read_reviews
from lifesent.workspace.selection import Selection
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

    def clauses(self, wanted: Selection) -> Iterator[tuple[str, list[ShadedText]]]:
        """The text, cut at the edges of the clauses that are wanted. Each piece is its kind, or "", and its words."""
        edges = [(0, "")]
        for mark in self.shown.marks:
            if mark.start >= edges[-1][0] and wanted.is_about(mark.kind, mark.topic, mark.subject):
                edges += [(mark.start, mark.kind), (mark.stop, "")]
        words = list(shaded_pieces(self.shown.text, self.spans))[::-1]
        for (start, kind), (stop, _) in pairwise([*edges, (len(self.shown.text), "")]):
            inside, room = [], stop - start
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
    reviews: ReportReviews, scorer: Scorer, wanted: Selection, part: slice
) -> tuple[int, list[ListedReview]]:
    """How many meet the filter, and a part of them, the newest first."""
    found = reviews.behind(wanted)
    places = found[np.argsort(-reviews.days[found], kind="stable")][part]
    shown, editions = reviews.shown(places), reviews.editions[places].tolist()
    by_text = [VERDICTS[code] for code in reviews.facts.by_text[places].tolist()]
    domains = [stored.domain for stored in read_reviews(reviews.workspace, editions)]
    spans = [_spans(scorer, review.text, domain) for review, domain in zip(shown, domains, strict=True)]
    return len(found), list(map(ListedReview, shown, by_text, labels_of(reviews.workspace, editions), spans))


def _spans(scorer: Scorer, text: str, domain: str) -> list[Span]:
    """Other models are explained by leaving out each word in turn, which is too slow for a page."""
    if not isinstance(scorer.model, Explains) or len(text) > EXPLAINED_CHARACTERS:
        return []
    return scorer.model.explain(text, domain).spans
