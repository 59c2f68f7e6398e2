"""The tables of a report's page."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from lifesent.export.html.charts import Sparkline
from lifesent.export.html.parts import Badge, Bar, Cell, Column, Table
from lifesent.report.findings.comparison import Comparison, Contrast
from lifesent.report.findings.costs import CAVEAT
from lifesent.report.findings.reviews import is_version, natural_order
from lifesent.report.findings.values import Findings, Group, Stars, Subject, Theme
from lifesent.report.page import figures
from lifesent.report.page.figures import TONES, UNHAPPY, link, reviews_of
from lifesent.report.shares import Share
from lifesent.report.trends.history import History
from lifesent.workspace.selection import COMPARED, Selection
from lifesent.workspace.verdicts import NEUTRAL, VERDICTS

_MOST_GROUPS, _MOST_SIDE_BY_SIDE, _MOST_UNUSUAL = 15, 6, 3
_FEWEST_IN_GROUP, _FEWEST_OTHERS = 5, 5
_UNHAPPY_COLUMNS = (Column("Reviews"), Column("Unhappy"), Column("Likely range"))
_STANDINGS = {"worse": Badge("▲ worse", "bad"), "better": Badge("▼ better", "good"), None: None}


def topics(findings: Findings, themes: Sequence[Theme]) -> Table:
    """The complaints, or the praise."""
    scale = max(theme.share.interval[1] for theme in themes)
    cells = {
        Column("Topic", numeric=False): [
            Cell(one.topic.name, link=f"#{figures.anchor_of(findings, one)}", after=figures.newness(one))
            for one in themes
        ],
        Column("Reviews"): [_count_cell(reviews_of(one), one.share.part) for one in themes],
        Column("Share"): [_share_cell(reviews_of(one), one.share, scale, TONES[one.side]) for one in themes],
    }
    if costs := [one.cost for one in themes if one.cost]:
        cells[Column("Cost")] = [Cell(figures.in_points(cost)) for cost in costs]
        cells[Column("Likely cost")] = [Cell(figures.cost_span(cost), "quiet") for cost in costs]
    if findings.history.has_trends:
        cells[Column("Over time", numeric=False)] = [_course(findings.history, one) for one in themes]
    return Table("", "", list(cells), list(zip(*cells.values(), strict=True)), [CAVEAT] if costs else [])


def subjects(rolled_up: Sequence[Subject]) -> Table:
    """Those with several topics."""
    rows = []
    for subject in rolled_up:
        wanted = Selection(kind=subject.side, subject=subject.name)
        sizes = _count_cell(wanted, subject.share.part), _share_cell(wanted, subject.share)
        rows.append([Cell(subject.name), *sizes, Cell(", ".join(theme.topic.name for theme in subject.themes))])
    columns = [Column("Subject", numeric=False), Column("Reviews"), Column("Share"), Column("Topics", numeric=False)]
    return Table("", "Subjects with several topics", columns, rows, ["A review with several of them counts once."])


def unhappy_by_group(column: str, groups: Sequence[Group]) -> Table:
    """Those that stand out, and then the largest."""
    leading = [group for group in groups if group.stands_out][:_MOST_GROUPS]
    others = [group for group in groups if not group.stands_out]
    others = [group for group in others if group.unhappy.whole >= _FEWEST_IN_GROUP] or others
    others = others[: max(_MOST_GROUPS - len(leading), _FEWEST_OTHERS)]
    others.sort(key=(lambda one: natural_order(one.value)) if is_version(column) else (lambda one: -one.unhappy.value))
    shown = leading + others
    scale = max(group.unhappy.interval[1] for group in shown)
    rows = [
        [
            Cell(group.value or "(blank)", after=_STANDINGS[group.stands_out]),
            *_unhappy_cells(Selection(where={column: [group.value]}), group.unhappy, scale),
            Cell(group.main_complaint or ""),
        ]
        for group in shown
    ]
    columns = [Column(column, numeric=False), *_UNHAPPY_COLUMNS, Column("Main complaint", numeric=False)]
    remarks = ["The thin line is the likely range."]
    if leading:
        remarks.append("▲ and ▼ mark those that are clearly more or less unhappy than the others.")
    if any(group.unusual for group in shown):
        columns.append(Column("Unusually common", numeric=False))
        for row, group in zip(rows, shown, strict=True):
            row.append(Cell(", ".join(one.topic for one in group.unusual[:_MOST_UNUSUAL])))
        remarks.append("An unusual complaint is a clearly larger part of this group's complaints than of the others'.")
    if len(groups) > len(shown):
        which = "those that stand out and the largest" if leading else "the largest"
        remarks.append(f"These are {len(shown)} of {len(groups):,}: {which}. The workbook has them all.")
    return Table("", f"Unhappy reviews by {column}", columns, rows, remarks)


def complaints_by_group(column: str, groups: Sequence[Group], complaints: Sequence[Theme]) -> Table:
    """The largest groups, side by side."""
    shown = sorted(groups, key=lambda group: -group.unhappy.whole)[:_MOST_SIDE_BY_SIDE]
    names = [theme.topic.name for theme in complaints]
    shares = {name: [one.complaints.get(name, Share(0, one.unhappy.whole)) for one in shown] for name in names}
    largest = max(share.value for row in shares.values() for share in row) or 1

    def cell(topic: str, group: Group, share: Share) -> Cell:
        wanted = Selection(kind="complaint", topic=topic, where={column: [group.value]})
        return replace(_share_cell(wanted, share), shade=-share.value / largest)

    rows = [[Cell(name), *map(partial(cell, name), shown, shares[name])] for name in names]
    columns = [Column("Complaint", numeric=False), *(Column(group.value or "(blank)") for group in shown)]
    remarks = ["Each figure is a share of that group's reviews."]
    if len(groups) > len(shown):
        remarks.append(f"These are the {len(shown)} largest of {len(groups):,}. The workbook has them all.")
    return Table("", f"The largest complaints by {column}", columns, rows, remarks)


def periods(history: History) -> Table:
    """The figures behind the chart of the first screen."""
    scale = max(share.interval[1] for share in history.trend.shares)
    rows = [
        [Cell(period.label), *_unhappy_cells(figures.during(history, period, Selection()), share, scale)]
        for period, share in zip(history.periods, history.trend.shares, strict=True)
    ]
    return Table("", "", [Column(history.periods[0].unit.capitalize(), numeric=False), *_UNHAPPY_COLUMNS], rows)


def side_by_side(comparison: Comparison, heading: str, contrasts: Sequence[Contrast]) -> Table:
    """Some of a comparison's shares."""
    columns = map(Column, (comparison.first, comparison.second, "Difference", "Likely range"))
    return Table("", "", [Column(heading, numeric=False), *columns], list(map(_contrast_row, contrasts)))


