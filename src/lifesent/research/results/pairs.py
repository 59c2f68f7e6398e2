"""Which runs are compared with which, and the settings of `evaluate`."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from lifesent.config import Config
from lifesent.errors import LifesentError
from lifesent.methods.contract import Setting

EXTERNAL = "external"
"""The method of predictions from another repository."""

CARRIED = "carried"
"""The `knowledge` setting for a network that carries its weights from domain to domain."""

Kind = tuple[str, str]
"""A run's method, and its setting or CARRIED."""

# The methods that each one is claimed to improve on.
_RIVALS = {
    "blan": ("nblan", "han", "conv-grnn", "lstm-grnn", "srk", "lnb", "lsc", "llv", "nbsvm-bi", "nbsvm-uni", "nb"),
    "tsn": ("nb-chi2", "rnn"),
    "lifelong-linear": ("tfidf-svm",),
    "lifelong-encoder": ("lifelong-linear", "tfidf-svm"),
    "blan-plus": ("blan", "tfidf-svm", "lifelong-linear"),
    "encoder": ("tfidf-svm",),
}
_SETTINGS_TO_MEET = {
    "alone": ("alone",),
    "knowledge": ("knowledge", "pooled"),
    "replay": ("replay", CARRIED, "knowledge", "pooled"),
    "pooled": ("pooled", "knowledge"),
    CARRIED: (CARRIED, "knowledge", "pooled"),
}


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
    borrow: list[str] = Field(default_factory=list)
    """Runs of other experiments to show, and to put in the default pairs, besides those that are named above."""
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

    def to_borrow(self, runs: Collection[str]) -> list[str]:
        """The names that are none of these runs, and must come from committed predictions."""
        for name in self.external:
            if name in runs:
                raise LifesentError(f"The external predictions {name!r} have the name of a run. Rename one of them.")
        named = [*self.borrow, self.reference, *(name for pair in self.comparisons for name in pair)]
        return [name for name in dict.fromkeys(named) if name is not None and name not in [*runs, *self.external]]


def kind_of(name: str, method: str, setting: str) -> Kind:
    """Runs named `…-carried` are a reading of their own, so they meet each other and are no variant of fresh ones."""
    return method, CARRIED if setting == "knowledge" and name.endswith(f"-{CARRIED}") else setting


def main_runs(kinds: Mapping[str, Kind]) -> dict[Kind, str]:
    """The run that stands for each method and setting: the one named `method-setting` or `method`, or else the first.

    Any others are its variants.
    """
    chosen: dict[Kind, str] = {}
    for name, (method, setting) in kinds.items():
        if method != EXTERNAL and ((method, setting) not in chosen or name in (method, f"{method}-{setting}")):
            chosen[method, setting] = name
    return chosen


def choose_pairs(kinds: Mapping[str, Kind], settings: EvaluationSettings) -> list[tuple[str, str]]:
    """Each pair of a run and its baseline, once. External predictions are always in at least one."""
    main = main_runs(kinds)
    pairs = [(run, baseline) for run, baseline in settings.comparisons] or [*_defaults(kinds, main, settings.reference)]
    for name in settings.external:
        if not any(name in pair for pair in settings.comparisons):
            pairs += [(name, baseline) for baseline in main.values()]
    distinct: dict[frozenset[str], tuple[str, str]] = {}
    for pair in pairs:
        distinct.setdefault(frozenset(pair), pair)
    return [pair for names, pair in distinct.items() if len(names) == 2]


def _defaults(kinds: Mapping[str, Kind], main: Mapping[Kind, str], reference: str | None) -> Iterator[tuple[str, str]]:
    for (method, _), name in main.items():
        yield name, main.get((method, "alone"), name)
    for (method, setting), name in main.items():
        for rival in _RIVALS.get(method, ()):
            met = [main[rival, other] for other in _SETTINGS_TO_MEET[setting] if (rival, other) in main]
            yield from ((name, baseline) for baseline in met[:1])
    for (method, setting), name in main.items():
        if setting == "replay":
            yield name, main.get((method, CARRIED), main.get((method, "knowledge"), name))
        if setting == CARRIED:
            yield from ((name, main.get((method, other), name)) for other in ("knowledge", "pooled"))
    for name, (method, setting) in kinds.items():
        yield name, main.get((method, setting), name)
        # Each way of adding attention has to beat the same network without any.
        if (method, setting) == ("blan", CARRIED):
            yield name, main.get(("nblan", CARRIED), name)
    if reference is not None:
        yield from ((name, reference) for name in kinds)
