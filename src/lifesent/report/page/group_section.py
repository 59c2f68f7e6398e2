"""Who is unhappy, by product, version or any other column."""

from collections.abc import Sequence

from lifesent.export.html.analyst_parts import Badge
from lifesent.export.html.parts import Cell, Column, Section, Table
from lifesent.report.findings import Findings, Group
from lifesent.report.grouping import is_version, natural_order
from lifesent.report.page.share_cells import count_cell, share_cell
from lifesent.report.review_filter import ReviewFilter

_MOST_GROUPS = 15
_FEWEST_IN_GROUP, _FEWEST_OTHERS = 5, 5
_STANDINGS = {"worse": Badge("▲ worse", "bad"), "better": Badge("▼ better", "good"), None: None}


def group_section(findings: Findings) -> Section | None:
    """None if no column parts the reviews into groups."""
    tables = [_unhappy_table(column, groups) for column, groups in findings.groups.items() if groups]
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
    if len(groups) > len(shown):
        which = "those that stand out and the largest" if leading else "the largest"
        remarks.append(f"These are {len(shown)} of {len(groups):,}: {which}. The workbook has them all.")
    return Table("", f"Unhappy reviews by {column}", columns, rows, remarks)
