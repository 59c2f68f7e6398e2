"""A report as flat tables, for the JSON, the workbook and pandas."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from lifesent.report.answer import answer, notes
from lifesent.report.findings import Findings, Trend
from lifesent.report.mentions import SIDES
from lifesent.report.row_facts import UNRATED, VERDICTS
from lifesent.report.scanning import ScannedFile

_SHARE = ("percent", "low", "high")


class FlatTable(NamedTuple):
    """A table whose columns are known even if it has no rows."""

    columns: tuple[str, ...]
    rows: list[tuple[Any, ...]]

    def records(self) -> list[dict[str, Any]]:
        """A dict for each row."""
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


def summary(findings: Findings) -> dict[str, Any]:
    """The headline figures."""
    first, last = findings.dates or (None, None)
    return {
        "file": findings.name,
        "judged_by": findings.judge,
        "reviews": findings.counts.reviews,
        **dict(zip(_SHARE, findings.unhappy.in_percent(), strict=True)),
        **findings.counts._asdict(),
        "first_date": first,
        "last_date": last,
        "period": findings.periods[0].unit if findings.periods else None,
    }


def sheets(findings: Findings) -> dict[str, FlatTable]:
    """Every table but the rows."""
    makers = (groups, topics, quotes, trends, changes, agreement)
    return {make.__name__: make(findings) for make in makers}


def as_plain_values(findings: Findings) -> dict[str, Any]:
    """All of it."""
    tables = {name: sheet.records() for name, sheet in sheets(findings).items()}
    return {"answer": answer(findings), "summary": summary(findings), "notes": notes(findings), **tables}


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
        )
        for column, found in findings.groups.items()
        for group in found
    ]
    return FlatTable(("by", "group", "reviews", "unhappy", *_SHARE, "main_complaint"), rows)


def topics(findings: Findings) -> FlatTable:
    """Complaints and then praise, the largest first."""
    rows = [
        (
            side,
            one.topic.name,
            one.share.part,
            *one.share.in_percent(),
            *map(", ".join, (one.companions, one.topic.words)),
        )
        for side in SIDES
        for one in findings.side(side)
    ]
    return FlatTable(("kind", "topic", "reviews", *_SHARE, "often_with", "words"), rows)


def quotes(findings: Findings) -> FlatTable:
    """Those of each topic, and those whose text goes against their stars."""
    rows: list[tuple[Any, ...]] = [
        (side, theme.topic.name, *quote) for side in SIDES for theme in findings.side(side) for quote in theme.quotes
    ]
    if stars := findings.stars:
        rows += [("unhappy text, happy stars", None, *quote) for quote in stars.unhappy_text]
        rows += [("happy text, unhappy stars", None, *quote) for quote in stars.happy_text]
    return FlatTable(("kind", "topic", "quote", "row", "date", "product"), rows)


def trends(findings: Findings) -> FlatTable:
    """A row for each series and period."""
    rows = [
        (kind, topic, period.key, share.whole, share.part, *share.in_percent())
        for kind, topic, trend in _series(findings)
        for period, share in zip(findings.periods, trend.shares, strict=True)
    ]
    return FlatTable(("kind", "topic", "period", "reviews", "count", *_SHARE), rows)


def changes(findings: Findings) -> FlatTable:
    """Each step of each series."""
    rows = [
        (kind, topic, findings.periods[began].key, before.in_percent()[0], after.in_percent()[0], float(f"{p:.2g}"))
        for kind, topic, trend in _series(findings)
        for began, before, after, p in trend.changes
    ]
    return FlatTable(("kind", "topic", "began", "percent_before", "percent_after", "p_value"), rows)


def agreement(findings: Findings) -> FlatTable:
    """Stars against text."""
    crossed = findings.stars.crossed if findings.stars else []
    rows = [(verdict, *counts) for verdict, counts in zip(VERDICTS, crossed, strict=False)]
    return FlatTable(("stars", "unhappy_text", "neutral_text", "happy_text"), rows)


ROW_COLUMNS = ("row", "counted_as", "by_stars", "by_text", "complaints", "praise")


def row_answers(survey: ScannedFile) -> Iterator[tuple[Any, ...]]:
    """`ROW_COLUMNS` for each row of the file, from which every count can be made again."""
    named: dict[str, dict[int, list[str]]] = {side: defaultdict(list) for side in SIDES}
    for (side, topic), places in survey.mentions.places.items():
        for place in places.tolist():
            named[side][place].append(topic.name)
    ledger = survey.ledger
    columns = (ledger.rows, ledger.verdicts, ledger.by_stars, ledger.by_text)
    for place, (row, verdict, stars, text) in enumerate(zip(*(column.tolist() for column in columns), strict=True)):
        mentioned = ("; ".join(named[side].get(place, ())) or None for side in SIDES)
        yield row, VERDICTS[verdict], None if stars == UNRATED else VERDICTS[stars], VERDICTS[text], *mentioned


def _series(findings: Findings) -> Iterator[tuple[str, str | None, Trend]]:
    yield "unhappy", None, findings.trend
    yield from ((side, theme.topic.name, theme.trend) for side in SIDES for theme in findings.side(side))
