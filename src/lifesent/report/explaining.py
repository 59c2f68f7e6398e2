"""A file's most negative reviews word by word, and what each domain's complaints are about."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from lifesent.analysis.listener import counted
from lifesent.analysis.reasons import MAX_CHARACTERS, can_explain, explain_text
from lifesent.analysis.scoring import Answer, Scorer
from lifesent.analysis.sources import Source
from lifesent.analysis.text_sample import TextSample
from lifesent.errors import LifesentError
from lifesent.export.destination import writing
from lifesent.export.explanation_page import Article, TextSpan, check_page_name, explanation_page, phrases_table
from lifesent.export.guard import check_target
from lifesent.methods.abilities import Explains
from lifesent.methods.explanation import Explanation, Span
from lifesent.reading import Record, clean_text
from lifesent.scrubbing import scrub_with_offsets
from lifesent.topics.phrases import Phrase, complaint_phrases
from lifesent.workspace.database import Workspace, temporary_workspace
from lifesent.workspace.imports.rows import store_export
from lifesent.workspace.stored_scores import SCORED, as_record, score_chosen
from lifesent.workspace.verdicts import NO_TEXT, UNHAPPY, UNREADABLE

SAMPLED, SAMPLED_SLOWLY = 500, 50
"""How many of a domain's negative reviews name its phrases: with a model that `Explains`, and with any other."""
_LEAST_SCALE = 0.5
"""In log-odds. Without it, the words of a review that says nothing would be coloured as strongly as any."""
_NOT_ON_THE_PAGE = "its rows"
_REVIEWS = f"editions CROSS JOIN {SCORED} = id CROSS JOIN texts ON texts.edition = id WHERE is_current"


class Explained(NamedTuple):
    """One review, its answer and the reasons."""

    place: str
    """Such as "row 7"; "" for a text that was typed in."""
    domain: str
    text: str
    sentiment: str
    probabilities: dict[str, float]
    note: str
    explanation: Explanation

    @property
    def headline(self) -> str:
        """One line with the answer, such as "row 7: negative, p_positive 0.412 (unsure)"."""
        return f"{self.place}{': ' if self.place else ''}{self.sentiment}, {self._figures}"

    @property
    def details(self) -> str:
        """The same, but for the class."""
        return " · ".join(filter(None, (self.place, self._figures)))

    @property
    def _figures(self) -> str:
        figures = ", ".join(f"{name} {probability:.3f}" for name, probability in self.probabilities.items())
        note = f" ({self.note})" if self.note else ""
        moved = self.explanation.encoder
        encoder = f"; the encoder moved the log-odds by {moved:+.2f}" if moved else ""
        return f"{figures}{note}{encoder}"

    def pieces(self) -> Iterator[TextSpan]:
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
    reviews: int
    negative: int
    phrases: list[Phrase]
    unreadable: int = 0
    """Reviews that the model cannot read, which are not among `reviews`."""

    @property
    def share(self) -> str:
        """How many reviews are negative, such as "3 of 4 reviews (75%)"."""
        percent = f" ({self.negative / self.reviews:.0%})" if self.reviews else ""
        reviews = counted(self.reviews, "readable review" if self.unreadable else "review")
        return f"{self.negative:,} of {reviews}{percent}"

    def to_json(self) -> dict[str, Any]:
        """The fields as plain lists, numbers and strings."""
        return self._asdict() | {"phrases": [phrase._asdict() for phrase in self.phrases]}


class ExplainedReviews(NamedTuple):
    """All that `explain` shows."""

    reviews: list[Explained]
    complaints: list[Complaints]

    def to_json(self) -> dict[str, Any]:
        """The fields as plain lists, numbers and strings."""
        return {name: [item.to_json() for item in items] for name, items in self._asdict().items()}


def shaded_pieces(text: str, spans: list[Span]) -> Iterator[TextSpan]:
    """The whole text, cut at the edges of the spans, each with its strength beside the hardest push."""
    at, scale = 0, max([_LEAST_SCALE, *(abs(span.contribution) for span in spans)])
    for span in spans:
        yield TextSpan(text[at : span.start])
        yield TextSpan(span.text, span.contribution / scale, span.contribution)
        at = span.end
    yield TextSpan(text[at:])


