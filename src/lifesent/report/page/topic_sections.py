"""What people complain about, and what they praise."""

from collections.abc import Sequence

from lifesent.analysis.listener import counted
from lifesent.export.html.analyst_parts import Badge, Card, Tiles
from lifesent.export.html.charts import Sparkline
from lifesent.export.html.parts import Cell, Column, Folded, Section, Table
from lifesent.report.costs import CAVEAT
from lifesent.report.findings import Findings, Subject, Theme
from lifesent.report.page.over_time import latest_change, theme_chart
from lifesent.report.page.share_cells import (
    cost_span,
    count_cell,
    in_points,
    quotations,
    reviews_of,
    share_cell,
    tone_of,
)
from lifesent.report.review_filter import ReviewFilter
from lifesent.workspace.row_facts import Side

_MOST_WORDS = 25
_MOST_CARDS = {"complaint": 6, "praise": 3}


def topic_section(findings: Findings, side: Side) -> Section | None:
    """A table of the topics, and then a card for each."""
    if not (themes := findings.side(side)):
        return None
    verb = "complain about" if side == "complaint" else "praise"
    introduction = f"Reviews that {verb} each topic, as a share of all {findings.counts.reviews:,}."
    shown, smaller = themes[: _MOST_CARDS[side]], themes[_MOST_CARDS[side] :]
    parts: list[object] = [_table(findings, themes)]
    if subjects := [one for one in findings.subjects if one.side == side and len(one.themes) > 1]:
        parts.append(_subject_table(subjects))
    parts.append(Tiles([_card(findings, theme) for theme in shown]))
    if smaller:
        cards = Tiles([_card(findings, theme) for theme in smaller])
        parts.append(Folded(counted(len(smaller), "more topic"), [cards]))
    return Section(side, f"What people {verb}", introduction, parts)


def anchor_of(findings: Findings, theme: Theme) -> str:
    """That of its card."""
    return f"{theme.side}-{findings.side(theme.side).index(theme) + 1}"


def badges_of(findings: Findings, theme: Theme) -> list[Badge]:
    """What has happened to it."""
    return list(filter(None, [_newness(theme), latest_change(findings.history, theme)]))


def _newness(theme: Theme) -> Badge | None:
    return Badge("New", "new") if theme.is_new else None


def _table(findings: Findings, themes: Sequence[Theme]) -> Table:
    scale = max(theme.share.interval[1] for theme in themes)
    cells = {
        Column("Topic", numeric=False): [
            Cell(one.topic.name, link=f"#{anchor_of(findings, one)}", after=_newness(one)) for one in themes
        ],
        Column("Reviews"): [count_cell(reviews_of(one), one.share.part) for one in themes],
        Column("Share"): [share_cell(reviews_of(one), one.share, scale, tone_of(one.side)) for one in themes],
    }
    if costs := [one.cost for one in themes if one.cost]:
        cells[Column("Cost")] = [Cell(in_points(cost)) for cost in costs]
        cells[Column("Likely cost")] = [Cell(cost_span(cost), "quiet") for cost in costs]
    if findings.history.has_trends:
        cells[Column("Over time", numeric=False)] = [_course(findings, one) for one in themes]
    return Table("", "", list(cells), list(zip(*cells.values(), strict=True)), [CAVEAT] if costs else [])


def _subject_table(subjects: Sequence[Subject]) -> Table:
    rows = []
    for subject in subjects:
        wanted = ReviewFilter(kind=subject.side, subject=subject.name)
        topics = ", ".join(theme.topic.name for theme in subject.themes)
        rows.append(
            [
                Cell(subject.name),
                count_cell(wanted, subject.share.part),
                share_cell(wanted, subject.share),
                Cell(topics),
            ]
        )
    columns = [Column("Subject", numeric=False), Column("Reviews"), Column("Share"), Column("Topics", numeric=False)]
    return Table("", "Subjects with several topics", columns, rows, ["A review with several of them counts once."])


def _course(findings: Findings, theme: Theme) -> Cell:
    chart = theme_chart(findings.history, theme)
    return Cell("", before=chart and Sparkline(chart), after=latest_change(findings.history, theme))


def _card(findings: Findings, theme: Theme) -> Card:
    topic, share, wanted = theme.topic, theme.share, reviews_of(theme)
    remarks = [f"Often with: {', '.join(theme.companions)}."] if theme.companions else []
    if topic.words != (topic.name,):
        more = f" and {len(topic.words) - _MOST_WORDS} more" if len(topic.words) > _MOST_WORDS else ""
        remarks.append(f"Counts the words: {', '.join(topic.words[:_MOST_WORDS])}{more}.")
    return Card(
        anchor=anchor_of(findings, theme),
        title=topic.name,
        badges=badges_of(findings, theme),
        size=[wanted.link(share.part, counted(share.part, "review")), f" · {share} (likely {share.span})"],
        tone=tone_of(theme.side),
        quotations=quotations(findings, "", theme.quotes, wanted.link(share.part, "Read the reviews")),
        remarks=remarks,
        chart=theme_chart(findings.history, theme),
    )
