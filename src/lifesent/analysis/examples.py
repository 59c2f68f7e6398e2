"""Labelled reviews to learn, with their text on disk so that memory holds only a few numbers a row."""

import tempfile
from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, Self

import numpy as np

from lifesent.export.output import in_batches
from lifesent.methods.abilities import Learns, Lesson, Standing
from lifesent.methods.lifelong_linear.linear_method import LEARNING_BATCH
from lifesent.storage.scratch import using_temporary_folder
from lifesent.text.fingerprints import fingerprints

LESSON_ROWS = 10_000
"""Each row costs more in a larger lesson, so without a limit the time would grow faster than the file."""
MANY_DOMAINS = 50
"""Past this many, domains share lessons. A lesson has a fixed cost, and needs enough rows to be balanced."""
_BYTES_IN_MEMORY = 4_000_000
_READING_ROWS = 200


class Example(NamedTuple):
    """A cleaned text, its place among the model's classes, and its domain."""

    text: str
    label: int
    domain: str


class Examples:
    """Arrays with an entry for each example. Other code names examples by their rows in these."""

    def __init__(self, examples: Iterable[Example]) -> None:
        # The file has no name, so that nothing can leave it behind. `__exit__` closes it.
        self._spool = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        numbers: dict[str, int] = {}
        sizes, labels, domains, prints = array("q", [0]), array("b"), array("i"), array("Q")
        for batch in in_batches(examples, _READING_ROWS):
            texts = [example.text for example in batch]
            prints.frombytes(fingerprints(texts).tobytes())
            sizes.extend(self._store(texts))
            labels.extend(example.label for example in batch)
            domains.extend(numbers.setdefault(example.domain, len(numbers)) for example in batch)
        self._starts = np.cumsum(sizes)
        self.labels, self.prints = np.array(labels, dtype=np.int64), np.array(prints, dtype=np.uint64)
        self.names = list(numbers)
        """The domains, in the order in which they came."""
        self.domains = np.array(domains, dtype=np.int64)
        """Each row's place in `names`."""

        # By domain's name and then by fingerprint, so that a sorted file is learned exactly as a shuffled one is.
        alphabetical = np.argsort([numbers[name] for name in sorted(numbers)])
        order = np.lexsort((self.prints, alphabetical[self.domains]))
        order = order[self.prints[order] != 0]
        same_as_next = (np.diff(self.prints[order]) == 0) & (np.diff(self.domains[order]) == 0)
        self.distinct = np.delete(order, np.flatnonzero(same_as_next))
        """The rows to learn, in that order. Of a domain's equal texts, the last one counts."""
        self.repeated = int(same_as_next.sum())
        self.conflicting = int((same_as_next & (np.diff(self.labels[order]) != 0)).sum())
        self.wordless = len(self.prints) - len(order)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._spool.close()

    def sizes(self, rows: np.ndarray) -> np.ndarray:
        """The lengths of these rows' texts, in bytes."""
        return self._starts[rows + 1] - self._starts[rows]

    def lesson(self, rows: np.ndarray) -> Lesson:
        """These rows as one batch to learn, with their texts read back from disk."""
        texts = []
        for start, size in zip(self._starts[rows].tolist(), self.sizes(rows).tolist(), strict=True):
            self._spool.seek(start)
            texts.append(self._spool.read(size).decode())
        return Lesson(texts, self.labels[rows], [self.names[number] for number in self.domains[rows]])

    def cut_into_lessons(self, rows: np.ndarray) -> list[np.ndarray]:
        """Cut rows of `distinct` into batches that are small enough to learn at once."""
        groups = self._by_domain(rows)
        if len(groups) > MANY_DOMAINS:
            groups = [rows]
        lessons = []
        for group in groups:
            count = max(int(self.sizes(group).sum()) // LEARNING_BATCH, (len(group) - 1) // LESSON_ROWS) + 1
            lessons += np.array_split(group, min(count, len(group)))
        return lessons

    def standing(self, model: Learns) -> Standing:
        """Which of the `distinct` rows the model has already learned, and with which label."""
        parts = [
            model.standing(self.prints[rows], self.labels[rows], self.names[self.domains[rows[0]]])
            for rows in self._by_domain(self.distinct)
        ]
        nothing = [np.zeros(0, dtype=bool)] * len(Standing._fields)
        return Standing(*map(np.concatenate, zip(nothing, *parts, strict=True)))

    def _by_domain(self, rows: np.ndarray) -> list[np.ndarray]:
        starts = np.flatnonzero(np.diff(self.domains[rows])) + 1
        return np.split(rows, starts) if len(rows) else []

    def _store(self, texts: Sequence[str]) -> Iterator[int]:
        """Write the texts, and give their lengths."""
        encoded = [text.encode() for text in texts]
        try:
            self._spool.write(b"".join(encoded))
            self._spool.flush()
        except OSError:
            with suppress(OSError):  # Closing tries to write the rest again.
                self._spool.close()
            # Entered only now, since a few reviews need no temporary folder at all.
            with using_temporary_folder():
                raise
        return map(len, encoded)
