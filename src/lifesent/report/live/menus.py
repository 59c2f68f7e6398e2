"""What a workspace's report can be narrowed by: its periods, its columns' values and its topics."""

from collections import Counter
from datetime import date
from importlib import import_module
from typing import NamedTuple

import numpy as np

from lifesent.report.findings.reviews import is_version, natural_order
from lifesent.workspace.imports.stored import stored_imports
from lifesent.workspace.kept_columns import platform_columns, product_columns, stored_columns, version_columns
from lifesent.workspace.queries.columns import count_cells, usual_spellings
from lifesent.workspace.queries.reviews import Reviews

_FEW_VALUES = 200
_MOST_COLUMNS = 20
_MOST_MONTHS = 36


class Period(NamedTuple):
    """`name` is as `days_of` reads it."""

    name: str
    label: str


class Menus(NamedTuple):
    """Only what some review has."""

    periods: dict[str, list[Period]]
    """Under "Months", "Quarters" and "Years", the latest first."""
    columns: dict[str, list[str]]
    """The most telling first."""
    topics: list[str]


def read_menus(reviews: Reviews) -> Menus:
    """It reads every review's date and cells."""
    # With the first page, which is slow anyway, so that the first search need not wait for it.
    import_module("pyarrow.compute")
    stored = stored_columns(workspace := reviews.workspace)
    dated = {one.layout["kept_columns"].get(one.layout["date_column"]) for one in stored_imports(workspace)}
    telling = [*product_columns(stored), *version_columns(stored), *platform_columns(stored)]
    names = [name for name in dict.fromkeys([*telling, *stored]) if stored[name] not in dated][:_MOST_COLUMNS]
    columns = {name: values for name in names if (values := _values(reviews, name, name in telling))}
    topics = sorted((topic.name for topic in reviews.topics.values()), key=str.casefold)
    return Menus(_periods(reviews.days[reviews.days > 0]), columns, topics)


def _periods(days: np.ndarray) -> dict[str, list[Period]]:
    months = sorted({date.fromordinal(day).replace(day=1) for day in np.unique(days).tolist()}, reverse=True)
    quarters = dict.fromkeys((month.year, (month.month + 2) // 3) for month in months)
    periods = {
        "Months": [Period(month.isoformat()[:7], f"{month:%B} {month.year}") for month in months[:_MOST_MONTHS]],
        "Quarters": [Period(f"{year:04}-Q{quarter}", f"Q{quarter} {year}") for year, quarter in quarters],
        "Years": [Period(f"{year:04}", str(year)) for year in dict.fromkeys(month.year for month in months)],
    }
    return {unit: some for unit, some in periods.items() if len(some) > (unit != "Months")}


def _values(reviews: Reviews, name: str, is_telling: bool) -> list[str]:
    """None for a column that does not part the reviews into groups, as an id or a constant does not."""
    uses = count_cells(reviews.stored_cells(name)[1])
    if not is_telling and 2 * len(uses) > max(uses.total(), _FEW_VALUES):
        return []
    totals: Counter[str] = Counter()
    for cell, usual in usual_spellings(uses).items():
        totals[usual] += uses[cell]
    values = filter(None, totals)
    if len(totals) < 2 or max(totals.values()) < 2:
        return []
    return sorted(values, key=lambda value: natural_order(value.casefold()), reverse=is_version(name))
