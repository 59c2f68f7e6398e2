"""The labelled reviews of a file, with their text on disk so that memory holds only a few numbers a row."""

from array import array
from collections import Counter
from collections.abc import Iterator
from typing import IO

import numpy as np

from lifesent.cli.parts.console import progress
from lifesent.cli.parts.scoring import batched
from lifesent.corpus.readers.reviews import Record, ReviewFile
from lifesent.errors import LifesentError
from lifesent.methods.linear.lifelong import features
from lifesent.methods.linear.lifelong.ledger import UNSEEN
from lifesent.methods.linear.lifelong.method import LEARNING_BATCH, LifelongLinear
from lifesent.saved import DEFAULT_DOMAIN

LESSON_ROWS = 10_000
"""Each row costs more in a larger lesson, so without a limit the time would grow faster than the file."""

SKIPPED = ("neutral", "unrated", "empty")


def labelled(file: ReviewFile, skipped: Counter[str]) -> Iterator[Record]:
    """The records that have both a label and a text. The others are counted in `skipped`."""
    found = False
    for record in file:
        if record.label is None or not record.text:
            skipped[record.status if record.label is None else "empty"] += 1
        else:
            found = True
            yield record
    if not found:
        raise LifesentError(
            f"{file.name} has no review that is labelled positive or negative "
            f"({skipped_in_words(skipped) or 'no rows'}). `lifesent inspect` shows how it is read."
        )


def skipped_in_words(skipped: Counter[str]) -> str:
    return ", ".join(f"{count:,} {reason}" for reason, count in skipped.items() if count)


class Examples:
    """Arrays with an entry for each labelled row. `distinct` lists those to learn."""

    def __init__(self, file: ReviewFile, domain: str | None, spool: IO[bytes]) -> None:
        self.skipped = Counter(dict.fromkeys(SKIPPED, 0))
        self._spool = spool
        numbers: dict[str, int] = {}
        sizes, labels, domains, prints = array("q", [0]), array("b"), array("i"), array("Q")
        for batch in batched(progress(labelled(file, self.skipped), "Reading")):
            prints.frombytes(features.fingerprints([record.text for record in batch]).tobytes())
            for record in batch:
                sizes.append(spool.write(record.text.encode()))
                labels.append(record.status == "positive")
                domains.append(numbers.setdefault(domain or record.domain or DEFAULT_DOMAIN, len(numbers)))
        self.names = list(numbers)
        self.labels, self.domains, self.prints = np.array(labels, dtype=np.int64), np.array(domains), np.array(prints)
        self._starts = np.cumsum(sizes)

        # In order of fingerprint, which shuffles a sorted file. Of a domain's equal texts, the last one counts.
        order = np.lexsort((self.prints, self.domains))
        order = order[self.prints[order] != 0]
        repeated = (np.diff(self.prints[order]) == 0) & (np.diff(self.domains[order]) == 0)
        self.distinct = np.delete(order, np.flatnonzero(repeated))
        self.repeated = int(repeated.sum())
        self.conflicting = int((repeated & (np.diff(self.labels[order]) != 0)).sum())
        self.skipped["empty"] += len(self.prints) - len(order)

    def texts(self, rows: np.ndarray) -> list[str]:
        texts = []
        for start, size in zip(self._starts[rows].tolist(), self.sizes(rows).tolist(), strict=True):
            self._spool.seek(start)
            texts.append(self._spool.read(size).decode())
        return texts

    def sizes(self, rows: np.ndarray) -> np.ndarray:
        return self._starts[rows + 1] - self._starts[rows]

    def by_domain(self, rows: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        """Cut rows that are in order of domain."""
        for part in np.split(rows, np.flatnonzero(np.diff(self.domains[rows])) + 1) if len(rows) else ():
            yield self.names[self.domains[part[0]]], part

    def lessons(self, rows: np.ndarray) -> list[tuple[str, np.ndarray]]:
        """Each domain's rows, in parts small enough to learn at once."""
        lessons = []
        for name, part in self.by_domain(rows):
            count = max(int(self.sizes(part).sum()) // LEARNING_BATCH, (len(part) - 1) // LESSON_ROWS) + 1
            lessons += [(name, lesson) for lesson in np.array_split(part, min(count, len(part)))]
        return lessons

    def known_labels(self, model: LifelongLinear) -> np.ndarray:
        """For each of `distinct`, the label with which the model has learned it in its domain, or UNSEEN."""
        known = np.full(len(self.labels), UNSEEN)
        for name, rows in self.by_domain(self.distinct):
            if name in model.ledgers_:
                known[rows] = model.ledgers_[name].labels(self.prints[rows])
        return known[self.distinct]
