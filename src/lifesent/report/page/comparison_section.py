"""The part of a report's page that sets two sides beside each other."""

from lifesent.analysis.listener import counted
from lifesent.export.html.parts import Cell, Column, Section, Table
from lifesent.report.comparing import Comparison, Contrast
from lifesent.report.page.share_cells import share_cell
from lifesent.report.review_filter import COMPARED, ReviewFilter

_MOST_COMPLAINTS, _MOST_PRAISES = 10, 5


def comparison_section(comparison: Comparison) -> Section | None:
    """None if a side has no reviews."""
    if not comparison.has_both_sides:
        return None
    columns = [*map(Column, (comparison.first, comparison.second, "Difference")), Column("Likely range")]
    contrasts = {
        "All reviews": [comparison.unhappy],
        "Complaint": [one for one in comparison.topics if one.kind == "complaint"][:_MOST_COMPLAINTS],
        "Praise": [one for one in comparison.topics if one.kind == "praise"][:_MOST_PRAISES],
    }
    tables = [
        Table("", "", [Column(heading, numeric=False), *columns], list(map(_row, some)))
        for heading, some in contrasts.items()
        if some
    ]
    introduction = (
        f"{counted(comparison.unhappy.first.whole, 'review')} of {comparison.first}, beside "
        f"{comparison.unhappy.second.whole:,} of {comparison.second}. Differences are in points, and bold where chance "
        "does not explain them. A topic needs more than its likely range to be bold, as so many are compared."
    )
    return Section("comparison", "Side by side", introduction, tables)


def _row(contrast: Contrast) -> list[Cell]:
    points, low, high = (f"{100 * number:+z.1f}" for number in contrast.difference)
    is_bad = (contrast.difference.value > 0) != (contrast.kind == "praise")
    change = Cell(points, "bad" if is_bad else "good") if contrast.is_clear else Cell(points)
    wanted = ReviewFilter(kind=contrast.kind, topic=contrast.topic) if contrast.topic else ReviewFilter("unhappy")
    sides = zip(COMPARED, (contrast.first, contrast.second), strict=True)
    shares = (share_cell(wanted._replace(compared=side), share) for side, share in sides)
    return [Cell(contrast.topic or "Unhappy"), *shares, change, Cell(f"{low} to {high}", "quiet")]
