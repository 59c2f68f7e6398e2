"""A report as a page to send to a manager."""

from dataclasses import replace
from typing import Literal

from lifesent.analysis.listener import counted
from lifesent.export.html.analyst_parts import Notes, Page, counts_in
from lifesent.export.html.parts import Section
from lifesent.export.html.rendering import render_file
from lifesent.report.embedding import FOR_EVERY_COUNT, Embedded, embed_reviews
from lifesent.report.evidence import Evidence
from lifesent.report.findings import Findings
from lifesent.report.method_notes import notes
from lifesent.report.page.comparison_section import comparison_section
from lifesent.report.page.disagreement_section import disagreement_section
from lifesent.report.page.first_screen import first_screen
from lifesent.report.page.group_section import group_section
from lifesent.report.page.over_time import periods_section
from lifesent.report.page.topic_sections import topic_section
from lifesent.report.review_filter import ReviewFilter
from lifesent.report.trends.periods import in_words

Embed = Literal["reviews", "quotes", "none"]
"""How much of the reviews' text a page holds."""
MOST_BYTES = 10_000_000
_FOR_THE_SCRIPT = 30_000


def report_page(findings: Findings, evidence: Evidence | None = None) -> bytes:
    """One file. With `evidence` it holds the reviews, or as many as fit, and each count opens onto them."""
    page = lay_out(findings)
    without_reviews = render_file(page)
    if not (evidence and page.all_reviews):
        return without_reviews
    room = MOST_BYTES - _FOR_THE_SCRIPT - len(without_reviews)
    embedded = embed_reviews(findings, evidence, (count.query for count in counts_in(page)), room)
    sections = [*page.sections[:-1], _counted([*notes(findings), _what_it_holds(embedded)])]
    return render_file(replace(page, sections=sections), embedded.json)


def lay_out(findings: Findings) -> Page:
    """The page's parts."""
    sections = [
        comparison_section(findings.comparison) if findings.comparison else None,
        topic_section(findings, "complaint"),
        group_section(findings),
        topic_section(findings, "praise"),
        periods_section(findings),
        disagreement_section(findings),
        _counted(notes(findings)),
    ]
    dates = " to ".join(dict.fromkeys(map(in_words, findings.history.dates or ())))
    return Page(
        title=findings.name,
        kicker=" · ".join(filter(None, ("Review report", dates))),
        opening=first_screen(findings),
        sections=[section for section in sections if section],
        all_reviews=ReviewFilter().link(findings.counts.reviews, "Read the reviews")
        if findings.unhappy.whole
        else None,
    )


def without_quotes(findings: Findings) -> Findings:
    """The same, with no sentence of any review."""
    stars = findings.stars and findings.stars._replace(unhappy_text=[], happy_text=[])
    return replace(findings, stars=stars, themes=[theme._replace(quotes=[]) for theme in findings.themes])


def _counted(sentences: list[str]) -> Section:
    return Section("counted", "What was counted", "", [Notes(sentences)])


def _what_it_holds(embedded: Embedded) -> str:
    removed = "E-mail addresses and telephone numbers are removed, but a name that a reviewer wrote stays."
    if embedded.reviews == embedded.out_of:
        return f"This page holds the text of {counted(embedded.reviews, 'review')}, which is all of them. {removed}"
    return (
        f"To stay within {MOST_BYTES / 1e6:g} MB, this page holds a sample: {embedded.reviews:,} of the "
        f"{counted(embedded.out_of, 'review')}. Up to {FOR_EVERY_COUNT} are drawn for each count, and then the rest "
        f"from all alike, so small groups weigh more in it. Every figure counts all the reviews. {removed}"
    )
