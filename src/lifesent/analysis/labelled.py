"""The rows of a file that have both a text and a label, and an account of the others."""

from collections import Counter
from collections.abc import Iterator, Sequence

from lifesent.analysis.listener import Listener, counted, tallied
from lifesent.errors import LifesentError
from lifesent.reading import Record, ReviewFile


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
        for record in counting_columns(self._file, self.labelled_by, self._listener):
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


def counting_columns(file: ReviewFile, labelled_by: Counter[str], listener: Listener) -> Iterator[Record]:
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
