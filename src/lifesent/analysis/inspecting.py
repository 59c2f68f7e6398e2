"""How some reviews are read."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

from lifesent.analysis.labelled import counting_columns, report_columns
from lifesent.analysis.listener import SILENT, Listener
from lifesent.analysis.sources import Source
from lifesent.reading import Layout, count_records


class Inspection(NamedTuple):
    """What the readers chose, and what they then found."""

    layout: Layout
    columns: list[str]
    counts: dict[str, int]
    labelled_by: dict[str, int]

    def to_json(self) -> dict[str, Any]:
        """The layout and the counts in one mapping."""
        return {**self.layout.to_json(), "columns": self.columns, **self.counts, "labelled_by": self.labelled_by}


def inspect_reviews(source: Source, listener: Listener = SILENT) -> Inspection:
    """Read the reviews through, and count them. Titles are read, as the packaged model reads them."""
    labelled_by: Counter[str] = Counter()
    with source.open("optional", listener, titles=True) as file:
        counts = count_records(counting_columns(file, labelled_by))
    report_columns(file, labelled_by, listener)
    layout = replace(file.layout, warnings=list(map(listener.word, file.layout.warnings)))
    return Inspection(layout, file.columns, counts, dict(labelled_by))
