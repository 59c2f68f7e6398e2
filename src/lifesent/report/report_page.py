"""A report as a page to send to a manager."""

from collections.abc import Iterator, Sequence

from lifesent.analysis.listener import counted
from lifesent.export.html.charts import Level, LineChart, Point
from lifesent.export.html.parts import Card, Cell, Column, Folded, Notes, Quotations, Section, Split, Table
from lifesent.export.html.rendering import render_page
from lifesent.report import answer
from lifesent.report.comparison_page import comparison_section
from lifesent.report.findings import Findings, Group, Quote, Stars, Theme
from lifesent.report.grouping import is_version, natural_order
from lifesent.report.method_notes import notes
from lifesent.report.shares import Share
from lifesent.report.trends import sentences
from lifesent.report.trends.periods import Period, in_words
from lifesent.report.trends.timeline import Trend
from lifesent.workspace.row_facts import Side
from lifesent.workspace.verdicts import VERDICTS

_MOST_GROUPS, _MOST_WORDS = 15, 25
_MOST_CARDS = {"complaint": 10, "praise": 5}
_FEWEST_IN_GROUP, _FEWEST_OTHERS = 5, 5
_LEAST_DRAWN = 0.02
"""A period at either end is not drawn if it has under this share of a usual one's reviews, as a stray date does."""


def report_page(findings: Findings) -> bytes:
    """One file, without scripts."""
    sections = [
        comparison_section(findings.comparison) if findings.comparison else None,
        _how_many(findings),
        _trend(findings),
        _topics(findings, "complaint"),
        _topics(findings, "praise"),
        _disagreement(findings, findings.stars) if findings.stars else None,
        Section("counted", "What was counted", "", [Notes(notes(findings))]),
    ]
    dates = " to ".join(dict.fromkeys(map(in_words, findings.history.dates or ())))
    return render_page(
        title=findings.name,
        kicker=" · ".join(filter(None, ("Review report", dates))),
        summary=answer.answer(findings),
        caveat=" ".join(findings.warnings),
        sections=[section for section in sections if section],
    )


def _how_many(findings: Findings) -> Section | None:
    counts = findings.counts
    if not counts.gives_shares:
        return None
    shares = (Share(count, counts.reviews) for count in (counts.unhappy, counts.neutral, counts.happy))
    split = Split(
        [
            (name, share.value, f"{share} ({share.part:,})")
            for name, share in zip(VERDICTS, shares, strict=False)
            if share.part
        ]
    )
    tables = [_group_table(column, groups) for column, groups in findings.groups.items()]
    left_out = counts.rows - counts.reviews
    rest = f" Another {counted(left_out, 'row')} could not be judged." if left_out else ""
    introduction = f"Of {counted(counts.reviews, 'review')}, going by {answer.judged_by(findings)}.{rest}"
    return Section("unhappy", "How many are unhappy", introduction, [split, *tables])


def _group_table(column: str, groups: Sequence[Group]) -> Table:
    leading = [group for group in groups if group.stands_out][:_MOST_GROUPS]
    others = [group for group in groups if not group.stands_out]
    others = [group for group in others if group.unhappy.whole >= _FEWEST_IN_GROUP] or others
    others = others[: max(_MOST_GROUPS - len(leading), _FEWEST_OTHERS)]
    others.sort(key=(lambda one: natural_order(one.value)) if is_version(column) else (lambda one: -one.unhappy.value))
    shown = leading + others
    scale = max(group.unhappy.interval[1] for group in shown)
    rows = [
        [
            _group_name(group),
            Cell(f"{group.unhappy.whole:,}"),
            _bar(group.unhappy, scale),
            Cell(group.unhappy.span, "quiet"),
            Cell(group.main_complaint or ""),
        ]
        for group in shown
    ]
    columns = [
        Column(column, numeric=False),
        Column("Reviews"),
        Column("Unhappy"),
        Column("Likely range", optional=True),
        Column("Main complaint", numeric=False, optional=True),
    ]
    remarks = ["The thin line is the likely range."]
    if leading:
        remarks.append("▲ and ▼ mark those that are clearly more or less unhappy than the others.")
    if len(groups) > len(shown):
        which = "those that stand out and the largest" if leading else "the largest"
        remarks.append(f"These are {len(shown)} of {len(groups):,}: {which}. The workbook has them all.")
    return Table("", f"Unhappy reviews by {column}", columns, rows, remarks)


