"""Reviews' texts and cells, with what is needed to scrub them."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from lifesent.scrubbing import scrub, scrub_with_offsets
from lifesent.scrubbing.cells import cell_scrubber
from lifesent.scrubbing.names import Span, names_in, names_of
from lifesent.workspace.database import Workspace
from lifesent.workspace.kept_columns import stored_columns
from lifesent.workspace.stored_scores import SCORED
from lifesent.workspace.verdicts import NO_TEXT

_COLUMNS = "text, names, import_id, row, rating, domain"
_WANTED = "json_each(?) AS wanted CROSS JOIN texts ON texts.edition = wanted.value"


class StoredReview(NamedTuple):
    """One edition."""

    raw_text: str
    """For a model to read, never to show."""
    names: str | None
    import_id: int
    row: int
    rating: float | None
    domain: str

    def scrubbed(self, spans: Sequence[Span] = ()) -> tuple[str, list[Span]]:
        """The text as it may be shown, and where these stretches of it now are."""
        text, moved = scrub_with_offsets(self.raw_text, self.names, [offset for span in spans for offset in span])
        return text, list(zip(moved[::2], moved[1::2], strict=True))


def read_reviews(workspace: Workspace, editions: np.ndarray | Sequence[int]) -> Iterator[StoredReview]:
    """In the same order."""
    query = f"SELECT {_COLUMNS} FROM {_WANTED} CROSS JOIN editions ON editions.id = wanted.value"
    return map(StoredReview._make, workspace.execute(query, [json.dumps(np.asarray(editions).tolist())]))


def read_judged(workspace: Workspace, *, most_negative_first: bool = False) -> Iterator[tuple[int, int, str, int]]:
    """The edition, verdict by text, domain and length of each current review that has a text."""
    return workspace.execute(
        f"""SELECT id, by_text, domain, length FROM editions CROSS JOIN {SCORED} = id
        WHERE is_current AND by_text != {NO_TEXT} ORDER BY {"p_positive, " * most_negative_first} id"""
    )


def read_cells(workspace: Workspace, editions: np.ndarray, *, with_text: bool) -> Iterator[list[Any]]:
    """Each edition's cells in every stored column. `with_text` adds the text as the model read it."""
    stored = stored_columns(workspace)
    scrubbers = [cell_scrubber(name) for name in stored]
    columns = ", ".join(["text", "names", *(f"c{number}" for number in stored.values())])
    query = f"SELECT {columns} FROM {_WANTED} CROSS JOIN cells ON cells.edition = wanted.value"
    for text, names, *cells in workspace.execute(query, [json.dumps(editions.tolist())]):
        if names:
            authors = names_of(text, names)
            cells = [_without_names(cell, authors) for cell in cells]
        cells = [scrub_cell(cell) for scrub_cell, cell in zip(scrubbers, cells, strict=True)]
        yield [*cells, scrub(text, names)] if with_text else cells


def _without_names(cell: Any, authors: set[str]) -> Any:
    names = names_in(cell, authors) if type(cell) is str else None
    return scrub(cell, names) if names else cell
