"""Whether a column's values rise and fall with a model's reading of the texts beside them."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from math import inf, sqrt
from typing import Any, NamedTuple

import numpy as np

from lifesent.reading.cleaning import clean_text
from lifesent.reading.columns.grades import meanings_in, rank_of
from lifesent.reading.composing import Part, compose
from lifesent.reading.nesting import getter

Opinion = Callable[[list[str]], np.ndarray]
"""Gives the probability that each text is positive, or NaN for one that it cannot read."""

_ROWS, _CHARACTERS = 300, 1000
_LEAST_ROWS = 12
"""With fewer, no agreement could be told from chance."""
_SURE = 0.7
_CLOSE, _LOOSE = 0.75, 0.65
_STANDARD_ERRORS = 3


class Agreement(NamedTuple):
    """Where the texts cannot be read or the rows are few, none of its properties holds."""

    share: float = 0.5
    """Of the pairs of a positive and a negative text, those in which the first has the higher value: the AUC."""
    error: float = inf
    """The standard error of that share, if the values were unrelated to the texts."""

    @property
    def agrees(self) -> bool:
        return self.share >= max(_CLOSE, 0.5 + _STANDARD_ERRORS * self.error)

    @property
    def is_reversed(self) -> bool:
        return self._replace(share=1 - self.share).agrees

    @property
    def is_unrelated(self) -> bool:
        closeness = max(self.share, 1 - self.share)
        return closeness < _LOOSE and closeness + 2 * self.error < _CLOSE


class TextCheck:
    """Sets columns against the opinion of some rows' texts, which is asked once, and only if a column is checked."""

    def __init__(
        self, rows: Iterable[dict[str, Any]], columns: Collection[str], parts: list[Part], opinion: Opinion | None
    ) -> None:
        self._rows, self._columns, self._parts, self._opinion = rows, columns, parts, opinion

    def agreement(self, column: str) -> Agreement:
        """Half a pair is counted for a tie. A text that is repeated with the same value counts once."""
        cell_of = getter(column, self._columns)
        judged = {(text, str(cell_of(row)), is_positive) for row, text, is_positive in self._judged}
        meanings = meanings_in(cell for _, cell, _ in judged)
        ranked = [(rank_of(meanings[cell]), is_positive) for _, cell, is_positive in judged]
        positive, negative = ([rank for rank, its in ranked if its == side and rank is not None] for side in (1, 0))
        if not positive or not negative:
            return Agreement()
        share = (1 + np.sign(np.subtract.outer(positive, negative)).mean()) / 2
        pairs = len(positive) * len(negative)
        return Agreement(float(share), sqrt((len(positive) + len(negative) + 1) / (12 * pairs)))

    @cached_property
    def _judged(self) -> list[tuple[dict[str, Any], str, bool]]:
        """The rows whose text the model is sure of, each with that text and whether it is positive."""
        if not self._opinion:
            return []
        written = [(row, text) for row in self._rows if (text := self._text(row))]
        if len(written) < _LEAST_ROWS:
            return []
        written = written[:: -(-len(written) // _ROWS)]
        opinions = zip(written, self._opinion([text for _, text in written]).tolist(), strict=True)
        return [(row, text, p > 0.5) for (row, text), p in opinions if p >= _SURE or p <= 1 - _SURE]

    def _text(self, row: dict[str, Any]) -> str:
        cells = (getter(part.column, self._columns)(row) for part in self._parts)
        texts = [clean_text(cell[:_CHARACTERS]) if isinstance(cell, str) else "" for cell in cells]
        return compose([part.role for part in self._parts], texts)
