"""Reviews from a file, a list or a pandas frame, all through the same readers."""

import os
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import ValidationError

from lifesent.analysis.listener import SILENT, Listener
from lifesent.analysis.models import open_model
from lifesent.config import suggest
from lifesent.corpus.review import DEFAULT_DOMAIN, POSITIVE
from lifesent.errors import LifesentError
from lifesent.reading import LabelUse, ReadOptions, Recall, ReviewFile, RowTable, column_names, open_reviews

Reviews = str | os.PathLike[str] | Iterable[Any]
"""A path, a pandas frame, or a list of texts or of rows as dicts."""
EXAMPLE = Path(__file__).parents[1] / "example-reviews.csv"
"""The word "example" names it in place of a path, unless there is a file or folder of that name."""


class Source(NamedTuple):
    """Some reviews, and how to read them."""

    reviews: Reviews
    options: Mapping[str, Any] = {}
    """Values for the fields of `ReadOptions`."""

    @property
    def path(self) -> Path | None:
        """The file or folder, or None for reviews in memory."""
        if self._is_example:
            return EXAMPLE
        return Path(self.reviews) if isinstance(self.reviews, str | os.PathLike) else None

    @property
    def _is_example(self) -> bool:
        return isinstance(self.reviews, str) and self.reviews == "example" and not os.path.lexists(self.reviews)

    def open(
        self, labels: LabelUse, listener: Listener = SILENT, *, titles: bool, recall: Recall | None = None
    ) -> ReviewFile:
        """Open the reviews, and pass the readers' warnings on to the listener."""
        options = _checked_options(self.options)
        if self._is_example:
            listener.tell("Reading the bundled example: model-written reviews of a made-up app.")
        if isinstance(self.reviews, str | os.PathLike):
            path = os.fspath(EXAMPLE if self._is_example else self.reviews)
            file = open_reviews(path, options, labels=labels, titles=titles, opinion=packaged_opinion, recall=recall)
        else:
            table = _held_table(self.reviews)
            if table.columns == ["text"] and not options.text_column:
                options = options.model_copy(update={"text_column": "text"})
            file = open_reviews(table, options, labels=labels, titles=titles, opinion=packaged_opinion, recall=recall)
        for warning in file.layout.warnings:
            listener.warn(f"{file.name}: " + warning)
        if file.layout.label_column == "sentiment" and "p_positive" in file.columns and not options.label_column:
            listener.warn(
                f"{file.name}: the labels in 'sentiment' look like a model's own. "
                "They are of use only if you checked them."
            )
        return file


def packaged_opinion(texts: list[str]) -> np.ndarray:
    """What the readers test ratings against. It is never the user's model, so that every verb reads a file alike."""
    probabilities, unread = _packaged_model().score_texts(texts, [DEFAULT_DOMAIN] * len(texts))
    return np.where(unread, np.nan, probabilities[:, POSITIVE])


@cache
def _packaged_model() -> Any:
    return open_model().model


def is_frame(reviews: Any) -> bool:
    """Whether this is a pandas frame. It does not import pandas, which need not be installed."""
    return hasattr(reviews, "columns") and hasattr(reviews, "iloc")


def without_na(cells: Any) -> Any:
    """The frame with None for each of pandas' marks for a missing value, as the readers know only None."""
    return cells.astype(object).where(cells.notna(), None) if hasattr(cells, "iloc") else cells


def _checked_options(values: Mapping[str, Any]) -> ReadOptions:
    for name in values.keys() - ReadOptions.model_fields.keys():
        raise LifesentError(f"There is no option {name!r}. {suggest(name, list(ReadOptions.model_fields))}")
    try:
        return ReadOptions(**values)
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ")
        raise LifesentError(f"{reason.rstrip('.')}.", f"Check {{{fault['loc'][0]}}}.", code="bad_option") from None


def _held_table(reviews: Any) -> RowTable:
    if is_frame(reviews):
        columns = column_names(reviews.columns)
        rows = [dict(zip(columns, map(_plain, cells), strict=True)) for cells in without_na(reviews).to_numpy()]
        return RowTable("frame", lambda: enumerate(rows, start=1), "row", columns)
    if isinstance(reviews, bytes | Mapping) or not isinstance(reviews, Iterable) or getattr(reviews, "ndim", 1) != 1:
        raise LifesentError(
            f"The reviews are a {type(reviews).__name__}. Give a path, a pandas frame, or a list of texts or of dicts."
        )
    rows = [_as_row(item, index) for index, item in enumerate(without_na(reviews))]
    columns = list(dict.fromkeys(name for row in rows for name in row)) or ["text"]
    return RowTable("list", lambda: enumerate(rows, start=1), "row", columns)


def _as_row(item: Any, index: int) -> dict[str, Any]:
    if isinstance(item, Mapping):
        return {str(name): _plain(value) for name, value in item.items()}
    if item is None or isinstance(item, str | float):
        return {"text": _plain(item)}
    raise LifesentError(f"reviews[{index}] is {item!r:.60}. Give each review as a string, or each row as a dict.")


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value
