"""The cells of the kept columns. Those that differ only in case, spacing or Unicode form are one value."""

import json
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from lifesent.export.cells import as_text
from lifesent.scrubbing.cells import cell_scrubber
from lifesent.workspace.database import Workspace


class Column:
    """One column's cells, in the editions of the table or query `among`."""

    def __init__(self, workspace: Workspace, name: str, number: int, among: str) -> None:
        # As one text, they come three times as fast as by row.
        query = f"SELECT json_group_array(c{number}) FROM {among} CROSS JOIN cells USING (edition)"
        cells = json.loads(workspace.value(query))
        distinct = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
        places = np.fromiter(map(distinct.__getitem__, cells), dtype=np.int32)
        texts = list(map(as_text, distinct))
        usual = usual_spellings(dict(zip(texts, np.bincount(places).tolist(), strict=True)))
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


def count_cells(workspace: Workspace, number: int) -> Counter[str]:
    """How many of the current reviews have each cell of a column."""
    query = f"SELECT c{number}, count(*) FROM cells CROSS JOIN editions ON id = edition WHERE is_current GROUP BY 1"
    counts: Counter[str] = Counter()
    for cell, count in workspace.execute(query):
        counts[as_text(cell)] += count
    return counts


def spelling_key(cell: str) -> str:
    """What all the spellings of a value share."""
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split())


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
