"""What one domain has added to a model: enough to recognise its rows, to correct them and to take it out."""

from typing import Self

import numpy as np

from lifesent.methods.lifelong_linear.balance import TERMS
from lifesent.methods.lifelong_linear.evidence import FeatureSums
from lifesent.methods.lifelong_linear.features import Design
from lifesent.methods.lifelong_linear.posterior import Influence, SumsChange
from lifesent.storage.bundle import State
from lifesent.text.key_index import ABSENT, KeyIndex, with_room

UNSEEN = -1
_ROW = np.dtype([("label", "i1"), ("slope", "<f4"), ("curvature", "<f4"), ("extent", "<i4")])
"""`extent` is the size of the contribution once the row was in it. Features numbered above it came later."""
_SET_ASIDE = -1
"""The `extent` that marks a row as recorded but not learned."""


class Ledger:
    """A domain's contribution to the evidence, and a few numbers for each of its rows, found by fingerprint."""

    def __init__(self) -> None:
        self.contribution: FeatureSums | None = FeatureSums()
        """None once it has been dropped to save memory."""
        self._index = KeyIndex()
        self._rows = np.array([(UNSEEN, 0, 0, 0)], dtype=_ROW)
        self._terms = np.zeros((1, TERMS), np.int16)
        """What each row added to the domain's base rate."""

    def labels(self, fingerprints: np.ndarray) -> np.ndarray:
        """The label with which each row was learned, or UNSEEN."""
        return self._rows["label"][self._index.find(fingerprints)].astype(np.int64)

    def is_set_aside(self, fingerprints: np.ndarray) -> np.ndarray:
        """Whether each row was recorded but not learned, to keep the classes in balance."""
        return self._rows["extent"][self._index.find(fingerprints)] == _SET_ASIDE

    def terms(self, fingerprints: np.ndarray) -> np.ndarray:
        return self._terms[self._index.find(fingerprints)]

    def influence(self, fingerprints: np.ndarray) -> Influence:
        rows = self._rows[self._index.find(fingerprints)]
        return Influence(rows["slope"], rows["curvature"])

    def reached(self, fingerprints: np.ndarray, design: Design) -> np.ndarray:
        """Which entries of these rows were in the vocabulary when the rows were learned."""
        if self.contribution is None:
            return np.zeros(len(design.rows), dtype=bool)
        numbers = self.contribution.index.find(design.keys)[design.columns]
        return (numbers != ABSENT) & (numbers <= self._rows["extent"][self._index.find(fingerprints)][design.rows])

    def add(self, change: SumsChange) -> None:
        if self.contribution is not None:
            self.contribution.add(*change)

    def record(self, fingerprints: np.ndarray, labels: np.ndarray, influence: Influence) -> None:
        """Record the rows that have just been learned."""
        self._write(fingerprints, labels, *influence, self.size)

    def set_aside(self, fingerprints: np.ndarray, labels: np.ndarray) -> None:
        """Record rows that are not learned for now, to keep the classes in balance."""
        self._write(fingerprints, labels, 0, 0, _SET_ASIDE)

    def record_terms(self, fingerprints: np.ndarray, terms: np.ndarray) -> None:
        """Of rows that have just been recorded or set aside."""
        self._terms[self._index.find(fingerprints)] = terms

    def strike(self, fingerprints: np.ndarray) -> None:
        """Mark rows that have been taken back, so that they count as never seen."""
        self._write(fingerprints, UNSEEN, 0, 0, 0)

    @property
    def fingerprints(self) -> np.ndarray:
        """The fingerprints of all the domain's recorded rows."""
        return self._index.keys

    @property
    def removable(self) -> np.ndarray:
        """How many reviews of each label forgetting the domain would remove."""
        if self.contribution is None:
            return np.zeros(2, dtype=np.int64)
        labels = self._rows["label"][1 : len(self._index) + 1]
        return np.bincount(labels[labels != UNSEEN], minlength=2)

    @property
    def size(self) -> int:
        return 0 if self.contribution is None else len(self.contribution)

    def get_state(self) -> State:
        return {
            "contribution": None if self.contribution is None else self.contribution.get_state(),
            "fingerprints": self._index.keys.copy(),
            "rows": self._rows[: len(self._index) + 1].copy(),
            "terms": self._terms[: len(self._index) + 1].copy(),
        }

    @classmethod
    def from_state(cls, state: State) -> Self:
        ledger = cls()
        ledger.contribution = state["contribution"] and FeatureSums.from_state(state["contribution"])
        ledger._index, ledger._rows = KeyIndex(state["fingerprints"]), state["rows"].copy()
        ledger._terms = state["terms"].copy()
        return ledger

    def _write(self, fingerprints: np.ndarray, *columns: np.ndarray | int) -> None:
        numbers = self._index.add(fingerprints)
        self._rows = with_room(self._rows, len(self._index) + 1)
        self._terms = with_room(self._terms, len(self._index) + 1)
        self._terms[numbers] = 0
        for field, values in zip(_ROW.fields or (), columns, strict=True):
            self._rows[field][numbers] = values
