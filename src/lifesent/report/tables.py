"""A report as flat tables, for the JSON, the workbook and pandas."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, NamedTuple

from lifesent.report.findings.values import Findings, Quote
from lifesent.report.notes import notes
from lifesent.report.sentences import answer
from lifesent.report.trends.timeline import Trend
from lifesent.report.wording import Figure
from lifesent.workspace.queries.reviews import SIDES
from lifesent.workspace.verdicts import VERDICTS

_SHARE = ("percent", "low", "high")


class FlatTable(NamedTuple):
    """A table whose columns are known even if it has no rows."""

    columns: tuple[str, ...]
    rows: list[tuple[Any, ...]]


def summary(findings: Findings) -> dict[str, Any]:
    """The headline figures."""
    first, last = findings.history.dates or (None, None)
    return {
        "file": findings.name,
        "judged_by": findings.judge,
        "reviews": findings.counts.reviews,
        **dict(zip(_SHARE, findings.unhappy.in_percent(), strict=True)),
        "rows": findings.counts.rows,
        **asdict(findings.counts),
        "first_date": first,
        "last_date": last,
        "period": findings.history.periods[0].unit if findings.history.periods else None,
        "trend": findings.history.verdict,
    }


def sheets(findings: Findings) -> dict[str, FlatTable]:
    """Every table but the rows."""
    return {name: make(findings) for name, make in TABLES.items()}


def as_plain_values(findings: Findings) -> dict[str, Any]:
    """All of it."""
    tables = {
        name: [dict(zip(columns, row, strict=True)) for row in rows]
        for name, (columns, rows) in sheets(findings).items()
    }
    paragraphs = answer(findings)
    figures = [
        {"paragraph": place, "text": one.text, "reviews": one.reviews, "filter": one.wanted.query}
        | {"out_of": one.out_of and one.out_of.query}
        for place, paragraph in enumerate(paragraphs)
        for one in paragraph.pieces
        if isinstance(one, Figure)
    ]
    told = {"answer": list(map(str, paragraphs)), "summary": summary(findings), "notes": notes(findings)}
    return {**told, "warnings": findings.warnings, **tables, "figures": figures}


def groups(findings: Findings) -> FlatTable:
    """The unhappy share for each value of each column."""
    rows = [
        (
            column,
            group.value,
            group.unhappy.whole,
            group.unhappy.part,
            *group.unhappy.in_percent(),
            group.main_complaint,
            group.stands_out,
            "; ".join(one.topic for one in group.unusual) or None,
        )
        for column, found in findings.groups.items()
        for group in found
    ]
    columns = ("by", "group", "reviews", "unhappy", *_SHARE, "main_complaint", "stands_out", "unusual_complaints")
    return FlatTable(columns, rows)


def group_topics(findings: Findings) -> FlatTable:
    """Each group's complaints, as shares of its reviews."""
    rows = [
        (column, group.value, topic, share.part, *share.in_percent(), any(one.topic == topic for one in group.unusual))
        for column, found in findings.groups.items()
        for group in found
        for topic, share in group.complaints.items()
    ]
    return FlatTable(("by", "group", "topic", "reviews", *_SHARE, "is_unusual"), rows)


def topics(findings: Findings) -> FlatTable:
    """Complaints and then praise, the largest first."""
    rows = [
        (
            side,
            one.topic.name,
            one.share.part,
            *one.share.in_percent(),
            *map(", ".join, (one.companions, one.topic.words)),
            one.topic.subject,
            one.is_new,
            *([round(100 * number, 2) for number in one.cost] if one.cost else [None] * 3),
            None if one.agreement is None else round(100 * one.agreement),
            one.is_rough,
        )
        for side in SIDES
        for one in findings.side(side)
    ]
    costs = ("cost", "cost_low", "cost_high")
    details = ("often_with", "words", "subject", "is_new", *costs, "agreement", "is_rough")
    return FlatTable(("kind", "topic", "reviews", *_SHARE, *details), rows)


def subjects(findings: Findings) -> FlatTable:
    """The topics rolled up: complaints and then praise, the largest first."""
    rows = [
        (side, one.name, one.share.part, *one.share.in_percent(), "; ".join(theme.topic.name for theme in one.themes))
        for side in SIDES
        for one in findings.subjects
        if one.side == side
    ]
    return FlatTable(("kind", "subject", "reviews", *_SHARE, "topics"), rows)


def quotes(findings: Findings) -> FlatTable:
    """Those of each topic, and those whose text goes against their stars."""
    quoted: list[tuple[str, str | None, Quote]] = [
        (side, theme.topic.name, quote) for side in SIDES for theme in findings.side(side) for quote in theme.quotes
    ]
    if stars := findings.stars:
        quoted += [("unhappy text, happy stars", None, quote) for quote in stars.unhappy_text]
        quoted += [("happy text, unhappy stars", None, quote) for quote in stars.happy_text]
    columns = ("kind", "topic", "quote", "row", "date", "product", *(["file"] if findings.files else []))
    rows = [(kind, topic, one.text, one.row, one.date, one.product, one.file) for kind, topic, one in quoted]
    return FlatTable(columns, [row[: len(columns)] for row in rows])


def trends(findings: Findings) -> FlatTable:
    """A row for each series and period."""
    rows = [
        (kind, topic, period.key, share.whole, share.part, *share.in_percent())
        for kind, topic, trend in _series(findings)
        for period, share in zip(findings.history.periods, trend.shares, strict=True)
    ]
    return FlatTable(("kind", "topic", "period", "reviews", "count", *_SHARE), rows)


def changes(findings: Findings) -> FlatTable:
    """Each step of each series."""
    rows = [
        (kind, topic, after.first.key, *(one.share.in_percent()[0] for one in (before, after)), float(f"{p:.2g}"), mix)
        for kind, topic, trend in _series(findings)
        for before, after, p, mix in ((*one[:3], one.is_mix) for one in findings.history.change_rows(trend))
    ]
    return FlatTable(("kind", "topic", "began", "percent_before", "percent_after", "p_value", "is_mix"), rows)


def agreement(findings: Findings) -> FlatTable:
    """Stars against text."""
    crossed = findings.stars.crossed if findings.stars else []
    rows = [(verdict, *counts) for verdict, counts in zip(VERDICTS, crossed, strict=False)]
    return FlatTable(("stars", "unhappy_text", "neutral_text", "happy_text"), rows)


def comparison(findings: Findings) -> FlatTable:
    """The unhappy share and each topic's on both sides. The difference is the second less the first, in points."""
    rows = []
    if (sides := findings.comparison) and sides.has_both_sides:
        for one in (sides.unhappy, *sides.topics):
            figures = [
                number
                for share in (one.first, one.second)
                for number in (share.whole, share.part, share.in_percent()[0])
            ]
            gap = [round(100 * number, 2) for number in one.difference]
            rows.append((one.kind, one.topic, sides.first, sides.second, *figures, *gap, one.is_clear))
    both = [f"{figure}_{side}" for side in ("first", "second") for figure in ("reviews", "count", "percent")]
    return FlatTable(("kind", "topic", "first", "second", *both, "difference", "low", "high", "is_clear"), rows)


TABLES = {
    make.__name__: make
    for make in (groups, topics, quotes, trends, changes, agreement, comparison, subjects, group_topics)
}


def _series(findings: Findings) -> Iterator[tuple[str, str | None, Trend]]:
    yield "unhappy", None, findings.history.trend
    yield from ((side, theme.topic.name, theme.trend) for side in SIDES for theme in findings.side(side))
