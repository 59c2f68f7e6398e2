"""A report as a page to send to a manager."""

import html
import re
from dataclasses import replace
from typing import Literal

from lifesent.analysis.listener import counted
from lifesent.export.html.parts import Page, Section
from lifesent.export.html.rendering import render_file
from lifesent.report import sentences
from lifesent.report.findings.reviews import ReportReviews, is_version
from lifesent.report.findings.values import Findings
from lifesent.report.page import figures, from_template, tables
from lifesent.report.page.embedding import Embedded, embed_reviews
from lifesent.report.trends.periods import in_words
from lifesent.workspace.selection import Selection

Embed = Literal["reviews", "quotes", "none"]
"""How much of the reviews' text a page holds."""
MOST_BYTES = 10_000_000
_FOR_THE_SCRIPT = 30_000
_QUERY_OF_A_COUNT = re.compile(r'<a [^>]*data-reviews="([^"]*)"')
_FOR_TEMPLATES = {
    "figures": figures,
    "tables": tables,
    "sentences": sentences,
    **{helper.__name__: helper for helper in (Selection, counted, in_words, is_version)},
}


def lay_out(findings: Findings, embedded: Embedded | None = None) -> Page:
    """To add a section, give it a line here and a file in templates/."""
    history, stars, comparison = findings.history, findings.stars, findings.comparison
    values = {"findings": findings, "embedded": embedded, "most_bytes": MOST_BYTES, **_FOR_TEMPLATES}
    sections = []

    def add(name: str, title: str, template: str = "") -> None:
        sections.append(Section(name, title, "", [from_template(template or name, section=name, **values)]))

    if comparison and comparison.has_both_sides:
        add("comparison", "Side by side")
    if findings.side("complaint"):
        add("complaint", "What people complain about", "topics")
    if any(findings.groups.values()):
        add("groups", "Who is unhappy")
    if findings.side("praise"):
        add("praise", "What people praise", "topics")
    if history.has_trends:
        add("periods", f"{history.periods[0].unit.capitalize()} by {history.periods[0].unit}")
    if stars and stars.disagreement.whole and findings.counts.gives_shares:
        add("disagreement", f"Where text and {stars.noun} disagree")
    add("counted", "What was counted")

    dates = " to ".join(dict.fromkeys(map(in_words, history.dates or ())))
    kicker = " · ".join(filter(None, ("Review report", dates)))
    every = figures.link(Selection(), findings.counts.reviews, "Read the reviews") if findings.unhappy.whole else None
    return Page(findings.name, kicker, [from_template("first_screen", **values)], sections, every)


def report_page(findings: Findings, reviews: ReportReviews, embed: Embed) -> bytes:
    """One file. If it holds the reviews, or as many as fit, each count opens onto them."""
    if embed == "none":
        stars = findings.stars and findings.stars._replace(unhappy_text=[], happy_text=[])
        findings = replace(findings, stars=stars, themes=[theme._replace(quotes=[]) for theme in findings.themes])
    without_reviews = render_file(lay_out(findings))
    if embed != "reviews" or not findings.unhappy.whole:
        return without_reviews
    counts = (Selection.parse(html.unescape(one)) for one in set(_QUERY_OF_A_COUNT.findall(without_reviews.decode())))
    embedded = embed_reviews(findings, reviews, counts, MOST_BYTES - _FOR_THE_SCRIPT - len(without_reviews))
    return render_file(lay_out(findings, embedded), embedded.json)
