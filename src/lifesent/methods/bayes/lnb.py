"""LNB (Wang et al. 2019): naive Bayes that reads each word from the count table that knows it best."""

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from lifesent.config import Count
from lifesent.corpus.review import Review
from lifesent.methods.bayes.bags import NO_COLUMN, Bags
from lifesent.methods.bayes.count_tables import add_up, count_votes, is_strong, likelihood_ratios, vote_shares
from lifesent.methods.bayes.counting_method import CountingMethod, CountingSettings
from lifesent.methods.decision import sigmoid


class LnbSettings(CountingSettings):
    vote_ratio: Annotated[float, Field(ge=1)] = 2.0
    """γ: the ratio at which another domain votes for a word's polarity."""
    min_votes: Count = 11
    """τ: the number of like votes that make a word's polarity general."""
    strong_ratio: Annotated[float, Field(gt=1)] = 3.0
    """σ: the ratio at which the target's own estimate of a word is trusted."""
    prior: Literal["target", "last-word"] = "target"
    """`last-word` takes the class prior from the table that served the last known word, as the authors' code does."""


class Lnb(CountingMethod[LnbSettings]):
    """A review's target is its own domain, and the other domains are all the rest, learned before it or since."""

    Settings = LnbSettings

    def predict_proba(self, reviews: Sequence[Review]) -> np.ndarray:
        rows_by_target: dict[str | None, list[int]] = {}
        for row, review in enumerate(reviews):
            rows_by_target.setdefault(review.domain if review.domain in self.memory_.domains else None, []).append(row)
        margins = np.empty(len(reviews))
        for target, rows in rows_by_target.items():
            margins[rows] = self._margins(self._features([reviews[row] for row in rows]), target)
        return sigmoid(margins)

    def _margins(self, bags: Bags, domain: str | None) -> np.ndarray:
        settings, width, tables = self.settings, len(self.memory_.vocabulary), self._tables()
        target = add_up([] if domain is None else [tables.pop(domain)], width)
        other = add_up(tables.values(), width)
        everything = target + other

        votes = count_votes(tables.values(), width, settings.smoothing, settings.vote_ratio)
        voted_counts = vote_shares(votes) * other.counts
        general_ratios = likelihood_ratios(voted_counts, other.denominators(settings.smoothing), settings.smoothing)
        target_ratios = target.ratios(settings.smoothing)
        rules = [votes.max(axis=0) >= settings.min_votes, is_strong(target_ratios, settings.strong_ratio)]
        ratios = np.select(rules, [general_ratios, target_ratios], everything.ratios(settings.smoothing))

        columns = bags.columns_in(self.memory_.vocabulary)
        evidence = bags.sum(np.log(ratios), columns)
        if settings.prior == "target":
            return evidence + (everything if domain is None else target).prior
        priors = np.append(np.select(rules, [other.prior, target.prior], everything.prior), everything.prior)
        return evidence + priors[_last_known_columns(bags, columns, everything.seen)]


def _last_known_columns(bags: Bags, columns: np.ndarray, seen: np.ndarray) -> np.ndarray:
    """The column of each review's last word in the vocabulary, or NO_COLUMN."""
    tokens = columns[bags.ids]
    known = np.append(seen, False)[tokens]
    rows, tokens = bags.rows[known], tokens[known]
    is_last = np.diff(rows, append=bags.size) != 0
    last = np.full(bags.size, NO_COLUMN)
    last[rows[is_last]] = tokens[is_last]
    return last
