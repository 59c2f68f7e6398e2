"""The frequent-pattern filter, which separates general sentiment words from domain-specific ones."""

import logging
import math
from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from lifesent.config import Config, Count

logger = logging.getLogger(__name__)

PAPER_PAST_DOMAINS = 19

MinRatio = Annotated[float, Field(ge=1, allow_inf_nan=False)]


class PatternSettings(Config):
    min_support: Count = 10
    """In how many past domains a pattern must occur. It scales down when there are fewer than the paper's 19."""
    min_ratio: MinRatio = 1.0
    """A word is in a domain's transaction if its ratio there is above this."""
    max_length: Count = 1
    max_candidates: Count = 200_000
    """Longer patterns are not mined once there could be more than this many of one length."""


def scaled_support(min_support: int, past_domains: int) -> int:
    return max(1, math.ceil(min_support * min(past_domains, PAPER_PAST_DOMAINS) / PAPER_PAST_DOMAINS))


def mine(transactions: np.ndarray, words: Sequence[str], settings: PatternSettings) -> list[tuple[list[str], int]]:
    """The frequent patterns with their supports. `transactions` is boolean, (past domains, words)."""
    import pandas as pd
    from mlxtend.frequent_patterns import apriori

    support = scaled_support(settings.min_support, len(transactions))
    # No pattern holds an infrequent word, and mlxtend is slow on wide tables.
    candidates = np.flatnonzero(transactions.sum(axis=0) >= support)
    if not len(candidates):
        return []
    length = 1
    while length < settings.max_length and math.comb(len(candidates), length + 1) <= settings.max_candidates:
        length += 1
    if length < settings.max_length:
        logger.warning("Patterns are capped at %d words: %d words are frequent.", length, len(candidates))
    # Half a transaction's slack keeps rounding from dropping patterns of exactly the minimum support.
    found = apriori(pd.DataFrame(transactions[:, candidates]), (support - 0.5) / len(transactions), max_len=length)
    return sorted(
        (sorted(words[candidates[item]] for item in items), round(share * len(transactions)))
        for share, items in zip(found["support"], found["itemsets"], strict=True)
    )
