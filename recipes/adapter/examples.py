"""What an adapter is trained on: a draw of real reviews that evens out kinds and classes, and some hard cases."""

from collections.abc import Sequence
from random import Random

from lifesent.corpus.review import NEGATIVE, POSITIVE, Review, by_domain
from recipes.adapter import AMAZON, Example, Plan
from recipes.adapter.hard_cases import hard_cases
from recipes.samples import SEED

CLASS_MIX = {NEGATIVE: 1.0, None: 0.5, POSITIVE: 1.3}
AMAZON_SHARE = 0.4
"""Those reviews are of 24 categories."""
HARD_SHARE = 0.05


def examples_for(plan: Plan, pool: Sequence[Review]) -> list[Example]:
    """A kind that runs short of a class gives what it has, and no review twice."""
    random = Random(SEED)
    allowed = [review for review in pool if review.domain in (*plan.kinds, AMAZON)]
    kinds = by_domain(allowed)
    examples = hard_cases(allowed, round(HARD_SHARE * plan.reviews), random)
    sizes = {kind: len(reviews) for kind, reviews in kinds.items()}
    for kind, share in shares_of(sizes, AMAZON_SHARE).items():
        examples += _drawn(kinds[kind], share * plan.reviews, random)
    return examples


def shares_of(sizes: dict[str, int], amazon_share: float) -> dict[str, float]:
    """The other kinds share the rest by the square roots of their sizes."""
    roots = {kind: size**0.5 for kind, size in sizes.items() if kind != AMAZON}
    others = {kind: (1 - amazon_share) * root / sum(roots.values()) for kind, root in roots.items()}
    return {AMAZON: amazon_share, **others}


def _drawn(reviews: Sequence[Review], count: float, random: Random) -> list[Example]:
    classes = {label: own for label in CLASS_MIX if (own := [one for one in reviews if one.label == label])}
    total = sum(CLASS_MIX[label] for label in classes)
    examples = []
    for label, own in classes.items():
        drawn = random.sample(own, min(round(count * CLASS_MIX[label] / total), len(own)))
        neutral = label is None if None in classes else None
        examples += [Example(review.text, 0.5 if label is None else label, neutral) for review in drawn]
    return examples
