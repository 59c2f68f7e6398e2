"""A report's rows: what each was counted as, from which every count can be made again."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from lifesent.reading import column_names
from lifesent.report.findings.reviews import ReportReviews
from lifesent.scrubbing import scrub
from lifesent.workspace.queries.reviews import SIDES
from lifesent.workspace.queries.texts import read_cells
from lifesent.workspace.verdicts import UNRATED, VERDICTS

ROW_COLUMNS = ("row", "counted_as", "by_stars", "by_text", "complaints", "praise")
_UNLISTED = "new_complaints"
"""Those found beside a list stand apart, so that the two other columns hold only what the user listed."""
_REPEATED = "repeated id"


class Rows:
    """Each chosen review of a workspace, or each row of a file, repeats too. It holds no text, and can outlive both."""

    def __init__(self, reviews: ReportReviews) -> None:
        self._facts, self._mentions, self._topics = reviews.facts, reviews.mentions, reviews.topics
        if reviews.workspace.folder:
            self._rows, imports = reviews.numbers("row", "import_id")
            files = np.array([one.name for one in reviews.imports.values()], dtype=object)
            self._files = files[np.searchsorted(list(reviews.imports), imports)].tolist()
            self._editions = counted = reviews.editions
            self.places_in_file = self._editions - 1
        else:
            self.places_in_file, self._rows, self._editions, counted = reviews.file_rows
            self._files = []
        self._places = np.searchsorted(reviews.editions, counted)
        # A file's own workspace numbers each edition by its row's place.
        self._is_counted = self.places_in_file + 1 == counted
        self._unlisted = reviews.new_topics if reviews.are_topics_listed else set()
        self._kinds = (*SIDES, _UNLISTED) if self._unlisted else SIDES
        self.columns = (*ROW_COLUMNS, *self._kinds[len(SIDES) :], *["file"] * bool(reviews.workspace.folder))

    def __len__(self) -> int:
        return len(self._rows)

    def answers(self) -> Iterator[tuple[Any, ...]]:
        """`columns` for each row."""
        named: dict[str, dict[int, list[str]]] = {kind: defaultdict(list) for kind in self._kinds}
        for (side, topic), clauses in self._mentions.items():
            if topic in self._unlisted and side == "praise":
                continue
            for place in clauses.places.tolist():
                named[_UNLISTED if topic in self._unlisted else side][place].append(self._topics[topic].name)
        codes = (array[self._places] for array in (self._facts.verdicts, self._facts.by_stars, self._facts.by_text))
        arrays = (array.tolist() for array in (self._rows, self._places, self._is_counted, *codes))
        for at, (row, place, counts, verdict, stars, text) in enumerate(zip(*arrays, strict=True)):
            mentioned = ("; ".join(named[kind].get(place, ()) if counts else ()) or None for kind in self._kinds)
            verdicts = VERDICTS[verdict] if counts else _REPEATED, None if stars == UNRATED else VERDICTS[stars]
            yield row, *verdicts, VERDICTS[text], *mentioned, *self._files[at : at + 1]

    def with_cells(self, reviews: ReportReviews) -> tuple[list[str], Iterator[tuple[Any, ...]]]:
        """The names of the columns, and the rows. The file's own columns come last, or a workspace's texts do."""
        with_text = reviews.workspace.folder is not None
        cells = read_cells(reviews.workspace, self._editions, with_text=with_text)
        header = column_names([*self.columns, *map(scrub, reviews.columns), *["text"] * with_text])
        return header, ((*answers, *own) for answers, own in zip(self.answers(), cells, strict=True))
