"""The stages that train adapters: those that ship, and two by which left-out kinds are scored honestly."""

from pathlib import Path
from typing import NamedTuple

from lifesent.text.encoders.revisions import ENGLISH, MULTILINGUAL
from recipes import ALL, BUILD, KINDS, SCORES

POOL = BUILD / "adapter-pool.parquet"
TRIALS = SCORES.with_name("adapter-trials.json")
AMAZON = "dsc24"
"""Its 24 categories count as one more kind, which is never left out."""
SIDE, NEUTRALITY = 0, 1
"""The two outputs that train an adapter: the log-odds of positive, and of neutral."""
SIDE_OF_NEUTRAL, NEUTRALITY_WEIGHT = 0.3, 0.5
"""The weights of those two terms of the loss, beside 1 for the side of a review that takes one."""


class Example(NamedTuple):
    text: str
    positive: float
    """The probability to be given to that side: 0.5 for a neutral review."""
    neutral: bool | None = None
    """None where its source has no neutral reviews, and so says nothing of them."""


class Shape(NamedTuple):
    """Which of an encoder's matrices are changed, and how freely. The defaults had the least loss in `trials`."""

    rank: int = 8
    layers: int = 6
    """How many, from the top."""
    targets: tuple[str, ...] = (
        *("attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"),
        *("intermediate.dense", "output.dense"),
    )


class Plan(NamedTuple):
    """What one adapter is trained on."""

    encoder: str
    kinds: tuple[str, ...]
    reviews: int
    shape: Shape = Shape()


SHIPPED = {ALL: "reviews-1", "multilingual": "multilingual-1"}
"""Their names in the package. Once one is released, whatever would change it needs the next number."""
PLANS = {
    ALL: Plan(ENGLISH, KINDS, 54_000),
    "multilingual": Plan(MULTILINGUAL, KINDS, 12_000),
    # Each half has a kind of business, of shop or service, and of short text.
    "first-half": Plan(ENGLISH, ("apps", "businesses", "clothing", "employers"), 17_500),
    "second-half": Plan(ENGLISH, ("food", "insurers", "games", "sentences"), 17_500),
}
TEACHERS = [name for name, plan in PLANS.items() if plan.encoder == ENGLISH]


def plan_without(left_out: str) -> str:
    """The English adapter that has not met this kind. For ALL, the one that ships."""
    return next(name for name in TEACHERS if left_out not in PLANS[name].kinds)


def folder_of(plan: str) -> Path:
    """Where a trained adapter is written."""
    return Path("src/lifesent/packaged/adapters", SHIPPED[plan]) if plan in SHIPPED else BUILD / "adapters" / plan


def setting_of(plan: str) -> str:
    """How a model's settings name it."""
    return SHIPPED.get(plan, folder_of(plan).as_posix())


def clauses_file(plan: str) -> Path:
    """The clauses that it has labelled, for the linear model."""
    return BUILD / "adapters" / f"{plan}-clauses.parquet"
