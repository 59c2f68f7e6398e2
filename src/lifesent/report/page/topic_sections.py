"""What people complain about, and what they praise."""

from collections.abc import Sequence

from lifesent.analysis.listener import counted
from lifesent.export.html.analyst_parts import Badge, Card, Tiles
from lifesent.export.html.charts import Sparkline
from lifesent.export.html.parts import Cell, Column, Folded, Section, Table
from lifesent.report.findings import Findings, Theme
from lifesent.report.page.over_time import latest_change, theme_chart
from lifesent.report.page.share_cells import count_cell, quotations, reviews_of, share_cell, tone_of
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
    parts: list[object] = [_table(findings, themes), Tiles([_card(findings, theme) for theme in shown])]
    if smaller:
        cards = Tiles([_card(findings, theme) for theme in smaller])
        parts.append(Folded(counted(len(smaller), "more topic"), [cards]))
    return Section(side, f"What people {verb}", introduction, parts)


def anchor_of(findings: Findings, theme: Theme) -> str:
    """That of its card."""
    return f"{theme.side}-{findings.side(theme.side).index(theme) + 1}"


def badges_of(findings: Findings, theme: Theme) -> list[Badge]:
    """What has happened to it."""
    return list(filter(None, [latest_change(findings.history, theme)]))


def _table(findings: Findings, themes: Sequence[Theme]) -> Table:
    scale = max(theme.share.interval[1] for theme in themes)
    cells = {
        Column("Topic", numeric=False): [Cell(one.topic.name, link=f"#{anchor_of(findings, one)}") for one in themes],
        Column("Reviews"): [count_cell(reviews_of(one), one.share.part) for one in themes],
        Column("Share"): [share_cell(reviews_of(one), one.share, scale, tone_of(one.side)) for one in themes],
    }
    if findings.history.has_trends:
        cells[Column("Over time", numeric=False)] = [_course(findings, one) for one in themes]
    return Table("", "", list(cells), list(zip(*cells.values(), strict=True)))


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
