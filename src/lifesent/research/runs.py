"""What a run is, and the files that it leaves in its folder."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from lifesent.config import Config, Distinct
from lifesent.methods.contract import Setting

Fold = Annotated[int, Field(ge=0, le=9)]
Seed = Annotated[int, Field(ge=0, lt=2**31)]

FULL_BUDGET = "all"

PREDICTIONS_FILE = "predictions.parquet"
"""One row a review, fold, seed and budget: `domain`, `row`, `fold`, `seed`, `budget`, `part`, `label`, `p_positive`
and `predicted`. `part` is "test" or "validation". `budget` says how much of the target's training data was used:
"all", "share=0.25" or "labels=20"."""

TRANSFER_FILE = "transfer.parquet"
"""For runs with `orders`, on their first fold: `order`, `step`, `domain`, `position`, `row`, `label` and `predicted`.
A row is a test review of `domain`, which that order learns at `position`, as predicted after the domain at position
`step` was learned. Both count from 0. At step -1 the model has learned `domain` alone."""

RUN_FILE = "run.json"
"""`method`, `setting`, `settings` (all of them, overrides applied), `folds`, `seeds`, `past_domains`,
`unlabelled_from`, `extra_text`, `code_sha256` and `versions`."""

MODELS_FOLDER = "models"
"""The first fold and seed's models: `pooled`, or one named `file_stem(domain)` for each target."""


class Run(Config):
    """One method in one setting: an entry of `runs` in the parameters."""

    method: str
    setting: Setting
    overrides: dict[str, Any] = Field(default_factory=dict)
    """Settings of the method that differ in this run."""
    folds: Annotated[Distinct[Fold], Field(min_length=1)] | None = None
    """Some of the experiment's folds; all by default."""
    seeds: Annotated[Distinct[Seed], Field(min_length=1)] | None = None
    """Seeds in place of the experiment's. A seed also orders the past domains and draws a budget's reviews."""
    shares: Distinct[Annotated[float, Field(gt=0, lt=1)]] = Field(default_factory=list)
    """A learning curve: also train on these shares of the target's training reviews."""
    labels: Distinct[Annotated[int, Field(ge=0)]] = Field(default_factory=list)
    """A learning curve: also train on this many of the target's reviews, with none of its validation reviews."""
    past_domains: Annotated[int, Field(ge=0)] | None = None
    """In the `knowledge` setting, draw only this many past domains for each target."""
    orders: Annotated[int, Field(ge=0)] = 0
    """For a sequential method, also score every domain after each one is learned, in this many orders."""
    unlabelled_from: Literal["visible", "all"] = "visible"
    """Unlabelled text is the neutral reviews of the domains whose text the setting shows. With "all", it is also
    every other domain's training text."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.setting != "knowledge" and (self.orders or self.past_domains is not None):
            raise ValueError("orders and past_domains need past domains. Use setting: knowledge, or remove them.")
        if self.setting == "knowledge" and self.unlabelled_from == "all":
            raise ValueError("the knowledge setting never shows other domains' text. Remove unlabelled_from.")
        return self

    @property
    def sees_one_domain(self) -> bool:
        """Whether each target's model is the same whatever other domains the corpus has."""
        return self.setting == "alone" and self.unlabelled_from == "visible"

    @property
    def budgets(self) -> list[str]:
        return [FULL_BUDGET, *(f"share={share}" for share in self.shares), *(f"labels={n}" for n in self.labels)]