def _group_name(group: Group) -> Cell:
    if group.stands_out:
        return Cell(f"▲ {group.value}", "bad") if group.stands_out == "worse" else Cell(f"▼ {group.value}", "good")
    return Cell(group.value or "(blank)")


def _topics(findings: Findings, side: Side) -> Section | None:
    if not (themes := findings.side(side)):
        return None
    verb = "complain about" if side == "complaint" else "praise"
    introduction = f"Reviews that {verb} each topic, as a share of all {findings.counts.reviews:,}."
    return Section(side, f"What people {verb}", introduction, list(_cards(findings, side, themes)))


def _cards(findings: Findings, side: Side, themes: Sequence[Theme]) -> Iterator[Table | Card | Folded]:
    """A table of the topics, and then a card for each."""
    shown, tone = themes[: _MOST_CARDS[side]], _tone(side)
    scale = max(theme.share.interval[1] for theme in shown)
    columns = [Column("Topic", numeric=False), Column("Reviews", optional=True), Column("Share")]
    rows = [
        [
            Cell(theme.topic.name, "strong", link=f"#{side}-{rank}"),
            Cell(f"{theme.share.part:,}"),
            _bar(theme.share, scale, tone),
        ]
        for rank, theme in enumerate(shown, start=1)
    ]
    if findings.history.has_trends:
        columns.append(Column("Latest change", numeric=False))
        rows = [[*row, _latest_change(findings, theme)] for row, theme in zip(rows, shown, strict=True)]
    if any(theme.companions for theme in shown):
        columns.append(Column("Often with", numeric=False, optional=True))
        rows = [[*row, Cell(", ".join(theme.companions[:3]), "quiet")] for row, theme in zip(rows, shown, strict=True)]
    yield Table("", "", columns, rows)
    cards = [_card(findings, theme, f"{side}-{rank}") for rank, theme in enumerate(themes, start=1)]
    # A topic that the answer names for its rise is never folded away.
    is_open = [theme in shown or (side == "complaint" and _is_rising(theme)) for theme in themes]
    yield from (card for card, opened in zip(cards, is_open, strict=True) if opened)
    if smaller := [card for card, opened in zip(cards, is_open, strict=True) if not opened]:
        yield Folded(counted(len(smaller), "smaller topic"), smaller)


def _is_rising(theme: Theme) -> bool:
    return theme.trend.direction > 0 or bool(theme.trend.burst or theme.trend.peak)


def _latest_change(findings: Findings, theme: Theme) -> Cell:
    """The last step between lasting levels, or a burst if that came later."""
    stretches, burst = theme.trend.stretches, theme.trend.burst
    began = findings.history.periods[stretches[-1].first] if len(stretches) > 1 else None
    if burst and (not began or burst.first > began.end):
        is_rise, text = True, f"burst, {Period('day', burst.first).label}"
    elif began:
        is_rise, text = stretches[-1].share.value > stretches[-2].share.value, began.label
    else:
        return Cell("none", "quiet")
    return Cell(f"{'▲' if is_rise else '▼'} {text}", "bad" if is_rise == (theme.side == "complaint") else "good")


def _card(findings: Findings, theme: Theme, anchor: str) -> Card:
    topic, share = theme.topic, theme.share
    remarks = [f"Often with: {', '.join(theme.companions)}."] if theme.companions else []
    if topic.words != (topic.name,):
        more = f" and {len(topic.words) - _MOST_WORDS} more" if len(topic.words) > _MOST_WORDS else ""
        remarks.append(f"Counts the words: {', '.join(topic.words[:_MOST_WORDS])}{more}.")
    chart = None
    if findings.history.has_trends:
        caption = sentences.course(findings.history, theme.trend)
        chart = _chart(findings, theme.trend, caption, _tone(theme.side), is_small=True)
    size = f"{counted(share.part, 'review')} · {share} (likely {share.span})"
    return Card(anchor, topic.name, size, _tone(theme.side), _quotations(findings, "", theme.quotes), remarks, chart)


