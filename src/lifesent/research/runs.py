"""What a run is, and the files that it leaves in its folder."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from lifesent.config import Config, Count, Distinct
from lifesent.errors import LifesentError
from lifesent.methods.contract import Setting

Fold = Annotated[int, Field(ge=0, le=9)]
Seed = Annotated[int, Field(ge=0, lt=2**31)]

FULL_BUDGET = "all"
PAPER_THRESHOLD = 0.5
"""The papers answer with the likelier class."""

_SEEDS_A_FOLD = 100_000_007
"""Far enough apart that no two replicates meet, and near enough to stay under 2**32, as scikit-learn needs."""

PREDICTIONS_FILE = "predictions.parquet"
"""One row a review, fold, seed and budget: `domain`, `row`, `fold`, `seed`, `budget`, `part`, `label`, `p_positive`
and `predicted`. `part` is "test" or "validation". `budget` says how much of the target's training data was used:
"all", "share=0.25" or "labels=20". `predicted` is the answer at PAPER_THRESHOLD, whatever threshold the model has. In a
corpus with a neutral class, it and `label` can be NEUTRAL, and `p_positive` supposes that the review takes a side."""

TRANSFER_FILE = "transfer.parquet"
"""For runs with `orders`, on their first fold: `order`, `step`, `domain`, `position`, `row`, `label` and `predicted`.
A row is a test review of `domain`, which that order learns at `position`, as predicted after the domain at position
`step` was learned. Both count from 0. At step -1 the model has learned `domain` alone."""

RUN_FILE = "run.json"
"""`method`, `setting`, `settings` (all of them, overrides applied), `folds`, `seeds`, `past_domains`,
`unlabelled_from`, `scored`, `labels_per_domain`, `replay_reviews`, `extra_text`, `code_sha256` and `versions`."""

MODELS_FOLDER = "models"
"""The first fold and seed's models: `pooled`, or one named `file_stem(domain)` for each target."""

FINAL_MODEL = "final"
"""The one model that a run with `scored: final` keeps there."""

UNNAMED_FILE = "unnamed.parquet"
"""That model's `predicted` for each test review when it is not told the domain, with `domain`, `row`, `label`, and
whether this `changed` its probability."""

KEPT_FILE = "kept.json"
"""The number of `reviews` that are kept beside that model for replay, and the `bytes` of their text."""


class Run(Config):
    """One method in one setting: an entry of `runs` in the parameters."""

    method: str
    setting: Setting
    overrides: dict[str, Any] = Field(default_factory=dict)
    """Settings of the method that differ in this run."""
    folds: Annotated[Distinct[Fold], Field(min_length=1)] | None = None
    """Some of the experiment's folds; all by default."""
    seeds: Annotated[Distinct[Seed], Field(min_length=1)] | None = None
    """Seeds in place of the experiment's. Each fold with each seed is a replicate, with a `replicate_seed`."""
    shares: Distinct[Annotated[float, Field(gt=0, lt=1)]] = Field(default_factory=list)
    """A learning curve: also train on these shares of the target's training reviews."""
    labels: Distinct[Annotated[int, Field(ge=0)]] = Field(default_factory=list)
    """A learning curve: also train on this many of the target's reviews, with none of its validation reviews."""
    past_domains: Annotated[int, Field(ge=0)] | None = None
    """Draw only this many past domains for each target. With `scored: final`, learn only so many before the last."""
    orders: Annotated[int, Field(ge=0)] = 0
    """For a sequential method, also score every domain after each one is learned, in this many orders."""
    unlabelled_from: Literal["visible", "all"] = "visible"
    """Unlabelled text is the neutral reviews of the domains whose text the setting shows. With "all", it is also
    every other domain's training text."""
    scored: Literal["target", "final"] = "target"
    """`target` scores each domain with a model that learned it last. With `final`, each seed learns all domains once,
    in an order of its own, and the last model is scored on all of them; `orders` then counts those seeds."""
    labels_per_domain: Count | None = None
    """With `scored: final`, every domain gives only this many training reviews, and no validation review."""
    replay_reviews: Count | None = None
    """In the `replay` setting, how many reviews are kept of all past domains together."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.is_lifelong and (self.orders or self.past_domains is not None):
            raise ValueError("orders and past_domains need past domains. Use setting: knowledge, or remove them.")
        if self.is_lifelong and self.unlabelled_from == "all":
            raise ValueError(f"the {self.setting} setting never shows other domains' text. Remove unlabelled_from.")
        if (self.setting == "replay") != (self.replay_reviews is not None):
            raise ValueError("setting: replay and replay_reviews go together. Give both or neither.")
        if self.scored == "target":
            if self.labels_per_domain:
                raise ValueError("labels_per_domain needs scored: final. For few labels of the target, use labels.")
        elif not self.is_lifelong:
            raise ValueError("scored: final needs past domains. Use setting: knowledge or replay, or remove it.")
        elif self.shares or self.labels:
            raise ValueError("scored: final has no target. Remove shares and labels.")
        elif self.orders and self.past_domains is not None:
            raise ValueError("orders scores every step of a whole order. Remove it, or past_domains.")
        return self

    @property
    def is_lifelong(self) -> bool:
        """Whether a model meets the past domains before the present one, and not together with it."""
        return self.setting in ("knowledge", "replay")

    @property
    def sees_one_domain(self) -> bool:
        """Whether each target's model is the same whatever other domains the corpus has."""
        return self.setting == "alone" and self.unlabelled_from == "visible"

    @property
    def budgets(self) -> list[str]:
        return [FULL_BUDGET, *(f"share={share}" for share in self.shares), *(f"labels={n}" for n in self.labels)]


def replicate_seed(fold: int, seed: int) -> int:
    """What starts a replicate's weights, orders its domains and draws its reviews.

    With one seed for all folds, every fold would share the luck of one order, and their spread would hide it.
    """
    return seed + fold * _SEEDS_A_FOLD


def budget_order(budget: str) -> tuple[bool, str, float]:
    """A sort key: each kind of budget by size, then the full budget."""
    kind, _, amount = budget.partition("=")
    return budget == FULL_BUDGET, kind, float(amount or 0)


def read_record(folder: Path) -> dict[str, Any]:
    """The RUN_FILE of a finished run."""
    for name in (RUN_FILE, PREDICTIONS_FILE):
        if not (folder / name).is_file():
            raise LifesentError(f"{folder} is not a finished run: it has no {name}. Train it first, with ./run.")
    return json.loads((folder / RUN_FILE).read_text(encoding="utf-8"))
