"""What reviews have said about each feature, as integer sums, so that any part can be taken out again exactly."""

from typing import Self

import numpy as np

from lifesent.storage.bundle import State
from lifesent.text.key_index import ABSENT, KeyIndex, with_room

COUNTS = slice(0, 2)
"""The columns that count the negative and the positive reviews that hold the feature."""
PRECISION, SHIFT = 2, 3
"""The columns of a Gaussian that stands for the likelihood: its precision, and its precision times its mean."""
UNIT = 2.0**-14
"""What 1 stands for in those two columns."""


class FeatureSums:
    """A growing table with four sums for each feature, and totals over all reviews."""

    def __init__(self) -> None:
        self.index = KeyIndex()
        self._sums = np.zeros((1, 4), dtype=np.int32)
        self.totals = np.zeros((2, 2), dtype=np.int64)
        """By label: the number of reviews, then the number of features in them."""
        self.revision = 0
        """Rises with every change."""

    def __len__(self) -> int:
        return len(self.index)

    @property
    def sums(self) -> np.ndarray:
        """The four sums, with a row for each of `index.keys`."""
        return self._sums[1 : len(self) + 1]

    def find(self, keys: np.ndarray) -> np.ndarray:
        """The sums of these features, which are zero for unknown ones."""
        return self._sums.take(self.index.find(keys), axis=0)

    def find_known(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The places of the known features among `keys`, and their sums."""
        numbers = self.index.find(keys)
        places = np.flatnonzero(numbers != ABSENT)
        return places, self._sums.take(numbers.take(places), axis=0)

    def add(self, keys: np.ndarray, sums: np.ndarray, totals: np.ndarray) -> None:
        numbers = self.index.add(keys)
        self._sums = with_room(self._sums, len(self) + 1)
        self._sums[numbers] = self._sums.take(numbers, axis=0) + sums
        self.totals += totals
        self.revision += 1

    def subtract(self, part: Self) -> None:
        """Take out evidence that was added, and drop the features that no other review holds."""
        self.add(part.index.keys, -part.sums, -part.totals)
        self.keep(self.sums[:, COUNTS].sum(axis=1) > 0)

    def keep(self, wanted: np.ndarray) -> None:
        """Drop all features but those that a mask or an array of places picks."""
        self._replace(self.index.keys[wanted], self.sums[wanted])

    def get_state(self) -> State:
        return {"keys": self.index.keys.copy(), "sums": self.sums.T.copy(), "totals": self.totals.tolist()}

    @classmethod
    def from_state(cls, state: State) -> Self:
        evidence = cls()
        evidence._replace(state["keys"], state["sums"].T)
        evidence.totals[:] = state["totals"]
        return evidence

    def _replace(self, keys: np.ndarray, sums: np.ndarray) -> None:
        self.index = KeyIndex(keys)
        self._sums = np.zeros((len(keys) + 1, 4), dtype=np.int32)
        self._sums[1:] = sums
        self.revision += 1
