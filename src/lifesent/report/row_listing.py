"""A report's rows: what each was counted as, from which every count can be made again."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from lifesent.reading import column_names
from lifesent.report.querying import ReportQueries
from lifesent.workspace.database import Workspace
from lifesent.workspace.kept_columns import stored_columns
from lifesent.workspace.row_facts import SIDES
from lifesent.workspace.verdicts import UNRATED, VERDICTS

ROW_COLUMNS = ("row", "counted_as", "by_stars", "by_text", "complaints", "praise")
_UNLISTED = "new_complaints"
"""Those found beside a list stand apart, so that the two other columns hold only what the user listed."""
_REPEATED = "repeated id"


class RowListing:
    """Each chosen review of a workspace, or each row of a file, repeats too. It holds no text, and can outlive both."""

    def __init__(self, workspace: Workspace, queries: ReportQueries) -> None:
        self._facts, self._mentions, self._topics = queries.facts, queries.mentions, queries.topics
        self._files = {number: one.file for number, one in queries.imports.items()}
        self._text_columns = {name for one in queries.imports.values() for name in one.layout["text_columns"]}
        self._is_lasting = workspace.folder is not None
        if self._is_lasting:
            tables = "chosen CROSS JOIN editions ON id = edition"
            self._rows, self._imports = workspace.arrays(("row", "import_id"), tables)
            self._editions = self._counted_editions = self._facts.editions
            self.places_in_file = self._editions - 1
        else:
            self.places_in_file, self._rows, self._editions, self._counted_editions = workspace.arrays(
                ("place", "held.row", "own.id", "counted.id"),
                """import_rows held CROSS JOIN editions own ON own.id = held.edition
                CROSS JOIN editions counted ON counted.review = own.review WHERE +counted.id IN chosen""",
            )
        self._unlisted = queries.unlisted
        self._kinds = (*SIDES, _UNLISTED) if self._unlisted else SIDES
        self.columns = (*ROW_COLUMNS, *self._kinds[len(SIDES) :], *["file"] * self._is_lasting)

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
        facts = self._facts
        places = np.searchsorted(facts.editions, self._counted_editions)
        # A file's own workspace numbers each edition by its row's place.
        is_counted = self.places_in_file + 1 == self._counted_editions
        arrays = (self._rows, places, is_counted, facts.verdicts[places], facts.by_stars[places], facts.by_text[places])
        for at, (row, place, counts, verdict, stars, text) in enumerate(
            zip(*(one.tolist() for one in arrays), strict=True)
        ):
            mentioned = ("; ".join(named[kind].get(place, ()) if counts else ()) or None for kind in self._kinds)
            verdicts = VERDICTS[verdict] if counts else _REPEATED, None if stars == UNRATED else VERDICTS[stars]
            file = [self._files[self._imports[at]]] if self._is_lasting else []
            yield row, *verdicts, VERDICTS[text], *mentioned, *file

    def with_cells(self, workspace: Workspace) -> tuple[list[str], set[str], Iterator[tuple[Any, ...]]]:
        """The names of the columns, those of them that hold text, and the rows. The file's own columns come last."""
        stored = stored_columns(workspace)
        names, cells = list(stored), [f"c{number}" for number in stored.values()]
        if self._is_lasting:
            # It has a review's text as the model read it, in one piece.
            names, cells = [*names, "text"], [*cells, "text"]
        rows = workspace.execute(
            f"""SELECT {", ".join(cells)} FROM json_each(?) AS wanted
            CROSS JOIN cells ON cells.edition = wanted.value CROSS JOIN texts ON texts.edition = wanted.value""",
            [json.dumps(self._editions.tolist())],
        )
        header = column_names([*self.columns, *names])
        texts = {header[-1]} if self._is_lasting else self._text_columns
        return header, texts, ((*answers, *own) for answers, own in zip(self.answers(), rows, strict=True))
