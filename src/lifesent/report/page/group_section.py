"""Who is unhappy, by product, version or any other column."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from lifesent.export.html.analyst_parts import Badge
from lifesent.export.html.parts import Cell, Column, Section, Table
from lifesent.report.findings import Findings, Group, Theme
from lifesent.report.grouping import is_version, natural_order
from lifesent.report.page.share_cells import count_cell, share_cell
from lifesent.report.review_filter import ReviewFilter
from lifesent.report.shares import Share

_MOST_GROUPS = 15
_MOST_SIDE_BY_SIDE, _MOST_COMPLAINTS, _MOST_UNUSUAL = 6, 10, 3
_FEWEST_IN_GROUP, _FEWEST_OTHERS = 5, 5
_STANDINGS = {"worse": Badge("▲ worse", "bad"), "better": Badge("▼ better", "good"), None: None}


def group_section(findings: Findings) -> Section | None:
    """None if no column parts the reviews into groups."""
    tables, complaints = [], findings.side("complaint")[:_MOST_COMPLAINTS]
    for column, groups in findings.groups.items():
        if groups:
            tables.append(_unhappy_table(column, groups))
        # A version's complaints are told by the trends.
        if len(groups) > 1 and complaints and not is_version(column):
            tables.append(_complaint_table(column, groups, complaints))
    return Section("groups", "Who is unhappy", "", tables) if tables else None


def _unhappy_table(column: str, groups: Sequence[Group]) -> Table:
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
            count_cell(ReviewFilter(where={column: group.value}), group.unhappy.whole),
            share_cell(ReviewFilter("unhappy", where={column: group.value}), group.unhappy, scale),
            Cell(group.unhappy.span, "quiet"),
            Cell(group.main_complaint or ""),
        ]
        for group in shown
    ]
    columns = [
        Column(column, numeric=False),
        *map(Column, ("Reviews", "Unhappy", "Likely range")),
        Column("Main complaint", numeric=False),
    ]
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


def _complaint_table(column: str, groups: Sequence[Group], complaints: Sequence[Theme]) -> Table:
    shown = sorted(groups, key=lambda group: -group.unhappy.whole)[:_MOST_SIDE_BY_SIDE]
    names = [theme.topic.name for theme in complaints]
    shares = {name: [one.complaints.get(name, Share(0, one.unhappy.whole)) for one in shown] for name in names}
    largest = max(share.value for row in shares.values() for share in row) or 1

    def cell(topic: str, group: Group, share: Share) -> Cell:
        wanted = ReviewFilter(kind="complaint", topic=topic, where={column: group.value})
        return replace(share_cell(wanted, share), shade=-share.value / largest)

    rows = [[Cell(name), *map(partial(cell, name), shown, shares[name])] for name in names]
    columns = [Column("Complaint", numeric=False), *(Column(group.value or "(blank)") for group in shown)]
    remarks = ["Each figure is a share of that group's reviews."]
    if len(groups) > len(shown):
        remarks.append(f"These are the {len(shown)} largest of {len(groups):,}. The workbook has them all.")
    return Table("", f"The largest complaints by {column}", columns, rows, remarks)
