"""The settings of LSC, which its descent reads too."""

from typing import Annotated

from pydantic import Field

from lifesent.config import Count
from lifesent.methods.bayes.counting_method import CountingSettings


class LscSettings(CountingSettings):
    strong_ratio: Annotated[float, Field(gt=1)] = 3.0
    """σ: the ratio in the target at which a word is held to that ratio."""
    min_votes: Count = 11
    """τ: the number of past domains that must agree on a word's polarity."""
    penalty: Annotated[float, Field(ge=0, le=1e3)] = 0.1
    """α: the strength of the pull towards the anchors."""
    learning_rate: Annotated[float, Field(gt=0, le=1e3)] = 5.0
    tolerance: Annotated[float, Field(ge=0)] = 1e-5
    """Stop once an epoch moves the objective by no more than this."""
    epochs: Annotated[int, Field(ge=0)] = 1000
