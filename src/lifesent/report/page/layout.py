"""A report as a page to send to a manager."""

import html
import re
from dataclasses import replace
from typing import Any, Literal

from lifesent.analysis.listener import counted
from lifesent.export.html.parts import Page
from lifesent.export.html.rendering import render_file
from lifesent.report import sentences
from lifesent.report.findings.costs import CAVEAT, MEASURE
from lifesent.report.findings.reviews import ReportReviews, is_version
from lifesent.report.findings.values import Findings
from lifesent.report.notes import notes
from lifesent.report.page import Templates, figures
from lifesent.report.page.embedding import embed_reviews
from lifesent.report.trends.periods import in_words
from lifesent.workspace.selection import Selection

Embed = Literal["reviews", "quotes", "none"]
"""How much of the reviews' text a page holds."""
MOST_BYTES = 10_000_000
_FOR_THE_SCRIPT = 30_000
_QUERY_OF_A_COUNT = re.compile(r'<a [^>]*data-reviews="([^"]*)"')
_COUNTED = ("counted", "What was counted", "")
_FOR_TEMPLATES: dict[str, Any] = {"sentences": sentences, "COST_CAVEAT": CAVEAT, "COST_MEASURE": MEASURE} | {
    helper.__name__: helper for helper in (*figures.FOR_TEMPLATES, Selection, counted, in_words, is_version, notes)
}
_FOR_TEMPLATES["TONES"] = figures.TONES


def lay_out(findings: Findings, reviews_at: str | None = None) -> Page:
    """To add a section, give it a line here and a file in templates/. A count links to `reviews_at` and its query."""
    history, stars, comparison = findings.history, findings.stars, findings.comparison
    charts = figures.theme_charts(history, findings.themes)
    templates = Templates(reviews_at, findings=findings, charts=charts, embedded=None, **_FOR_TEMPLATES)
    disagree = stars and stars.disagreement.whole and findings.counts.gives_shares
    unit = history.periods[0].unit if history.has_trends else ""
    # Whether it has anything to show, its name, its title, and its template if that has another name.
    listed = [
        (comparison and comparison.has_both_sides, "comparison", "Side by side", ""),
        (findings.side("complaint"), "complaint", "What people complain about", "topics"),
        (any(findings.groups.values()), "groups", "Who is unhappy", ""),
        (findings.side("praise"), "praise", "What people praise", "topics"),
        (history.has_trends, "periods", f"{unit.capitalize()} by {unit}", ""),
        (disagree, "disagreement", f"Where text and {stars and stars.noun} disagree", ""),
        (True, *_COUNTED),
    ]
    sections = [templates.section(*section) for is_shown, *section in listed if is_shown]
    every = figures.link(Selection(), findings.counts.reviews, "Read the reviews") if findings.unhappy.whole else None
    return Page(findings.name, sentences.kicker(findings), [templates.render("first_screen")], sections, every)


def report_page(findings: Findings, reviews: ReportReviews, embed: Embed) -> bytes:
    """One file. If it holds the reviews, or as many as fit, each count opens onto them."""
    if embed == "none":
        stars = findings.stars and findings.stars._replace(unhappy_text=[], happy_text=[])
        findings = replace(findings, stars=stars, themes=[theme._replace(quotes=[]) for theme in findings.themes])
    page = lay_out(findings)
    without_reviews = render_file(page)
    if embed != "reviews" or not page.all_reviews:
        return without_reviews
    counts = [Selection.parse(html.unescape(one)) for one in set(_QUERY_OF_A_COUNT.findall(without_reviews.decode()))]
    embedded = embed_reviews(findings, reviews, counts, MOST_BYTES - _FOR_THE_SCRIPT - len(without_reviews))
    templates = Templates(findings=findings, embedded=embedded, most_bytes=MOST_BYTES, **_FOR_TEMPLATES)
    sections = [*page.sections[:-1], templates.section(*_COUNTED)]
    return render_file(replace(page, sections=sections), embedded.json)
