"""Lifelong review sentiment."""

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
