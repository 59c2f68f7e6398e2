"""How a share, a count and a quotation look, wherever they stand."""

from collections.abc import Sequence

from lifesent.export.html.analyst_parts import Bar, Quotations
from lifesent.export.html.parts import Cell, Count
from lifesent.report.findings import Findings, Quote, Theme
from lifesent.report.review_filter import ReviewFilter
from lifesent.report.shares import Share
from lifesent.report.trends.difference import Difference
from lifesent.report.trends.periods import in_words
from lifesent.workspace.row_facts import Side


def count_cell(wanted: ReviewFilter, reviews: int) -> Cell:
    """A number of reviews."""
    return Cell(f"{reviews:,}", count=wanted.link(reviews))


def share_cell(wanted: ReviewFilter, share: Share, scale: float | None = None, tone: str = "negative") -> Cell:
    """It opens onto the share's part. With a `scale`, which is the share that fills it, it has a bar."""
    low, high = share.interval
    bar = Bar(low / scale, share.value / scale, high / scale, tone) if scale else None
    return Cell(str(share), count=wanted.link(share.part), before=bar)


def in_points(cost: Difference) -> str:
    """Such as "4.2 points"."""
    return f"{100 * cost.value:z.1f} points"


def cost_span(cost: Difference) -> str:
    """Such as "3.8 to 4.6"."""
    return f"{100 * cost.low:z.1f} to {100 * cost.high:z.1f}"


def reviews_of(theme: Theme) -> ReviewFilter:
    """Those that it counts."""
    return ReviewFilter(kind=theme.side, topic=theme.topic.name)


def tone_of(side: Side) -> str:
    """Its colour."""
    return "negative" if side == "complaint" else "positive"


def quotations(findings: Findings, title: str, quotes: Sequence[Quote], more: Count) -> Quotations:
    """Each with where to find it."""

    def source(quote: Quote) -> str:
        place = f"{quote.row_unit} {quote.row}"
        known = (
            quote.date and in_words(quote.date),
            quote.product,
            f"{quote.file}, {place}" if findings.files else place,
        )
        return " · ".join(part for part in known if part)

    return Quotations(title, [(quote.text, source(quote)) for quote in quotes], more)
