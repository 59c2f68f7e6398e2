"""An account of a file's rows: which have both a text and a label, and what the others lack."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from lifesent.analysis.listener import Listener, counted, tallied
from lifesent.analysis.sources import Source
from lifesent.errors import LifesentError
from lifesent.reading import Record, ReviewFile, count_records


class Labelled:
    """One pass over the records whose status is among a model's classes."""

    def __init__(self, file: ReviewFile, classes: Sequence[str], listener: Listener) -> None:
        self._file, self._classes, self._listener = file, classes, listener
        self.skipped = Counter({reason: 0 for reason in ("neutral", "unrated", "empty") if reason not in classes})
        """The rows that were left out, by reason."""
        self.labelled_by: Counter[str] = Counter()
        """How many rows took their status from each column."""

    def __iter__(self) -> Iterator[Record]:
        found = False
        for record in _counting_columns(self._file, self.labelled_by, self._listener):
            if record.status not in self._classes:
                self.skipped[record.status] += 1
            elif not record.text:
                self.skipped["empty"] += 1
            else:
                found = True
                yield record
        if not found:
            raise LifesentError(
                f"{self._file.name} has no review that is labelled positive or negative "
                f"({tallied(self.skipped) or 'no rows'}). `lifesent inspect` shows how it is read."
            )


def inspect_reviews(source: Source, listener: Listener) -> dict[str, Any]:
    """Read the reviews through, and count them. Titles are read, as the packaged model reads them."""
    labelled_by: Counter[str] = Counter()
    with source.open("optional", listener, titles=True) as file:
        counts = count_records(_counting_columns(file, labelled_by, listener))
    layout = file.layout.to_json() | {"warnings": list(map(listener.word, file.layout.warnings))}
    return {**layout, "columns": file.columns, **counts, "labelled_by": dict(labelled_by)}


def _counting_columns(file: ReviewFile, labelled_by: Counter[str], listener: Listener) -> Iterator[Record]:
    """The records. The column that gave each its status is counted, and told if the file has both labels and stars."""
    for record in file:
        if record.labelled_by:
            labelled_by[record.labelled_by] += 1
        yield record
    label, rating = file.layout.label_column, file.layout.rating_column
    if label and rating:
        listener.tell(
            f"{counted(labelled_by[label], 'row')} took the label in {label!r}, "
            f"and {labelled_by[rating]:,} the rating in {rating!r}."
        )
