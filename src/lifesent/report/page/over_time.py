"""A share over time, as a chart, as a table and in a word."""

from lifesent.export.html.analyst_parts import Badge
from lifesent.export.html.charts import Level, LineChart, Point
from lifesent.export.html.parts import Cell, Column, Folded, Section, Table
from lifesent.report.findings import Findings, Theme
from lifesent.report.page.share_cells import count_cell, reviews_of, share_cell, tone_of
from lifesent.report.review_filter import ReviewFilter
from lifesent.report.trends import sentences
from lifesent.report.trends.history import History
from lifesent.report.trends.periods import Period
from lifesent.report.trends.timeline import Trend

_LEAST_DRAWN = 0.02
"""A period at either end is not drawn if it has under this share of a usual one's reviews, as a stray date does."""
_UNHAPPY = ReviewFilter(verdict="unhappy")


def unhappy_chart(history: History) -> LineChart:
    """The history must have trends."""
    caption = f"Unhappy reviews as a share of each {history.periods[0].unit}'s, with the likely range shaded"
    caption += " and each level dashed." if history.trend.stretches[1:] else "."
    return LineChart(caption, *_drawn(history, history.trend, _UNHAPPY), "negative")


def theme_chart(history: History, theme: Theme) -> LineChart | None:
    """None if there are no trends."""
    if not history.has_trends:
        return None
    caption = sentences.course(history, theme.trend)
    return LineChart(caption, *_drawn(history, theme.trend, reviews_of(theme)), tone_of(theme.side), is_small=True)


def latest_change(history: History, theme: Theme) -> Badge | None:
    """The last step between lasting levels, or a burst if that came later."""
    stretches, burst = theme.trend.stretches, theme.trend.burst
    began = history.periods[stretches[-1].first] if len(stretches) > 1 else None
    if burst and (not began or burst.first > began.end):
        is_rise, text = True, f"burst, {Period('day', burst.first).label}"
    elif began:
        is_rise, text = stretches[-1].share.value > stretches[-2].share.value, began.label
    else:
        return None
    return Badge(f"{'▲' if is_rise else '▼'} {text}", "bad" if is_rise == (theme.side == "complaint") else "good")


def periods_section(findings: Findings) -> Section | None:
    """The figures behind the chart of the first screen."""
    history = findings.history
    if not history.has_trends:
        return None
    unit, scale = history.periods[0].unit, max(share.interval[1] for share in history.trend.shares)
    columns = [Column(unit.capitalize(), numeric=False), Column("Reviews"), Column("Unhappy"), Column("Likely range")]
    rows = [
        [
            Cell(period.label),
            count_cell(_during(history, period, ReviewFilter()), share.whole),
            share_cell(_during(history, period, _UNHAPPY), share, scale),
            Cell(share.span, "quiet"),
        ]
        for period, share in zip(history.periods, history.trend.shares, strict=True)
    ]
    folded = Folded(f"The figures of {len(rows)} {unit}s", [Table("", "", columns, rows)])
    return Section("periods", f"{unit.capitalize()} by {unit}", "", [folded])


def _during(history: History, period: Period, wanted: ReviewFilter) -> ReviewFilter:
    return wanted._replace(since=period.start, until=period.end, trend=bool(history.strays or history.pasted))


def _drawn(history: History, trend: Trend, wanted: ReviewFilter) -> tuple[list[Point], list[Level]]:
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
            _during(history, period, wanted).link(share.part),
        )
        for period, share in zip(history.periods[first : last + 1], trend.shares[first : last + 1], strict=True)
    ]
    spans = [(max(one.first, first), min(one.last, last), one.share.value) for one in trend.stretches]
    levels = [
        Level(start - first, end + 1 - first, height) for start, end, height in spans if start <= end and spans[1:]
    ]
    return points, levels
