"""Where each review came from, as a column that no export has."""

from collections import defaultdict
from difflib import SequenceMatcher

import numpy as np

from lifesent.workspace.database import Workspace
from lifesent.workspace.imports.sources import same_source
from lifesent.workspace.imports.stored import StoredImport, stored_imports
from lifesent.workspace.queries.columns import Cells

SOURCE = "export"
_MANY = 30


def sources_of(workspace: Workspace, import_ids: np.ndarray) -> Cells:
    """A source is named by its first export.

    Next month's export mostly brings later reviews. One that brings others for the same weeks is another's, such as a
    rival's, even if it has the same columns and no tag.
    """
    weeks: dict[int, dict[int, int]] = defaultdict(dict)
    query = "SELECT import_id, day / 7, count(*) FROM editions WHERE is_current AND day GROUP BY 1, 2"
    for number, week, reviews in workspace.execute(query):
        weeks[number][week] = reviews

    def beside(source: list[StoredImport], one: StoredImport) -> int:
        """Its reviews in the source's weeks, but for the last, in which the next export may well begin."""
        covered = set(sorted({week for earlier in source for week in weeks[earlier.id]})[:-1])
        return sum(reviews for week, reviews in weeks[one.id].items() if week in covered)

    imports = stored_imports(workspace)
    sources: list[list[StoredImport]] = []
    places = np.zeros(1 + max(one.id for one in imports), dtype=np.int32)
    for one in imports:
        most = max(_MANY, sum(weeks[one.id].values()) / 2)
        likeness = {
            place: (-shared, SequenceMatcher(None, source[-1].file, one.file).ratio())
            for place, source in enumerate(sources)
            if (shared := beside(source, one)) < most and same_source(source, one.origin.columns, one.origin.tags)
        }
        places[one.id] = max(likeness, key=likeness.__getitem__, default=len(sources))
        if not likeness:
            sources.append([])
        sources[places[one.id]].append(one)
    return Cells([source[0].name for source in sources], places[import_ids])
