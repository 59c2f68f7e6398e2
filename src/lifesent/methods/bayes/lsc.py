"""LSC (Chen, Ma and Liu 2015): naive Bayes whose counts start from all domains and are tuned on the target."""

import math
from collections.abc import Sequence
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from lifesent.config import Count
from lifesent.corpus.review import Review, by_domain, labels_of
from lifesent.methods.bayes.bags import Bags
from lifesent.methods.bayes.count_tables import (
    CountTable,
    add_up,
    count_votes,
    is_strong,
    likelihood_ratios,
    vote_shares,
)
from lifesent.methods.bayes.counting_method import CountingMethod, CountingSettings
from lifesent.methods.contract import Task
from lifesent.methods.decision import sigmoid
from lifesent.storage.bundle import State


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


class Lsc(CountingMethod[LscSettings]):
    """Naive Bayes with tuned counts. One classifier serves every domain: the one tuned on the latest target.

    Tuning needs the target's text, so after `remember`, or a target without labels, it is naive Bayes on all counts.
    """

    Settings = LscSettings
    tuned_: tuple[np.ndarray, float] | None = None
    """The log ratio of each word, and the prior log-odds."""

    def remember(self, task: Task) -> Self:
        self.tuned_ = None
        return super().remember(task)

    def fit(self, task: Task) -> Self:
        self.remember(task)
        if task.train:
            domain = task.train[-1].domain
            self.tuned_ = self._tune(domain, by_domain(task.train)[domain])
        return self

    def predict_proba(self, reviews: Sequence[Review]) -> np.ndarray:
        weights, prior = self.tuned_ or self._untuned()
        bags = self._features(reviews)
        return sigmoid(prior + bags.sum(weights, bags.columns_in(self.memory_.vocabulary)))

    def get_state(self) -> State:
        return {**super().get_state(), "tuned": self.tuned_ and list(self.tuned_)}

    def set_state(self, state: State) -> None:
        super().set_state(state)
        self.tuned_ = state["tuned"] and tuple(state["tuned"])

    def _untuned(self) -> tuple[np.ndarray, float]:
        table = add_up(self._tables().values(), len(self.memory_.vocabulary))
        return np.log(table.ratios(self.settings.smoothing)), table.prior

    def _tune(self, domain: str, reviews: Sequence[Review]) -> tuple[np.ndarray, float]:
        settings, width, past = self.settings, len(self.memory_.vocabulary), self._tables()
        target = add_up([past.pop(domain)], width)
        start = target + add_up(past.values(), width)
        if not start.has_both_classes:
            return self._untuned()
        anchored, anchors = self._anchors(start, target, count_votes(past.values(), width, settings.smoothing, 1.0))

        shuffled = [reviews[index] for index in np.random.default_rng(self.seed).permutation(len(reviews))]
        bags = self._features(shuffled)
        columns = bags.columns_in(self.memory_.vocabulary)
        known = start.seen[columns]
        counts, denominators = descend(
            start, anchored, anchors, bags.only(known), columns[known], labels_of(shuffled), target.prior, settings
        )
        ratios = likelihood_ratios(counts, denominators, settings.smoothing)
        return np.log(np.where(start.seen, ratios, 1.0)), target.prior

    def _anchors(self, start: CountTable, target: CountTable, votes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Which words the penalty holds, and the counts (2, words) that it pulls them to."""
        settings = self.settings
        general = votes.max(axis=0) >= settings.min_votes
        ratios = target.ratios(settings.smoothing)
        # A strong word keeps its total count, split between the classes so as to give the target's ratio.
        split = np.stack([np.ones_like(ratios), ratios]) * start.denominators(settings.smoothing)[:, None]
        specific_anchors = start.counts.sum(axis=0) * split / split.sum(axis=0)
        anchors = np.where(general, vote_shares(votes) * start.counts, specific_anchors)
        return general | is_strong(ratios, settings.strong_ratio), anchors


def descend(
    start: CountTable,
    anchored: np.ndarray,
    anchors: np.ndarray,
    reviews: Bags,
    moving: np.ndarray,
    labels: np.ndarray,
    prior: float,
    settings: LscSettings,
) -> tuple[np.ndarray, np.ndarray]:
    """The tuned counts (2, words) and their denominators (2,). `moving` holds the columns of `reviews.words`."""
    from lifesent.methods.bayes.lsc_descent import objective, run_epoch

    # Only the target's words move. Packed together they fit in the processor's cache, and the penalty on the others
    # is a constant that cannot affect when to stop.
    rows, ids = reviews.rows, reviews.ids
    pairs, repeats = np.unique(rows << 32 | ids, return_counts=True)
    edges = np.arange(len(labels) + 1)
    tokens = np.searchsorted(rows, edges), ids.astype(np.uint32)
    bags = np.searchsorted(pairs >> 32, edges), (pairs & 0xFFFFFFFF).astype(np.uint32), repeats.astype(np.float64)

    counts = start.counts.astype(np.float64)
    virtual, goals = np.ascontiguousarray(counts[:, moving].T), np.ascontiguousarray(anchors[:, moving].T)
    pull = settings.penalty * anchored[moving]
    smoothing, denominators = settings.smoothing, start.denominators(settings.smoothing)

    previous = math.inf
    for epoch in range(1, settings.epochs + 1):
        rate = settings.learning_rate / (1 + 0.1 * settings.learning_rate * settings.penalty * epoch)
        run_epoch(virtual, denominators, goals, pull, tokens, bags, labels, prior, smoothing, rate)
        reached = objective(virtual, denominators, goals, pull, tokens, labels, prior, smoothing)
        if abs(reached - previous) <= settings.tolerance:
            break
        previous = reached
    counts[:, moving] = virtual.T
    return counts, denominators
