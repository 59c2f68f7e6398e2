"""The cells of the kept columns. Those that differ only in case, spacing or Unicode form are one value."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from lifesent.export.cells import as_text
from lifesent.scrubbing.cells import cell_scrubber
from lifesent.workspace.database import Workspace
from lifesent.workspace.kept_columns import spelling_key, stored_columns

_ROWS_LOOKED_AT, _MOST_GROUPS, _LEAST_IN_A_GROUP, _MOST_BLANK = 5000, 60, 5, 0.2
_NO_NAME = re.compile(r"(?i)[\W\d]*|true|false|yes|no|[yn]|n/?a")
_OPINION = re.compile(r"(?i)recommend|sentiment|rating|score|stars|approv|outlook|satisf|emotion|reason|date|time")


class Cells(NamedTuple):
    """One column, as it is stored."""

    distinct: list[Any]
    places: np.ndarray
    """Of each review's cell among those."""


def read_column(workspace: Workspace, number: int, among: str) -> Cells:
    """In the editions of the table or query `among`."""
    # As one text, they come three times as fast as by row.
    cells = json.loads(
        workspace.value(f"SELECT json_group_array(c{number}) FROM {among} CROSS JOIN cells USING (edition)")
    )
    distinct = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
    return Cells(list(distinct), np.fromiter(map(distinct.__getitem__, cells), dtype=np.int32))


def plain_group_columns(workspace: Workspace) -> list[str]:
    """Those whose cells name a few groups, the fewest first. A column that gives an opinion again is not one."""
    step = 1 + (workspace.value("SELECT max(edition) FROM cells") or 0) // _ROWS_LOOKED_AT
    rows = json.dumps(list(range(1, step * _ROWS_LOOKED_AT, step)))
    sizes = {}
    for name, number in stored_columns(workspace).items():
        query = f"SELECT c{number} FROM json_each(?) CROSS JOIN cells ON edition = value"
        uses = Counter(cell for (cell,) in workspace.execute(query, [rows])) if not _OPINION.search(name) else Counter()
        if len(uses) <= min(_MOST_GROUPS, uses.total() / _LEAST_IN_A_GROUP):
            named = [count for cell, count in uses.items() if not _NO_NAME.fullmatch(as_text(cell))]
            if len(named) > 1 and sum(named) >= (1 - _MOST_BLANK) * uses.total():
                sizes[name] = len(named)
    return sorted(sizes, key=sizes.__getitem__)


class Column:
    """The groups that some cells form."""

    def __init__(self, name: str, cells: Cells) -> None:
        uses = np.bincount(cells.places, minlength=len(cells.distinct))
        distinct, places = [cells.distinct[at] for at in np.flatnonzero(uses)], (np.cumsum(uses > 0) - 1)[cells.places]
        texts = list(map(as_text, distinct))
        usual = usual_spellings(dict(zip(texts, uses[uses > 0].tolist(), strict=True)))
        ordered = {value: place for place, value in enumerate(sorted(set(usual.values())))}
        self._value_of = {cell: ordered[usual[text]] for cell, text in zip(distinct, texts, strict=True)}
        self.name = name
        self.values = list(ordered)
        self.places = np.array(list(self._value_of.values()), dtype=np.int32)[places]
        """Of each review's cell among `values`."""
        scrub_cell = cell_scrubber(name)
        for place, value in enumerate(ordered):
            if (shown := scrub_cell(value)) != value:
                # Numbered, so that two hidden values stay two groups.
                self.values[place] = f"{shown} #{place + 1}"

    def find(self, value: str) -> list[int]:
        """The places among `values` of what is spelt like this, as it is shown or as it is stored."""
        return self._spellings.get(spelling_key(value), [])

    @cached_property
    def _spellings(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for cell, place in self._value_of.items():
            keys = {spelling_key(text) for text in {as_text(cell), self.values[place]}}
            if type(cell) is float:
                # A frame with a gap in a column of whole numbers has 5.0 for 5.
                keys.add(repr(cell).removesuffix(".0"))
            for key in keys:
                found[key].append(place)
        return found


def count_cells(cells: Cells) -> Counter[str]:
    """How many reviews have each cell."""
    counts: Counter[str] = Counter()
    for cell, count in zip(cells.distinct, np.bincount(cells.places).tolist(), strict=True):
        counts[as_text(cell)] += count
    return counts


def usual_spellings(uses: Mapping[str, int]) -> dict[str, str]:
    """For each cell, the most used spelling of its value."""
    tidied = {cell: " ".join(unicodedata.normalize("NFC", cell).split()) for cell in uses}
    totals: Counter[str] = Counter()
    for cell, count in uses.items():
        totals[tidied[cell]] += count
    usual: dict[str, str] = {}
    for spelling in sorted(totals, key=lambda spelling: (-totals[spelling], spelling)):
        usual.setdefault(spelling_key(spelling), spelling)
    return {cell: usual[spelling_key(cell)] for cell in uses}
