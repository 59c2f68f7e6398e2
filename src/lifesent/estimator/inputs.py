"""Texts, labels and domains as scikit-learn passes them: in parallel columns, checked once."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from lifesent.analysis.models import domain_for
from lifesent.analysis.sources import is_frame, without_na
from lifesent.errors import LifesentError
from lifesent.methods.contract import Method
from lifesent.reading import clean_text, is_blank, listing

Domains = str | Iterable[str] | None
"""One domain for all the texts, or one for each."""


def column(values: Iterable[Any], name: str, *, blanks: bool = False) -> list[Any]:
    """A column as a list of plain strings and numbers. With `blanks`, a missing value is "" and not an error."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable) or getattr(values, "ndim", 1) != 1:
        raise LifesentError(f"{name} must be a list or one column, but it is a {type(values).__name__}.")
    cells = list(without_na(values))
    for index, cell in enumerate(cells):
        if isinstance(cell, np.generic):
            cells[index] = cell = cell.item()
        if isinstance(cell, str):
            continue
        is_missing = cell is None or (isinstance(cell, float) and is_blank(cell))
        if is_missing and blanks:
            cells[index] = ""
        elif is_missing or not isinstance(cell, int | float):
            raise LifesentError(f"{name}[{index}] is {cell!r:.60}. Fill it in, or leave out that row.")
    return cells


def texts_and_domains(model: Method[Any], X: Any, domain: Domains) -> tuple[list[str], list[str]]:
    """The cleaned texts of `X`, and their domains. `X` is texts, or a frame with `text` and perhaps `domain`."""
    if is_frame(X):
        if "text" not in X.columns:
            raise LifesentError(f"X must be one column, or have one named 'text', but it has {listing(X.columns)}.")
        X, domain = X["text"], X.get("domain") if domain is None else domain
    texts = column(X, "X")
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise LifesentError(f"X[{index}] is {text!r}. Give each review as a string.")

    if domain is None or isinstance(domain, str):
        domain = [domain or ""] * len(texts)
    names = column(domain, "domain", blanks=True)
    if len(names) != len(texts):
        raise LifesentError(
            f"There are {len(texts)} texts and {len(names)} domains. Give one domain, or one for each text."
        )
    spellings = {name: domain_for(model, str(name)) for name in set(names)}
    return list(map(clean_text, texts)), [spellings[name] for name in names]


def label_places(labels: list[Any], known: tuple[Any, ...], texts: int) -> list[int]:
    """Each label's place among a model's `known` labels."""
    if len(labels) != texts:
        raise LifesentError(f"There are {texts} texts and {len(labels)} labels. Give one label for each text.")
    if unknown := [label for label in dict.fromkeys(labels) if label not in known]:
        raise LifesentError(f"This model's labels are {list(known)}, but y has {listing(unknown)}.")
    return [known.index(label) for label in labels]
