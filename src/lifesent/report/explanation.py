"""`lifesent explain`: the most negative reviews word by word, and what each domain's complaints are about."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from lifesent.analysis.listener import counted
from lifesent.analysis.reasons import MAX_CHARACTERS, can_explain, explain_text
from lifesent.analysis.scoring import Answer, Scorer, unless_guessed
from lifesent.analysis.sources import Source
from lifesent.analysis.text_sample import TextSample
from lifesent.errors import LifesentError
from lifesent.export.destination import check_target, writing
from lifesent.export.html.parts import Page
from lifesent.export.html.rendering import render_file
from lifesent.methods.abilities import Explains
from lifesent.methods.explanation import Explanation, Span
from lifesent.reading import clean_text
from lifesent.report.page import Templates
from lifesent.report.phrases import Phrase, complaint_phrases
from lifesent.report.shares import Tally
from lifesent.scrubbing import scrub, scrub_with_offsets
from lifesent.scrubbing.cells import cell_scrubber
from lifesent.workspace.database import Workspace, temporary_workspace
from lifesent.workspace.imports.rows import store_export
from lifesent.workspace.queries.texts import StoredReview, read_judged, read_reviews
from lifesent.workspace.stored_scores import as_record, score_chosen
from lifesent.workspace.verdicts import UNHAPPY, UNRATED

SAMPLED, SAMPLED_SLOWLY = 500, 50
"""How many of a domain's negative reviews name its phrases: with a model that `Explains`, and with any other."""
_LEAST_SCALE = 0.5
"""In log-odds. Without it, the words of a review that says nothing would be coloured as strongly as any."""
_NOT_ON_THE_PAGE = "its rows"
_FAINTEST, _DEPTHS = 0.05, 4
_scrub_domain = cell_scrubber("product")


class ShadedText(NamedTuple):
    """A stretch of a review's text."""

    text: str
    contribution: float = 0.0
    strength: float = 0.0
    """From 0 to 1, which is the hardest push in its review."""

    @property
    def side(self) -> str:
        """The class that it pushes towards."""
        return "positive" if self.contribution > 0 else "negative"

    @property
    def depth(self) -> int:
        """Of its shade, from 0 to 4."""
        return math.ceil(_DEPTHS * self.strength) if self.strength >= _FAINTEST and self.text else 0


class Explained(NamedTuple):
    """One scrubbed review, its answer and the reasons."""

    place: str
    """Such as "row 7"; "" for a text that was typed in."""
    domain: str
    text: str
    sentiment: str | None
    probabilities: dict[str, float]
    note: str
    explanation: Explanation

    @property
    def figures(self) -> str:
        """Such as "p_positive 0.412 (unsure)"."""
        figures = ", ".join(f"{name} {probability:.3f}" for name, probability in self.probabilities.items())
        note = f" ({self.note})" if self.note else ""
        moved = self.explanation.encoder
        encoder = f"; the encoder moved the log-odds by {moved:+.2f}" if moved else ""
        return f"{figures}{note}{encoder}"

    def pieces(self) -> Iterator[ShadedText]:
        """The whole text, cut at the edges of the spans."""
        return shaded_pieces(self.text, self.explanation.spans)

    def to_json(self) -> dict[str, Any]:
        """The fields as plain lists, numbers and strings."""
        review = {"place": self.place, "domain": self.domain, "text": self.text}
        answer = {"sentiment": self.sentiment, **self.probabilities, "note": self.note}
        spans = [span._asdict() for span in self.explanation.spans]
        encoder = {} if self.explanation.encoder is None else {"encoder": self.explanation.encoder}
        return {**review, **answer, "base": self.explanation.base, **encoder, "spans": spans}


class Complaints(NamedTuple):
    """One domain's negative reviews, and the phrases that push them hardest."""

    domain: str
    tally: Tally
    phrases: list[Phrase]

    @property
    def share(self) -> str:
        """How many reviews are negative, such as "3 of 4 reviews (75%)"."""
        share = self.tally.unhappy_share
        reviews = counted(share.whole, "readable review" if self.tally.unreadable else "review")
        return f"{share.part:,} of {reviews}{f' ({share.value:.0%})' if share.whole else ''}"

    def to_json(self) -> dict[str, Any]:
        """The fields as plain lists, numbers and strings."""
        counts = {"domain": self.domain, "reviews": self.tally.reviews, "negative": self.tally.unhappy}
        return counts | {"phrases": [one._asdict() for one in self.phrases], "unreadable": self.tally.unreadable}


class ExplainedReviews(NamedTuple):
    """All that `explain` shows."""

    reviews: list[Explained]
    complaints: list[Complaints]

    def to_json(self) -> dict[str, Any]:
        """The fields as plain lists, numbers and strings."""
        return {name: [item.to_json() for item in items] for name, items in self._asdict().items()}


def shaded_pieces(text: str, spans: list[Span]) -> Iterator[ShadedText]:
    """The whole text, cut at the edges of the spans, each with its strength beside the hardest push."""
    at, scale = 0, max([_LEAST_SCALE, *(abs(span.contribution) for span in spans)])
    for span in spans:
        yield ShadedText(text[at : span.start])
        yield ShadedText(span.text, span.contribution, abs(span.contribution) / scale)
        at = span.end
    yield ShadedText(text[at:])


