"""What the templates call: links to the reviews behind a count, charts, and which groups are shown."""

from lifesent.export.html.charts import Level, LineChart, Point
from lifesent.export.html.parts import Count
from lifesent.report.findings.reviews import is_version, natural_order
from lifesent.report.findings.values import Group, Theme
from lifesent.report.trends import sentences
from lifesent.report.trends.history import History
from lifesent.report.trends.periods import Period
from lifesent.report.trends.timeline import Trend
from lifesent.report.wording import UNHAPPY
from lifesent.workspace.selection import Selection

TONES = {"complaint": "negative", "praise": "positive"}
_MOST_GROUPS, _FEWEST_IN_GROUP, _FEWEST_OTHERS = 15, 5, 5
_IN_A_SMALL_CHART = 36
"""The latest periods. More would be too dense to read."""
_LEAST_DRAWN = 0.02
"""A period at either end is not drawn if it has under this share of a usual one's reviews, as a stray date does."""


def link(wanted: Selection, reviews: int, text: str = "") -> Count:
    """A link to the reviews. It reads as their number, or as `text`."""
    return Count(text or f"{reviews:,}", wanted.query, reviews)


def groups_to_show(column: str, groups: list[Group]) -> list[Group]:
    """Those that stand out and the largest, the worst first. Other versions are in their own order."""
    leading = [group for group in groups if group.stands_out][:_MOST_GROUPS]
    others = sorted((group for group in groups if not group.stands_out), key=lambda group: -group.unhappy.whole)
    others = [group for group in others if group.unhappy.whole >= _FEWEST_IN_GROUP] or others
    others = others[: max(_MOST_GROUPS - len(leading), _FEWEST_OTHERS)]
    if is_version(column):
        return leading + sorted(others, key=lambda group: natural_order(group.value))
    shown = {group.value for group in leading + others}
    return [group for group in groups if group.value in shown]


def unhappy_chart(history: History) -> LineChart:
    """The history must have trends."""
    caption = f"Unhappy reviews as a share of each {history.periods[0].unit}'s, with the likely range shaded"
    caption += " and each level dashed." if history.trend.steps else "."
    return LineChart(caption, *_drawn(history, history.trend, UNHAPPY), "negative")


def theme_charts(history: History, themes: list[Theme]) -> dict[str, LineChart]:
    """The same, of each topic, by its reviews' query."""
    charts = {}
    for theme in themes if history.has_trends else ():
        caption, drawn = sentences.course(history, theme.trend), _drawn(history, theme.trend, theme.reviews)
        charts[theme.reviews.query] = LineChart(caption, *drawn, TONES[theme.side], is_small=True)
    return charts


def during(history: History, period: Period, wanted: Selection) -> Selection:
    """Those of the wanted reviews that the trends count in one period."""
    return wanted._replace(since=period.start, until=period.end, trend=history.counted.trend)


def _drawn(history: History, trend: Trend, wanted: Selection) -> tuple[list[Point], list[Level]]:
    sizes = [share.whole for share in trend.shares]
    usual = sorted(sizes)[len(sizes) // 2]
    full = [place for place, size in enumerate(sizes) if size >= _LEAST_DRAWN * usual]
    first, last = (full[0], full[-1]) if len(full) > 1 else (0, len(sizes) - 1)
    first = max(first, last + 1 - _IN_A_SMALL_CHART) if wanted.topic else first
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
    places = {period: place - first for place, period in enumerate(history.periods)}
    stretches = dict.fromkeys(one for step in trend.steps for one in (step.before, step.after))
    spans = [(max(places[one.first], 0), min(places[one.last] + 1, len(points)), one.share.value) for one in stretches]
    return points, [Level(start, stop, height) for start, stop, height in spans if start < stop]


FOR_TEMPLATES = (link, groups_to_show, unhappy_chart, during)
