"""What a reader sees without scrolling: the answer, the trend and what to fix first."""

import re
from collections.abc import Mapping

from lifesent.analysis.listener import counted
from lifesent.export.html.analyst_parts import Badge, Bar, Fix, Headline, Panel, Paragraph, Phrase, Ranking, Split
from lifesent.export.html.charts import Sparkline
from lifesent.export.html.parts import Count
from lifesent.report import answer
from lifesent.report.findings import Findings, Theme
from lifesent.report.page.over_time import theme_chart, unhappy_chart
from lifesent.report.page.share_cells import cost_span, in_points, reviews_of
from lifesent.report.page.topic_sections import anchor_of, badges_of
from lifesent.report.review_filter import ReviewFilter
from lifesent.report.shares import Share
from lifesent.report.trends.difference import Difference
from lifesent.workspace.verdicts import VERDICTS

TO_FIX = 5
_MEASURE = "Points of the unhappy share that go with each complaint. This is an association, and no proof of cause."
_SHORTEST_AXIS = 0.01
_LONGEST_QUOTE = 110
_VERDICT_BADGES = {
    "worse": Badge("▲ Worse", "bad"),
    "better": Badge("▼ Better", "good"),
    "steady": Badge("No clear change"),
    "mix": Badge("The mix changed"),
}


def first_screen(findings: Findings) -> list[object]:
    """Every sentence of the answer is in it, so what undermines a figure stands beside that figure."""
    history, counts = findings.history, _counts_in_sentences(findings)
    over_time = answer.trend_sentences(findings) if history.has_trends else []
    others = [_linked(sentence, counts) for sentence in answer.answer(findings) if sentence not in over_time]
    if not findings.counts.gives_shares:
        return [Headline("", "", others, findings.warnings)]
    parts: list[object] = [Headline(str(findings.unhappy), "unhappy", others, findings.warnings, _split(findings))]
    if history.has_trends:
        told = [*(Paragraph([sentence]) for sentence in over_time), unhappy_chart(history)]
        parts.append(Panel("trend", "Is it getting worse?", told, _VERDICT_BADGES.get(history.verdict)))
    if costs := [(theme, theme.cost) for theme in findings.to_fix[:TO_FIX] if theme.cost]:
        scale = max(_SHORTEST_AXIS, *(cost.high for _, cost in costs))
        fixes = [_fix(findings, theme, cost, scale) for theme, cost in costs]
        parts.append(Panel("fix", "What to fix first", [Ranking(_MEASURE, fixes)]))
    return parts


def _split(findings: Findings) -> Split:
    counts = findings.counts
    sizes = zip(VERDICTS, (counts.unhappy, counts.neutral, counts.happy), strict=False)
    return Split(
        [
            (name, size / counts.reviews, [ReviewFilter(name).link(size, f"{size:,} {name}")])
            for name, size in sizes
            if size
        ]
    )


def _fix(findings: Findings, theme: Theme, cost: Difference, scale: float) -> Fix:
    share, chart = theme.share, theme_chart(findings.history, theme)
    low, value, high = (max(0, one) / scale for one in (cost.low, cost.value, cost.high))
    return Fix(
        name=theme.topic.name,
        link=f"#{anchor_of(findings, theme)}",
        badges=badges_of(findings, theme),
        figure=in_points(cost),
        bar=Bar(low, value, high),
        size=[reviews_of(theme).link(share.part, counted(share.part, "review")), f" · likely {cost_span(cost)} points"],
        quote=next((quote.text for quote in theme.quotes if len(quote.text) <= _LONGEST_QUOTE), ""),
        course=Sparkline(chart) if chart else None,
    )


def _counts_in_sentences(findings: Findings) -> dict[tuple[str, str], Count]:
    """The counts that the answer may give, each under the words before and after it."""
    unhappy = findings.unhappy
    found = {("", f" of {counted(unhappy.whole, 'review')}"): ReviewFilter("unhappy").link(unhappy.part)}
    for theme in findings.side("complaint"):
        size = counted(theme.share.part, "review")
        found[f"“{theme.topic.name}” (", ")"] = reviews_of(theme).link(theme.share.part, size)
    for column, groups in findings.groups.items():
        for group in (one for one in groups if one.stands_out):
            wanted = ReviewFilter("unhappy", where={column: group.value})
            found[f"By {column}, “{group.value}” stands out: ", " of its "] = _as_share(wanted, group.unhappy)
    return found


def _as_share(wanted: ReviewFilter, share: Share) -> Count:
    return wanted.link(share.part, str(share))


def _linked(sentence: str, counts: Mapping[tuple[str, str], Count]) -> Phrase:
    """A number becomes a link only where it, and the words around it, are exactly those of a count."""
    for (before, after), count in counts.items():
        opening = re.escape(before) or "^"
        if found := re.search(f"{opening}({re.escape(count.text)}){re.escape(after)}", sentence):
            return [*_linked(sentence[: found.start(1)], counts), count, *_linked(sentence[found.end(1) :], counts)]
    return [sentence]
