"""What the templates call: links to the reviews behind a count, charts, and which groups are shown."""

import re
from collections.abc import Mapping

from lifesent.analysis.listener import counted
from lifesent.export.html.charts import Level, LineChart, Point
from lifesent.export.html.parts import Count
from lifesent.report.findings.reviews import is_version, natural_order
from lifesent.report.findings.values import Findings, Group, Theme
from lifesent.report.trends import sentences
from lifesent.report.trends.history import History
from lifesent.report.trends.periods import Period
from lifesent.report.trends.timeline import Trend
from lifesent.workspace.selection import Selection

UNHAPPY = Selection("unhappy")
TONES = {"complaint": "negative", "praise": "positive"}
_MOST_GROUPS, _FEWEST_IN_GROUP, _FEWEST_OTHERS = 15, 5, 5
_LEAST_DRAWN = 0.02
"""A period at either end is not drawn if it has under this share of a usual one's reviews, as a stray date does."""


def link(wanted: Selection, reviews: int, text: str = "") -> Count:
    """A link to the reviews. It reads as their number, or as `text`."""
    return Count(text or f"{reviews:,}", wanted.query, reviews)


def reviews_of(theme: Theme) -> Selection:
    """Those that it counts."""
    return Selection(kind=theme.side, topic=theme.topic.name)


def with_links(findings: Findings, sentence: str) -> list[str | Count]:
    """A sentence of the answer. Each count that it may give is known by the words before and after it."""
    unhappy = findings.unhappy
    counts = {("", f" of {counted(unhappy.whole, 'review')}"): link(UNHAPPY, unhappy.part)}
    for theme in findings.side("complaint"):
        size = theme.share.part
        counts[f"“{theme.topic.name}” (", ")"] = link(reviews_of(theme), size, counted(size, "review"))
    for column, groups in findings.groups.items():
        for group in (one for one in groups if one.stands_out):
            count = link(Selection("unhappy", where={column: [group.value]}), group.unhappy.part, str(group.unhappy))
            counts[f"By {column}, “{group.value}” stands out: ", " of its "] = count
    return _linked(sentence, counts)


def groups_to_show(column: str, groups: list[Group]) -> list[Group]:
    """Those that stand out, and then the largest: versions in their own order, and others the most unhappy first."""
    leading = [group for group in groups if group.stands_out][:_MOST_GROUPS]
    others = [group for group in groups if not group.stands_out]
    others = [group for group in others if group.unhappy.whole >= _FEWEST_IN_GROUP] or others
    others = others[: max(_MOST_GROUPS - len(leading), _FEWEST_OTHERS)]
    others.sort(key=(lambda one: natural_order(one.value)) if is_version(column) else (lambda one: -one.unhappy.value))
    return leading + others


def unhappy_chart(history: History) -> LineChart:
    """The history must have trends."""
    caption = f"Unhappy reviews as a share of each {history.periods[0].unit}'s, with the likely range shaded"
    caption += " and each level dashed." if history.trend.stretches[1:] else "."
    return LineChart(caption, *_drawn(history, history.trend, UNHAPPY), "negative")


def theme_chart(history: History, theme: Theme) -> LineChart:
    """The same, of a topic."""
    caption = sentences.course(history, theme.trend)
    return LineChart(caption, *_drawn(history, theme.trend, reviews_of(theme)), TONES[theme.side], is_small=True)


def during(history: History, period: Period, wanted: Selection) -> Selection:
    """Those of the wanted reviews that the trends count in one period."""
    return wanted._replace(since=period.start, until=period.end, trend=bool(history.strays or history.pasted))


def _drawn(history: History, trend: Trend, wanted: Selection) -> tuple[list[Point], list[Level]]:
    sizes = [share.whole for share in trend.shares]
    usual = sorted(sizes)[len(sizes) // 2]
    full = [place for place, size in enumerate(sizes) if size >= _LEAST_DRAWN * usual]
    first, last = (full[0], full[-1]) if len(full) > 1 else (0, len(sizes) - 1)
    points = [
        Point(
            period.start.toordinal(),
            period.label,
            share.value,
            *share.interval,
            f"{share} ({share.part:,} of {share.whole:,})",
            link(during(history, period, wanted), share.part),
        )
        for period, share in zip(history.periods[first : last + 1], trend.shares[first : last + 1], strict=True)
    ]
    spans = [(max(one.first, first), min(one.last, last), one.share.value) for one in trend.stretches]
    levels = [
        Level(start - first, end + 1 - first, height) for start, end, height in spans if start <= end and spans[1:]
    ]
    return points, levels


def _linked(sentence: str, counts: Mapping[tuple[str, str], Count]) -> list[str | Count]:
    """A number becomes a link only where it, and the words around it, are exactly those of a count."""
    for (before, after), count in counts.items():
        opening = re.escape(before) or "^"
        if found := re.search(f"{opening}({re.escape(count.text)}){re.escape(after)}", sentence):
            return [*_linked(sentence[: found.start(1)], counts), count, *_linked(sentence[found.end(1) :], counts)]
    return [sentence]


FOR_TEMPLATES = (link, reviews_of, with_links, groups_to_show, unhappy_chart, theme_chart, during)
