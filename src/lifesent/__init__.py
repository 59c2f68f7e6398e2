"""Lifelong review sentiment.

These names are public, and keep working in later releases. Anything else below `lifesent` may change.

    from lifesent import LifesentError, SentimentClassifier
    from lifesent.reading import ReadOptions, open_reviews

To use or to add a method:

    from lifesent.config import Config
    from lifesent.corpus.review import POSITIVE, Review
    from lifesent.knowledge.counts import DomainCounts, ratios, word_probabilities
    from lifesent.methods.abilities import Unread
    from lifesent.methods.contract import Method, Task
    from lifesent.methods.decision import sigmoid
    from lifesent.methods.table import create, load
    from lifesent.research.corpora.catalogue import read_public
    from lifesent.storage.bundle import State
    from lifesent.text.language.foreign import not_english
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lifesent.errors import LifesentError
    from lifesent.estimator import SentimentClassifier

__all__ = ["LifesentError", "SentimentClassifier"]


def __getattr__(name: str) -> Any:
    # On demand, because scikit-learn takes longer to import than the command takes to run.
    from importlib import import_module

    if name == "__version__":
        return import_module("importlib.metadata").version("lifesent")
    if name in __all__:
        return getattr(import_module("lifesent.errors" if name == "LifesentError" else "lifesent.estimator"), name)
    raise AttributeError(f"module 'lifesent' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