def stars_by_text(stars: Stars) -> Table:
    """How many reviews have each pair of verdicts."""

    def cell(said: int, read: int) -> Cell:
        size, wanted = stars.crossed[said][read], Selection(by_stars=VERDICTS[said], by_text=VERDICTS[read])
        return replace(_count_cell(wanted, size), style="bad" if abs(said - read) == 2 and size else "")

    kept = [read for read in range(3) if read != NEUTRAL or any(row[NEUTRAL] for row in stars.crossed)]
    columns = [Column(stars.noun.capitalize(), numeric=False), *(Column(f"Text {VERDICTS[read]}") for read in kept)]
    rows = [
        [Cell(VERDICTS[said]), *(cell(said, read) for read in kept)] for said in range(3) if any(stars.crossed[said])
    ]
    return Table("", f"Readable reviews that have {stars.noun}", columns, rows)


def _contrast_row(contrast: Contrast) -> list[Cell]:
    points, low, high = (f"{100 * number:+z.1f}" for number in contrast.difference)
    is_bad = (contrast.difference.value > 0) != (contrast.kind == "praise")
    change = Cell(points, "bad" if is_bad else "good") if contrast.is_clear else Cell(points)
    wanted = Selection(kind=contrast.kind, topic=contrast.topic) if contrast.topic else UNHAPPY
    sides = zip(COMPARED, (contrast.first, contrast.second), strict=True)
    shares = (_share_cell(wanted._replace(compared=side), share) for side, share in sides)
    return [Cell(contrast.topic or "Unhappy"), *shares, change, Cell(f"{low} to {high}", "quiet")]


def _course(history: History, theme: Theme) -> Cell:
    chart = figures.theme_chart(history, theme)
    return Cell("", before=chart and Sparkline(chart), after=figures.latest_change(history, theme))


def _unhappy_cells(wanted: Selection, share: Share, scale: float) -> list[Cell]:
    unhappy = _share_cell(wanted._replace(verdict="unhappy"), share, scale)
    return [_count_cell(wanted, share.whole), unhappy, Cell(share.span, "quiet")]


def _count_cell(wanted: Selection, reviews: int) -> Cell:
    return Cell(f"{reviews:,}", count=link(wanted, reviews))


def _share_cell(wanted: Selection, share: Share, scale: float | None = None, tone: str = "negative") -> Cell:
    """It opens onto the share's part. With a `scale`, which is the share that fills it, it has a bar."""
    low, high = share.interval
    bar = Bar(low / scale, share.value / scale, high / scale, tone) if scale else None
    return Cell(str(share), count=link(wanted, share.part), before=bar)
