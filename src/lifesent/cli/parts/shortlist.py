"""The reviews whose labels would teach a model most."""

import heapq
from collections.abc import Iterable

import numpy as np

from lifesent.cli.parts.scoring import Batch, Scorer, Verdict
from lifesent.corpus.readers.reviews import Record
from lifesent.methods.linear.lifelong import features


def shortlist(batches: Iterable[Batch], scorer: Scorer, size: int) -> Batch:
    """The `size` distinct texts nearest the threshold, nearest first, without those that the model has learned."""
    # The heap's first entry is the least useful: the farthest and, among equals, the latest.
    heap: list[tuple[float, int, int, Record, Verdict]] = []
    held: set[int] = set()
    place = 0
    for records, verdicts in batches:
        prints = features.fingerprints([record.text for record in records])
        margins = scorer.margins(np.array([verdict.p_positive or 0.0 for verdict in verdicts]))
        for row in np.flatnonzero((prints != 0) & ~scorer.already_learned(records)).tolist():
            if (key := int(prints[row])) not in held:
                held.add(key)
                heapq.heappush(heap, (-margins[row], -(place + row), key, records[row], verdicts[row]))
                if len(heap) > size:
                    held.remove(heapq.heappop(heap)[2])
        place += len(records)
    best = sorted(heap, reverse=True)
    return Batch([entry[3] for entry in best], [entry[4] for entry in best])