def explain_review(text: str, scorer: Scorer, page: Path | None = None) -> ExplainedReviews:
    """Explain one text, and write any `page`."""
    _check_page(page, None)
    scorer.advise_on_domain()
    if not (text := clean_text(text)):
        raise LifesentError("There is no text to explain. Give a review in quotes, or a file.")
    (answer,) = scorer.score([as_record(1, text, "")]).answers()
    findings = ExplainedReviews([_explained("", answer, None, scorer)], [])
    _write_page(findings, page, None)
    return findings


def explain_reviews(source: Source, scorer: Scorer, limit: int, page: Path | None = None) -> ExplainedReviews:
    """Explain the `limit` most negative reviews and each domain's complaints, and write any `page`."""
    _check_page(page, source.path)
    with temporary_workspace() as workspace:
        with source.open("ignored", scorer.listener, titles=scorer.model.reads_titles) as file:
            scorer.advise_on_domain(file)
            store_export(workspace, file, scorer, columns=())
        score_chosen(workspace, scorer, model=0)
        scorer.warn_of_unread()
        if not (complaints := _complaints(workspace, scorer)):
            raise LifesentError(f"{file.name} has no text to explain. `lifesent inspect` shows how it is read.")
        findings = ExplainedReviews(_most_negative(workspace, scorer, limit, file.layout.row_unit), complaints)
    _write_page(findings, page, source.path)
    return findings


def _complaints(workspace: Workspace, scorer: Scorer) -> list[Complaints]:
    model = scorer.model
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    negative: dict[str, list[int]] = defaultdict(list)
    too_long = 0
    for edition, by_text, domain, length in read_judged(workspace):
        counts[domain][by_text] += 1
        too_long += length > MAX_CHARACTERS and not isinstance(model, Explains)
        if by_text == UNHAPPY:
            negative[domain].append(edition)
    if too_long:
        limited = f"this model's limit is {MAX_CHARACTERS:,} characters"
        scorer.listener.warn(f"{counted(too_long, 'review')} not explained: {limited}.")

    complaints = []
    for domain in scorer.listener.progress(sorted(counts), "Explaining", "domains"):
        sample = TextSample(SAMPLED if isinstance(model, Explains) else SAMPLED_SLOWLY)
        for review in read_reviews(workspace, negative[domain]):
            if can_explain(model, review.raw_text):
                sample.add(scrub(review.raw_text, review.names))
        explained = ((text, explain_text(model, text, domain)) for text in sample.counts())
        phrases = complaint_phrases(explained, workspace.texts(negative[domain]))
        tally = Tally(*(counts[domain][verdict] for verdict in range(UNRATED)))
        complaints.append(Complaints(_scrub_domain(domain), tally, phrases))
    return complaints


def _most_negative(workspace: Workspace, scorer: Scorer, limit: int, row_unit: str) -> list[Explained]:
    """A repeated review is shown once."""
    shown: dict[tuple[str, str], StoredReview] = {}
    for edition, *_ in read_judged(workspace, most_negative_first=True):
        if len(shown) >= limit:
            break
        (review,) = read_reviews(workspace, [edition])
        if can_explain(scorer.model, review.raw_text):
            shown.setdefault((review.raw_text, review.domain), review)
    answers = scorer.score([as_record(one.row, one.raw_text, one.domain) for one in shown.values()]).answers()
    pairs = zip(shown.values(), answers, strict=True)
    return [_explained(f"{row_unit} {review.row}", answer, review.names, scorer) for review, answer in pairs]


def _explained(place: str, answer: Answer, names: str | None, scorer: Scorer) -> Explained:
    """The model reads the text as it was written. What is hidden has the pushes of all its words, so they add up."""
    domain, written = scorer.domain_of(answer.record), answer.record.text
    probabilities = {name: float(answer.probabilities[column]) for name, column in scorer.shown_columns.items()}
    explanation = explain_text(scorer.model, written, domain)
    text, edges = scrub_with_offsets(written, names, [edge for span in explanation.spans for edge in span[:2]])
    spans: list[Span] = []
    for span, start, end in zip(explanation.spans, edges[::2], edges[1::2], strict=True):
        if start == end and spans:
            spans[-1] = spans[-1]._replace(contribution=spans[-1].contribution + span.contribution)
        else:
            spans.append(Span(start, end, text[start:end], span.contribution))
    scrubbed = replace(explanation, spans=spans, phrases=[])
    sentiment = unless_guessed(answer.sentiment, answer.note)
    return Explained(place, _scrub_domain(domain), text, sentiment, probabilities, answer.note, scrubbed)


def _check_page(page: Path | None, source: Path | None) -> None:
    """Refuse a bad page name before the work starts: `writing` would refuse it only afterwards."""
    if page:
        check_target(page, source, would_lose=_NOT_ON_THE_PAGE)
        if page.suffix.lower() not in ("", ".html", ".htm"):
            raise LifesentError(f"{page}: explanations are written as a web page. End the name in .html.")


def _write_page(findings: ExplainedReviews, page: Path | None, source: Path | None) -> None:
    if not page:
        return
    reviews, complaints = findings
    section = Templates(reviews=reviews, complaints=complaints).section
    sections = [section("complaints", "What drives complaints", "phrases")] if complaints else []
    if reviews:
        title = "Reviews, most negative first" if complaints else "The review"
        sections.append(section("reviews", title, "explained_reviews"))
    with writing(page, source, would_lose=_NOT_ON_THE_PAGE) as stream:
        stream.write(render_file(Page("Why the model decided", "lifesent explain", [], sections)))