def explain_review(text: str, scorer: Scorer, page: Path | None = None) -> ExplainedReviews:
    """Explain one text, and write any `page`."""
    _check_page(page, None)
    scorer.advise_on_domain()
    record = Record(1, clean_text(text), None, "unrated", None, {})
    if not record.text:
        raise LifesentError("There is no text to explain. Give a review in quotes, or a file.")
    (answer,) = scorer.score([record]).answers()
    findings = ExplainedReviews([_explained("", answer, scorer)], [])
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
    for edition, domain, by_text, text in workspace.execute(f"SELECT id, domain, by_text, text FROM {_REVIEWS}"):
        if by_text != NO_TEXT:
            counts[domain][by_text] += 1
            too_long += not can_explain(model, text)
        if by_text == UNHAPPY:
            negative[domain].append(edition)
    if too_long:
        limited = f"this model's limit is {MAX_CHARACTERS:,} characters"
        scorer.listener.warn(f"{counted(too_long, 'review')} not explained: {limited}.")

    complaints = []
    for domain in scorer.listener.progress(sorted(counts), "Explaining", "domains"):
        sample = TextSample(SAMPLED if isinstance(model, Explains) else SAMPLED_SLOWLY)
        for text in workspace.texts(negative[domain]):
            if can_explain(model, text):
                sample.add(text)
        explained = ((text, explain_text(model, text, domain)) for text in sample.counts())
        phrases = complaint_phrases(explained, workspace.texts(negative[domain]))
        unreadable = counts[domain][UNREADABLE]
        readable = counts[domain].total() - unreadable
        complaints.append(Complaints(domain, readable, counts[domain][UNHAPPY], phrases, unreadable))
    return complaints


def _most_negative(workspace: Workspace, scorer: Scorer, limit: int, row_unit: str) -> list[Explained]:
    """A repeated review is shown once."""
    in_order = workspace.execute(
        f"""SELECT id, row, domain FROM editions CROSS JOIN {SCORED} = id
        WHERE is_current AND by_text != {NO_TEXT} ORDER BY p_positive, id"""
    )
    rows: dict[tuple[str, str], int] = {}
    for edition, row, domain in in_order:
        if len(rows) >= limit:
            break
        (text,) = workspace.texts([edition])
        if can_explain(scorer.model, text):
            rows.setdefault((text, domain), row)
    answers = scorer.score([as_record(row, *review) for review, row in rows.items()]).answers()
    return [_explained(f"{row_unit} {answer.record.row}", answer, scorer) for answer in answers]


def _explained(place: str, answer: Answer, scorer: Scorer) -> Explained:
    domain, text = scorer.domain_of(answer.record), answer.record.text
    probabilities = {name: float(answer.probabilities[column]) for name, column in scorer.shown_columns.items()}
    explanation = explain_text(scorer.model, text, domain)
    return Explained(place, domain, text, str(answer.sentiment), probabilities, answer.note, explanation)


def _check_page(page: Path | None, source: Path | None) -> None:
    """Refuse a bad page name before the work starts: `writing` would refuse it only afterwards."""
    if page:
        check_target(page, source, would_lose=_NOT_ON_THE_PAGE)
        check_page_name(page)


def _write_page(findings: ExplainedReviews, page: Path | None, source: Path | None) -> None:
    if page:
        articles = [Article(one.sentiment, one.details, _without_contacts(one)) for one in findings.reviews]
        tables = [phrases_table(one.domain, one.share, one.phrases) for one in findings.complaints]
        with writing(page, source, would_lose=_NOT_ON_THE_PAGE) as stream:
            stream.write(explanation_page(articles, tables))


def _without_contacts(review: Explained) -> list[TextSpan]:
    """A page is sent on, so it follows the report's rule on addresses and telephone numbers."""
    pieces = list(review.pieces())
    edges = [0, *accumulate(len(piece.text) for piece in pieces)]
    text, moved = scrub_with_offsets(review.text, None, edges)
    return [piece._replace(text=text[start:stop]) for piece, (start, stop) in zip(pieces, pairwise(moved), strict=True)]