def _trend(findings: Findings) -> Section | None:
    if not findings.history.has_trends:
        return None
    unit, trend = findings.history.periods[0].unit, findings.history.trend
    caption = f"Unhappy reviews as a share of each {unit}'s, with the likely range shaded"
    chart = _chart(findings, trend, caption + (" and each level dashed" if trend.stretches[1:] else ""), "negative")
    columns = [Column(unit.capitalize(), numeric=False), Column("Reviews"), Column("Unhappy"), Column("Likely range")]
    rows = [
        [Cell(period.label), Cell(f"{share.whole:,}"), Cell(str(share)), Cell(share.span, "quiet")]
        for period, share in zip(findings.history.periods, trend.shares, strict=True)
    ]
    introduction = answer.trend_sentences(findings)[0]
    return Section(
        "trend", "Is it getting worse?", introduction, [chart, Folded("The figures", [Table("", "", columns, rows)])]
    )


def _chart(findings: Findings, trend: Trend, caption: str, tone: str, *, is_small: bool = False) -> LineChart:
    sizes = [share.whole for share in trend.shares]
    usual = sorted(sizes)[len(sizes) // 2]
    full = [place for place, size in enumerate(sizes) if size >= _LEAST_DRAWN * usual]
    first, last = (full[0], full[-1]) if len(full) > 1 else (0, len(sizes) - 1)
    points = [
        Point(period.start.toordinal(), period.label, share.value, *share.interval, f"{share} of {share.whole:,}")
        for period, share in zip(
            findings.history.periods[first : last + 1], trend.shares[first : last + 1], strict=True
        )
    ]
    spans = [(max(one.first, first), min(one.last, last), one.share.value) for one in trend.stretches]
    levels = [
        Level(start - first, end + 1 - first, height) for start, end, height in spans if start <= end and spans[1:]
    ]
    return LineChart(caption, points, levels, tone, is_small)


def _disagreement(findings: Findings, stars: Stars) -> Section | None:
    if not (share := stars.disagreement).whole or not findings.counts.gives_shares:
        return None
    kept = [place for place in range(3) if place != 1 or any(row[1] for row in stars.crossed)]
    columns = [Column(stars.noun.capitalize(), numeric=False), *(Column(f"Text {VERDICTS[place]}") for place in kept)]
    rows = [
        [
            Cell(VERDICTS[said]),
            *(Cell(f"{row[read]:,}", "bad" if abs(said - read) == 2 and row[read] else "") for read in kept),
        ]
        for said, row in enumerate(stars.crossed)
        if any(row)
    ]
    parts: list[Table | Quotations] = [Table("", f"Readable reviews that have {stars.noun}", columns, rows)]
    for title, quotes in (("Happy {}, unhappy text", stars.unhappy_text), ("Unhappy {}, happy text", stars.happy_text)):
        if quotes:
            parts.append(_quotations(findings, title.format(stars.noun), quotes))
    introduction = (
        f"The model's reading of the text is the opposite of the {stars.noun} in {share.part:,} of "
        f"{counted(share.whole, 'review')} that take a side ({share}). Either can be wrong. "
        f"This report goes by {answer.judged_by(findings)}."
    )
    return Section("disagreement", f"Where text and {stars.noun} disagree", introduction, parts)


def _quotations(findings: Findings, title: str, quotes: Sequence[Quote]) -> Quotations:
    def source(quote: Quote) -> str:
        place = f"{quote.row_unit} {quote.row}"
        known = (
            f"{quote.file}, {place}" if findings.files else place,
            quote.date and in_words(quote.date),
            quote.product,
        )
        return " · ".join(part for part in known if part)

    return Quotations(title, [(quote.text, source(quote)) for quote in quotes])


def _bar(share: Share, scale: float, tone: str = "negative") -> Cell:
    low, high = share.interval
    return Cell(str(share), interval=(low / scale, share.value / scale, high / scale), fill=tone)


def _tone(side: Side) -> str:
    return "negative" if side == "complaint" else "positive"
