"""Terms grouped by what they mean. The encoder reads only a sample, so its time does not grow with the file."""

from collections.abc import Sequence

import numpy as np

from lifesent.analysis.listener import Listener
from lifesent.export.output import in_batches
from lifesent.topics.terms import Term

LEAST_SUBJECTS = 20
"""Vectors are compared about their mean, which fewer do not show."""
_MOST_TERMS, _MOST_CLAUSES, _USES = 1200, 3000, 12
# On SemEval-2016's training sentences, these three give the tightest groups within 0.01 of the best NMI.
_CONTEXT_WEIGHT = 2.0
_WIDEST_GROUP = 0.7
"""How far apart the words of a group may be, in mean cosine distance."""
_LEAST_LIKENESS = 0.5

_LEAST_SYNONYMY = 0.55


class Space:
    """A vector for each common term, from the term itself and from clauses that use it."""

    def __init__(self, clauses: Sequence[str], terms: Sequence[Term], encoder: str, listener: Listener) -> None:
        from lifesent.text.encoders.frozen import open_encoder

        self._encoder, self._listener = open_encoder(encoder), listener
        # Subjects first, so that none is left without a vector.
        self._terms = sorted(terms, key=lambda term: not (term.is_subject and len(term.texts) > 1))[:_MOST_TERMS]
        places = _clauses_to_read(self._terms)
        read = self._encoded([clauses[place] for place in places])
        rows = {place: row for row, place in enumerate(places)}
        uses = _unit(read - read.mean(axis=0))
        contexts = [
            uses[sorted(rows[place] for place in term.texts if place in rows)].sum(axis=0) for term in self._terms
        ]
        words = self._encoded([term.spelling for term in self._terms])
        self._mean_word = words.mean(axis=0)
        self._words = _unit(words - self._mean_word)
        self._vectors = _unit(self._words + _CONTEXT_WEIGHT * _unit(np.array(contexts)))
        self._rows = {term.key: row for row, term in enumerate(self._terms)}

    def groups(self, subjects: Sequence[Term]) -> list[list[Term]]:
        """The subjects grouped by meaning. Each group keeps the order of `subjects`."""
        from scipy.cluster.hierarchy import fcluster, linkage

        numbers = fcluster(linkage(self._of(subjects), "average", "cosine"), _WIDEST_GROUP, "distance").tolist()
        groups: dict[int, list[Term]] = {}
        for number, subject in zip(numbers, subjects, strict=True):
            groups.setdefault(number, []).append(subject)
        return list(groups.values())

    def widened(self, groups: list[list[Term]], subjects: Sequence[Term]) -> list[list[Term]]:
        """Each group with the other terms that point to it, as "rude" does to the staff."""
        if not groups:
            return []
        taken = {subject.key for subject in subjects}
        others = [term for term in self._terms if term.key not in taken]
        centres = _unit(np.array([self._of(group).mean(axis=0) for group in groups]))
        widened = [list(group) for group in groups]
        for term, likeness in zip(others, self._of(others) @ centres.T, strict=True):
            if likeness.max() >= _LEAST_LIKENESS:
                widened[likeness.argmax()].append(term)
        return widened

    def synonyms(self, names: Sequence[str]) -> list[list[Term]]:
        """For each name, the terms that mean much the same, and are nearer to no other."""
        found: list[list[Term]] = [[] for _ in names]
        for term, likeness in zip(
            self._terms, self._words @ _unit(self._encoded(names) - self._mean_word).T, strict=True
        ):
            if likeness.max() >= _LEAST_SYNONYMY:
                found[likeness.argmax()].append(term)
        return found

    def _of(self, terms: Sequence[Term]) -> np.ndarray:
        return self._vectors[[self._rows[term.key] for term in terms]]

    def _encoded(self, texts: Sequence[str]) -> np.ndarray:
        counted = self._listener.progress(texts, "Grouping topics", "phrases")
        return np.concatenate([self._encoder.encode(batch) for batch in in_batches(counted, 100)]).astype(np.float64)


def _clauses_to_read(terms: Sequence[Term]) -> list[int]:
    """A use of every term, then a second, and so on. The order is scattered, since negative clauses come first."""
    random = np.random.default_rng(0)
    uses = [random.permutation(sorted(term.texts))[:_USES].tolist() for term in terms]
    in_turn = (places[turn] for turn in range(_USES) for places in uses if turn < len(places))
    return list(dict.fromkeys(in_turn))[:_MOST_CLAUSES]


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
