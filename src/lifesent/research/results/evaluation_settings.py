"""How runs are compared."""

from collections.abc import Collection
from typing import Annotated, Self

from pydantic import Field, model_validator

from lifesent.config import Config, suggest
from lifesent.errors import LifesentError
from lifesent.methods.contract import Setting


class External(Config):
    """Test predictions of a model from another repository."""

    path: str
    setting: Setting


class EvaluationSettings(Config):
    resamples: Annotated[int, Field(ge=100, le=100_000)] = 1000
    confidence: Annotated[float, Field(ge=0.5, lt=1)] = 0.95
    seed: Annotated[int, Field(ge=0)] = 0
    reference: str | None = None
    """A run that every other run is compared with, unless `comparisons` is given."""
    comparisons: list[Annotated[list[str], Field(min_length=2, max_length=2)]] = Field(default_factory=list)
    """Pairs of a run and its baseline, in place of the default pairs."""
    external: dict[str, External] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _check(self) -> Self:
        seen = set()
        for pair in self.comparisons:
            if pair[0] == pair[1]:
                raise ValueError(f"comparisons pairs {pair[0]} with itself. Name two different runs.")
            if frozenset(pair) in seen:
                raise ValueError(f"comparisons pairs {pair[0]} with {pair[1]} twice. List each pair once.")
            seen.add(frozenset(pair))
        return self

    def check_names(self, runs: Collection[str]) -> None:
        """Refuse names that do not fit these runs. It reads no file, so it can be called before any training."""
        for name in self.external:
            if name in runs:
                raise LifesentError(f"The external predictions {name!r} have the name of a run. Rename one of them.")
        known = [*runs, *self.external]
        named = {
            "reference": [] if self.reference is None else [self.reference],
            "comparisons": [name for pair in self.comparisons for name in pair],
        }
        for key, names in named.items():
            for name in names:
                if name not in known:
                    raise LifesentError(f"{key} names {name!r}, which is not a run. {suggest(name, known)}")
