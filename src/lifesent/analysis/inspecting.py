"""How some reviews are read."""

from collections import Counter
from typing import Any

from lifesent.analysis.labelled import counting_columns
from lifesent.analysis.listener import SILENT, Listener
from lifesent.analysis.sources import Source
from lifesent.reading import count_records


def inspect_reviews(source: Source, listener: Listener = SILENT) -> dict[str, Any]:
    """Read the reviews through, and count them. Titles are read, as the packaged model reads them."""
    labelled_by: Counter[str] = Counter()
    with source.open("optional", listener, titles=True) as file:
        counts = count_records(counting_columns(file, labelled_by, listener))
    layout = file.layout.to_json() | {"warnings": list(map(listener.word, file.layout.warnings))}
    return {**layout, "columns": file.columns, **counts, "labelled_by": dict(labelled_by)}
