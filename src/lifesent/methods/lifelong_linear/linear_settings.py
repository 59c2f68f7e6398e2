"""What can be changed or switched off in `lifelong-linear`."""

from pydantic import Field

from lifesent.config import Config
from lifesent.text.hashed_tokens import Looseness

EVERYDAY_READING = {"loose_spelling": True, "negated_ngrams": True}
"""How the packaged model and users' new models read. The defaults are those of the research runs."""


class LifelongSettings(Config):
    ngrams: int = Field(3, ge=1, le=3)
    """The longest run of tokens that is a feature."""
    negation_scope: int = Field(3, ge=0, le=20)
    """How many words after a negation have features of their own."""
    negated_ngrams: bool = False
    """Whether a run that takes in a negated word differs from the same run outside a negation."""
    loose_spelling: Looseness = False
    """Whether a stretched letter is read as unstretched, and every contraction with n't may lack its apostrophe."""
    edge_tokens: int = Field(12, ge=0, le=100)
    """How many tokens at the start and at the end of a review have a second feature."""
    min_reviews: int = Field(2, ge=1)
    """How many reviews of one batch must hold a new feature, other than a word, for it to be kept."""

    variance: float = Field(50.0, gt=0, le=1e4)
    """The scale of the weights' prior variance."""
    bayes_variance: bool = True
    """Whether a feature's prior variance grows with its naive Bayes log-ratio."""
    bayes_mean: float = Field(0.3, ge=0, le=10)
    """A feature's prior mean, as a multiple of its naive Bayes log-ratio."""
    idf: bool = True
    """Whether a feature's prior variance grows with its inverse document frequency."""
    domain_variance: float = Field(0.3, ge=0, le=10)
    """The prior variance of a domain's own word weights and intercept, relative to the shared ones."""
    balanced: bool = True
    """Whether the loss weighs both classes equally, by their counts over all that has been learned."""
    calibrated: bool = True
    """Whether validation reviews set the probabilities and the threshold."""

    max_features: int = Field(4_000_000, ge=100, le=500_000_000)
    """The size at which the vocabulary stops growing."""
    max_removable: int = Field(12_000_000, ge=0)
    """How many features the contributions of all removable domains may hold together."""
