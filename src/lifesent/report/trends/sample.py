"""All that the trends need to know of the reviews."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lifesent.report.trends.copies import Copies, find_copies


class Breakdown(NamedTuple):
    """A column that parts the reviews into groups, such as products."""

    column: str
    values: list[str]
    places: np.ndarray
    """Of each review's cell among `values`."""
    are_versions: bool = False


@dataclass(frozen=True)
class Sample:
    """Each array has an entry for every counted review, in any order."""

    days: np.ndarray
    """Ordinals, and 0 where there is no date."""
    unhappy: np.ndarray
    texts: np.ndarray
    """Fingerprints, which are equal where the texts are."""
    lengths: np.ndarray
    """Of the texts, in characters."""
    breakdowns: Sequence[Breakdown] = ()
    """The columns whose mix may account for a change."""

    @cached_property
    def copies(self) -> Copies:
        """What is repeated among them."""
        return find_copies(self.texts, self.lengths, self.days)
